"""The scheduler's queue for one partition of a tier."""

from hypothesis import given
from hypothesis import strategies as st

from reenvio.kafka.offsets import Checkpoint
from reenvio.scheduler.delay_queue import DelayQueue

WAIT = 10_000


def filled(start, dues):
    """With a record for each due time, all written at time 0."""
    queue = DelayQueue(WAIT, start)
    for offset, due in list(enumerate(dues))[start.offset :]:
        queue.add(offset, b"we_1", b"attempt", written_at=0, due=due)
    return queue


def offsets(released):
    return [record.offset for record in released]


def test_a_record_leaves_after_the_tier_s_wait_or_sooner_if_it_is_due():
    queue = filled(Checkpoint(0), [60_000, 9500])
    assert (queue.next_release, queue.bytes) == (9500, 14)
    assert [offsets(queue.release(now)) for now in (9499, 9500, 9999, 10_000)] == [[], [1], [], [0]]
    assert (queue.next_release, queue.bytes, queue.checkpoint().offset) == (None, 0, 2)


@given(st.lists(st.integers(0, 30_000), max_size=20), st.integers(0, WAIT))
def test_the_next_owner_releases_exactly_what_was_left(dues, stopped_at):
    first = filled(Checkpoint(0), dues)
    before = first.release(stopped_at)
    commit = first.checkpoint()
    after = filled(Checkpoint.read(commit.offset, commit.metadata()), dues).release(WAIT)
    assert sorted(offsets(before + after)) == list(range(len(dues)))

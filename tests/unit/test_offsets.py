"""A commit may forget that a record is done, but must never claim one that is not."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.kafka.offsets import MAX_METADATA, Checkpoint, OffsetTracker


def committed(checkpoint):
    """As the next owner reads it from Kafka."""
    assert len(checkpoint.metadata()) <= MAX_METADATA
    return Checkpoint.read(checkpoint.offset, checkpoint.metadata())


def begun(tracker, offsets):
    return [offset for offset in offsets if tracker.begin(offset)]


@given(st.sets(st.integers(0, 60), min_size=1), st.data())
def test_each_owner_gets_exactly_what_the_earlier_ones_left_undone(offsets, data):
    """The offsets have gaps, as transactions leave."""
    checkpoint, undone = Checkpoint(0), sorted(offsets)
    for _ in range(4):
        tracker, fetched_to = OffsetTracker(checkpoint), data.draw(st.integers(0, 61))
        started = begun(tracker, (offset for offset in sorted(offsets) if checkpoint.offset <= offset < fetched_to))
        assert started == [offset for offset in undone if offset < fetched_to]
        for offset in data.draw(st.permutations(started))[: data.draw(st.integers(0, len(started)))]:
            tracker.finish(offset)
            undone.remove(offset)
        checkpoint = committed(tracker.checkpoint())
        assert all(checkpoint.offset <= offset for offset in undone)
        assert set(checkpoint.marked()).isdisjoint(undone)


@given(st.permutations(range(12)), st.integers(0, 12), st.integers(0, 12), st.integers(0, 12))
def test_what_finishes_after_the_last_commit_is_not_begun_again_by_the_same_process(order, a, b, c):
    before_commit, between_shares, before_fetch = sorted((a, b, c))
    earlier = OffsetTracker(Checkpoint(0))
    begun(earlier, range(12))
    for offset in order[:before_commit]:
        earlier.finish(offset)
    start = committed(earlier.checkpoint())
    for offset in order[before_commit:between_shares]:
        earlier.finish(offset)
    tracker = OffsetTracker(start, earlier)
    for offset in order[between_shares:before_fetch]:
        tracker.finish(offset)

    undone = sorted(order[before_fetch:])
    assert [offset for offset in range(12) if tracker.is_unfinished(offset)] == undone
    assert begun(tracker, range(start.offset, 12)) == undone


@given(st.integers(0, 2**62), st.integers(0, 30_000), st.integers(0, 100))
def test_a_checkpoint_is_read_back_whole_from_its_packed_form_and_from_any_metadata_that_it_has(base, marks, passed):
    chance = random.Random(marks)
    checkpoint = Checkpoint(base + 5, base, chance.getrandbits(marks) | 1, chance.getrandbits(passed))
    assert Checkpoint.unpack(checkpoint.offset, checkpoint.packed()) == checkpoint
    assert committed(checkpoint) == checkpoint if checkpoint.metadata() else marks > 25_500


def test_one_hanging_post_before_a_million_finished_ones_fits():
    checkpoint = Checkpoint(7, 7, (1 << 1_000_001) - 2)
    assert committed(checkpoint) == checkpoint


@pytest.mark.parametrize("metadata", [None, "", "by hand", "1:2", "1:x:y", "1:5:nonsense", "2:0:c${MZ0000200I"])
def test_metadata_that_is_not_ours_marks_nothing(metadata):
    assert Checkpoint.read(5, metadata) == Checkpoint(5)

"""One partition of a delay tier, read as the scheduler reads it."""

import random
import tracemalloc
from collections import Counter

import pytest

from reenvio.kafka.offsets import Checkpoint
from reenvio.model.times import HOUR, MINUTE, SECOND
from reenvio.scheduler import delay_queue, memory
from reenvio.scheduler.delay_queue import MAX_REREADS, DelayQueue
from reenvio.scheduler.memory import Memory, Waiting

BODY = b"x" * 1500
START = Checkpoint(0)


def waiting(offset, written_at, due, account="loja"):
    return Waiting(due, ("delay.1m", 0), offset, written_at, due, account, b"we_1", BODY)


class Owner:
    """Reads a list of records in batches of 100, and notes when each leaves and how often it is read."""

    def __init__(self, log, start=START):
        self.log, self.position = log, start.offset
        self.memory = Memory()
        self.queue = DelayQueue(start, self.memory)
        self.left, self.reads = [], Counter()

    def step(self, now):
        leaving = []
        while batch := [each for each in self.log[self.position : self.position + 100] if each.written_at <= now]:
            self.reads.update(each.offset for each in batch)
            leaving += self.queue.add(batch, now)
            self.position = self.queue.skip_done() or batch[-1].offset + 1
        while (start := self.queue.begin_rereading(now)) is not None:
            while self.queue.is_rereading:
                batch, start = self.log[start : start + 7], start + 7
                self.reads.update(each.offset for each in batch)
                leaving += self.queue.add_again(batch, now)
        for each in leaving + self.memory.release(now):
            self.left.append((each, now))
            self.queue.done.add(each.offset)

    def run(self, now=0, until=None):
        """Wake only for a new record, or at a time that the queue or the memory names."""
        while now is not None and (until is None or now <= until):
            self.step(now)
            arrivals = [each.written_at for each in self.log[self.position : self.position + 1]]
            times = [self.memory.next_release, self.queue.next_rereading, *arrivals]
            now = min((each for each in times if each is not None), default=None)
        return self

    def commit(self):
        checkpoint = self.queue.done.checkpoint()
        return Checkpoint.read(checkpoint.offset, checkpoint.metadata())


@pytest.mark.parametrize("apart", [1, 700], ids=["dense", "sparse"])
def test_equal_waits_of_any_length_leave_on_time_after_about_two_readings(apart):
    log = [waiting(n, n * apart, n * apart + 260 * SECOND) for n in range(3000)]
    owner = Owner(log).run()
    assert owner.left == [(each, each.due) for each in log]
    assert 1.9 < owner.reads.total() / len(log) < 2.5


def test_a_late_record_leaves_at_once_from_behind_any_number_that_are_not_due():
    log = [*(waiting(n, 0, HOUR) for n in range(5000)), late := waiting(5000, 0, -HOUR), soon := waiting(5001, 0, 900)]
    assert Owner(log).run(until=MINUTE).left == [(late, 0), (soon, 900)]


@pytest.mark.parametrize(("kinds", "moved"), [(MAX_REREADS - 1, False), (50, True)])
def test_mixed_waits_are_read_a_few_times_and_only_then_moved_to_another_tier(kinds, moved):
    owner = Owner([waiting(n, 0, (1 + n % kinds) * MINUTE) for n in range(2000)]).run()
    assert any(at < each.due for each, at in owner.left) == moved
    assert all(at <= each.due for each, at in owner.left)
    assert owner.reads.total() <= 2000 * (1 + MAX_REREADS) * 1.05


def test_an_account_that_fills_its_share_of_memory_delays_only_itself(monkeypatch):
    monkeypatch.setattr(memory, "MAX_BYTES", 1_000_000)
    busy = [waiting(n, 0, 5000) for n in range(2000)]
    quiet = [waiting(2000, 0, 5001, "quiet"), waiting(2001, 0, HOUR, "quiet")]
    owner = Owner(busy + quiet).run()
    assert Counter(at for each, at in owner.left if each.account == "loja") == {5000: 249, 5500: 1751}
    assert [(each, at) for each, at in owner.left if each.account == "quiet"] == [(each, each.due) for each in quiet]


def test_the_first_few_of_any_number_of_accounts_take_half_of_the_memory_at_most(monkeypatch):
    monkeypatch.setattr(memory, "MAX_BYTES", 1_000_000)
    kept = Memory()
    assert sum(kept.keep(waiting(n, 0, HOUR, f"acct_{n}"), 0) for n in range(2000)) == 249
    assert sum(kept.keep(waiting(n, 0, 1000, f"acct_{n}"), 0) for n in range(2000, 4000)) == 249


def test_a_waiting_record_takes_under_a_byte(monkeypatch):
    monkeypatch.setattr(delay_queue, "SPANS_OF_ONE_SIZE", 20)
    queue = DelayQueue(START, Memory())
    queue.add((waiting(n, 0, HOUR) for n in range(100)), 0)
    tracemalloc.start()
    queue.add((waiting(n, 0, HOUR) for n in range(100, 50_000)), 0)
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert used < 25_000


def test_the_next_owner_skips_what_has_left_from_behind_a_long_wait():
    log = [waiting(0, 0, HOUR), *(waiting(n, 0, MINUTE) for n in range(1, 5000)), waiting(5000, 0, 2 * MINUTE)]
    second = Owner(log, Owner(log).run(until=MINUTE).commit()).run(MINUTE)
    assert second.left == [(log[5000], 2 * MINUTE), (log[0], HOUR)]
    assert second.reads.total() == 101


def test_an_offset_without_a_record_does_not_hold_the_commit_back():
    queue = DelayQueue(Checkpoint(5), Memory())
    for each in queue.add([waiting(6, 0, 0), waiting(9, 0, 0)], 0):
        queue.done.add(each.offset)
    assert queue.done.checkpoint() == Checkpoint(10, 10, 0)


@pytest.mark.parametrize("seed", range(40))
def test_owners_that_follow_each_other_release_each_record_once_and_in_time(seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(memory, "MAX_BYTES", chance.choice([0, 40_000, 10**6]))
    monkeypatch.setattr(delay_queue, "SPAN_BYTES", chance.choice([5000, 100_000]))
    monkeypatch.setattr(delay_queue, "MANY_DONE", 3)
    waits = [chance.randrange(-SECOND, 2 * MINUTE) for _ in range(chance.choice([1, 3, 100]))]
    times = sorted(chance.randrange(MINUTE) for _ in range(300))
    log = [waiting(n, at, at + chance.choice(waits), chance.choice("aaab")) for n, at in enumerate(times)]
    left, start, now = [], START, 0
    for until in [*sorted(chance.randrange(3 * MINUTE) for _ in range(3)), None]:
        owner = Owner(log, start).run(now, until)
        left, start, now = left + owner.left, owner.commit(), until
    assert sorted(each.offset for each, _ in left) == list(range(300))
    assert all(at <= max(each.due + SECOND // 2, each.written_at) for each, at in left)
    assert start == Checkpoint(300)

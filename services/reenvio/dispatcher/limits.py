"""Which POSTs start, which are queued in memory and which are parked, so that no slow server delays another's.

To *park* work is to put it back in a delay tier, with no attempt spent. Times are seconds on a monotonic clock.

1. A process has SLOTS. A POST takes one, and more if its body is large. Each destination also has a cap.
2. A destination is *stalled* if its last POST timed out, or if it has not answered for a second or for twice
   its mean latency, whichever is longer.
3. Destinations take turns. One may start a POST if it has none in flight, or if it has fewer in flight than both
   its cap and the number of free slots.
4. Half of the slots are only for destinations with *credit*, and each answer gives credit for two POSTs. So
   destinations that hang, even hundreds that were healthy a moment ago, cannot take every slot.
5. A destination queues five seconds' worth of work. More than that is parked, and so is work that has been queued
   for ten seconds or that arrives during a stall.
6. Work is parked until the destination is expected to have room, for five minutes at most. During a stall it is
   parked for at most twice as long as the stall has lasted, so that recovery from a short stall is quick.
7. New connections to destinations that are untested or have timed out are limited to 400 a second in total.
   Opening thousands at once would take all of the process's CPU.
8. Urgent work starts at once. A replay's work waits behind all other work, and runs 16 POSTs at a time.
"""

from collections import deque
from enum import IntEnum
from heapq import heappop, heappush
from typing import Generic, Protocol, TypeVar

from reenvio.model.limits import MAX_QUEUE, QUEUE_SECONDS, REPLAYS_AT_ONCE

SLOTS = 4000
URGENT_AT_ONCE = 64  # per destination; more urgent work than this is queued, ahead of the rest
MAX_RATE = 2000  # the most POSTs a second that one destination is expected to take
MAX_WAIT = 10  # in a queue
MAX_PARKING = 300
MANY_QUEUED = 10_000  # slots in all queues, past which each destination may queue only SHORT_QUEUE attempts
SHORT_QUEUE = 8
_CREDIT_PER_ANSWER = 2
_UNTESTED_RATE, _UNTESTED_BURST = 400, 0.5  # POSTs a second, and how many seconds' worth may start at once
_FORGET_AFTER = 2 * MAX_PARKING
_ASSUMED_LATENCY = 0.1  # until the first answer; if it is far too low, the destination stalls within a second
_RECHECK_AFTER = 0.1  # whether other destinations have freed slots
_PACE_SLACK = 0.04  # a rate limit makes up for a timer that fired late, by at most this much


class Priority(IntEnum):
    URGENT = 0
    FRESH = 1
    REPLAY = 2


class Work(Protocol):
    destination: bytes
    priority: Priority
    weight: int  # in slots: a large body takes several, which bounds memory


W = TypeVar("W", bound=Work)


class _Destination(Generic[W]):
    def __init__(self, key: bytes, now: float) -> None:
        self.key = key
        self.cap = 1
        self.rate_limit: float | None = None
        self.queues: tuple[deque[tuple[float, W]], ...] = (deque(), deque(), deque())  # by priority
        self.queued = 0
        self.running = [0, 0, 0]  # by priority
        self.in_flight = 0
        self.latency: float | None = None
        self.timed_out = False
        self.stalled_since: float | None = None
        self.credit = 0
        self.answered_at = now  # or when it last got work while idle, if that is later
        self.next_start = 0.0
        self.parked_until = [0.0, 0.0, 0.0]  # by priority, so that a parked replay delays no other work
        self.has_wakeup = False

    @property
    def untested(self) -> bool:
        """It has never answered, or not since a timeout."""
        return self.latency is None or self.timed_out

    def stalled(self, now: float) -> bool:
        return self.timed_out or (self.in_flight > 0 and now - self.answered_at > max(1, 2 * (self.latency or 0)))

    def rate(self, priority: Priority, now: float, timeout: float) -> float:
        """POSTs a second that it can be expected to take."""
        if self.stalled(now):
            rate = max(self.in_flight, 1) / timeout
        else:
            cap = min(self.cap, REPLAYS_AT_ONCE) if priority is Priority.REPLAY else self.cap
            rate = min(cap / (self.latency or _ASSUMED_LATENCY), MAX_RATE)
        return min(rate, self.rate_limit or rate)


class Limits(Generic[W]):
    def __init__(self, *, timeout: float, slots: int = SLOTS) -> None:
        self._timeout = timeout
        self._slots = slots
        self._destinations: dict[bytes, _Destination[W]] = {}
        self._busy: dict[bytes, _Destination[W]] = {}  # with work queued or in flight
        self._ready: dict[bytes, _Destination[W]] = {}  # may be able to start a POST at the next `decide`
        self._wakeups: list[tuple[float, bytes]] = []
        self._next_untested_start = 0.0
        self._started: list[W] = []
        self._parked: list[tuple[W, float]] = []
        self.queued = 0  # in slots, like `in_flight`
        self.in_flight = 0

    def offer(self, work: W, now: float, *, cap: int, rate_limit: float | None) -> None:
        """Take new work, with its destination's current limits."""
        dest = self._destinations.get(work.destination)
        if dest is None:
            dest = self._destinations[work.destination] = _Destination(work.destination, now)
        dest.cap, dest.rate_limit = cap, rate_limit
        priority = work.priority
        if (priority is Priority.URGENT and dest.running[priority] < URGENT_AT_ONCE and self._has_sockets()) or (
            not dest.queued and self._may_start(dest, priority, now) and dest.next_start <= now
        ):
            self._start(dest, work, now)
        elif dest.stalled(now) or len(dest.queues[priority]) >= self._queue_limit(dest, priority, now):
            self._park(dest, work, now)
        else:
            dest.queues[priority].append((now, work))
            dest.queued += 1
            self.queued += work.weight
            self._busy[dest.key] = self._ready[dest.key] = dest

    def finish(self, work: W, now: float, *, latency: float | None, timed_out: bool = False) -> None:
        """Free the slots of work that was started. `latency` is None if no POST was made."""
        dest = self._destinations[work.destination]
        dest.running[work.priority] -= 1
        dest.in_flight -= 1
        self.in_flight -= work.weight
        if timed_out:
            dest.timed_out = True
        elif latency is not None:
            if dest.timed_out or now - dest.answered_at > MAX_WAIT:  # it has recovered
                dest.parked_until = [0.0, 0.0, 0.0]
            dest.timed_out, dest.stalled_since, dest.answered_at = False, None, now
            dest.credit = _CREDIT_PER_ANSWER + (dest.credit if dest.queued else 0)
            dest.latency = max(latency if dest.latency is None else 0.9 * dest.latency + 0.1 * latency, 1e-4)
        if dest.queued:
            self._ready[dest.key] = dest
        elif not dest.in_flight:
            del self._busy[dest.key]

    def decide(self, now: float) -> tuple[list[W], list[tuple[W, float]]]:
        """The work to start, and the work to park, each with the seconds to park it for."""
        while self._wakeups and self._wakeups[0][0] <= now:
            if dest := self._destinations.get(heappop(self._wakeups)[1]):
                dest.has_wakeup = False
                self._ready[dest.key] = dest
        turn, self._ready = list(self._ready.values()), {}
        while turn:
            turn = [dest for dest in turn if self._start_next(dest, now)]
        decided = self._started, self._parked
        self._started, self._parked = [], []
        return decided

    @property
    def wake_at(self) -> float | None:
        """When to `decide` again even if nothing has been offered or has finished."""
        return self._wakeups[0][0] if self._wakeups else None

    def sweep(self, now: float) -> None:
        """Park work that has waited too long, or that takes scarce queue space during a stall. Call it every second."""
        for dest in list(self._busy.values()):
            for queue in dest.queues:
                while queue and (now - queue[0][0] > MAX_WAIT or (self.queued > MANY_QUEUED / 2 and dest.stalled(now))):
                    self._park(dest, self._dequeue(dest, queue), now)
            if not dest.queued and not dest.in_flight:
                del self._busy[dest.key]

    def forget_idle(self, now: float) -> None:
        for key, dest in list(self._destinations.items()):
            if key not in self._busy and now - max(dest.answered_at, dest.next_start) > _FORGET_AFTER:
                del self._destinations[key]

    def drop_queued(self, now: float) -> None:
        """Forget all work that `decide` has not yet returned."""
        for work in self._started:
            self.finish(work, now, latency=None)
        self._started, self._parked = [], []
        for dest in list(self._busy.values()):
            for queue in dest.queues:
                queue.clear()
            dest.queued = 0
            if not dest.in_flight:
                del self._busy[dest.key]
        self.queued = 0

    def work_for_fast_receivers(self, now: float) -> int:
        """How much work is in memory for destinations that answer quickly. It grows only when this process is slow."""
        return sum(
            dest.in_flight + len(dest.queues[Priority.FRESH])
            for dest in self._busy.values()
            if (dest.latency or 0) < 0.25 and dest.rate_limit is None and not dest.stalled(now)
        )

    def _start_next(self, dest: _Destination[W], now: float) -> bool:
        if not dest.queued:
            return False
        queue = dest.queues[0] or dest.queues[1] or dest.queues[2]
        if dest.next_start > now:
            self._wake_later(dest, dest.next_start)
        elif not self._may_start(dest, queue[0][1].priority, now):
            if dest.in_flight < dest.cap:
                self._wake_later(dest, now + _RECHECK_AFTER)
        else:
            self._start(dest, self._dequeue(dest, queue), now)
            return True
        dest.credit = min(dest.credit, _CREDIT_PER_ANSWER)  # credit cannot be saved up
        return False

    def _has_sockets(self) -> bool:
        return self.in_flight < 2 * self._slots

    def _may_start(self, dest: _Destination[W], priority: Priority, now: float) -> bool:
        if not dest.in_flight:
            return self._has_sockets()
        if dest.in_flight >= dest.cap or (priority is Priority.REPLAY and not self._has_replay_slot(dest)):
            return False
        if dest.untested and self._next_untested_start > now + _UNTESTED_BURST:
            return False
        pool = self._slots if dest.credit and not dest.stalled(now) else self._slots // 2
        return dest.in_flight < pool - self.in_flight

    @staticmethod
    def _has_replay_slot(dest: _Destination[W]) -> bool:
        # One slot of a small cap stays free for fresh events.
        return dest.running[Priority.REPLAY] < min(REPLAYS_AT_ONCE, max(dest.cap - 1, 1))

    def _queue_limit(self, dest: _Destination[W], priority: Priority, now: float) -> float:
        if self.queued > MANY_QUEUED:
            return SHORT_QUEUE if self.queued < 2 * MANY_QUEUED else 0
        return min(QUEUE_SECONDS * dest.rate(priority, now, self._timeout), MAX_QUEUE)

    def _start(self, dest: _Destination[W], work: W, now: float) -> None:
        if not dest.in_flight:
            dest.answered_at = now
            self._busy[dest.key] = dest
        elif dest.untested:
            self._next_untested_start = max(self._next_untested_start, now) + 1 / _UNTESTED_RATE
        if dest.rate_limit:
            on_pace = now - dest.next_start <= _PACE_SLACK
            step = 1 / dest.rate_limit
            # Urgent work ignores the rate limit, and delays other work by at most half a second for it.
            dest.next_start = min((dest.next_start if on_pace else now) + step, now + step + 0.5)
        dest.running[work.priority] += 1
        dest.in_flight += 1
        dest.credit = max(dest.credit - 1, 0)
        self.in_flight += work.weight
        self._started.append(work)

    def _dequeue(self, dest: _Destination[W], queue: deque[tuple[float, W]]) -> W:
        _, work = queue.popleft()
        dest.queued -= 1
        self.queued -= work.weight
        return work

    def _park(self, dest: _Destination[W], work: W, now: float) -> None:
        step = 1 / dest.rate(work.priority, now, self._timeout)
        # Parked work starts to return when the queue is half empty, so that it finds room.
        first = now + min(len(dest.queues[work.priority]) * step, QUEUE_SECONDS) / 2
        longest: float = MAX_PARKING
        if dest.stalled(now):
            dest.stalled_since = dest.stalled_since or dest.answered_at
            longest = min(max(2 * (now - dest.stalled_since), MAX_WAIT), MAX_PARKING)
        wait = max(dest.parked_until[work.priority], first) + step - now
        if wait > longest:  # spread over the second half of that time, or it would all return at once
            wait = longest / 2 + wait % (longest / 2)
        dest.parked_until[work.priority] = now + wait
        self._parked.append((work, wait))

    def _wake_later(self, dest: _Destination[W], until: float) -> None:
        if not dest.has_wakeup:
            dest.has_wakeup = True
            heappush(self._wakeups, (until, dest.key))

"""Which POSTs start, which wait here and which are parked, so that nobody waits for another's server.

Times are seconds on any steady clock.

1. A process has SLOTS, and each destination a cap.
2. A destination is *stalled* if its last POST timed out, or none has been answered for a second or
   twice its mean latency, whichever is longer.
3. In turn, each starts a POST if it has none under way, or fewer than its cap and than the slots left.
4. Half of the slots must be earned: an answer pays for two more POSTs. So destinations that hang, even
   hundreds that were healthy a moment ago, cannot take the slots of those that answer.
5. It queues five seconds of its work. The overflow is parked, and so is what has waited ten seconds
   and what arrives while it is stalled.
6. Work is parked until the destination's next free turn: five minutes at most, and in a stall no more
   than twice as long as that has lasted, so that a short one is soon made up for.
7. Those that have never answered, or have timed out, share a pace: each of their POSTs needs a new
   connection, and thousands of those at once would hold up the process.
8. Urgent work starts at once. A replay's waits behind all other work, and runs 16 at a time.
"""

from collections import deque
from enum import IntEnum
from heapq import heappop, heappush
from typing import Generic, Protocol, TypeVar

from reenvio.model.limits import MAX_QUEUE, QUEUE_SECONDS, REPLAYS_AT_ONCE

SLOTS = 4000
URGENT_AT_ONCE = 64  # beyond this, urgent work only goes first in the queue
MAX_RATE = 2000
MAX_WAIT = 10
MAX_PARKING = 300
CROWDED = 10_000  # queued slots, past which each destination queues only a few
FEW = 8
_PER_ANSWER = 2
_UNPROVEN_RATE, _UNPROVEN_BURST = 400, 0.5  # POSTs a second, and for how many seconds' worth at once
_FORGET_AFTER = 2 * MAX_PARKING
_FIRST_GUESS = 0.1  # of a latency; one that is far too low shows as a stall within a second
_LOOK_AGAIN = 0.1  # for slots that other destinations have freed
_PACE_SLACK = 0.04  # a late timer may be made up for, by this much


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
        self.under_way = 0
        self.latency: float | None = None
        self.timed_out = False
        self.stalled_since: float | None = None
        self.earned = 0
        self.heard_at = now  # its last answer, or when it was last given work while idle
        self.next_start = 0.0
        self.turns = [0.0, 0.0, 0.0]  # by priority, so that a parked replay delays nothing else
        self.resting = False

    @property
    def unproven(self) -> bool:
        return self.latency is None or self.timed_out

    def stalled(self, now: float) -> bool:
        return self.timed_out or (self.under_way > 0 and now - self.heard_at > max(1, 2 * (self.latency or 0)))

    def rate(self, priority: Priority, now: float, timeout: float) -> float:
        """POSTs a second that it can be expected to take."""
        if self.stalled(now):
            rate = max(self.under_way, 1) / timeout
        else:
            cap = min(self.cap, REPLAYS_AT_ONCE) if priority is Priority.REPLAY else self.cap
            rate = min(cap / (self.latency or _FIRST_GUESS), MAX_RATE)
        return min(rate, self.rate_limit or rate)


class Limits(Generic[W]):
    def __init__(self, *, timeout: float, slots: int = SLOTS) -> None:
        self._timeout = timeout
        self._slots = slots
        self._destinations: dict[bytes, _Destination[W]] = {}
        self._busy: dict[bytes, _Destination[W]] = {}  # with work queued or under way
        self._ready: dict[bytes, _Destination[W]] = {}  # worth a look at the next turn
        self._resting: list[tuple[float, bytes]] = []
        self._next_unproven_start = 0.0
        self._started: list[W] = []
        self._parked: list[tuple[W, float]] = []
        self.queued = 0  # in slots, like `under_way`
        self.under_way = 0

    def offer(self, work: W, now: float, *, cap: int, rate_limit: float | None) -> None:
        """Take new work, with its destination's limits as they are now."""
        to = self._destinations.get(work.destination)
        if to is None:
            to = self._destinations[work.destination] = _Destination(work.destination, now)
        to.cap, to.rate_limit = cap, rate_limit
        priority = work.priority
        if (priority is Priority.URGENT and to.running[priority] < URGENT_AT_ONCE and self._has_sockets()) or (
            not to.queued and self._may_start(to, priority, now) and to.next_start <= now
        ):
            self._start(to, work, now)
        elif to.stalled(now) or len(to.queues[priority]) >= self._room(to, priority, now):
            self._park(to, work, now)
        else:
            to.queues[priority].append((now, work))
            to.queued += 1
            self.queued += work.weight
            self._busy[to.key] = self._ready[to.key] = to

    def finish(self, work: W, now: float, *, latency: float | None, timed_out: bool = False) -> None:
        """Free the slot of started work. `latency` is None if no POST was made after all."""
        to = self._destinations[work.destination]
        to.running[work.priority] -= 1
        to.under_way -= 1
        self.under_way -= work.weight
        if timed_out:
            to.timed_out = True
        elif latency is not None:
            if to.timed_out or now - to.heard_at > MAX_WAIT:  # it has recovered
                to.turns = [0.0, 0.0, 0.0]
            to.timed_out, to.stalled_since, to.heard_at = False, None, now
            to.earned = _PER_ANSWER + (to.earned if to.queued else 0)
            to.latency = max(latency if to.latency is None else 0.9 * to.latency + 0.1 * latency, 1e-4)
        if to.queued:
            self._ready[to.key] = to
        elif not to.under_way:
            del self._busy[to.key]

    def decide(self, now: float) -> tuple[list[W], list[tuple[W, float]]]:
        """The work to start, and the work to park with for how many seconds."""
        while self._resting and self._resting[0][0] <= now:
            if to := self._destinations.get(heappop(self._resting)[1]):
                to.resting = False
                self._ready[to.key] = to
        turn, self._ready = list(self._ready.values()), {}
        while turn:
            turn = [to for to in turn if self._take_turn(to, now)]
        decided = self._started, self._parked
        self._started, self._parked = [], []
        return decided

    @property
    def wake_at(self) -> float | None:
        """When to `decide` again even if nothing has been offered or has finished."""
        return self._resting[0][0] if self._resting else None

    def sweep(self, now: float) -> None:
        """Park what has waited too long, or crowds out others for nothing. To be called about once a second."""
        for to in list(self._busy.values()):
            for queue in to.queues:
                while queue and (now - queue[0][0] > MAX_WAIT or (self.queued > CROWDED / 2 and to.stalled(now))):
                    self._park(to, self._dequeue(to, queue), now)
            if not to.queued and not to.under_way:
                del self._busy[to.key]

    def forget_idle(self, now: float) -> None:
        for key, to in list(self._destinations.items()):
            if key not in self._busy and now - max(to.heard_at, to.next_start) > _FORGET_AFTER:
                del self._destinations[key]

    def drop_queued(self, now: float) -> None:
        """Forget all work that `decide` has not yet handed out."""
        for work in self._started:
            self.finish(work, now, latency=None)
        self._started, self._parked = [], []
        for to in list(self._busy.values()):
            for queue in to.queues:
                queue.clear()
            to.queued = 0
            if not to.under_way:
                del self._busy[to.key]
        self.queued = 0

    def work_for_fast_receivers(self, now: float) -> int:
        """Work held for destinations that answer quickly. If it piles up, the slow party is us."""
        return sum(
            to.under_way + len(to.queues[Priority.FRESH])
            for to in self._busy.values()
            if (to.latency or 0) < 0.25 and to.rate_limit is None and not to.stalled(now)
        )

    def _take_turn(self, to: _Destination[W], now: float) -> bool:
        if not to.queued:
            return False
        queue = to.queues[0] or to.queues[1] or to.queues[2]
        if to.next_start > now:
            self._rest(to, to.next_start)
        elif not self._may_start(to, queue[0][1].priority, now):
            if to.under_way < to.cap:
                self._rest(to, now + _LOOK_AGAIN)
        else:
            self._start(to, self._dequeue(to, queue), now)
            return True
        to.earned = min(to.earned, _PER_ANSWER)  # it cannot be saved up
        return False

    def _has_sockets(self) -> bool:
        return self.under_way < 2 * self._slots

    def _may_start(self, to: _Destination[W], priority: Priority, now: float) -> bool:
        if not to.under_way:
            return self._has_sockets()
        if to.under_way >= to.cap or (priority is Priority.REPLAY and not self._has_replay_slot(to)):
            return False
        if to.unproven and self._next_unproven_start > now + _UNPROVEN_BURST:
            return False
        pool = self._slots if to.earned and not to.stalled(now) else self._slots // 2
        return to.under_way < pool - self.under_way

    @staticmethod
    def _has_replay_slot(to: _Destination[W]) -> bool:
        # One slot of a small cap stays free for fresh events.
        return to.running[Priority.REPLAY] < min(REPLAYS_AT_ONCE, max(to.cap - 1, 1))

    def _room(self, to: _Destination[W], priority: Priority, now: float) -> float:
        if self.queued > CROWDED:
            return FEW if self.queued < 2 * CROWDED else 0
        return min(QUEUE_SECONDS * to.rate(priority, now, self._timeout), MAX_QUEUE)

    def _start(self, to: _Destination[W], work: W, now: float) -> None:
        if not to.under_way:
            to.heard_at = now
            self._busy[to.key] = to
        elif to.unproven:
            self._next_unproven_start = max(self._next_unproven_start, now) + 1 / _UNPROVEN_RATE
        if to.rate_limit:
            on_pace = now - to.next_start <= _PACE_SLACK
            step = 1 / to.rate_limit
            # Urgent work may borrow from the pace, but only a little.
            to.next_start = min((to.next_start if on_pace else now) + step, now + step + 0.5)
        to.running[work.priority] += 1
        to.under_way += 1
        to.earned = max(to.earned - 1, 0)
        self.under_way += work.weight
        self._started.append(work)

    def _dequeue(self, to: _Destination[W], queue: deque[tuple[float, W]]) -> W:
        _, work = queue.popleft()
        to.queued -= 1
        self.queued -= work.weight
        return work

    def _park(self, to: _Destination[W], work: W, now: float) -> None:
        step = 1 / to.rate(work.priority, now, self._timeout)
        # The first turn comes when the queue is half empty, so that what returns finds room.
        first = now + min(len(to.queues[work.priority]) * step, QUEUE_SECONDS) / 2
        longest: float = MAX_PARKING
        if to.stalled(now):
            to.stalled_since = to.stalled_since or to.heard_at
            longest = min(max(2 * (now - to.stalled_since), MAX_WAIT), MAX_PARKING)
        wait = max(to.turns[work.priority], first) + step - now
        if wait > longest:  # the turns go round its second half, or all would come back at once
            wait = longest / 2 + wait % (longest / 2)
        to.turns[work.priority] = now + wait
        self._parked.append((work, wait))

    def _rest(self, to: _Destination[W], until: float) -> None:
        if not to.resting:
            to.resting = True
            heappush(self._resting, (until, to.key))

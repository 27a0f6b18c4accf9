"""Which POST starts next, and which work waits in the backlog, so that no seller delays another.

Times are seconds on a monotonic clock.

1. Accounts take turns, and within an account so do its destinations. A turn is one POST, or up to LONG_TURN slots of
   work that was within its account's share, so that a steady seller keeps her pace among hundreds of busy ones.
2. A process has SLOTS. A POST takes one, and more if its body is large. An account may start a POST while it has
   fewer slots than are free, so it can use what is idle and never all of it. See `_may_take`.
3. Half of the slots are only for a destination's first POST and for destinations with *credit*. Each answer gives
   credit for two POSTs, so destinations that hang cannot take those slots even from their own account.
4. A destination also has its own limits: a cap, a rate, a pause, and a back-off that its receiver asked for.
   The operator's pause applies to each destination of the account.
5. Work is queued in memory only briefly, and QUEUE_SLOTS are shared out as in rule 2. All other work is held in the
   backlog. So is work that arrives while older work of its priority is held, which keeps the oldest first.
6. Urgent work ignores a destination's own limits. Then come fresh events, retries and replays, but every fifth POST
   goes to a lower priority.
7. At an ordered endpoint, a queued event whose charge has a POST in progress lets the others pass, and is first in
   the queue again when that POST ends. Most POSTs end soon, so this saves holding it.
8. At a parent's endpoint her children take turns, in memory and in the backlog.
"""

from collections import OrderedDict, deque
from collections.abc import Mapping
from heapq import heappop, heappush

from reenvio.controls.rules import Rules
from reenvio.dispatcher.backlog.backlog import NOTHING, Backlog
from reenvio.dispatcher.destination import Destination, Priority
from reenvio.dispatcher.destination_state import URGENT_AT_ONCE, DestinationState
from reenvio.dispatcher.job import Job
from reenvio.model.accounts import Account

SLOTS = 4000
QUEUE_SLOTS = 6000
LONG_TURN = 32
MAX_BLOCKED_WAIT = 2  # in memory, for a destination that cannot start a POST
LONGEST_QUEUED = 10  # in memory, when this process is too busy
MAX_IDLE = 1000  # destinations with no work that are remembered for each account
MANY_ACCOUNTS = 10_000  # beyond these, an idle destination is remembered only while a limit still delays it
_FORGET_AFTER = 120  # longer than a back-off, and than the slowest rate limit's step
_LOWER_PRIORITY_EVERY = 5
_URGENT, _FRESH, _RETRY, _REPLAY = Priority
_NOT_URGENT = _FRESH, _RETRY, _REPLAY


def _may_take(has: int, pool: int, size: int, used: int) -> bool:
    """Tell whether an account `has` less than is free in `pool`, a part of `size`, when `used` is taken in all.

    Each account can also have a small part of a reserve of half the size, so that many hanging accounts leave room.
    """
    return has < pool - used or has < max((size + size // 2 - used) // 32, 1)


class _Share:
    """One account's work."""

    __slots__ = (
        *("account", "destinations", "in_flight", "is_paused", "is_ready", "queued", "ready", "short_of_slots"),
        "turn",
    )

    def __init__(self) -> None:
        self.account: Account | None = None  # as its destinations were last configured
        self.destinations: dict[Destination, DestinationState] = {}
        self.ready: deque[DestinationState] = deque()  # may be able to start a POST
        self.short_of_slots: OrderedDict[DestinationState, None] = OrderedDict()
        self.is_ready = False
        self.is_paused = False  # by the operator
        self.queued = self.in_flight = self.turn = 0  # in slots


class Limits:
    def __init__(self, accounts: Mapping[str, Account], rules: Rules, backlog: Backlog, *, slots: int = SLOTS) -> None:
        self._accounts = accounts
        self._rules = rules
        self._backlog = backlog
        self._slots = slots
        self._shares: dict[str, _Share] = {}
        self._ready: deque[_Share] = deque()
        self._wakeups: list[tuple[float, Destination]] = []  # a heap
        self._announced: list[Destination] = []
        backlog.on_ready, backlog.on_turn_end = self._announced.append, self._recall_followers
        self.queued = self.in_flight = 0  # in slots

    def offer(self, job: Job, now: float) -> bool:
        """Queue a fetched job. Return False if it must be held instead."""
        share, state = self._find(job.destination, now)
        if (
            not _may_take(share.queued, QUEUE_SLOTS, QUEUE_SLOTS, self.queued)
            or self._backlog.ready(state.destination, state.ordered)[job.priority]
            or (job.priority is not _URGENT and not self._has_queue_room(share, state))
        ):
            return False
        state.enqueue(job, now)
        share.queued += job.weight
        self.queued += job.weight
        self._wake(share, state)
        return True

    def held_with(self, refused: Job) -> list[Job]:
        """Remove the jobs to hold before one that `offer` has refused.

        Queued work goes before held work. So at a parent's endpoint, one child's would delay the others' that follow.
        """
        share = self._shares[refused.destination.account]
        state = share.destinations[refused.destination]
        has_queue = state.has_children and refused.priority in state.queues
        return self._empty(share, state, refused.priority) if has_queue else []

    def must_wait_for_turn(self, job: Job) -> bool:
        """Tell whether a job that was just offered must wait for its turn, which saves a later read of the backlog."""
        state = self._shares[job.destination.account].destinations[job.destination]
        is_ordered = state.ordered and job.attempt.charge_code and self._backlog.knows_order(job.destination.partition)
        return bool(is_ordered) and not self._backlog.has_turn(job)

    def next(self, now: float) -> Job | None:
        """Remove the job that may start next, from a queue or from the backlog. If it is sent, call `start`."""
        if self._wakeups or self._announced:
            self._wake_due(now)
        while self._ready:
            share = self._ready[0]
            state = share.ready[0]
            self._follow_changes(share, state.destination.account, now)
            if (priority := self._choose(share, state, now)) is not None:
                share.ready.rotate(-1)
                job = self._take(share, state, priority)
                share.turn += job.weight if job and job.is_within_share else LONG_TURN
                if share.turn >= LONG_TURN:
                    share.turn = 0
                    self._ready.rotate(-1)
                if job:
                    return job
                continue
            share.ready.popleft().is_ready = False
            if not share.ready:
                self._ready.popleft().is_ready = False
        return None

    def start(self, job: Job, now: float) -> bool:
        """Take a job's slots. Return whether its destination had credit, and so probably has an open connection."""
        share = self._shares[job.destination.account]
        state = share.destinations[job.destination]
        had_credit = state.credit > 0
        state.start(job, now)
        share.in_flight += job.weight
        self.in_flight += job.weight
        return had_credit

    def finish(self, job: Job, now: float, *, answered: bool, back_off: float = 0) -> None:
        """Free the slots of a job that was started. `back_off` is how long its receiver asked us to wait."""
        share = self._shares[job.destination.account]
        state = share.destinations[job.destination]
        state.finish(job, now, answered=answered, back_off=back_off)
        share.in_flight -= job.weight
        self.in_flight -= job.weight
        if share.short_of_slots:
            self._wake(share, share.short_of_slots.popitem(last=False)[0])
        self._wake(share, state)

    @property
    def has_ready(self) -> bool:
        return bool(self._ready or self._announced)

    @property
    def ready_accounts(self) -> int:
        return len(self._ready)

    @property
    def wake_at(self) -> float | None:
        """Return when to call `next` again even if nothing has been offered or has finished."""
        return self._wakeups[0][0] if self._wakeups else None

    def waiting_for_cpu(self, *, held: bool, per_account: int) -> int:
        """Count the work that could start if this process were faster. A slow receiver's work never counts."""
        total = 0
        for share in self._ready:
            count = 0
            for state in share.ready:
                count += state.queued
                if held and not (share.is_paused or state.paused):
                    count += sum(self._backlog.ready(state.destination, state.ordered))
                if count >= per_account:
                    break
            total += min(count, per_account)
        return total

    def sweep(self, now: float) -> list[Job]:
        """Remove the jobs that have been queued for too long, and so must be held. Call it every second."""
        overdue = []
        for account, share in list(self._shares.items()):
            idle = []
            for state in share.destinations.values():
                longest = LONGEST_QUEUED if state.is_ready else MAX_BLOCKED_WAIT
                for priority, queue in list(state.queues.items()):
                    if now - queue[0][0] > longest:
                        overdue += self._empty(share, state, priority)
                for charge, followers in list(state.followers.items()):
                    if now - followers[0][0] > MAX_BLOCKED_WAIT:
                        overdue += [self._unqueued(share, job) for _, job in state.followers.pop(charge)]
                is_busy = state.queued or state.followers or state.in_flight or state.is_ready
                if not (is_busy or self._backlog.holds_any(state.destination)):
                    idle.append(state)
            self._forget(share, idle, now)
            self._follow_changes(share, account, now)
            while share.short_of_slots:  # other accounts may have freed some
                self._wake(share, share.short_of_slots.popitem(last=False)[0])
            if not share.destinations:
                del self._shares[account]
        return overdue

    def remove_queued(self) -> list[Job]:
        removed = []
        for share in self._shares.values():
            for state in share.destinations.values():
                for charge in list(state.followers):
                    state.rejoin(charge)
                for priority in list(state.queues):
                    removed += self._empty(share, state, priority)
        return removed

    def _choose(self, share: _Share, state: DestinationState, now: float) -> Priority | None:
        """Return the priority of the destination's next POST. If it has none, it is woken when that may change."""
        held, queues = self._backlog.ready(state.destination, state.ordered), state.queues
        if held is not NOTHING and self._backlog.is_loading(state.destination):
            return None
        may_be_urgent = (_URGENT in queues or held[_URGENT]) and state.running[_URGENT] < URGENT_AT_ONCE
        if may_be_urgent and self._has_slot(share, state, urgent=True):
            return _URGENT
        waiting = []
        for each in _NOT_URGENT:
            if each in queues or held[each]:
                waiting.append(each)
        if waiting and waiting[-1] is _REPLAY and not state.may_replay:
            waiting.pop()
        if not waiting or self._is_stopped(share, state):
            return None
        if not state.is_off:
            if state.next_start > now or state.back_off_until > now:
                self._wake_later(state, state.opens_at)
                return None
            if state.in_flight >= state.cap or state.probe or not self._has_slot(share, state, urgent=False):
                return None
        return waiting[0] if len(waiting) == 1 else self._rank(state, waiting)

    def _take(self, share: _Share, state: DestinationState, priority: Priority) -> Job | None:
        if priority not in state.queues:  # a queued job arrived before any that is held
            return self._backlog.take(state.destination, priority, ordered=state.ordered)
        if state.ordered and priority is _FRESH and self._steps_aside(state):
            return None
        return self._unqueued(share, state.dequeue(priority))

    def _rank(self, state: DestinationState, waiting: list[Priority]) -> Priority:
        if not state.queues and self._backlog.oldest_is_retry(state.destination):  # held work goes oldest first
            waiting[:2] = _RETRY, _FRESH
        state.choices += 1
        rounds, place = divmod(state.choices, _LOWER_PRIORITY_EVERY)
        return waiting[0] if place else waiting[1 + rounds % (len(waiting) - 1)]

    def _has_slot(self, share: _Share, state: DestinationState, *, urgent: bool) -> bool:
        is_first = not state.in_flight
        pool = self._slots if is_first or state.credit else self._slots // 2
        if _may_take(share.in_flight, pool, self._slots, self.in_flight):
            return True
        # An account's hanging destinations should not delay its healthy ones either, as long as the reserve allows.
        if (urgent or (is_first and (state.is_endpoint or state.answers))) and self.in_flight < 1.25 * self._slots:
            return True
        share.short_of_slots[state] = None
        return False

    def _has_queue_room(self, share: _Share, state: DestinationState) -> bool:
        """Tell whether a destination may queue more. Under a rate limit, it queues one second's work."""
        return not self._is_stopped(share, state) and (state.rate_limit is None or state.queued < state.rate_limit)

    def _is_stopped(self, share: _Share, state: DestinationState) -> bool:
        is_paused = share.is_paused or state.paused
        return is_paused or (state.ordered and not self._backlog.knows_order(state.destination.partition))

    def _find(self, destination: Destination, now: float) -> tuple[_Share, DestinationState]:
        if (share := self._shares.get(destination.account)) is None:
            share = self._shares[destination.account] = _Share()
        self._follow_changes(share, destination.account, now)
        if (state := share.destinations.get(destination)) is None:
            state = share.destinations[destination] = DestinationState(destination, now)
            if state.is_endpoint:
                endpoints = share.account.endpoints if share.account else ()
                state.configure(next((each for each in endpoints if each.id == destination.endpoint_id), None), now)
        return share, state

    def _follow_changes(self, share: _Share, account_id: str, now: float) -> None:
        account = self._accounts.get(account_id)
        if (is_paused := self._rules.is_paused(account)) != share.is_paused:
            share.is_paused = is_paused
            for state in share.destinations.values():
                self._wake(share, state)
        if account is share.account:
            return
        share.account, endpoints = account, {each.id: each for each in account.endpoints} if account else {}
        for state in share.destinations.values():
            if state.is_endpoint:
                state.configure(endpoints.get(state.destination.endpoint_id), now)
                self._wake(share, state)

    def _forget(self, share: _Share, idle: list[DestinationState], now: float) -> None:
        if len(idle) > MAX_IDLE:
            idle.sort(key=lambda state: (state.is_endpoint or state.opens_at > now, state.used_at))
        is_crowded = len(self._shares) > MANY_ACCOUNTS
        for place, state in enumerate(idle):
            is_needless = is_crowded and not state.back_off_until and state.next_start <= now
            if is_needless or place < len(idle) - MAX_IDLE or now - state.used_at > _FORGET_AFTER:
                del share.destinations[state.destination]
                share.short_of_slots.pop(state, None)

    def _unqueued(self, share: _Share, job: Job) -> Job:
        share.queued -= job.weight
        self.queued -= job.weight
        return job

    def _empty(self, share: _Share, state: DestinationState, priority: Priority) -> list[Job]:
        return [self._unqueued(share, state.dequeue(priority)) for _ in range(len(state.queues[priority]))]

    def _steps_aside(self, state: DestinationState) -> bool:
        _, first = state.queues[_FRESH][0]
        return self._backlog.is_turn_taken(first) and state.step_aside()

    def _recall_followers(self, ended: Job) -> None:
        share, charge = self._shares.get(ended.destination.account), ended.attempt.charge_key
        if share and (state := share.destinations.get(ended.destination)) and charge in state.followers:
            state.rejoin(charge)
            self._wake(share, state)

    def _wake(self, share: _Share, state: DestinationState) -> None:
        if not state.is_ready:
            state.is_ready = True
            share.ready.append(state)
            if not share.is_ready:
                share.is_ready = True
                self._ready.append(share)

    def _wake_later(self, state: DestinationState, at: float) -> None:
        if state.wake_at is None or at < state.wake_at:
            state.wake_at = at
            heappush(self._wakeups, (at, state.destination))

    def _wake_due(self, now: float) -> None:
        while self._wakeups and self._wakeups[0][0] <= now:
            at, destination = heappop(self._wakeups)
            share, state = self._find(destination, now)
            if state.wake_at == at:
                state.wake_at = None
                self._wake(share, state)
        for destination in self._announced:
            self._wake(*self._find(destination, now))
        self._announced.clear()

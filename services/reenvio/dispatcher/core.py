"""The dispatcher without its network and timers: it takes each job through the limits and the state machine.

`now` gives the time of day. `moment` is on the monotonic clock of `limits.py`.
"""

from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from typing import Protocol

from reenvio.controls.rules import Rules
from reenvio.controls.stopping import subject_of_attempt
from reenvio.dispatcher.backlog.backlog import Backlog
from reenvio.dispatcher.backlog.disk import Disk
from reenvio.dispatcher.destination import Priority
from reenvio.dispatcher.effects import Effects
from reenvio.dispatcher.failing_destinations import FailingDestinations
from reenvio.dispatcher.job import Job
from reenvio.dispatcher.limits import Limits
from reenvio.dispatcher.offsets import Progress
from reenvio.dispatcher.outcome import Outcome
from reenvio.dispatcher.retry_policy import asked_wait
from reenvio.dispatcher.state import (
    HOLD_AFTER_FAULT,
    UNDER_WAY,
    Admitted,
    Answered,
    Deferred,
    Effect,
    Revoked,
    Sending,
    Signal,
    StateMachine,
)
from reenvio.dispatcher.targets import ResolvedTarget, Targets
from reenvio.dispatcher.write_queue import WriteQueue
from reenvio.model.accounts import Account
from reenvio.model.errors import Unavailable
from reenvio.model.records import Attempt
from reenvio.model.times import HOUR, SECOND
from reenvio.model.topics import Topics, home_of
from reenvio.model.types import Millis, StopReason

# The most work that one call does, so that the process keeps answering between calls.
# A larger batch is cheaper, but opens more connections, whose handshakes would delay the next fetch during a burst.
# The unit is a small POST on an open connection.
ADMIT_AT_ONCE, ADMIT_PER_ACCOUNT = 48, 32
RELEASE_AT_ONCE = 500
EXPIRE_AT_ONCE = 500
CHECK_AT_ONCE = 500
_NEW_CONNECTION_COST = 7

_NO_ROOM, _NOT_ITS_TURN = Deferred(), Deferred(for_turn=True)


class Observer(Protocol):
    def ended(self, job: Job, effects: Sequence[Effect]) -> None:
        """Note that the job is now Held, Finished or Released."""

    def failed(self, job: Job, failure: Exception) -> None:
        """Note a failure of the dispatcher itself. The attempt is held and tried again, and the others go on."""


class Core:
    def __init__(
        self,
        *,
        machine: StateMachine,
        targets: Targets,
        accounts: Mapping[str, Account],
        suspended: Container[str],
        rules: Rules,
        failing: FailingDestinations,
        topics: Topics,
        writes: WriteQueue,
        observer: Observer,
        disk: Disk,
        retention: Millis,
        now: Callable[[], Millis],
    ) -> None:
        self.backlog = Backlog(disk)
        self.limits = Limits(accounts, rules, self.backlog)
        self.offsets = Progress()
        self._longest_hold = retention - min(HOUR, retention // 4)  # so that its `expired` row can still be seen
        self._effects = Effects(topics, self.backlog, self.offsets, writes, self._longest_hold, now)
        self._machine = machine
        self._targets = targets
        self._suspended = suspended
        self._rules = rules
        self._failing = failing
        self._observer = observer
        self._now = now

    def assign(self, partitions: Collection[int], generation: int, partition_count: int) -> None:
        """Begin an assignment of `partitions`, out of that many in all."""
        if partition_count != self.backlog.partition_count:
            list(self._failing.due((), self._now()))  # forget them: a success may now be in another partition
        self.backlog.assign(partitions, generation, partition_count)

    def submit(self, jobs: Iterable[Job], moment: float) -> None:
        for job in jobs:
            if self._stop_reason(job):
                self._end_stopped(job)
            elif not self.limits.offer(job, moment):
                self._hold(self.limits.held_with(job))
                self.advance(job, _NOT_ITS_TURN if self.limits.must_wait_for_turn(job) else _NO_ROOM)

    def admit(self, moment: float) -> list[Job]:
        """Return the jobs whose POSTs are to start. Only the owner of the partitions may call it."""
        sending, expired_before, cost = [], self._now() - self._longest_hold, 0
        most = min(ADMIT_AT_ONCE, ADMIT_PER_ACCOUNT * max(self.limits.ready_accounts, 1))
        while cost < most and (job := self.limits.next(moment)):
            cost += job.weight
            self.advance(job, self._admitted(job, expired_before))
            if type(job.state) is Sending:
                had_credit = self.limits.start(job, moment)
                cost += 0 if had_credit else _NEW_CONNECTION_COST
                if job.place:
                    self.offsets.claim(job.place)
                if job.state.target.keeps_order_of(job.attempt):
                    self.backlog.begin_turn(job)
                sending.append(job)
        return sending

    def finish(self, ended: Sequence[tuple[Job, Outcome | Exception]], moment: float) -> None:
        """Apply the results of POSTs that have ended. A job that is then Failed still needs Owned or Revoked."""
        now = self._now()
        for job, result in ended:
            if isinstance(result, Outcome):
                self._note_outcome(job, result, moment, now)
            else:
                self.limits.finish(job, moment, answered=False)
        for job, result in ended:
            if isinstance(result, Outcome):
                self.advance(job, Answered(result, self.backlog.chain_of(job), self._stop_reason(job)))
            else:
                self.advance(job, self._deferred_after(job, result))

    def is_at_home(self, job: Job) -> bool:
        """Tell whether the job is in the partition that its destination now hashes to. See `hand_over.py`."""
        to = job.own_destination
        return home_of(to.name.encode(), self.backlog.partition_count) == to.partition

    def is_current(self, job: Job) -> bool:
        """Tell whether no other process can have finished a job. This process must have the job's partition."""
        if job.place:
            return self.offsets.is_unfinished(job.place) and self.is_at_home(job)
        return job.copy is self.backlog.copies.get(job.destination.partition)

    def advance(self, job: Job, event: Signal) -> None:
        try:
            job.state, effects = self._machine.transition(job.attempt, job.state, event)
        except Exception as failure:
            job.state, effects = self._machine.transition(job.attempt, job.state, self._deferred_after(job, failure))
        if type(job.state) not in UNDER_WAY:
            self._effects.carry_out(job, effects)
            self._observer.ended(job, effects)

    def has_work(self) -> bool:
        """Tell whether `tick` and `sweep` may have something to do, other than to send a notice."""
        limits = self.limits
        is_busy = limits.queued or limits.in_flight or limits.has_ready or limits.wake_at
        return bool(is_busy) or self.backlog.has_work(self._now())

    def has_notice_within(self, wait: Millis) -> bool:
        return self._failing.has_due(self._now() + wait)

    def tick(self) -> None:
        """Release held attempts, expire chains and end stopped attempts. Call it ten times a second, as the owner."""
        for copy in self.backlog.copies.values():
            copy.held.release_due(self._now(), RELEASE_AT_ONCE)
            copy.held.resume(self._is_paused, RELEASE_AT_ONCE)
        self._effects.forget_expired_chains(RELEASE_AT_ONCE)
        for job in self.backlog.take_stopped(self._ask_rules, CHECK_AT_ONCE):
            self._end_stopped(job)

    def sweep(self, moment: float) -> None:
        """Hold overdue jobs, apply new rules, send notices and expire attempts. Call it every second, as the owner."""
        self._hold(self.limits.sweep(moment))
        if self._rules.revision:
            self.backlog.note_rules(self._rules)
        for steps in self._failing.due(self.backlog.copies, self._now()):
            self._effects.notify(steps)
        expired_before = self._now() - self._longest_hold
        for job in self.backlog.take_accepted_before(expired_before, EXPIRE_AT_ONCE):
            self.advance(job, self._admitted(job, expired_before))

    def revoke(self) -> None:
        """Release the queued jobs at the end of an assignment. POSTs in progress go on."""
        for job in self.limits.remove_queued():
            self.advance(job, Revoked())

    def _hold(self, queued: Iterable[Job]) -> None:
        for job in queued:
            if self._stop_reason(job):
                self._end_stopped(job)
            else:
                self.advance(job, _NO_ROOM)

    def _note_outcome(self, job: Job, result: Outcome, moment: float, now: Millis) -> None:
        """Update the limits and the run of failures of the job's destination."""
        back_off = asked_wait(result, now) / SECOND if result.retry_after else 0
        self.limits.finish(job, moment, answered=not (result.error and result.timed_out), back_off=back_off)
        assert isinstance(job.state, Sending)
        for steps in self._failing.note(job.own_destination, job.attempt.delivery, job.state.target.url, result, now):
            self._effects.notify(steps)

    def _admitted(self, job: Job, expired_before: Millis) -> Admitted:
        target, to = self._resolve(job), job.attempt.delivery
        if job.held_as and to.accepted_at < expired_before:
            target = self._targets.expired(target)
        elif to.child and job.priority is not Priority.URGENT and self._is_paused(to.child):
            return Admitted(target, self.backlog.chain_of(job), False, self._stop_reason(job), is_paused=True)
        has_turn = not (target and target.keeps_order_of(job.attempt)) or self.backlog.has_turn(job)
        return Admitted(target, self.backlog.chain_of(job), has_turn, self._stop_reason(job))

    def _is_paused(self, child: str) -> bool:
        """Tell whether a child alone is paused. `limits.py` applies the parent's pause, and everybody's."""
        return child in self._suspended or self._rules.has_own_pause(child)

    def _stop_reason(self, job: Job) -> StopReason | None:
        if job.cleared_at == self._rules.revision:
            return None
        if (reason := self._ask_rules(job.attempt)) is None:
            job.cleared_at = self._rules.revision
        return reason

    def _ask_rules(self, attempt: Attempt) -> StopReason | None:
        return self._rules.stop_reason(subject_of_attempt(attempt))

    def _end_stopped(self, job: Job) -> None:
        """End a cancelled or erased job at once. It needs no slot, and no pause delays it."""
        self.advance(job, Admitted(self._resolve(job), self.backlog.chain_of(job), True, self._stop_reason(job)))

    def _resolve(self, job: Job) -> ResolvedTarget | None:
        try:
            return self._targets.resolve(job.attempt)
        except Exception as failure:
            self._observer.failed(job, failure)
            return None

    def _deferred_after(self, job: Job, failure: Exception) -> Deferred:
        self._observer.failed(job, failure)
        return Deferred(SECOND if isinstance(failure, Unavailable) else HOLD_AFTER_FAULT)

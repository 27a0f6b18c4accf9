"""The life of a delivery, as one state machine. It does no I/O, and its clock and ids are passed in.

A delivery is a chain of attempts, and each attempt is one Kafka record. The fan-out writes the first, a failure
writes the next, and the API and the replayer add others. The dispatcher takes each record through TRANSITIONS:

    fetch -> decide -> admit -> POST -> decide -> write -> commit

`StateMachine.transition` makes every decision. The new state says what the executor does next, and the effects
say what it writes.

Nothing is lost, because of one rule. A record's offset is committed only in the state Finished, and only after
Kafka has that transition's effects. After a crash at any earlier point, the partition's next owner fetches the
record and starts again from Fetched. That can repeat a POST.

An attempt can wait in a queue for seconds, during which its endpoint may change or its delivery may succeed. So
Due and Admitted make the same checks: Due keeps needless work out of the queue, and Admitted catches what changed.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from reenvio.dispatcher import seller_notices
from reenvio.dispatcher.known_deliveries import KnownDeliveries
from reenvio.dispatcher.limits import Priority
from reenvio.dispatcher.outcome import DELETED, DISABLED, Outcome
from reenvio.dispatcher.targets import Target
from reenvio.model.events import Publication
from reenvio.model.records import Attempt, AttemptFinished, AttemptWithdrawn, CalledOff, Kind, destination
from reenvio.model.times import DAY, MINUTE, SECOND
from reenvio.model.types import NOTICES, Millis, Status

# States


class Fetched(Struct, frozen=True):
    """Read from Kafka, and not yet looked at."""


class Queued(Struct, frozen=True):
    """Waiting in memory until the destination's limits allow a POST."""

    target: Target


class Sending(Struct, frozen=True):
    """The POST is in progress."""

    target: Target
    started_at: Millis


class Failed(Struct, frozen=True):
    """A retry is due to be scheduled, but only the partition's owner may write it."""

    fact: AttemptFinished
    retry: "ScheduleRetry"


class Finished(Struct, frozen=True):
    """Final. The offset is committed once Kafka has the effects."""


class Released(Struct, frozen=True):
    """Final. The offset stays uncommitted, so the partition's next owner makes the attempt."""


# Events


class Due(Struct, frozen=True):
    """The record is taken in. `target` is where it would go now, or None if that cannot be worked out."""

    target: Target | None


class Admitted(Struct, frozen=True):
    """The limits allow the POST. `target` is as in Due, looked up again."""

    target: Target | None


class Deferred(Struct, frozen=True):
    """The destination has no room, or this process failed. No attempt is spent."""

    wait: Millis


class Answered(Struct, frozen=True):
    """The POST has ended, with or without a response."""

    outcome: Outcome


class Owned(Struct, frozen=True):
    """This process still owns the record's partition."""


class Revoked(Struct, frozen=True):
    """The record's partition has gone to another process, or this one is stopping."""


State = Fetched | Queued | Sending | Failed | Finished | Released
Event = Due | Admitted | Deferred | Answered | Owned | Revoked

# From each state and event, the states that can follow. Any other transition is a bug, and raises.
TRANSITIONS: dict[tuple[type[State], type[Event]], tuple[type[State], ...]] = {
    (Fetched, Due): (Queued, Finished),  # Finished: dropped, held, or failed without a POST
    (Fetched, Deferred): (Finished,),  # held
    (Queued, Admitted): (Sending, Finished),  # Finished: as for Due
    (Queued, Deferred): (Finished,),  # held
    (Queued, Revoked): (Released,),
    (Sending, Answered): (Finished, Failed),  # Finished: succeeded, dead, or failed with no retry
    (Sending, Deferred): (Finished,),  # held
    (Failed, Owned): (Finished,),  # the fact and the retry are written
    (Failed, Revoked): (Released,),  # only the fact is written, so that the delivery keeps one chain of retries
}


class Rules(NamedTuple):
    priority: Priority  # in the destination's queue
    retried: bool  # a failure schedules another attempt, or makes the delivery dead
    dropped_after_success: bool  # it is not sent if another attempt of its delivery has succeeded
    waits_for_others: bool  # it is held while a tracked attempt of its delivery is being sent
    tracked: bool  # its POST and its success are noted in KnownDeliveries


# fmt: off
RULES = {
    #                  priority         retried  dropped_after_success  waits_for_others  tracked
    Kind.FIRST:  Rules(Priority.FRESH,  True,    False,                 True,             False),
    Kind.RETRY:  Rules(Priority.FRESH,  True,    True,                  True,             True),
    Kind.REPLAY: Rules(Priority.REPLAY, False,   True,                  True,             True),
    Kind.MANUAL: Rules(Priority.URGENT, False,   False,                 False,            True),
    Kind.PING:   Rules(Priority.URGENT, False,   False,                 False,            True),
}
# fmt: on

# Effects. Each is a record to write. A fact goes to `history`, a CalledOff to `called-off` and a notice to `events`.


class Hold(Struct, frozen=True):
    """Park the same attempt in a delay tier."""

    wait: Millis


class ScheduleRetry(Struct, frozen=True):
    """Put the delivery's next attempt in a delay tier."""

    attempt: Attempt
    destination: bytes
    failed_at: Millis
    due: Millis


Effect = AttemptFinished | AttemptWithdrawn | Hold | ScheduleRetry | CalledOff | Publication
Transition = tuple[State, Sequence[Effect]]

FETCHED, FINISHED, RELEASED = Fetched(), Finished(), Released()
SHORTEST_HOLD = 250
HOLD_FOR_OTHER_ATTEMPT = SECOND
HOLD_AFTER_FAULT = MINUTE
CALL_OFF_MARGIN = 7 * DAY  # how late a retry may arrive and still find that it was called off


class StateMachine:
    def __init__(self, known: KnownDeliveries, *, now: Callable[[], Millis], new_id: Callable[[str], str]) -> None:
        self._known = known
        self._now = now
        self._new_id = new_id

    def transition(self, attempt: Attempt, state: State, event: Event) -> Transition:
        """The attempt's next state, and what to write."""
        allowed, rules = TRANSITIONS[type(state), type(event)], RULES[attempt.kind]
        after, effects = self._decide(attempt, rules, state, event)
        assert type(after) in allowed
        if rules.tracked and isinstance(after, Sending):
            self._known.begin_post(attempt.delivery.code)
        elif rules.tracked and isinstance(state, Sending):
            self._known.end_post(attempt.delivery.code)
        return after, effects

    def _decide(self, attempt: Attempt, rules: Rules, state: State, event: Event) -> Transition:
        if isinstance(event, (Due, Admitted)):
            return self._before_post(attempt, rules, event)
        if isinstance(state, Sending) and isinstance(event, Answered):
            return self._conclude(attempt, rules, state.target, state.started_at, event.outcome)
        if isinstance(event, Deferred):
            return FINISHED, [Hold(max(event.wait, SHORTEST_HOLD))]
        if isinstance(state, Failed) and isinstance(event, Owned):
            return FINISHED, [state.fact, state.retry]
        return RELEASED, [state.fact] if isinstance(state, Failed) else ()  # Revoked

    def _before_post(self, attempt: Attempt, rules: Rules, event: Due | Admitted) -> Transition:
        target = event.target
        if rules.dropped_after_success and self._is_needless(attempt):
            # Only an attempt that was requested has an id, and a pending row to close.
            return FINISHED, [AttemptWithdrawn(attempt.delivery, attempt.id)] if attempt.id else ()
        if target is None:
            return FINISHED, [Hold(HOLD_AFTER_FAULT)]
        if isinstance(target.request, Outcome):
            return self._conclude(attempt, rules, target, self._now(), target.request)
        if rules.waits_for_others and self._known.is_being_sent(attempt.delivery.code):
            return FINISHED, [Hold(HOLD_FOR_OTHER_ATTEMPT)]
        return Queued(target) if isinstance(event, Due) else Sending(target, self._now()), ()

    def _is_needless(self, attempt: Attempt) -> bool:
        """Its delivery has succeeded, or its replay was cancelled."""
        known, now = self._known, self._now()
        cancelled = attempt.replay_id is not None and known.is_called_off(attempt.replay_id, now)
        return cancelled or known.has_succeeded(attempt.delivery.code, now)

    def _conclude(
        self, attempt: Attempt, rules: Rules, target: Target, started_at: Millis, outcome: Outcome
    ) -> Transition:
        ended_at = self._now() + 1  # rounded up, so that no wait is ever short
        if outcome.error is None:
            fact = self._fact(attempt, target, started_at, outcome, "success")
            return FINISHED, [fact, *self._note_success(attempt, ended_at)] if rules.tracked else [fact]
        # A disabled or deleted endpoint ends the chain, but the delivery is not dead: a replay can still send it.
        if not rules.retried or outcome in (DISABLED, DELETED):
            return FINISHED, [self._fact(attempt, target, started_at, outcome, "failed")]
        if (due := target.policy.next_attempt_at(attempt.number, outcome, ended_at)) is None:
            fact = self._fact(attempt, target, started_at, outcome, "dead")
            return FINISHED, [fact, *self._notify_seller(fact, ended_at)]
        fact = self._fact(attempt, target, started_at, outcome, "failed", due)
        retry = replace(attempt, number=attempt.number + 1)
        return Failed(fact, ScheduleRetry(retry, destination(attempt.delivery, target.host), ended_at, due)), ()

    def _note_success(self, attempt: Attempt, now: Millis) -> list[Effect]:
        """If an automatic retry is waiting, every dispatcher has to learn that it is no longer needed."""
        self._known.add_success(attempt.delivery.code)
        if attempt.calls_off is None:
            return []
        return [self._call_off(attempt.delivery.code, max(attempt.calls_off, now) + CALL_OFF_MARGIN)]

    def _notify_seller(self, last: AttemptFinished, now: Millis) -> list[Effect]:
        """At most one notice an hour for each destination, and none about a notice."""
        subject = f"notice {destination(last.delivery, last.host).decode()}"
        if last.delivery.event_type in NOTICES or self._known.is_called_off(subject, now):
            return []
        return [self._call_off(subject, now + seller_notices.QUIET_FOR), seller_notices.delivery_dead(last)]

    def _call_off(self, subject: str, until: Millis) -> CalledOff:
        """It holds in this process at once, and in the others when they have read the returned record."""
        self._known.call_off(entry := CalledOff(subject, until))
        return entry

    def _fact(
        self,
        attempt: Attempt,
        target: Target,
        started_at: Millis,
        outcome: Outcome,
        status: Status,
        next_attempt_at: Millis | None = None,
    ) -> AttemptFinished:
        sent = None if isinstance(target.request, Outcome) else target.request
        return AttemptFinished(
            delivery=attempt.delivery,
            id=attempt.id or self._new_id("att"),
            number=attempt.number,
            trigger=attempt.trigger,
            status=status,
            url=target.url,
            host=target.host,
            started_at=started_at,
            user_agent=sent.user_agent if sent else None,
            masked_headers=tuple(sent.headers) if sent else (),
            status_code=outcome.status_code,
            response_ms=outcome.response_ms,
            excerpt=outcome.excerpt,
            error=outcome.error,
            error_detail=outcome.detail,
            next_attempt_at=next_attempt_at,
            replay_id=attempt.replay_id,
        )

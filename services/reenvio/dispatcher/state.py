"""The life of a delivery, as one state machine. It does no I/O, and its clock and ids are passed in.

A delivery is a chain of attempts, and each attempt is one Kafka record. The fan-out writes the first, a failure
writes the next, and the API and the replayer add others. The dispatcher takes each record through TRANSITIONS:

    fetch -> queue or hold -> admit -> decide -> POST -> decide -> write -> commit

`StateMachine.transition` makes every decision. The new state says what the dispatcher does next, and the effects
say what it writes. Each effect is written only after Kafka has the one before it.

Nothing is lost, because of two rules.

- A record is done only after Kafka has its effects. Done means that its offset is committed or, for a record of the
  backlog, that its tombstone is written. After a crash at any earlier point, the partition's next owner starts again
  from Queued or Held. That can repeat a POST.
- Stored state drops a record only if it proves that the delivery has its last fact. A `Chain` that is ahead of a
  record does not prove that the later attempt was written, so the record is not dropped: it is scheduled as that
  attempt. The two copies then meet there, and only one is sent.
"""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from reenvio.controls.stopping import closing_fact, erased_attempt
from reenvio.dispatcher import seller_notices
from reenvio.dispatcher.destination import Priority
from reenvio.dispatcher.http.request import Request
from reenvio.dispatcher.known_deliveries import KnownDeliveries
from reenvio.dispatcher.outcome import DELETED, DISABLED, EXPIRED, Outcome
from reenvio.dispatcher.targets import ResolvedTarget
from reenvio.model.events import Publication
from reenvio.model.mail import Outage
from reenvio.model.records import Attempt, AttemptFinished, AttemptWithdrawn, CalledOff, Chain, Kind, destination
from reenvio.model.times import DAY, HOUR, MINUTE, SECOND
from reenvio.model.types import DELIVERY_DEAD, NOTICES, Millis, Status, StopReason

# States


class Queued(Struct, frozen=True):
    """The attempt was fetched, and waits in memory until the limits allow a POST."""


class Held(Struct, frozen=True):
    """The attempt waits in the backlog. The offset that it was fetched from is committed once Kafka has it there."""


class Sending(Struct, frozen=True, gc=False):
    """The POST is in progress."""

    target: ResolvedTarget
    started_at: Millis


class Failed(Struct, frozen=True):
    """A retry is due to be scheduled, but only the partition's owner may write it."""

    fact: AttemptFinished
    retry: "ScheduleRetry"


class Finished(Struct, frozen=True):
    """A final state: the record is done once Kafka has the effects."""


class Released(Struct, frozen=True):
    """A final state: the record is not done, so the partition's next owner makes the attempt."""


# Events


class Admitted(Struct, frozen=True, gc=False):
    """The limits allow the POST, or there will be none: the attempt has expired, or its event was stopped."""

    target: ResolvedTarget | None  # where it goes now, or None if that cannot be worked out
    chain: Chain | None = None
    has_turn: bool = True  # false if the endpoint is ordered, and an earlier event of the charge has not ended
    stop_reason: StopReason | None = None
    is_paused: bool = False  # its event is of a child that the operator has paused or suspended


class Deferred(Struct, frozen=True):
    """The destination has no room, or this process failed and tries again after `wait`. No attempt is spent."""

    wait: Millis = 0
    for_turn: bool = False  # it is known already that an earlier event of its charge has not ended


class Answered(Struct, frozen=True, gc=False):
    """The POST has ended, with or without a response."""

    outcome: Outcome
    chain: Chain | None = None
    stop_reason: StopReason | None = None  # if its event was cancelled or erased meanwhile


class Owned(Struct, frozen=True):
    """This process still owns the record's partition."""


class Revoked(Struct, frozen=True):
    """The record's partition has gone to another process, or this one is stopping."""


State = Queued | Held | Sending | Failed | Finished | Released
Signal = Admitted | Deferred | Answered | Owned | Revoked
UNDER_WAY = Sending, Failed

# From each state and event, the states that can follow. Any other transition is a bug, and raises.
TRANSITIONS: dict[tuple[type[State], type[Signal]], tuple[type[State], ...]] = {
    (Queued, Admitted): (Sending, Held, Finished),  # Finished: dropped, moved along its chain, or failed with no POST
    (Queued, Deferred): (Held,),
    (Queued, Revoked): (Released,),
    (Held, Admitted): (Sending, Held, Finished),
    (Held, Deferred): (Held,),
    (Sending, Answered): (Finished, Failed),  # Finished: succeeded, dead, or failed with no retry
    (Sending, Deferred): (Held,),
    (Failed, Owned): (Finished,),  # the fact, the chain and the retry are written
    (Failed, Revoked): (Released,),  # only the fact is written, since the next owner repeats the attempt
}


class KindRules(Struct, frozen=True):
    priority: Priority  # at its destination
    in_chain: bool  # it follows the delivery's Chain, and a failure schedules the next attempt or makes it dead
    dropped_after_success: bool  # it is not sent if another attempt of its delivery has succeeded
    waits_for_others: bool  # it is held while another attempt of its delivery is being sent


# fmt: off
RULES = {
    #                      priority         in_chain  dropped_after_success  waits_for_others
    Kind.FIRST:  KindRules(Priority.FRESH,  True,     False,                 True),
    Kind.RETRY:  KindRules(Priority.RETRY,  True,     True,                  True),
    Kind.REPLAY: KindRules(Priority.REPLAY, False,    True,                  True),
    Kind.MANUAL: KindRules(Priority.URGENT, False,    False,                 False),
    Kind.PING:   KindRules(Priority.URGENT, False,    False,                 False),
}
# fmt: on

# Effects. Each is a record to write: a fact goes to `history`, a Chain to `backlog`, a CalledOff to `called-off`, a
# notice to `events` and an Outage to `mail`.


class Hold(Struct, frozen=True):
    """Keep the same attempt in the backlog: until its destination has room, unless a field says otherwise."""

    wait: Millis = 0
    for_turn: bool = False
    for_resume: bool = False  # of the child whose event it is


class ScheduleRetry(Struct, frozen=True):
    """Put a later attempt in a delay tier. A large or an ordered one goes to the backlog instead."""

    attempt: Attempt
    destination: bytes
    due: Millis
    ordered: bool


Effect = AttemptFinished | AttemptWithdrawn | Hold | ScheduleRetry | Chain | CalledOff | Publication | Outage
Transition = tuple[State, Sequence[Effect]]

QUEUED, HELD, FINISHED, RELEASED = Queued(), Held(), Finished(), Released()
HOLD_FOR_OTHER_ATTEMPT = SECOND
HOLD_AFTER_FAULT = MINUTE
LATEST_RETRY = 7 * DAY  # how late a retry may arrive and still find its chain, or that it was called off
LATEST_COPY = HOUR  # how long after a chain's end a copy of one of its attempts is still dropped


class StateMachine:
    def __init__(
        self,
        known: KnownDeliveries,
        *,
        now: Callable[[], Millis],
        new_id: Callable[[str], str],
        note_death: Callable[[AttemptFinished, Millis], Sequence[Effect]] = lambda *_: (),
    ) -> None:
        """Take `note_death`, which returns what to write before a dead delivery's notice."""
        self._known = known
        self._now = now
        self._new_id = new_id
        self._note_death = note_death

    def transition(self, attempt: Attempt, state: State, event: Signal) -> Transition:
        """Return the attempt's next state, and what to write."""
        allowed = TRANSITIONS[type(state), type(event)]
        after, effects = self._decide(attempt, RULES[attempt.kind], state, event)
        assert type(after) in allowed
        if type(after) is Sending:
            self._known.begin_post(attempt.delivery.code)
        elif type(state) in UNDER_WAY and type(after) is not Failed:
            self._known.end_post(attempt.delivery.code)
        return after, effects

    def _decide(self, attempt: Attempt, rules: KindRules, state: State, event: Signal) -> Transition:
        if type(event) is Admitted:  # `isinstance` is slow to say no to a Struct
            return self._before_post(attempt, rules, event)
        if type(state) is Sending and type(event) is Answered:
            return self._conclude(attempt, rules, state, event)
        if type(event) is Deferred:
            return HELD, [Hold(event.wait, event.for_turn)]
        if type(state) is Failed and type(event) is Owned:
            # The chain comes first. Whenever a retry exists, a repeat of this record then finds that it has failed.
            retry = state.retry
            chain = Chain(attempt.delivery.code, retry.due + LATEST_RETRY, retry.attempt.number, retry.due)
            return FINISHED, [state.fact, chain, retry]
        return RELEASED, [state.fact] if type(state) is Failed else ()  # Revoked

    def _before_post(self, attempt: Attempt, rules: KindRules, event: Admitted) -> Transition:
        target, chain = event.target, event.chain if rules.in_chain else None
        if chain and chain.next_number is None:
            return FINISHED, ()
        if rules.dropped_after_success and self._is_needless(attempt):
            # Only an attempt that was requested has an id, and a pending row to close.
            return FINISHED, [AttemptWithdrawn(attempt.delivery, attempt.id) if attempt.id else self._ended(attempt)]
        if event.stop_reason:
            return FINISHED, self._stop(attempt, target, event.stop_reason, chain)
        if event.is_paused:
            return HELD, [Hold(for_resume=True)]
        if target is None:
            return HELD, [Hold(HOLD_AFTER_FAULT)]
        if chain and chain.next_number and chain.next_number > attempt.number:
            return FINISHED, [_retry(attempt, target, chain.next_number, chain.due)]
        if rules.waits_for_others and self._known.is_being_sent(attempt.delivery.code):
            return HELD, [Hold(HOLD_FOR_OTHER_ATTEMPT)]
        sending = Sending(target, self._now())
        if type(target.request) is Outcome:
            return self._conclude(attempt, rules, sending, Answered(target.request, event.chain))
        return (sending, ()) if event.has_turn else (HELD, [Hold(for_turn=True)])

    def _is_needless(self, attempt: Attempt) -> bool:
        """Tell whether the attempt's delivery has succeeded, or its replay was cancelled."""
        known, now = self._known, self._now()
        cancelled = attempt.replay_id is not None and known.is_called_off(attempt.replay_id, now)
        return cancelled or known.has_succeeded(attempt.delivery.code, now)

    def _stop(
        self, attempt: Attempt, target: ResolvedTarget | None, reason: StopReason, chain: Chain | None
    ) -> list[Effect]:
        """End the delivery of a cancelled or erased event."""
        url, host = (target.url, target.host) if target else ("", "")
        number = max(attempt.number, (chain and chain.next_number) or 0)
        fact = closing_fact(attempt.delivery, reason, number=number, url=url, host=host, now=self._now())
        if attempt.id is None:
            return [fact, self._ended(attempt, chain)] if chain or number > 1 else [fact]
        if attempt.kind is Kind.REPLAY:
            return [fact, AttemptWithdrawn(attempt.delivery, attempt.id)]
        return [replace(fact, id=attempt.id, trigger=attempt.trigger)]  # somebody is waiting for this row

    def _conclude_stopped(self, attempt: Attempt, sending: Sending, answer: Answered, reason: StopReason) -> Transition:
        """Record a POST whose event was stopped while it was in progress. No retry follows."""
        outcome, chain = answer.outcome, answer.chain
        fact = self._fact(attempt, sending, outcome, "failed" if outcome.error else "success")
        fact = erased_attempt(fact) if reason == "erased" else fact
        if outcome.error is None:
            return FINISHED, [fact, *self._note_success(attempt, chain)]
        if not RULES[attempt.kind].in_chain:
            return FINISHED, [fact]
        return FINISHED, [fact, *self._stop(replace(attempt, number=attempt.number + 1), sending.target, reason, chain)]

    def _conclude(self, attempt: Attempt, rules: KindRules, sending: Sending, answer: Answered) -> Transition:
        if answer.stop_reason:
            return self._conclude_stopped(attempt, sending, answer, answer.stop_reason)
        outcome, chain, code = answer.outcome, answer.chain, attempt.delivery.code
        if outcome.error is None:
            return FINISHED, [self._fact(attempt, sending, outcome, "success"), *self._note_success(attempt, chain)]
        if not rules.in_chain:
            return FINISHED, [self._fact(attempt, sending, outcome, "dead" if outcome is EXPIRED else "failed")]

        # A dead event of an ordered endpoint must stay dead after a crash, since its charge's next event goes.
        is_stored = chain or attempt.number > 1 or sending.target.keeps_order_of(attempt)
        end = [self._ended(attempt, chain)] if is_stored else []
        ended_at = self._now() + 1  # rounded up, so that no wait is ever short
        is_over = (chain and chain.next_number is None) or self._known.has_succeeded(code, ended_at)
        # A disabled or deleted endpoint ends the chain, but the delivery is not dead: a replay can still send it.
        if is_over or outcome in (DISABLED, DELETED):
            return FINISHED, [self._fact(attempt, sending, outcome, "failed"), *end]
        if (due := sending.target.policy.next_attempt_at(attempt.number, outcome, ended_at)) is None:
            fact = self._fact(attempt, sending, outcome, "dead")
            return FINISHED, [fact, *self._notify_seller(fact, ended_at), *end]
        fact = self._fact(attempt, sending, outcome, "failed", due)
        return Failed(fact, _retry(attempt, sending.target, attempt.number + 1, due)), ()

    def _note_success(self, attempt: Attempt, chain: Chain | None) -> list[Effect]:
        """Remember a success, and return what else to write. The usual one, of a first attempt, needs nothing."""
        code = attempt.delivery.code
        self._known.add_success(code)
        if attempt.calls_off is not None:  # every dispatcher learns that the waiting retry is no longer needed
            called_off = self._call_off(code, max(attempt.calls_off, self._now()) + LATEST_RETRY)
            return [called_off, self._ended(attempt, chain)]
        return [self._ended(attempt, chain)] if chain or (attempt.number > 1 and attempt.kind is Kind.RETRY) else []

    def _ended(self, attempt: Attempt, chain: Chain | None = None) -> Chain:
        return Chain(attempt.delivery.code, max(self._now(), chain.due if chain else 0) + LATEST_COPY)

    def _notify_seller(self, last: AttemptFinished, now: Millis) -> list[Effect]:
        """Return a dead delivery's notice: at most one an hour for each destination, and none about a notice."""
        known, delivery = self._known, last.delivery
        subject = f"notice {destination(delivery, last.host).decode()}"
        if delivery.event_type in NOTICES or known.is_called_off(subject, now):
            return []
        if not delivery.endpoint_id and not known.count_postback_notice(delivery.account, DELIVERY_DEAD, now):
            return []
        quiet = self._call_off(subject, now + seller_notices.QUIET_FOR)
        return [*self._note_death(last, now), seller_notices.delivery_dead(last, now), quiet]

    def _call_off(self, subject: str, until: Millis) -> CalledOff:
        """Call off a subject in this process at once, and return the record that does so in the others."""
        self._known.call_off(entry := CalledOff(subject, until))
        return entry

    def _fact(
        self, attempt: Attempt, sending: Sending, outcome: Outcome, status: Status, due: Millis | None = None
    ) -> AttemptFinished:
        target = sending.target
        sent = target.request if type(target.request) is Request and outcome.error != "format_failed" else None
        return AttemptFinished(  # with over 15 keywords, a call takes three times as long
            attempt.delivery,
            attempt.id or self._new_id("att"),
            attempt.number,
            attempt.trigger,
            status,
            target.url,
            target.host,
            sending.started_at,
            user_agent=sent.user_agent if sent else None,
            masked_headers=tuple(sent.headers) if sent else (),
            status_code=outcome.status_code,
            response_ms=outcome.response_ms,
            excerpt=outcome.excerpt,
            error=outcome.error,
            detail=outcome.detail,
            next_attempt_at=due,
            replay_id=attempt.replay_id,
            recovers=target.recovers and outcome.error is None,
        )


def _retry(attempt: Attempt, target: ResolvedTarget, number: int, due: Millis) -> ScheduleRetry:
    key = destination(attempt.delivery, target.host)
    return ScheduleRetry(replace(attempt, number=number), key, due, target.keeps_order_of(attempt))

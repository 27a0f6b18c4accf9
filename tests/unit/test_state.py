"""The state machine, one decision at a time. test_state_simulation.py runs it through crashes."""

import re
from itertools import product
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import replace

from reenvio.dispatcher.known_deliveries import RECENT_SUCCESSES, KnownDeliveries
from reenvio.dispatcher.outcome import Outcome
from reenvio.dispatcher.state import (
    FETCHED,
    FINISHED,
    RELEASED,
    TRANSITIONS,
    Admitted,
    Answered,
    Deferred,
    Due,
    Event,
    Failed,
    Hold,
    Owned,
    Queued,
    Revoked,
    ScheduleRetry,
    Sending,
    State,
    StateMachine,
)
from reenvio.model.records import AttemptWithdrawn, CalledOff, Kind
from reenvio.model.times import DAY, HOUR, MINUTE, SECOND
from reenvio.model.types import DELIVERY_DEAD
from reenvio.model.urls import Url
from tests.unit.samples import NOON, account, attempt, delivery, endpoint, targets

OK, REFUSED = Outcome(status_code=204), Outcome("http_error", status_code=500)
AUTOMATIC, REQUESTED = (Kind.FIRST, Kind.RETRY), (Kind.MANUAL, Kind.PING, Kind.REPLAY)


class Dispatcher:
    """A state machine with a clock that the test sets, and one account."""

    def __init__(self):
        self.now = NOON
        self.known = KnownDeliveries()
        self.accounts = {"loja": account(endpoint())}
        self.target = targets(self.accounts).resolve
        self.transition = StateMachine(self.known, now=lambda: self.now, new_id=lambda _: "att_new").transition

    def due(self, attempt):
        return self.transition(attempt, FETCHED, Due(self.target(attempt)))

    def admitted(self, attempt):
        return self.transition(attempt, Queued(self.target(attempt)), Admitted(self.target(attempt)))

    def answered(self, attempt, outcome):
        sending, _ = self.admitted(attempt)
        return self.transition(attempt, sending, Answered(outcome))


@pytest.fixture
def dispatcher():
    return Dispatcher()


@pytest.fixture(params=["due", "admitted"])
def check(request, dispatcher):
    """Either of the two events at which an attempt may be stopped."""
    return getattr(dispatcher, request.param)


def summary(fact):
    return fact.status, fact.error, fact.next_attempt_at


@pytest.mark.parametrize("kind", Kind)
def test_an_attempt_of_any_kind_is_queued_sent_and_finished_by_a_2xx(dispatcher, kind):
    sent = attempt(kind)
    assert sent.kind is kind
    target = dispatcher.target(sent)
    assert dispatcher.due(sent) == (Queued(target), ())
    assert dispatcher.admitted(sent) == (Sending(target, NOON), ())

    dispatcher.now += 40
    state, [fact] = dispatcher.transition(sent, Sending(target, NOON), Answered(OK))
    assert (state, summary(fact), fact.started_at) == (FINISHED, ("success", None, None), NOON)
    assert (fact.id, fact.number, fact.replay_id) == (sent.id or "att_new", sent.number, sent.replay_id)
    assert not dispatcher.known.is_being_sent(sent.delivery.code)


@pytest.mark.parametrize(("kind", "wait"), [(Kind.FIRST, SECOND), (Kind.RETRY, 10 * SECOND)])
def test_only_the_partition_s_owner_schedules_the_retry_of_a_failure(dispatcher, kind, wait):
    sent = attempt(kind)
    failed, effects = dispatcher.answered(sent, REFUSED)
    assert (type(failed), effects) == (Failed, ())
    assert summary(failed.fact) == ("failed", "http_error", NOON + 1 + wait)

    retry = ScheduleRetry(replace(sent, number=sent.number + 1), b"we_1", NOON + 1, NOON + 1 + wait)
    assert dispatcher.transition(sent, failed, Owned()) == (FINISHED, [failed.fact, retry])
    assert dispatcher.transition(sent, failed, Revoked()) == (RELEASED, [failed.fact])


@pytest.mark.parametrize(
    ("sent", "outcome", "status"),
    [
        (attempt(Kind.RETRY, number=6), OK, "success"),
        *((attempt(Kind.RETRY, number=number), REFUSED, "dead") for number in (6, 9)),
        (attempt(Kind.FIRST), Outcome("invalid_url"), "dead"),
        *((attempt(kind, number=number), REFUSED, "failed") for kind in REQUESTED for number in (1, 7)),
        (attempt(Kind.MANUAL), Outcome("invalid_url"), "failed"),
    ],
)
def test_these_outcomes_schedule_nothing(dispatcher, sent, outcome, status):
    state, (fact, *others) = dispatcher.answered(sent, outcome)
    assert (state, summary(fact)) == (FINISHED, (status, outcome.error, None))
    assert not any(isinstance(each, ScheduleRetry) for each in others)


@pytest.mark.parametrize(
    ("endpoints", "error"), [([endpoint(enabled=False)], "endpoint_disabled"), ([], "endpoint_deleted")]
)
@pytest.mark.parametrize("sent", [attempt(), attempt(Kind.RETRY, number=6), attempt(Kind.MANUAL), attempt(Kind.REPLAY)])
def test_a_disabled_or_deleted_endpoint_ends_the_chain_without_a_post_or_a_death(
    dispatcher, check, sent, endpoints, error
):
    dispatcher.accounts["loja"] = account(*endpoints)
    state, [fact] = check(sent)
    assert (state, summary(fact), fact.user_agent) == (FINISHED, ("failed", error, None), None)


def test_an_invalid_postback_url_is_dead_at_once(check):
    postback = Url("nonsense", invalid_because="It is no URL")
    state, (fact, *_) = check(attempt(delivery=delivery(), postback=postback))
    assert (state, summary(fact), fact.error_detail) == (FINISHED, ("dead", "invalid_url", None), "It is no URL.")


@pytest.mark.parametrize("winner", [Kind.RETRY, Kind.MANUAL, Kind.REPLAY])
def test_after_a_success_retries_and_replays_are_dropped_and_other_attempts_are_sent(dispatcher, check, winner):
    dispatcher.answered(attempt(winner), OK)
    assert check(attempt(Kind.RETRY)) == (FINISHED, ())
    assert check(attempt(Kind.REPLAY)) == (FINISHED, [AttemptWithdrawn(attempt().delivery, "att_replayed")])
    for kind in (Kind.FIRST, Kind.MANUAL, Kind.PING):
        assert isinstance(check(attempt(kind))[0], Queued | Sending)


def test_a_first_attempt_s_success_is_not_remembered(dispatcher):
    dispatcher.answered(attempt(), OK)
    assert not dispatcher.known.has_succeeded(attempt().delivery.code, NOON)


def test_a_success_calls_off_a_waiting_retry_in_every_dispatcher_until_a_week_after_it_is_due(dispatcher):
    _, [_, called_off] = dispatcher.answered(attempt(Kind.MANUAL, calls_off=NOON + HOUR), OK)
    assert called_off == CalledOff(attempt().delivery.code, NOON + HOUR + 7 * DAY)

    other = Dispatcher()
    other.known.call_off(called_off)
    other.now = called_off.until - 1
    assert other.due(attempt(Kind.RETRY)) == (FINISHED, ())
    other.now += 1
    assert isinstance(other.due(attempt(Kind.RETRY))[0], Queued)


def test_a_cancelled_replay_s_attempts_are_withdrawn_and_another_replay_s_are_not(dispatcher, check):
    dispatcher.known.call_off(CalledOff("rpl_1", NOON + DAY))
    assert check(attempt(Kind.REPLAY)) == (FINISHED, [AttemptWithdrawn(attempt().delivery, "att_replayed")])
    assert isinstance(check(attempt(Kind.REPLAY, replay_id="rpl_2"))[0], Queued | Sending)


@pytest.mark.parametrize("end", [Answered(REFUSED), Deferred(SECOND)])
def test_while_a_delivery_is_being_sent_again_only_an_attempt_by_hand_joins_it(dispatcher, check, end):
    sending, _ = dispatcher.admitted(attempt(Kind.REPLAY))
    for kind in (*AUTOMATIC, Kind.REPLAY):
        assert check(attempt(kind)) == (FINISHED, [Hold(SECOND)])
    assert isinstance(dispatcher.due(attempt(Kind.MANUAL))[0], Queued)

    dispatcher.transition(attempt(Kind.REPLAY), sending, end)
    assert isinstance(check(attempt(Kind.RETRY))[0], Queued | Sending)


def test_waiting_spends_no_attempt_and_writes_no_fact(dispatcher):
    sent = attempt()
    target = dispatcher.target(sent)
    assert dispatcher.transition(sent, FETCHED, Due(None)) == (FINISHED, [Hold(MINUTE)])
    assert dispatcher.transition(sent, Queued(target), Deferred(7000)) == (FINISHED, [Hold(7000)])
    assert dispatcher.transition(sent, Queued(target), Deferred(3)) == (FINISHED, [Hold(250)])
    assert dispatcher.transition(sent, Queued(target), Revoked()) == (RELEASED, ())


def test_a_destination_gets_one_notice_of_dead_deliveries_an_hour(dispatcher):
    def notices_of_a_death(**event_fields):
        last = attempt(Kind.RETRY, number=6, delivery=delivery(endpoint(), **event_fields))
        _, (_, *effects) = dispatcher.answered(last, REFUSED)
        return [each.type for each in effects if not isinstance(each, CalledOff)]

    assert notices_of_a_death(type=DELIVERY_DEAD) == []
    assert notices_of_a_death(id="evt_1") == [DELIVERY_DEAD]
    dispatcher.now += HOUR - 1
    assert notices_of_a_death(id="evt_2") == []
    dispatcher.now += 1
    assert notices_of_a_death(id="evt_3") == [DELIVERY_DEAD]


def test_a_transition_that_is_not_in_the_table_raises(dispatcher):
    missing = set(product(get_args(State), get_args(Event))) - set(TRANSITIONS)
    assert len(missing) == 27
    for state, event in missing:
        with pytest.raises(KeyError):
            dispatcher.transition(attempt(), *(each(*each.__struct_fields__) for each in (state, event)))


def test_the_architecture_page_has_the_same_table():
    page = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text(encoding="utf-8")
    documented = re.findall(r"^\| `(\w+)` \| `(\w+)` \| `(\w+)` \|", page, re.MULTILINE)
    rows = [(*step, after) for step, afters in TRANSITIONS.items() for after in afters]
    assert set(documented) == {tuple(each.__name__ for each in row) for row in rows}


def test_recent_successes_are_bounded():
    known = KnownDeliveries()
    for number in range(2 * RECENT_SUCCESSES + 1):
        known.add_success(str(number))
    remembered = [number for number in range(2 * RECENT_SUCCESSES + 1) if known.has_succeeded(str(number), NOON)]
    assert remembered == list(range(RECENT_SUCCESSES, 2 * RECENT_SUCCESSES + 1))

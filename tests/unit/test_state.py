"""The state machine, one decision at a time. test_state_simulation.py runs it through crashes."""

import re
from itertools import product
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import replace

from reenvio.controls.stopping import closing_fact
from reenvio.dispatcher.known_deliveries import POSTBACK_NOTICES, RECENT_SUCCESSES, KnownDeliveries
from reenvio.dispatcher.outcome import Outcome
from reenvio.dispatcher.state import (
    FINISHED,
    HELD,
    QUEUED,
    RELEASED,
    TRANSITIONS,
    Admitted,
    Answered,
    Deferred,
    Failed,
    Hold,
    Owned,
    Revoked,
    ScheduleRetry,
    Sending,
    Signal,
    State,
    StateMachine,
)
from reenvio.model.error_details import detail
from reenvio.model.events import Publication
from reenvio.model.records import AttemptWithdrawn, CalledOff, Chain, Kind
from reenvio.model.times import DAY, HOUR, MINUTE, SECOND
from reenvio.model.types import DELIVERY_DEAD
from reenvio.model.urls import Url
from tests.support.values import NOON, account, attempt, delivery, endpoint, targets

OK, REFUSED = Outcome(status_code=204), Outcome("http_error", status_code=500)
AUTOMATIC, REQUESTED = (Kind.FIRST, Kind.RETRY), (Kind.MANUAL, Kind.PING, Kind.REPLAY)
CODE = attempt().delivery.code
ENDED = Chain(CODE, NOON + HOUR)


class Dispatcher:
    """A state machine with a clock that the test sets, and one account."""

    def __init__(self):
        self.now = NOON
        self.known = KnownDeliveries()
        self.accounts = {"loja": account(endpoint())}
        self.target = targets(self.accounts).resolve
        self.transition = StateMachine(self.known, now=lambda: self.now, new_id=lambda _: "att_new").transition

    def admitted(self, attempt, chain=None, *, has_turn=True):
        return self.transition(attempt, QUEUED, Admitted(self.target(attempt), chain, has_turn))

    def answered(self, attempt, outcome, chain=None):
        sending, _ = self.admitted(attempt)
        return self.transition(attempt, sending, Answered(outcome, chain))


@pytest.fixture
def dispatcher():
    return Dispatcher()


def summary(fact):
    return fact.status, fact.error, fact.next_attempt_at


@pytest.mark.parametrize("kind", Kind)
def test_an_attempt_of_any_kind_is_sent_and_finished_by_a_2xx(dispatcher, kind):
    sent = attempt(kind)
    assert sent.kind is kind
    target = dispatcher.target(sent)
    assert dispatcher.admitted(sent) == (Sending(target, NOON), ())

    dispatcher.now += 40
    state, [fact, *others] = dispatcher.transition(sent, Sending(target, NOON), Answered(OK))
    assert (state, summary(fact), fact.started_at) == (FINISHED, ("success", None, None), NOON)
    assert (fact.id, fact.number, fact.replay_id) == (sent.id or "att_new", sent.number, sent.replay_id)
    assert others == ([Chain(CODE, NOON + 40 + HOUR)] if kind is Kind.RETRY else [])
    assert not dispatcher.known.is_being_sent(CODE)


@pytest.mark.parametrize(("kind", "wait"), [(Kind.FIRST, SECOND), (Kind.RETRY, 10 * SECOND)])
def test_only_the_partition_s_owner_writes_the_chain_and_then_the_retry_of_a_failure(dispatcher, kind, wait):
    sent, due = attempt(kind), NOON + 1 + wait
    failed, effects = dispatcher.answered(sent, REFUSED)
    assert (type(failed), effects) == (Failed, ())
    assert summary(failed.fact) == ("failed", "http_error", due)

    chain = Chain(CODE, due + 7 * DAY, sent.number + 1, due)
    retry = ScheduleRetry(replace(sent, number=sent.number + 1), b"we_1 loja", due, ordered=False)
    assert dispatcher.transition(sent, failed, Owned()) == (FINISHED, [failed.fact, chain, retry])
    failed, _ = dispatcher.answered(sent, REFUSED)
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


@pytest.mark.parametrize("kind", AUTOMATIC)
def test_a_copy_of_an_attempt_that_has_failed_is_not_sent_but_scheduled_as_the_chain_s_next(dispatcher, kind):
    chain = Chain(CODE, NOON + DAY, next_number=4, due=NOON + MINUTE)
    retry = ScheduleRetry(attempt(kind, number=4), b"we_1 loja", NOON + MINUTE, ordered=False)
    assert dispatcher.admitted(attempt(kind), chain) == (FINISHED, [retry])
    assert isinstance(dispatcher.admitted(retry.attempt, chain)[0], Sending)


@pytest.mark.parametrize("kind", Kind)
def test_once_a_chain_has_ended_only_requested_attempts_are_sent(dispatcher, kind):
    state, effects = dispatcher.admitted(attempt(kind), ENDED)
    assert (state == FINISHED, effects) == (kind in AUTOMATIC, ())


def test_a_failure_schedules_no_retry_if_its_chain_ended_while_it_was_being_sent(dispatcher):
    state, [fact, chain] = dispatcher.answered(attempt(Kind.RETRY), REFUSED, ENDED)
    assert (state, summary(fact), chain) == (FINISHED, ("failed", "http_error", None), ENDED)


@pytest.mark.parametrize(
    ("endpoints", "error"), [([endpoint(enabled=False)], "endpoint_disabled"), ([], "endpoint_deleted")]
)
@pytest.mark.parametrize("sent", [attempt(), attempt(Kind.RETRY, number=6), attempt(Kind.MANUAL), attempt(Kind.REPLAY)])
def test_a_disabled_or_deleted_endpoint_ends_the_chain_without_a_post_or_a_death(dispatcher, sent, endpoints, error):
    dispatcher.accounts["loja"] = account(*endpoints)
    state, [fact, *others] = dispatcher.admitted(sent)
    assert (state, summary(fact), fact.user_agent) == (FINISHED, ("failed", error, None), None)
    assert others == ([ENDED] if sent.kind is Kind.RETRY else [])


@pytest.mark.parametrize(
    ("stored", "shown"),
    [("url_port", "The URL's port must be from 1 to 65535."), ("It is no URL", "It is no URL.")],
    ids=["a code", "an older release's sentence"],
)
def test_an_invalid_postback_url_is_dead_at_once(dispatcher, stored, shown):
    postback = Url("nonsense", invalid_because=stored)
    state, (fact, *_) = dispatcher.admitted(attempt(delivery=delivery(), postback=postback))
    assert (state, summary(fact), fact.detail.text()) == (FINISHED, ("dead", "invalid_url", None), shown)


@pytest.mark.parametrize("kind", [*AUTOMATIC, Kind.REPLAY])
def test_an_expired_attempt_is_dead_without_a_post_even_if_it_is_not_its_turn(dispatcher, kind):
    target = targets({}).expired(dispatcher.target(attempt(kind)))
    state, (fact, *_) = dispatcher.transition(attempt(kind), HELD, Admitted(target, has_turn=False))
    assert (state, summary(fact), fact.user_agent) == (FINISHED, ("dead", "expired", None), None)


@pytest.mark.parametrize("winner", [Kind.FIRST, Kind.RETRY, Kind.MANUAL, Kind.REPLAY])
def test_after_a_success_retries_and_replays_are_dropped_and_other_attempts_are_sent(dispatcher, winner):
    dispatcher.answered(attempt(winner), OK)
    assert dispatcher.admitted(attempt(Kind.RETRY)) == (FINISHED, [ENDED])
    withdrawn = AttemptWithdrawn(attempt().delivery, "att_replayed")
    assert dispatcher.admitted(attempt(Kind.REPLAY)) == (FINISHED, [withdrawn])
    for kind in (Kind.FIRST, Kind.MANUAL, Kind.PING):
        assert isinstance(dispatcher.admitted(attempt(kind))[0], Sending)


def test_a_success_calls_off_a_waiting_retry_in_every_dispatcher_until_a_week_after_it_is_due(dispatcher):
    _, [_, called_off, chain] = dispatcher.answered(attempt(Kind.MANUAL, calls_off=NOON + HOUR), OK)
    assert (called_off, chain) == (CalledOff(CODE, NOON + HOUR + 7 * DAY), ENDED)

    other = Dispatcher()
    other.known.call_off(called_off)
    other.now = called_off.until - 1
    assert other.admitted(attempt(Kind.RETRY))[0] == FINISHED
    other.now += 1
    assert isinstance(other.admitted(attempt(Kind.RETRY))[0], Sending)


def test_a_cancelled_replay_s_attempts_are_withdrawn_and_another_replay_s_are_not(dispatcher):
    dispatcher.known.call_off(CalledOff("rpl_1", NOON + DAY))
    withdrawn = AttemptWithdrawn(attempt().delivery, "att_replayed")
    assert dispatcher.admitted(attempt(Kind.REPLAY)) == (FINISHED, [withdrawn])
    assert isinstance(dispatcher.admitted(attempt(Kind.REPLAY, replay_id="rpl_2"))[0], Sending)


@pytest.mark.parametrize("end", [Answered(REFUSED), Deferred(SECOND)])
def test_while_a_delivery_is_being_sent_no_other_attempt_of_it_starts(dispatcher, end):
    sending, _ = dispatcher.admitted(attempt(Kind.REPLAY))
    for kind in (*AUTOMATIC, Kind.REPLAY):
        assert dispatcher.admitted(attempt(kind)) == (HELD, [Hold(SECOND)])

    dispatcher.transition(attempt(Kind.REPLAY), sending, end)
    assert isinstance(dispatcher.admitted(attempt(Kind.RETRY))[0], Sending)
    assert isinstance(dispatcher.admitted(attempt(Kind.MANUAL))[0], Sending)  # but for one by hand


def test_waiting_spends_no_attempt_and_writes_no_fact(dispatcher):
    sent = attempt()
    assert dispatcher.transition(sent, QUEUED, Admitted(None)) == (HELD, [Hold(MINUTE)])
    assert dispatcher.admitted(sent, has_turn=False) == (HELD, [Hold(for_turn=True)])
    assert dispatcher.transition(sent, QUEUED, Deferred()) == (HELD, [Hold()])
    assert dispatcher.transition(sent, HELD, Deferred(7000)) == (HELD, [Hold(7000)])
    assert dispatcher.transition(sent, QUEUED, Revoked()) == (RELEASED, ())


@pytest.mark.parametrize(("charge_code", "ordered"), [("ch_1", True), (None, False)])
def test_an_ordered_endpoint_s_retry_keeps_its_place_only_if_its_event_has_a_charge(dispatcher, charge_code, ordered):
    dispatcher.accounts["loja"] = account(endpoint(ordered=True))
    failed, _ = dispatcher.answered(attempt(charge_code=charge_code), REFUSED)
    assert failed.retry.ordered == ordered


def test_a_destination_gets_one_notice_of_dead_deliveries_an_hour(dispatcher):
    def notices_of_a_death(**event_fields):
        last = attempt(Kind.RETRY, number=6, delivery=delivery(endpoint(), **event_fields))
        _, (_, *effects) = dispatcher.answered(last, REFUSED)
        return [each.type for each in effects if isinstance(each, Publication)]

    assert notices_of_a_death(type=DELIVERY_DEAD) == []
    assert notices_of_a_death(id="evt_1") == [DELIVERY_DEAD]
    dispatcher.now += HOUR - 1
    assert notices_of_a_death(id="evt_2") == []
    dispatcher.now += 1
    assert notices_of_a_death(id="evt_3") == [DELIVERY_DEAD]


def test_an_account_with_many_dead_postback_hosts_gets_a_bounded_number_of_notices(dispatcher):
    notices = 0
    for number in range(POSTBACK_NOTICES + 10):
        last = attempt(Kind.RETRY, number=6, delivery=delivery(), postback=Url(f"https://{number}.test"))
        notices += sum(isinstance(each, Publication) for each in dispatcher.answered(last, REFUSED)[1])
    assert notices == POSTBACK_NOTICES


def test_a_transition_that_is_not_in_the_table_raises(dispatcher):
    missing = set(product(get_args(State), get_args(Signal))) - set(TRANSITIONS)
    assert len(missing) == 21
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


@pytest.mark.parametrize("kind", [Kind.FIRST, Kind.RETRY, Kind.REPLAY])
def test_a_stopped_event_s_delivery_gets_the_same_last_row_by_every_path(dispatcher, kind):
    sent = attempt(kind)
    state, (fact, *others) = dispatcher.transition(sent, HELD, Admitted(None, stop_reason="cancelled"))
    assert (state, summary(fact)) == (FINISHED, ("failed", "cancelled", None))
    assert fact.id == closing_fact(sent.delivery, "erased", number=9, url="", host="", now=0).id
    assert (
        others == {Kind.FIRST: [], Kind.RETRY: [ENDED], Kind.REPLAY: [AttemptWithdrawn(sent.delivery, sent.id)]}[kind]
    )


def test_a_stopped_attempt_by_hand_gets_the_row_that_its_caller_waits_for(dispatcher):
    _, [fact] = dispatcher.transition(attempt(Kind.MANUAL), QUEUED, Admitted(None, stop_reason="erased"))
    assert (fact.id, fact.trigger, fact.error) == ("att_by_hand", "manual", "erased")


def test_a_post_whose_event_is_erased_meanwhile_keeps_nothing_of_it_and_gets_no_retry(dispatcher):
    sent = attempt(delivery=delivery(), postback=Url("https://pix.test/Beatriz"))
    sending, _ = dispatcher.admitted(sent)
    answer = Outcome("http_error", detail("redirect_to", status=302, url="/Beatriz"), 302, excerpt="Beatriz")
    state, (fact, last, _) = dispatcher.transition(sent, sending, Answered(answer, stop_reason="erased"))
    assert (state, summary(fact), summary(last)) == (
        FINISHED,
        ("failed", "http_error", None),
        ("failed", "erased", None),
    )
    assert "Beatriz" not in repr([fact, last])

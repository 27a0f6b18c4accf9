from collections import Counter

import pytest
from msgspec.structs import replace

from reenvio.controls.records import Cancellation, Erasure
from reenvio.controls.rules import Rules
from reenvio.fanout.routing import Router, route
from reenvio.model import records
from reenvio.model.deliveries import accept, delivery_to, subscribes
from reenvio.model.records import Kind, endpoint_destination
from reenvio.model.shares import POOL, SMALLEST_SHARE
from reenvio.model.times import DAY, HOUR
from reenvio.model.topics import Topics
from reenvio.model.types import BY_ID_ALONE, DELIVERY_DEAD
from reenvio.model.urls import Url
from reenvio.model.windows import window_reason
from reenvio.runtime.clock import new_id
from tests.support.values import NOON, account, delivery, endpoint, event

RECORD = {
    "input": 2,
    "source": ("reenvio.events", 0, 41),
    "published_at": NOON,
    "now": NOON + 5,
    "counts_at": NOON,
    "directory_offset": 7,
    "traceparent": "trace",
    "sequence": 41,
}


@pytest.mark.parametrize(
    ("patterns", "event_type", "expected"),
    [
        (["*"], "charge.paid", True),
        (["order.paid", "charge.paid"], "charge.paid", True),
        (["charge."], "charge.dispute.won", True),
        (["charge.*"], "charge.paid", True),
        (["charge.*", "charge."], "chargeback.opened", False),
        (["charge.*", "charge."], "charge", False),
        (["charge", "charge.pa", "Charge.Paid"], "charge.paid", False),
        (["*"], DELIVERY_DEAD, False),
        (["*", "webhook.*"], DELIVERY_DEAD, True),
    ],
)
def test_a_pattern_is_a_type_a_prefix_or_a_star(patterns, event_type, expected):
    assert subscribes(patterns, event_type) == expected


def test_an_event_goes_once_to_each_subscribed_endpoint_of_its_mode_even_a_disabled_one():
    wanted = [endpoint("twice", events=("*", "charge.")), endpoint("disabled", enabled=False)]
    others = [endpoint("other mode", "test"), endpoint("other type", events=("order.",))]
    assert route(event(), account(*wanted, *others), None) == (wanted, None)


@pytest.mark.parametrize(
    ("fields", "endpoints", "too_old", "reason"),
    [
        ({"deliver": False, "postback_url": "https://loja.test"}, [endpoint()], True, "deliver_false"),
        ({"postback_url": "https://loja.test"}, [endpoint()], True, "too_old"),
        ({}, [endpoint(mode="test")], False, "no_endpoint"),
        ({}, [endpoint(events=("order.",))], False, "not_subscribed"),
        ({"postback_url": "https://loja.test"}, [], False, None),
    ],
)
def test_an_event_with_no_target_says_why(fields, endpoints, too_old, reason):
    assert route(event(**fields), account(*endpoints), "too_old" if too_old else None) == ([], reason)


def test_a_delivery_of_an_older_release_s_event_has_the_code_and_digest_that_it_gave():
    fact = accept(event(), [], published_at=NOON, now=NOON, directory_offset=0, variant=BY_ID_ALONE)
    assert (delivery_to(account(), None, fact).code, fact.digest) == (
        "hook_939dba43cb29a673c8f5b96a",
        3248897224527048569,
    )


def test_a_delivery_s_code_depends_on_the_event_s_identity_and_the_target_alone():
    charge = {"object": {"id": "ch_1"}}
    assert delivery(data=charge).code == delivery(data=charge | {"a": 1}, created_at="2020-01-01T00:00:00Z").code
    identities = [
        {"account": "b"},
        {"mode": "test"},
        {"id": "b"},
        {"type": "a"},
        {"charge_code": "a"},
        {"order_code": "a"},
    ]
    different = [delivery(), delivery(endpoint()), *(delivery(**fields) for fields in identities)]
    assert len({each.code for each in different}) == len(different)


def routed(published, *endpoints, deliver_from=None):
    """The fact and the attempts that the fan-out writes, each attempt under its key."""
    router = Router(Topics("reenvio"), lambda text: f"sealed {text[::-1]}", deliver_from, Rules())
    [fact], attempts = router.records(published, account(*endpoints), **RECORD)
    assert [each.topic for each in (fact, *attempts)] == ["reenvio.history", *["reenvio.deliveries"] * len(attempts)]
    return records.facts.decode(fact.value), {each.key: records.attempts.decode(each.value) for each in attempts}


def test_each_target_gets_a_first_attempt_under_its_destination_s_key():
    fact, attempts = routed(event(postback_url="https://ana:senha@Pix.test/a"), endpoint("we_1"), endpoint("we_2"))
    assert list(attempts) == [b"we_1 loja", b"we_2 loja", b"loja/live/pix.test"]
    assert (fact.endpoint_ids, fact.postback) == (("we_1", "we_2"), Url("https://ana:***@Pix.test/a", "sealed ahnes"))
    assert [each.postback for each in attempts.values()] == [None, None, fact.postback]
    for each in attempts.values():
        assert (each.kind, each.body, each.directory_offset, each.traceparent) == (Kind.FIRST, fact.body, 7, "trace")
        assert (each.charge_code, each.sequence) == ("ch_1", 3 * 2**44 + 41)


def test_a_mapped_time_decides_the_window_and_is_stored_unless_it_is_after_the_record_s():
    def fact_of(published_at, deliver_from):
        fact, attempts = routed(replace(event(), published_at=published_at), endpoint(), deliver_from=deliver_from)
        return fact.not_sent_reason, fact.published_at, [each.recorded_at for each in attempts.values()]

    assert fact_of(NOON - DAY, NOON - HOUR) == ("too_old", NOON - DAY, [])
    assert fact_of(NOON - HOUR, NOON - HOUR) == (None, NOON - HOUR, [NOON])
    assert fact_of(NOON + DAY, NOON + HOUR) == (None, NOON, [NOON])
    assert fact_of(NOON + 2, NOON + HOUR) == ("too_old", NOON + 2, [])


@pytest.mark.parametrize(
    "rule",
    [
        Cancellation("can", NOON - HOUR, "why", since=0, until=NOON - HOUR, input_ends={"reenvio.events": (5,)}),
        Erasure("era", NOON - HOUR, NOON, "loja", charge_codes=("ch_1",), input_ends={"reenvio.events": (5,)}),
    ],
)
def test_a_snapshot_does_not_bring_back_a_row_that_was_cancelled_or_erased(rule):
    (rules := Rules()).add(rule, 0)
    router, seller = Router(Topics("reenvio"), str, None, rules), account(endpoint())
    rows = [replace(event(), published_at=at) for at in (NOON - DAY, NOON)]
    assert [len(router.records(row, seller, **RECORD)[1]) for row in rows] == [0, 1]


def topics_of_attempts(seller, events, **record):
    router = Router(Topics("reenvio"), str, None, Rules())
    attempts = [each for _ in range(events) for each in router.records(event(), seller, **RECORD | record)[1]]
    return Counter((each.key.split()[0].decode(), each.topic.removeprefix("reenvio.")) for each in attempts)


def test_an_event_s_further_attempts_count_and_the_excess_goes_to_bulk_unless_its_endpoint_is_ordered():
    within = SMALLEST_SHARE + POOL // 2
    assert topics_of_attempts(account(endpoint("plain"), endpoint("ordered", ordered=True)), within + 7) == {
        ("plain", "deliveries"): within,
        ("plain", "bulk"): 7,
        ("ordered", "deliveries"): within + 7,
    }


def test_a_deferred_event_goes_to_bulk():
    assert topics_of_attempts(account(endpoint("plain")), 1, counts_at=None) == {("plain", "bulk"): 1}


@pytest.mark.parametrize(("deliver_from", "reason", "sent"), [(NOON, None, 2), (NOON + 1, "too_old", 0)])
def test_an_event_from_before_the_cut_over_has_a_fact_and_no_attempt(deliver_from, reason, sent):
    fact, attempts = routed(event(postback_url="https://pix.test"), endpoint(), deliver_from=deliver_from)
    assert (fact.not_sent_reason, len(attempts)) == (reason, sent)


def stopped_by(control, published):
    rules = Rules()
    rules.add(control, 0)
    written, attempts = Router(Topics("reenvio"), str, None, rules).records(published, account(endpoint()), **RECORD)
    assert attempts == []
    return [records.facts.decode(each.value) for each in written], b"".join(each.value for each in written)


def test_a_cancelled_event_is_listed_whole_and_its_deliveries_end_at_once():
    paid = event(id="evt_1", postback_url="https://pix.test/ana")
    (fact, *ends), _ = stopped_by(Cancellation("can_1", NOON, "wrong", "loja", event_ids=("evt_1",)), paid)
    assert fact == routed(paid, endpoint())[0]
    assert [(each.status, each.error, each.url) for each in ends] == [
        ("failed", "cancelled", "https://loja.test/"),
        ("failed", "cancelled", "https://pix.test/ana"),
    ]


def test_an_erased_event_s_data_is_not_written_again():
    paid = event(data={"object": {"id": "ch_1", "name": "Beatriz"}}, postback_url="https://b:Beatriz@pix.test/Beatriz")
    (fact, *ends), written = stopped_by(Erasure("era_1", NOON, NOON, "loja", charge_codes=("ch_1",)), paid)
    assert b"Beatriz" not in written
    assert (fact.digest, fact.postback) == (routed(paid)[0].digest, Url("https://pix.test"))
    assert [each.error for each in ends] == ["erased", "erased"]


@pytest.mark.parametrize(
    ("window", "installation_s", "reasons"),
    [
        ({}, None, [None, None, None, None]),
        ({}, 20, ["too_old", None, None, None]),
        ({"deliver_from": 20}, None, ["outside_window", None, None, None]),
        ({"deliver_from": 20, "deliver_until": 30}, 99, ["outside_window", None, None, "outside_window"]),
        ({"deliver_until": 30}, 20, ["too_old", None, None, "outside_window"]),
    ],
)
def test_an_account_s_window_has_both_its_ends_and_overrides_the_installation_s(window, installation_s, reasons):
    assert [window_reason(account(**window), at, installation_s) for at in (19, 20, 30, 31)] == reasons


def test_only_an_endpoint_s_id_from_another_sender_needs_its_account_in_a_destination_s_key():
    ours = new_id("we")
    assert [endpoint_destination("loja", each) for each in (ours, "7")] == [ours, "7 loja"]

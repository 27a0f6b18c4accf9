"""Cancelling wrong events. tests/faults/wrong_events.py does it under faults."""

import json

import pytest

from reenvio.runtime.clock import now
from tests.support.endpoints import change, held
from tests.support.events import in_the_feed
from tests.support.paths import CANCELLATIONS, EVENTS
from tests.support.receiver import Gate, event_ids
from tests.support.refusals import assert_invalid, refusals_by_hand, refused
from tests.support.replays import dry_run
from tests.support.waiting import this_moment


def charge(status):
    return {"type": f"charge.{status}", "data": {"object": {"id": "ch_1", "status": status}}}


async def test_a_cancelled_event_ends_its_waiting_and_held_deliveries_and_leaves_the_feed(
    operator, seller, new_receiver
):
    broken, working, paused = await new_receiver(500), await new_receiver(), await new_receiver()
    endpoints = [await seller.add_endpoint(each.url, paused=each is paused) for each in (broken, working, paused)]
    good, wrong = await seller.publish(**charge("pending")), await seller.publish(**charge("paid"))
    await seller.attempts(4)
    await held(seller, endpoints[2], 2)
    selection = {"account": seller.account, "event_ids": [f" {wrong['id']}\r", "evt_unknown"]}

    counted = await operator.count_cancellation(**selection)
    assert (counted.events, counted.already_delivered, counted.unmatched) == (1, 1, ["evt_unknown"])
    assert len(await seller.every(EVENTS)) == 2
    made = await operator.cancel_events("a bad deploy", **selection)

    assert [each["id"] for each in await seller.every(EVENTS, charge_code="ch_1")] == [good["id"]]
    assert (await seller.get("/v1/charges/ch_1"))["status"] == "pending"
    rows = await seller.attempts(4, event_id=wrong["id"])
    closing = {each["endpoint_id"]: (each["status"], each["attempt"]) for each in rows if each["error"] == "cancelled"}
    assert closing == {endpoints[0]["id"]: ("failed", 2), endpoints[2]["id"]: ("failed", 1)}
    detail = await seller.get(f"{EVENTS}/{wrong['id']}")
    assert (detail["cancelled"], detail["erased"], detail["data"]) == (True, False, wrong["data"])
    assert [each["status"] for each in detail["deliveries"]] == ["undelivered", "success", "undelivered"]
    for row in rows:
        assert await refusals_by_hand(seller, row) == {(409, "cancelled")}
    assert await dry_run(seller) == 1
    shown = await operator.cancellation(made.id)
    assert (shown.events, shown.already_delivered, shown.reason) == (1, 1, "a bad deploy")
    assert await anext(operator.cancellations()) == shown

    await held(seller, endpoints[2], 1)
    await change(seller, endpoints[2], paused=False)
    await paused.received()
    assert event_ids(paused) == [good["id"]]


async def test_a_window_covers_every_seller_and_ends_now_even_for_a_backdated_correction(stack, operator, receiver):
    sellers = [await stack.seller(), await stack.seller("live")]
    before = await sellers[0].publish()
    since = await this_moment()
    wrong = [await each.publish() for each in sellers]
    other_type, then = await sellers[0].publish(type="charge.refunded"), now()
    await operator.cancel_events("why", since=since, until="2100-01-01", event_type="charge.paid")
    corrected = sellers[0].event(postback_url=receiver.url)
    await stack.produce(json.dumps(corrected).encode(), timestamp_ms=then)
    later = await sellers[0].publish(postback_url=receiver.url)

    await receiver.received(2)
    for seller, event in zip(sellers, wrong, strict=True):
        assert (await in_the_feed(seller, event))["cancelled"]
    for event in (before, other_type, corrected, later):
        assert not (await in_the_feed(sellers[0], event))["cancelled"]


async def test_cancelling_the_head_of_an_ordered_charge_lets_its_next_event_go(operator, seller, new_receiver):
    receiver = await new_receiver(500, 200)
    endpoint = await seller.add_endpoint(receiver.url, ordered=True)
    events = [await seller.publish(**charge(status)) for status in ("paid", "paid", "refunded")]
    await held(seller, endpoint, 2)
    await operator.cancel_events("why", account=seller.account, event_ids=[each["id"] for each in events[:2]])
    await receiver.received(2)
    assert event_ids(receiver) == [events[0]["id"], events[2]["id"]]


async def test_a_post_that_fails_after_the_cancellation_gets_no_retry(operator, seller, new_receiver):
    gate = Gate(500)
    event = await seller.publish(postback_url=(await new_receiver(gate)).url)
    await gate.holding(1)
    await operator.cancel_events("why", account=seller.account, event_ids=[event["id"]])
    gate.open()
    rows = await seller.attempts(2)
    assert {(each["error"], each["next_attempt_at"]) for each in rows} == {("http_error", None), ("cancelled", None)}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "`from`"),
        ({"account": "loja"}, "`from`"),
        ({"event_type": "charge.paid", "to": "2026-01-01"}, "`from`"),
        ({"event_ids": ["evt_1"]}, "`account`"),
        ({"account": "loja", "event_ids": [], "from": "2020-01-01"}, "`event_ids` is empty"),
        ({"account": "loja", "event_ids": ["evt_1, evt_2"]}, "`event_ids` holds"),
        ({"account": "", "from": "2020-01-01"}, "`account`"),
        ({"account": "nobody", "from": "2020-01-01"}, "Unknown account"),
        ({"from": ""}, "`from`"),
        ({"from": "2100-01-01"}, "future"),
        ({"from": "2020-01-02", "to": "2020-01-01"}, "`to` is before `from`"),
        ({"from": "2020-01-01", "event_type": ""}, "`event_type`"),
        ({"from": "2020-01-01", "reason": ""}, "`reason`"),
    ],
)
async def test_a_cancellation_that_selects_nothing_in_particular_is_refused(stack, body, cause):
    assert_invalid(await refused(stack.admin, "POST", CANCELLATIONS, {"reason": "why"} | body), cause)

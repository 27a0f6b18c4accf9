"""Cancelling, erasing and closing stop a parent's copy wherever it is, and nobody else's event with its id."""

import pytest

from tests.support.api import unique
from tests.support.endpoints import change, held
from tests.support.marketplace import Marketplace
from tests.support.pages import Visitor, text_of
from tests.support.paths import ATTEMPTS, CANCELLATIONS, DELIVERIES, ERASURES, EVENTS
from tests.support.receiver import Gate
from tests.support.refusals import refusals_by_hand
from tests.support.replays import recover
from tests.support.stopped_copies import (
    BUYER,
    CONTROLS,
    all_answers,
    apply,
    echo,
    in_postgres,
    sell,
    senders,
    until_done,
)
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("control", CONTROLS)
async def test_a_child_s_control_stops_the_copy_that_is_held_waiting_in_flight_or_dead(stack, new_receiver, control):
    gate, buyer = Gate(500), unique(BUYER)
    paused, waiting, dead, slow = [await new_receiver(each) for each in (200, 500, 500, gate)]
    waiting.answer(echo(waiting, 500))
    dead.answer(echo(dead, 302))
    market = await Marketplace.open(stack, paused, paused=True)
    parent, child, others = market.parent, market.child, sorted([market.parent.account, market.sibling.account])
    ids = [
        (await parent.add_endpoint(receiver.url, include_children=True, **limits))["id"]
        for receiver, limits in (
            (waiting, {"retry_schedule": ["1h"]}),
            (dead, {"max_attempts": 1}),
            (slow, {"retry_schedule": ["1h"]}),
        )
    ]
    for seller in child, market.sibling, parent:
        await sell(seller, buyer if seller is child else "Ana")
    await held(parent, market.endpoint, 3)
    [died] = await parent.attempts(endpoint_id=ids[1], account=child.account)
    await parent.attempts(endpoint_id=ids[0], account=child.account)
    await slow.received(3)
    assert buyer in await all_answers(parent)

    error = await apply(stack, control, child, counts=1)
    gate.open()

    for endpoint_id in market.endpoint["id"], ids[0]:
        await eventually(
            lambda id=endpoint_id: parent.every(ATTEMPTS, endpoint_id=id, account=child.account),
            lambda attempts: error in [each["error"] for each in attempts],
        )
    await parent.attempts(3, endpoint_id=ids[2])
    await held(parent, market.endpoint, 2)
    assert await refusals_by_hand(parent, died) == {(409, error)}
    await change(parent, market.endpoint, paused=False)
    await parent.attempts(2, status="success")
    for receiver in waiting, dead, slow:
        receiver.requests.clear()
        receiver.answer(200)
    assert await recover(parent) == (6, 6, 0)
    assert [senders(each) for each in (paused, waiting, dead, slow)] == [others] * 4
    assert [each["data"] != {} for each in await parent.every(EVENTS, type="charge.paid")].count(True) == 2
    if error == "erased":
        assert buyer not in await all_answers(parent) + await in_postgres(stack)


@pytest.mark.parametrize("control", CONTROLS)
async def test_a_parent_s_control_leaves_the_child_s_own_delivery_and_body(stack, new_receiver, control):
    market, own = await Marketplace.open(stack, await new_receiver(), paused=True), await new_receiver()
    endpoint = await market.child.add_endpoint(own.url, paused=True)
    event = await sell(market.child)
    await sell(market.parent)
    await held(market.parent, market.endpoint, 2)

    error = await apply(stack, control, market.parent, counts=2)

    ended = "select from attempt_view where endpoint_id = $1 and error = $2"
    await eventually(lambda: stack.sql(ended, market.endpoint["id"], error), lambda rows: len(rows) == 2)
    await change(market.child, endpoint, paused=False)
    [attempt] = await market.child.attempts(status="success")
    await market.child.post(f"{DELIVERIES}/{attempt['code']}/resend")
    assert [each.json["data"] for each in await own.received(2)] == [event["data"]] * 2
    assert await market.child.get("/v1/charges/ch_1") == event["data"]["object"]
    assert market.received() == []
    if control.startswith("erase"):
        assert BUYER not in await all_answers(market.parent)


async def test_an_event_that_reached_only_the_parent_counts_once_and_as_delivered(stack, market):
    event_type = unique("only.here")
    await sell(market.child, type=event_type)
    await market.parent.attempts()
    window = {"reason": "why", "from": "2020-01-01", "event_type": event_type, "dry_run": True}
    for account in None, market.child.account, market.parent.account:
        counted = await stack.admin.post(CANCELLATIONS, window | {"account": account})
        assert (counted["events"], counted["already_delivered"]) == (1, 1)


async def test_an_erasure_for_the_parent_names_the_child_that_keeps_the_data(stack, market):
    await sell(market.child)
    await sell(market.sibling, "Ana", order_code="or_2", data={"object": {"id": "ch_2"}})
    await market.parent.attempts(2)
    body, child = {"account": market.parent.account, "mode": "test", "order_codes": ["or_1"]}, market.child.account

    counted, made = [await stack.admin.post(ERASURES, body | {"dry_run": each}) for each in (True, False)]
    for answer in counted, made, await until_done(stack, made):
        assert (answer["kept_by"], answer["kept_by_children"]) == ([child], 1)
    console, form = await Visitor.by_token(stack.admin), body | {"order_codes": "or_1"}
    for page in (
        await console.submit("/erasures/new", **form),
        await console.request("GET", f"/console/erasures/{made['id']}"),
    ):
        assert f"in its own events. To remove the buyer's data, erase it also for: {child}" in text_of(page)
    command = "erase", "--mode", "test", "--order", "or_1", "--yes", "--account"
    erased = await stack.cli(*command, market.parent.account, check=False)
    assert f"erase it also for: {child}" in erased.stdout
    assert "Postgres is clear" not in erased.stdout
    assert f"The own events of {child} still have the data" in erased.stderr
    assert erased.returncode == 1

    await apply(stack, "erase an order", market.child)
    assert "kept_by" not in await until_done(stack, made)

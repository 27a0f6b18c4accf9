"""Erasing events and closing accounts. tests/faults/erasure.py looks for what is left, under faults."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from reenvio.client import Client
from tests.support.api import Caller, unique
from tests.support.endpoints import held
from tests.support.events import in_the_feed
from tests.support.paths import ACCOUNTS, ATTEMPTS, DELIVERIES, ENDPOINTS, ERASURES, EVENTS
from tests.support.receiver import reply
from tests.support.refusals import assert_invalid, refusals_by_hand, refused
from tests.support.replays import dry_run
from tests.support.waiting import ended, eventually


@pytest.mark.parametrize("by", ["charge_codes", "order_codes", "event_ids"])
async def test_erased_rows_keep_their_ids_and_lose_the_buyer_s_data(stack, operator, seller, new_receiver, by):
    receiver = await new_receiver(reply(500, text="Beatriz"))
    data = {"object": {"id": "ch_1", "name": "Beatriz"}}
    event = await seller.publish(data=data, order_code=123, postback_url=f"{receiver.url}/Beatriz")
    [before] = await seller.attempts()
    selection = {"mode": "test", by: [{"charge_codes": " ch_1 ", "order_codes": 123, "event_ids": event["id"]}[by]]}
    assert await operator.count_erasure(seller.account, **selection) == 1
    assert await operator.count_erasure(seller.account, **selection | {"mode": "live"}) == 0

    erasure = await ended(operator.erasure, await operator.erase(seller.account, **selection))

    assert (erasure.status, erasure.events) == ("done", 1)
    assert timedelta(days=38) < erasure.kafka_clear_at - datetime.now(UTC) < timedelta(days=39)
    failed, closing = await seller.attempts(2)
    assert (failed, closing["error"]) == (before | {"erased": True}, "erased")
    detail = await seller.get(f"{ATTEMPTS}/{failed['id']}")
    assert (detail["payload"]["data"], detail["url"], detail["response_body_excerpt"]) == ({}, receiver.url, "")
    assert await seller.every(EVENTS) == [detail["payload"] | {"erased": True}]
    [delivery] = (await seller.get(DELIVERIES))["data"]
    assert (delivery["url"], delivery["erased"], delivery["order_code"]) == (receiver.url, True, "123")
    await seller.get("/v1/charges/ch_1", expect=404)
    assert await refusals_by_hand(seller, failed) == {(409, "erased")}
    assert await dry_run(seller) == 0
    async with Client(stack.url, seller.token) as client:
        assert [each.erased async for each in client.attempts()] == [True, True]


async def test_an_event_that_is_published_after_an_erasure_is_sent(operator, seller, receiver):
    await in_the_feed(
        seller, await seller.publish(data={"object": {"id": "ch_1"}}, postback_url=f"{receiver.url}/Beatriz")
    )
    await receiver.received()
    await operator.erase(seller.account, mode="test", charge_codes=["ch_1"])
    await seller.add_endpoint(receiver.url)
    paid = await seller.post("/v1/test/charges/ch_1/pay")

    assert (await receiver.received(2))[1].json["data"] == {"object": {"id": "ch_1", "status": "paid"}}
    assert [each["target"] for each in (await in_the_feed(seller, paid))["deliveries"]] == ["endpoint"]
    assert (await seller.get("/v1/charges/ch_1"))["status"] == "paid"


async def test_a_closed_account_loses_its_keys_its_events_and_its_id(stack, operator, seller, receiver):
    live, browser, path = seller.in_mode("live"), Caller(stack), f"{ACCOUNTS}/{seller.account}"
    signed_in = await browser.request("POST", "/dashboard/sign-in", data={"key": seller.token})
    browser.headers["Cookie"] = signed_in.headers["Set-Cookie"].partition(";")[0]
    endpoint, order = await seller.add_endpoint(receiver.url, paused=True), unique("or")
    for each in (seller, live):
        await each.publish(order_code=order)
    await held(seller, endpoint, 1)

    erasure = await operator.close_account(seller.account)

    assert (await ended(operator.erasure, erasure)).events == 2
    assert await operator.close_account(seller.account) == erasure
    found = await stack.admin.every("/v1/admin/events", order_code=order)
    assert [(each["data"], each["erased"]) for each in found] == [({}, True)] * 2
    await eventually(
        lambda: stack.sql("select from attempt_view where endpoint_id = $1 and error = 'erased'", endpoint["id"]), len
    )
    await seller.get(ENDPOINTS, expect=401)
    assert (await browser.request("GET", "/dashboard")).headers["Location"] == "/dashboard/sign-in"
    await stack.admin.get(path, expect=404)
    await stack.admin.patch(path, {"suspended": False}, expect=404)
    assert seller.account not in [each["id"] for each in await stack.admin.every(ACCOUNTS)]
    await stack.admin.post(ACCOUNTS, {"id": seller.account, "name": "Again"}, expect=409)
    assert_invalid(await refused(stack.admin, "POST", "/v1/admin/events", seller.event()), "closed")
    late = await seller.produce(postback_url=receiver.url)
    [rejected] = await eventually(lambda: stack.read("rejected"))
    assert (json.loads(rejected.value), b"closed" in dict(rejected.headers)["reason"]) == (late, True)
    assert receiver.requests == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "`charge_codes`"),
        ({"charge_codes": [], "order_codes": None}, "at least one"),
        ({"charge_codes": [" "]}, "`charge_codes` holds"),
        ({"order_codes": "or_1"}, "`order_codes`"),
        ({"order_codes": ["a\0b"]}, "`order_codes` holds"),
        ({"event_ids": ["evt_1"], "account": "nobody"}, "Unknown account"),
        ({"event_ids": ["evt_1"], "mode": "both"}, "`mode`"),
    ],
)
async def test_an_erasure_that_selects_nothing_in_particular_is_refused(stack, seller, body, cause):
    assert_invalid(await refused(stack.admin, "POST", ERASURES, {"account": seller.account} | body), cause)

"""An event with its deliveries, a charge's state, the test trigger and the operator's search."""

import json
import time
from urllib.parse import quote

import pytest

from tests.support.api import Caller, unique, walk
from tests.support.events import in_the_feed, produce_in_order
from tests.support.paths import EVENTS
from tests.support.receiver import Gate
from tests.support.refusals import assert_invalid, refused
from tests.support.waiting import eventually

SEARCH = "/v1/admin/events"


def charge_event(seller, status, created_at, charge_id="ch_1", **fields):
    data = {"object": {"id": charge_id, "status": status, "amount": 1990}}
    return seller.event(type=f"charge.{status}", created_at=created_at, data=data) | fields


async def test_the_feed_holds_the_body_that_an_endpoint_gets(seller, receiver):
    await seller.add_endpoint(receiver.url)
    await in_the_feed(seller, await seller.publish())
    assert await seller.every(EVENTS) == [(await receiver.received())[0].json]


async def test_an_event_says_how_each_of_its_deliveries_stands(seller, receiver, new_receiver):
    bad, slow = await new_receiver(418), await new_receiver(gate := Gate(200))
    expected = {None: ("postback", "success", None, 200)}
    for url, fields, state in (
        (bad.url, {"max_attempts": 1}, ("undelivered", "http_error", 418)),
        (bad.url, {"retry_schedule": ["1h"]}, ("retrying", "http_error", 418)),
        (bad.url, {"enabled": False}, ("undelivered", "endpoint_disabled", None)),
        (slow.url, {}, ("pending", None, None)),
    ):
        expected[(await seller.add_endpoint(url, **fields))["id"]] = "endpoint", *state
    event = await seller.publish(postback_url=receiver.url)

    def states(found):
        return {
            each["endpoint_id"]: (each["target"], each["status"], each["error"], each["status_code"])
            for each in found["deliveries"]
        }

    found = await eventually(lambda: in_the_feed(seller, event), lambda found: states(found) == expected)
    gate.open()
    assert found["not_sent_reason"] is None
    assert {each["code"] for each in found["deliveries"]} == {each["code"] for each in await seller.attempts(5)}


async def test_an_event_that_never_left_says_why(seller, receiver):
    alone = await in_the_feed(seller, await seller.publish(postback_url=""))
    await seller.add_endpoint(receiver.url, events=["charge.paid"])
    unwanted = await in_the_feed(seller, await seller.publish(type="charge.failed"))
    quiet = await in_the_feed(seller, await seller.publish(deliver=False, postback_url=receiver.url))

    assert [(each["not_sent_reason"], each["deliveries"]) for each in (alone, unwanted, quiet)] == [
        ("no_endpoint", []),
        ("not_subscribed", []),
        ("deliver_false", []),
    ]
    assert await seller.get(f"/v1/charges/{quiet['charge_code']}") == quiet["data"]["object"]
    assert (len(await seller.every(EVENTS)), receiver.requests) == (3, [])


async def test_a_late_event_never_rolls_a_charge_back(seller):
    await produce_in_order(
        seller,
        charge_event(seller, "created", "2026-03-01T10:00:00Z"),
        paid := charge_event(seller, "paid", "2026-03-01T09:00:00-03:00"),
        charge_event(seller, "pending", "2026-03-01T11:00:00Z"),
        charge_event(seller, "opened", "2026-03-02", "dispute_1", charge_code="ch_1"),  # about it, but not its state
    )
    assert await seller.get("/v1/charges/ch_1") == paid["data"]["object"]
    await seller.get("/v1/charges/dispute_1", expect=404)


@pytest.mark.parametrize(
    "times", [("2026-03-01T12:00:00Z",) * 2, ("2062-03-01", "2026-03-01"), ("2026-03-01", "0001-01-01T00:00:00Z")]
)
async def test_the_later_record_wins_when_the_times_are_equal_or_cannot_be_true(stack, seller, times):
    codes = [f"ch_{number}" for number in range(20)]
    events = [
        charge_event(seller, *step, code) for code in codes for step in zip(("pending", "paid"), times, strict=True)
    ]
    await stack.produce(
        *(json.dumps(each).encode() for each in events), key=b"one", timestamp_ms=int(time.time() * 1000)
    )
    await eventually(lambda: seller.every(EVENTS), lambda feed: len(feed) == len(events))
    assert {(await seller.get(f"/v1/charges/{code}"))["status"] for code in codes} == {"paid"}


@pytest.mark.parametrize("charge_id", [42, "2026/01 nº 7?", "{3F2504E0}"])
async def test_any_charge_id_can_be_looked_up(seller, charge_id):
    await produce_in_order(seller, charge_event(seller, "paid", None, charge_id, type="transaction.paid"))
    assert (await seller.get(f"/v1/charges/{quote(str(charge_id), safe='')}"))["id"] == charge_id


@pytest.mark.parametrize("created_at", ["2020-01-01", "9999-12-31T23:59:59.999Z"])
async def test_paying_a_known_charge_keeps_its_fields_its_order_and_its_postback(seller, receiver, created_at):
    postback = receiver.url.replace("//", "//loja:senha@")
    await produce_in_order(seller, charge_event(seller, "pending", created_at, postback_url=postback, order_code="o"))
    await receiver.received()
    paid = await in_the_feed(seller, await seller.post("/v1/test/charges/ch_1/pay", expect=202))

    before, request = await receiver.received(2)
    charge = {"id": "ch_1", "status": "paid", "amount": 1990}
    assert (request.json["id"], request.json["type"]) == (paid["id"], "charge.paid")
    assert request.headers["Authorization"] == before.headers["Authorization"]
    assert (request.json["data"]["object"], await seller.get("/v1/charges/ch_1")) == (charge, charge)
    assert paid["order_code"] == "o"
    [written] = [each for each in await seller.stack.read("events") if paid["id"].encode() in (each.value or b"")]
    assert "senha" not in str(written)


async def test_a_new_charge_can_be_paid_with_or_without_a_webhook(seller, receiver):
    await seller.add_endpoint(receiver.url)
    quiet = await in_the_feed(seller, await seller.post("/v1/test/charges/ch_1/pay", {"deliver": False}))
    await seller.post("/v1/test/charges/ch_2/pay")

    assert quiet["not_sent_reason"] == "deliver_false"
    assert await seller.get("/v1/charges/ch_1") == {"id": "ch_1", "status": "paid"}
    assert [each.json["data"] for each in await receiver.received()] == [{"object": {"id": "ch_2", "status": "paid"}}]


async def test_no_live_charge_is_paid_by_the_trigger(stack, seller):
    for caller in (seller.in_mode("live"), Caller(stack, stack.admin.token, {"account": seller.account})):
        error = await refused(caller, "POST", "/v1/test/charges/ch_1/pay")
        assert (error["status"], error["code"]) == (403, "forbidden")


async def test_the_operator_finds_an_event_across_accounts_and_modes(stack, seller):
    codes = {"id": unique("evt"), "order_code": unique("or"), "charge_code": unique("ch")}
    sellers = [seller, seller.in_mode("live"), await stack.seller()]
    for each in sellers:
        await each.publish(order_code=unique("or"))
        await in_the_feed(each, await each.publish(created_at="2026-03-01", **codes))

    for name, code in codes.items():
        pages = await walk(stack.admin, SEARCH, limit=1, **{"event_id" if name == "id" else name: code})
        assert sorted((found["account"], found["mode"], found["not_sent_reason"]) for [found] in pages) == sorted(
            (each.account, each.mode, "no_endpoint") for each in sellers
        )
    assert await stack.admin.every(SEARCH, order_code=codes["order_code"], event_id="other") == []
    assert_invalid(await refused(stack.admin, "GET", SEARCH, order_code=""), "`order_code`")


@pytest.mark.parametrize("code", ["pedido\xa0nº 5", "or_\U0001f469\u200d\U0001f373", "or_\U0001fae8"], ids=ascii)
async def test_a_code_may_hold_any_character_that_is_no_control(seller, code):
    event = await seller.publish(order_code=code, data={"object": {"id": code}})
    await in_the_feed(seller, event)
    assert [each["id"] for each in await seller.every(EVENTS, order_code=code, charge_code=code)] == [event["id"]]
    assert await seller.get(f"/v1/charges/{code}") == {"id": code}

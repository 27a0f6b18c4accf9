"""An erasure by order covers the other events of the order's charges, which need not name the order."""

import json

from reenvio.model.times import MINUTE
from reenvio.runtime.clock import now
from tests.support.endpoints import change, held
from tests.support.paths import ERASURES, EVENTS
from tests.support.topics import create_topic
from tests.support.waiting import ended, eventually


def buyers_events(seller):
    """Only the first names the order. The last is another buyer's."""
    beatriz = {"object": {"id": "ch_1", "name": "Beatriz"}}
    return [
        seller.event(type="charge.created", data=beatriz, order_code="or_1"),
        seller.event(data=beatriz),
        seller.event(data={"object": {"id": "ch_2", "name": "Ana"}}),
    ]


async def produce(stack, events):
    await stack.produce(*(json.dumps(event).encode() for event in events), key=b"one partition")


async def assert_only_ana_is_left(seller, receiver):
    await eventually(lambda: seller.attempts(3), lambda rows: [each["error"] for each in rows].count("erased") == 2)
    assert [request.json["data"]["object"]["name"] for request in receiver.requests] == ["Ana"]
    assert "Beatriz" not in json.dumps(await seller.every(EVENTS))
    await seller.get("/v1/charges/ch_1", expect=404)
    stored = await seller.stack.sql("select erased from event_view where scope = $1", f"test:{seller.account}")
    assert sorted(erased for (erased,) in stored) == [False, True, True]


async def test_listed_and_held_events_are_erased_at_once(stack, operator, seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url, paused=True)
    await produce(stack, buyers_events(seller))
    await held(seller, endpoint, 3)
    await eventually(lambda: seller.every(EVENTS), lambda listed: len(listed) == 3)
    selection = {"mode": "test", "order_codes": ["or_1", " or_9"], "charge_codes": ["or_1"], "event_ids": ["evt_9"]}
    counted = await stack.admin.post(ERASURES, {"account": seller.account, "dry_run": True} | selection)
    assert (counted["events"], counted["unmatched"]) == (2, ["or_1", "or_9", "evt_9"])
    assert await operator.unmatched_codes(seller.account, mode="test", order_codes=["or_1", "or_2"]) == ["or_2"]

    started = await operator.erase(seller.account, **selection)

    await seller.get("/v1/charges/ch_1", expect=404)
    assert (await ended(operator.erasure, started)).events == 2
    await change(seller, endpoint, paused=False)
    await assert_only_ana_is_left(seller, receiver)
    await seller.publish(data={"object": {"id": "ch_1"}})
    await receiver.received(2)


async def test_unread_events_and_those_that_postgres_lacked_are_erased_too(new_stack, new_receiver):
    stack = await new_stack()
    await stack.serve("api", "dispatcher", "projector")
    fanout = await stack.serve("fanout")
    listed, unread = await stack.seller(), await stack.seller()
    receivers = await new_receiver(), await new_receiver()
    endpoint = await listed.add_endpoint(receivers[0].url, paused=True)
    await unread.add_endpoint(receivers[1].url)
    await produce(stack, buyers_events(listed))
    await eventually(lambda: listed.every(EVENTS), lambda events: len(events) == 3)
    await fanout.stop()
    await produce(stack, buyers_events(unread)[::-1])

    async with stack.without_postgres():
        selection = {"mode": "test", "order_codes": ["or_1"]}
        started = [await stack.admin.post(ERASURES, {"account": each.account} | selection) for each in (listed, unread)]
    for erasure in started:
        await eventually(
            lambda id=erasure["id"]: stack.admin.get(f"{ERASURES}/{id}"), lambda seen: seen["status"] == "done"
        )
    await stack.serve("fanout")
    await change(listed, endpoint, paused=False)

    await assert_only_ana_is_left(listed, receivers[0])
    await assert_only_ana_is_left(unread, receivers[1])


async def test_the_command_erases_without_postgres_what_a_producer_stamped_in_the_future(new_stack, receiver):
    stack = await new_stack(deliver_from="2020-01-01")
    stack.settings["event_topics"] = stack.topic("charges")
    await create_topic(stack.brokers, stack.topic("charges"))
    await stack.serve("api", "dispatcher", "projector")
    seller = await stack.seller()
    await seller.add_endpoint(receiver.url)
    records = (json.dumps(event).encode() for event in buyers_events(seller))
    await stack.produce(*records, topic="charges", timestamp_ms=now() + 30 * MINUTE)

    async with stack.without_postgres():
        erased = await stack.cli(
            "erase", "--account", seller.account, "--mode", "test", "--order", "or_1", "--yes", "--no-wait"
        )
    await stack.serve("fanout")

    assert "cannot be counted, but they can be erased" in erased.stdout
    await assert_only_ana_is_left(seller, receiver)

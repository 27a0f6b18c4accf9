"""Telling the seller that a delivery is dead or an endpoint was disabled."""

import json

from tests.support.endpoints import shown
from tests.support.events import publish_many
from tests.support.waiting import eventually

DEAD, DISABLED = "webhook.delivery_dead", "webhook.endpoint_disabled"


async def published_notices(seller):
    """The type and the endpoint of each, read at their source so that none is still on its way."""
    events = [json.loads(record.value) for record in await seller.stack.read("events") if is_notice(record, seller)]
    return sorted((event["type"], event["data"]["object"]["endpoint_id"]) for event in events)


def is_notice(record, seller):
    return seller.account.encode() in (record.value or b"") and b'"webhook.' in record.value


async def test_a_dead_delivery_is_told_to_the_feed_and_to_endpoints_that_name_the_type(seller, new_receiver):
    broken, watcher, catch_all = await new_receiver(500), await new_receiver(), await new_receiver()
    endpoint = await seller.add_endpoint(broken.url.replace("//", "//shop:hunter2@"), max_attempts=1)
    watching = await seller.add_endpoint(watcher.url, events=[DEAD])
    await seller.add_endpoint(catch_all.url, events=["*"])
    event = await seller.publish()

    [request] = await watcher.received()
    [dead] = await seller.attempts(status="dead")
    assert request.json["data"]["object"] == {
        "code": dead["code"],
        "attempt_id": dead["id"],
        "event_id": event["id"],
        "event_type": "charge.paid",
        "endpoint_id": endpoint["id"],
        "url": broken.url.replace("//", "//shop:***@"),
        "attempts": 1,
        "status_code": 500,
        "error": "http_error",
    }
    await seller.attempts(event_type=DEAD)
    assert await seller.every("/v1/events", type=DEAD) == [request.json]
    deliveries = (await seller.get(f"/v1/events/{request.json['id']}"))["deliveries"]
    assert [delivery["endpoint_id"] for delivery in deliveries] == [watching["id"]]
    assert await seller.in_mode("live").every("/v1/events") == []


async def test_a_burst_of_410s_gives_one_notice_which_does_not_go_to_a_catch_all(seller, new_receiver):
    endpoint = await seller.add_endpoint((await new_receiver(410)).url, auto_disable=True, retry_schedule=["1h"])
    await seller.add_endpoint((await new_receiver()).url, events=["*"])
    await publish_many(seller, 10)

    await seller.attempts(20)
    [notice] = await eventually(lambda: seller.every("/v1/events", type=DISABLED))
    assert (await seller.get(f"/v1/events/{notice['id']}"))["not_sent_reason"] == "not_subscribed"
    assert await published_notices(seller) == [(DISABLED, endpoint["id"])]


async def test_a_notice_never_causes_a_notice(seller, new_receiver):
    gone = await new_receiver(410)
    doomed = {"max_attempts": 1, "auto_disable": True}
    watcher = await seller.add_endpoint(gone.url, events=[DEAD], **doomed)
    cause = await seller.add_endpoint(gone.url, events=["charge.paid"], max_attempts=1)
    last = await seller.add_endpoint(gone.url, events=["payout.paid"], auto_disable=True, retry_schedule=["1h"])
    await seller.publish()

    await seller.attempts(endpoint_id=watcher["id"], status="dead")
    await eventually(lambda: shown(seller, watcher), lambda seen: seen["disabled_reason"] == "gone")
    await seller.publish(type="payout.paid")  # its notice comes after any that the watcher caused
    await eventually(lambda: seller.every("/v1/events", type=DISABLED))
    assert await published_notices(seller) == [(DEAD, cause["id"]), (DISABLED, last["id"])]


async def test_each_endpoint_gets_one_notice_an_hour_across_a_restart(stack, seller, new_receiver):
    broken = await new_receiver(500)
    first = await seller.add_endpoint(broken.url, max_attempts=1)
    await publish_many(seller, 5)
    await seller.attempts(5, status="dead")

    [dispatcher] = [each for each in stack.processes if each.running and "dispatcher" in each.roles]
    await dispatcher.stop()
    await stack.serve("dispatcher")
    second = await seller.add_endpoint(broken.url, max_attempts=1)
    await publish_many(seller, 5)
    await seller.attempts(15, status="dead")
    await eventually(lambda: seller.every("/v1/events", type=DEAD), lambda notices: len(notices) >= 2)

    assert await published_notices(seller) == sorted([(DEAD, first["id"]), (DEAD, second["id"])])
    [quiet] = [record for record in await stack.read("called-off") if first["id"].encode() in record.key]
    assert round((json.loads(quiet.value)["until"] - quiet.timestamp) / 60_000) == 60

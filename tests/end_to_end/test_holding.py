"""Paused, ordered and limited endpoints: what their receivers get, and what the API says meanwhile."""

from reenvio.client import Backlog, Client
from tests.end_to_end.checks import outcome
from tests.support.attempts import finished
from tests.support.events import in_the_feed
from tests.support.paths import DELIVERIES, ENDPOINTS
from tests.support.receiver import Gate, reply
from tests.support.waiting import eventually

CREATED, PAID, REFUNDED = "charge.created", "charge.paid", "charge.refunded"


def types(receiver):
    return [request.json["type"] for request in receiver.requests]


async def publish_charge(seller, *event_types):
    data = seller.event()["data"]
    return [await seller.publish(type=each, data=data) for each in event_types]


async def waiting(seller, event):
    [delivery] = (await in_the_feed(seller, event))["deliveries"]
    return delivery["status"], delivery["waiting_for"]


async def backlog_of(seller, endpoint, count):
    path = f"{ENDPOINTS}/{endpoint['id']}"
    return (await eventually(lambda: seller.get(path), lambda now: now["backlog"]["count"] == count))["backlog"]


async def test_a_paused_endpoint_gets_only_pings_and_then_its_events_oldest_first(seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url, paused=True, max_concurrency=1)
    assert (endpoint["paused"], endpoint["ordered"]) == (True, False)
    assert endpoint["backlog"] == {"count": 0, "oldest_at": None}
    events = await publish_charge(seller, *[PAID] * 5)

    assert (await backlog_of(seller, endpoint, 5))["oldest_at"]
    assert await waiting(seller, events[0]) == ("pending", "pause")
    await finished(seller, await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping"))
    assert types(receiver) == ["ping"]

    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"paused": False})
    rows = await seller.attempts(5, event_type=PAID)
    assert [request.json["id"] for request in receiver.requests[1:]] == [event["id"] for event in events]
    assert {(row["attempt"], row["status"]) for row in rows} == {(1, "success")}
    assert await backlog_of(seller, endpoint, 0) == {"count": 0, "oldest_at": None}
    assert await waiting(seller, events[0]) == ("success", None)


async def test_a_pause_holds_a_retry_and_deleting_the_endpoint_ends_it(seller, new_receiver):
    gate = Gate(500)
    endpoint = await seller.add_endpoint((await new_receiver(gate)).url)
    event, path = await seller.publish(), f"{ENDPOINTS}/{endpoint['id']}"
    await gate.holding(1)
    await seller.patch(path, {"paused": True})
    gate.open()
    await backlog_of(seller, endpoint, 1)
    await seller.attempts()
    assert await waiting(seller, event) == ("retrying", "pause")

    await seller.delete(path)
    assert [row["error"] for row in await seller.attempts(2)] == ["http_error", "endpoint_deleted"]
    assert gate.ended == 1


async def test_an_ordered_endpoint_gets_a_charge_s_events_as_published_though_one_fails(seller, new_receiver):
    ordered, plain = await new_receiver(500, 200), await new_receiver(500, 200)
    await seller.add_endpoint(ordered.url, ordered=True)
    await seller.add_endpoint(plain.url, retry_schedule=["1h"])
    await publish_charge(seller, CREATED, PAID, REFUNDED)
    await seller.attempts(4 + 3)
    assert types(ordered) == [CREATED, CREATED, PAID, REFUNDED]
    assert sorted(types(plain)) == [CREATED, PAID, REFUNDED]


async def test_a_success_by_hand_releases_the_next_event_and_other_charges_never_waited(seller, new_receiver):
    receiver = await new_receiver(500, 200)
    endpoint = await seller.add_endpoint(receiver.url, ordered=True, retry_schedule=["1h"])
    created, paid = await publish_charge(seller, CREATED, PAID)
    [failed] = await seller.attempts()
    await seller.publish(type=REFUNDED)
    await seller.publish(type="payout.sent", data={})
    await seller.attempts(3)
    await backlog_of(seller, endpoint, 1)
    assert [await waiting(seller, each) for each in (created, paid)] == [
        ("retrying", None),
        ("pending", "earlier_event"),
    ]

    await seller.post(f"{DELIVERIES}/{failed['code']}/resend")
    await seller.attempts(5)
    assert types(receiver)[3:] == [CREATED, PAID]


async def test_a_dead_event_releases_the_next(seller, new_receiver):
    receiver = await new_receiver(500, 500, 200)
    await seller.add_endpoint(receiver.url, ordered=True, max_attempts=2)
    await publish_charge(seller, CREATED, PAID)
    rows = await seller.attempts(3)
    assert [(row["event_type"], row["status"]) for row in rows] == [
        (CREATED, "failed"),
        (CREATED, "dead"),
        (PAID, "success"),
    ]


async def test_retry_after_holds_the_endpoint_s_other_deliveries(seller, new_receiver):
    receiver = await new_receiver(reply(429, headers={"Retry-After": "50"}), 200)
    endpoint = await seller.add_endpoint(receiver.url)
    await seller.publish()
    await seller.attempts()
    later = await seller.publish()
    await backlog_of(seller, endpoint, 1)
    assert await waiting(seller, later) == ("pending", "limit")
    assert len(receiver.requests) == 1


async def test_work_that_is_held_until_its_event_is_about_to_expire_is_dead_and_never_sent(new_stack, receiver):
    stack = await new_stack(retention="1h")
    await stack.serve("api", "fanout", "projector")
    await stack.serve("dispatcher", retention="4s")
    seller = await stack.seller()
    endpoint = await seller.add_endpoint(receiver.url, paused=True)
    await seller.publish()
    assert outcome(*await seller.attempts()) == ("dead", "expired", None)

    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"paused": False})
    fresh = await seller.publish()
    await seller.attempts(2)
    assert [request.json["id"] for request in receiver.requests] == [fresh["id"]]


async def test_the_client_pauses_an_endpoint_and_reads_its_backlog(seller, receiver, enter):
    client = await enter(Client(seller.stack.url, seller.token))
    endpoint = await client.create_endpoint(receiver.url, ordered=True)
    assert (endpoint.ordered, endpoint.paused, endpoint.backlog) == (True, False, Backlog(0, None))
    await client.update_endpoint(endpoint.id, paused=True)
    await seller.publish()
    await backlog_of(seller, {"id": endpoint.id}, 1)
    [listed] = [each async for each in client.endpoints()]
    assert (listed.paused, listed.backlog.count) == (True, 1)
    assert listed.backlog.oldest_at >= endpoint.created_at

"""Publishing again when the first answer was lost: over HTTP, through the client, and from a file."""

import json
import secrets

import pytest

from reenvio.client import Client, Event, Producer
from tests.support.api import unique
from tests.support.refusals import assert_invalid, refused
from tests.support.topics import configure_topic
from tests.support.waiting import eventually

ONE, BATCH = "/v1/admin/events", "/v1/admin/events/batch"


async def post(caller, path, body, key):
    answer = await caller.request("POST", path, json=body, headers={"Idempotency-Key": key})
    assert answer.status == 202, answer.body
    return answer.json.get("ids") or [answer.json["id"]]


async def sent_ids(seller, receiver):
    """The ids of all POSTs, once an event that was published last in each partition has arrived."""
    last = [seller.event() for _ in range(seller.stack.partitions)]
    for partition, event in enumerate(last):
        await seller.stack.produce(json.dumps(event).encode(), partition=partition)
    ends = {event["id"] for event in last}
    ids = await eventually(lambda: [each.json["id"] for each in receiver.requests], ends.issubset)
    return sorted(each for each in ids if each not in ends)


async def test_a_repeat_with_its_key_makes_no_second_event(stack, seller, receiver, via_other_api):
    await seller.add_endpoint(receiver.url, max_concurrency=1)
    of_charge, of_none = seller.event(id=None), seller.event(type="payout.paid")
    del of_none["id"]
    batch = {"events": [of_charge, of_charge, of_none, of_none, seller.event(id="evt_own")]}
    # A retry may reach another process, with a token that has replaced the first.
    again, ids = via_other_api(await stack.operator("publisher")), []
    for path, body in [(ONE, of_charge), (ONE, of_none), (BATCH, batch)]:
        key = unique("key")
        ids += (first := await post(stack.admin, path, body, key))
        assert await post(again, path, dict(reversed(body.items())), key) == first

    assert (len(set(ids)), ids[-1]) == (7, "evt_own")
    assert await sent_ids(seller, receiver) == sorted(ids)


async def test_a_key_that_is_reused_for_another_event_gives_it_another_id(stack, seller):
    event, key = seller.event(id=None), unique("key")
    changes = [{"type": "charge.refunded"}, {"charge_code": "other"}, {"order_code": "or_1"}, {"mode": "live"}]
    changes += [{}, {"account": (await stack.seller()).account}]
    ids = [await post(stack.admin, ONE, event | each, key) for each in changes]
    ids += [await post(stack.admin, ONE, event, other) for other in (unique("key"), "", "")]

    assert len({each for [each] in ids}) == 9
    assert await post(stack.admin, ONE, event | {"created_at": "2026-03-01T12:00:00Z"}, key) == ids[4]
    for path, body in [(ONE, event), (BATCH, {"events": [event]})]:
        assert_invalid(await refused(stack.admin, "POST", path, body, headers={"Idempotency-Key": "k" * 256}), "255")


async def test_the_client_gives_an_event_its_id_before_the_first_try(stack, seller, receiver, enter):
    await seller.add_endpoint(receiver.url, max_concurrency=1)
    client = await enter(Client(stack.url, stack.admin.token))
    producer = await enter(Producer(stack.brokers, topic=stack.topic("events")))
    fields = {"account": seller.account, "mode": "test", "type": "payout.paid", "data": {}}
    events = [Event(**fields), Event(**fields, id=None)]
    for event in events:
        ids = [await client.publish(event), *await client.publish_batch([event]), await producer.publish(event)]
        assert ids == [event.id] * 3

    assert await sent_ids(seller, receiver) == sorted(event.id for event in events)


@pytest.mark.slow
async def test_a_file_is_taken_up_where_it_failed_and_is_new_once_it_has_been_published(new_stack):
    stack = await new_stack(partitions=1)
    await stack.serve("api")
    seller = await stack.seller()
    events = [seller.event(id=None, data={}) for _ in range(10_500)]
    events.append(seller.event(id=None, data={"noise": secrets.token_hex(100_000)}))
    file = json.dumps(events).encode()

    async def published(*, most_bytes):
        """The command's result, and for each record so far, what its event's id follows from."""
        await configure_topic(stack.brokers, stack.topic("events"), {"max.message.bytes": str(most_bytes)})
        result = await stack.cli("publish", "-", stdin=file, check=False)
        return result, [dict(record.headers)["source_offset"] for record in await stack.read("events")]

    failed, first = await published(most_bytes=50_000)
    assert ("after the first 10,500 of 10,501" in failed.stderr, len(first)) == (True, 10_500)
    resumed, second = await published(most_bytes=1_000_000)
    assert (resumed.stdout, len(second), len(set(second))) == ("Published 10,501 event(s).\n", 11_001, 10_501)
    _, third = await published(most_bytes=1_000_000)
    assert len(set(third)) == 2 * 10_501

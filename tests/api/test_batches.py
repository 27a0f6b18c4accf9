"""POST /v1/admin/events/batch, and publishers that share a write."""

import asyncio
import json
from io import BytesIO

import pytest

from reenvio.client import Client, Event, ReenvioError
from tests.support.events import in_the_feed
from tests.support.refusals import refused

BATCH = "/v1/admin/events/batch"
MIB = 1024 * 1024


async def in_kafka(stack, seller):
    return [each for each in await stack.read("events") if seller.account.encode() in (each.value or b"")]


async def test_a_batch_is_in_kafka_in_its_order_when_it_is_answered(stack, seller):
    events = [seller.event(data={"object": {"id": f"ch_{n % 7}"}}, deliver=False) for n in range(1000)]
    assert await stack.admin.post(BATCH, {"events": events}, expect=202) == {"ids": [each["id"] for each in events]}
    records = await in_kafka(stack, seller)
    for charge in range(7):
        assert [json.loads(each.value) for each in records if each.key == b"ch_%d" % charge] == events[charge::7]


async def test_each_event_is_read_as_a_single_one_is(stack, seller, receiver):
    await seller.add_endpoint(receiver.url)
    exact = b'{ "n": 1.10, "big": 1e999, "cut": "\\ud83d", "s": "\\\\ud83d \xc3\xa9" }'
    event = json.dumps(seller.event(id=None, data="here", livemode=True), indent=1).encode().replace(b'"here"', exact)
    raw = b'\xef\xbb\xbf{\r\n "events": [\r\n%b,\r\n%b\r\n]}\r\n' % (event, event)
    ids = (await stack.admin.request("POST", BATCH, data=raw)).json["ids"]

    requests = await receiver.received(2)
    assert {each.headers["X-Event-Id"] for each in requests} == set(ids)
    assert len(set(ids)) == 2
    assert all(each.body.endswith(b'"data":%b}' % exact) for each in requests)
    assert await stack.admin.post(BATCH, {"events": []}, expect=202) == {"ids": []}


@pytest.mark.parametrize(
    ("wrong", "status", "field"),
    [
        ({"mode": "production"}, 400, "events[2].mode"),
        ({"account": "nobody"}, 400, "events[2].account"),
        ({"data": {"deep": json.loads("[" * 201 + "]" * 201)}}, 400, "events[2]"),
        ({"data": {"large": "x" * 256 * 1024}}, 413, "events[2]"),
        ("charge.paid", 400, "events[2]"),
    ],
)
async def test_one_bad_event_refuses_the_batch_by_its_index(stack, seller, wrong, status, field):
    bad = seller.event(**wrong) if isinstance(wrong, dict) else wrong
    error = await refused(stack.admin, "POST", BATCH, {"events": [seller.event(), seller.event(), bad, bad]})
    assert (error["status"], error["field"], error["message"][:11]) == (status, field, "`events[2]`")
    assert await in_kafka(stack, seller) == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"[EVENT]", "Expected `object`, got `array`"),
        (b"EVENT", "unknown field"),
        (b'{"events": EVENT}', "`events` must be an array"),
        (b'{"events": [EVENT], "events": []}', "`events` is given twice"),
        (b'{"events": [EVENT, EVENT', "ends too soon"),
        (b'{"events": [EVENT, "\xe9"]}', "not UTF-8"),
        pytest.param(b'{"events": [%b]}' % b",".join([b"EVENT"] * 1001), "over the limit of 1,000", id="too many"),
        pytest.param(
            b'{"events": [{"id": "e", "account": "a", "mode": "test", "type": "t", "data": {"a": %b}}]}'
            % (b"[" * 100_000 + b"]" * 100_000),
            "nested more than",
            id="too deep",
        ),
    ],
)
async def test_a_malformed_batch_is_refused_with_its_cause(stack, seller, body, cause):
    answer = await stack.admin.request("POST", BATCH, data=body.replace(b"EVENT", json.dumps(seller.event()).encode()))
    assert answer.status == 400
    assert cause in answer.json["error"]["message"]
    assert await in_kafka(stack, seller) == []


async def test_the_limit_is_4_mib_exactly(stack, seller):
    raw = json.dumps({"events": [seller.event(deliver=False)]}).encode()
    answers = [await stack.admin.request("POST", BATCH, data=BytesIO(raw.ljust(4 * MIB + over))) for over in (0, 1, 2)]
    assert [each.status for each in answers] == [202, 413, 413]
    assert all("4 MiB" in each.json["error"]["message"] for each in answers[1:])


async def test_the_client_publishes_a_batch_with_a_publisher_s_token(stack, seller):
    events = [Event(account=seller.account, mode="test", type=name, data={}) for name in ("a.b", "c.d", "ping")]
    async with Client(stack.url, (await stack.operator("publisher")).token) as client:
        with pytest.raises(ReenvioError) as refusal:
            await client.publish_batch(events)
        assert refusal.value.field == "events[2].type"
        assert await client.publish_batch(events[:2]) == [each.id for each in events[:2]]
    assert (await in_the_feed(seller, {"id": events[1].id}))["type"] == "c.d"


async def test_concurrent_publishers_are_each_answered_once_kafka_has_their_own_event(stack, seller):
    async def publish(number):
        event = seller.event(deliver=False) | ({"mode": "wrong"} if number % 10 == 0 else {})
        return event["id"], (await stack.admin.request("POST", "/v1/admin/events", json=event)).status

    answers = await asyncio.gather(*map(publish, range(200)))
    stored = [json.loads(each.value)["id"] for each in await in_kafka(stack, seller)]
    assert sorted(stored) == sorted(event_id for event_id, status in answers if status == 202)
    assert len(stored) == 180

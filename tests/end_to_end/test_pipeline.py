"""From a charge event on Kafka to signed POSTs, retries and rows."""

import json
from itertools import pairwise

import pytest

from tests.end_to_end.checks import assert_signed


async def test_an_event_is_signed_delivered_and_listed(seller, receiver):
    endpoint = await seller.add_endpoint(f"{receiver.url}/hooks")
    event = await seller.produce(created_at="2026-03-01T12:00:00-03:00", order_code="or_5")

    [request] = await receiver.received()
    assert_signed(request, endpoint["secret"])
    assert request.json == {
        "id": event["id"],
        "object": "event",
        "type": "charge.paid",
        "mode": "test",
        "created_at": "2026-03-01T15:00:00.000Z",
        "data": event["data"],
    }
    [attempt] = await seller.attempts(order_code="or_5")
    assert attempt | {"id": "", "response_ms": 0, "created_at": ""} == {
        "id": "",
        "code": request.headers["X-Hook-Id"],
        "event_id": event["id"],
        "event_type": "charge.paid",
        "order_code": "or_5",
        "charge_code": event["data"]["object"]["id"],
        "endpoint_id": endpoint["id"],
        "target": "endpoint",
        "target_host": "127.0.0.1",
        "attempt": 1,
        "trigger": "automatic",
        "status": "success",
        "status_code": 200,
        "response_ms": 0,
        "error": None,
        "error_detail": None,
        "next_attempt_at": None,
        "created_at": "",
    }
    detail = await seller.get(f"/v1/webhook-deliveries/{attempt['id']}")
    assert (detail["url"], detail["payload"]) == (endpoint["url"], request.json)
    assert detail["payload_raw"].encode() == request.body
    assert detail["request_headers"]["X-Signature"] == request.headers["X-Signature"].partition(",")[0]


async def test_six_failures_end_dead(seller, new_receiver):
    receiver = await new_receiver(500)
    await seller.add_endpoint(receiver.url)
    await seller.publish()

    attempts = await seller.attempts(6)
    assert [(each["attempt"], each["status"]) for each in attempts] == [
        *((number, "failed") for number in range(1, 6)),
        (6, "dead"),
    ]
    assert [each["next_attempt_at"] is None for each in attempts] == [False] * 5 + [True]
    for earlier, later in pairwise(attempts):
        assert later["created_at"] >= earlier["next_attempt_at"]
    assert [request.headers["X-Attempt"] for request in receiver.requests] == list("123456")
    assert len({request.body for request in receiver.requests}) == 1


async def test_a_postback_is_signed_with_the_account_s_secret(seller, receiver):
    await seller.publish(postback_url=f"{receiver.url}/pix?order=5")

    [request] = await receiver.received()
    assert request.path == "/pix?order=5"
    assert_signed(request, (await seller.get("/v1/me/postback-secret"))["secret"])
    [attempt] = await seller.attempts()
    assert (attempt["target"], attempt["endpoint_id"], attempt["status"]) == ("postback", None, "success")


async def test_only_subscribed_endpoints_of_the_same_mode_get_an_event(seller, receiver):
    for path, events in {
        "all": ["*"],
        "prefix": ["charge."],
        "star": ["charge.*"],
        "other": ["charge.refunded"],
    }.items():
        await seller.add_endpoint(f"{receiver.url}/{path}", events=events)
    await seller.in_mode("live").add_endpoint(f"{receiver.url}/live")
    event = await seller.publish()

    await seller.attempts(3)
    assert len((await seller.get(f"/v1/events/{event['id']}"))["deliveries"]) == 3
    assert sorted(request.path for request in receiver.requests) == ["/all", "/prefix", "/star"]


@pytest.mark.parametrize("compression", ["gzip", "snappy", "lz4", "zstd"])
async def test_every_codec_is_read(seller, receiver, compression):
    event = await seller.produce(compression=compression, postback_url=receiver.url, note="a" * 2000)
    [request] = await receiver.received()
    assert request.json["id"] == event["id"]


async def test_an_event_published_again_sends_nothing_new(stack, seller, receiver):
    await seller.add_endpoint(receiver.url)
    event, last = seller.event(), seller.event()
    await stack.produce(*(json.dumps(each).encode() for each in (event, event, last)), key=b"ch_1")

    await seller.attempts(event_id=last["id"])
    assert sorted(request.json["id"] for request in receiver.requests) == sorted([event["id"], last["id"]])

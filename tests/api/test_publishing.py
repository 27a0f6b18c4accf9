"""POST /v1/admin/events."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.events import in_the_feed
from tests.support.paths import ATTEMPTS, EVENTS
from tests.support.refusals import assert_invalid, refused

PUBLISH = "/v1/admin/events"
LIMIT = 256 * 1024


def with_data(event, data):
    return json.dumps(event | {"data": "here"}).encode().replace(b'"here"', data)


async def publish_bytes(stack, raw):
    answer = await stack.admin.request("POST", PUBLISH, data=raw)
    assert answer.status == 202, answer.body
    return answer.json


async def test_the_answer_comes_once_kafka_has_the_event_under_its_charge(stack, seller):
    event = seller.event()
    assert await stack.admin.post(PUBLISH, event, expect=202) == {"id": event["id"]}
    [record] = [each for each in await stack.read("events") if event["id"].encode() in (each.value or b"")]
    assert (record.key.decode(), json.loads(record.value)) == (event["data"]["object"]["id"], event)


async def test_a_byte_order_mark_nulls_and_unknown_fields_are_ignored(stack, seller):
    optional = dict.fromkeys(["id", "created_at", "postback_url", "charge_code", "order_code", "deliver"])
    event, before = seller.event(**optional, livemode=False), datetime.now(UTC)
    published = await publish_bytes(stack, json.dumps(event).encode("utf-8-sig"))

    found = await in_the_feed(seller, published)
    assert published["id"].startswith("evt_")
    assert (found["charge_code"], found["not_sent_reason"]) == (event["data"]["object"]["id"], "no_endpoint")
    assert before - timedelta(milliseconds=1) <= datetime.fromisoformat(found["created_at"]) <= datetime.now(UTC)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *((required, ...) for required in ("account", "mode", "type", "data")),
        ("account", "nobody"),
        ("mode", "production"),
        ("type", "ping"),
        ("type", "charge.paid."),
        ("type", "a" * 129),
        ("data", [1]),
        ("data", None),
        ("id", "evt 1"),
        ("id", "e" * 129),
        ("created_at", "01/03/2026"),
        ("charge_code", "ch\0"),
        ("order_code", "o" * 129),
        ("deliver", "never"),
    ],
    ids=lambda value: str(value)[:12],
)
async def test_an_event_that_breaks_a_rule_is_told_which(stack, seller, field, value):
    event = {name: given for name, given in seller.event(**{field: value}).items() if given is not ...}
    assert_invalid(await refused(stack.admin, "POST", PUBLISH, event), field)


async def test_an_event_may_be_256_kib_and_no_more(stack, seller, receiver):
    event = seller.event(postback_url=receiver.url)
    text = "a" * (LIMIT - len(with_data(event, b'{"a":""}')))
    raw = with_data(event, b'{"a":"%b"}' % text.encode())
    assert (await refused(stack.admin, "POST", PUBLISH, data=raw + b" "))["status"] == 413
    await publish_bytes(stack, raw)
    assert (await receiver.received())[0].json["data"] == {"a": text}


async def test_json_nested_100_deep_passes_and_5000_deep_is_refused(stack, seller):
    def nested(depth):
        return with_data(seller.event(), b'{"a":' * depth + b"1" + b"}" * depth)

    found = await in_the_feed(seller, await publish_bytes(stack, nested(100)))
    assert found["data"] == json.loads(nested(100))["data"]
    assert_invalid(await refused(stack.admin, "POST", PUBLISH, data=nested(5000)), "nested")


async def test_data_is_sent_resent_and_shown_byte_for_byte(stack, seller, receiver):
    charge = '{"id":"ch_1", "b":10.10,"a":12345678901234567.89,"s":"ç😀","z":"\\u0000","e":1e999}'.encode()
    data = b'{ "object":%b }' % charge
    event = await publish_bytes(stack, with_data(seller.event(postback_url=receiver.url), data))
    [attempt] = await seller.attempts()
    await in_the_feed(seller, event)
    await seller.post(f"/v1/webhook-events/{attempt['code']}/resend")

    assert [request.body.endswith(b'"data":%b}' % data) for request in receiver.requests] == [True, True]
    for path in (EVENTS, f"{EVENTS}/{event['id']}", f"{ATTEMPTS}/{attempt['id']}"):
        assert data in (await seller.request("GET", path)).body
    assert (await seller.request("GET", "/v1/charges/ch_1")).body == charge


@pytest.mark.parametrize("postback_url", ["http://a..b/", 7])
async def test_a_bad_postback_url_fails_only_its_own_delivery(seller, receiver, postback_url):
    await seller.add_endpoint(receiver.url)
    await seller.publish(postback_url=postback_url)
    outcomes = {each["target"]: (each["status"], each["error"]) for each in await seller.attempts(2)}
    assert outcomes == {"endpoint": ("success", None), "postback": ("dead", "invalid_url")}


@pytest.mark.parametrize("data", [{"object": {"id": "ch_1"}}, {}], ids=["of a charge", "of none"])
async def test_an_event_posted_twice_is_sent_once(seller, receiver, data):
    event = await seller.publish(postback_url=receiver.url, data=data)
    await seller.publish(**event)
    last = await seller.publish(postback_url=receiver.url, charge_code="ch_1" if data else event["id"])

    await seller.attempts(event_id=last["id"])
    assert [each["event_id"] for each in await seller.attempts(2)].count(event["id"]) == 1
    assert len(receiver.requests) == 2

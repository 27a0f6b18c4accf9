"""What becomes of the records that a producer writes to Kafka."""

import codecs
import json
import time

import pytest

from reenvio.client import Client
from reenvio.model.times import format_time
from tests.support.api import unique
from tests.support.waiting import eventually


def encoded(event, *, without=None):
    return json.dumps({name: value for name, value in event.items() if name != without}).encode()


def nested(depth):
    return b'{"a":' * depth + b"1" + b"}" * depth


async def stored(seller, event_id):
    return await eventually(lambda: seller.get(f"/v1/events/{event_id}"))


async def test_the_id_and_the_time_default_to_the_record_s(stack, seller, receiver):
    written_at = int(time.time() * 1000) - 60_000
    record = encoded(seller.event(postback_url=receiver.url), without="id")
    await stack.produce(record, record, key=b"ch_1", timestamp_ms=written_at)

    first, second = (request.json for request in await receiver.received(2))
    assert first["id"].startswith("evt_")
    assert first["id"] != second["id"]
    assert first["created_at"] == second["created_at"] == format_time(written_at)


async def test_a_made_id_is_the_same_each_time_that_its_record_is_read(new_stack, receiver):
    """A restarted fan-out reads recent records again, and so knows the made id for a repeat."""
    stack = await new_stack()
    process = await stack.serve()
    seller = await stack.seller()
    event, last = seller.event(postback_url=receiver.url), seller.event(postback_url=receiver.url)
    await stack.produce(encoded(event, without="id"), key=b"ch_1")
    [made] = await seller.attempts()
    await process.stop()

    await stack.produce(encoded(event | {"id": made["event_id"]}), encoded(last), key=b"ch_1")
    await stack.serve()
    await seller.attempts(event_id=last["id"])
    assert [request.json["id"] for request in receiver.requests] == [made["event_id"], last["id"]]


async def test_an_id_is_unique_only_within_its_account_and_mode(stack, seller, receiver):
    sellers = (seller, seller.in_mode("live"), await stack.seller())
    await stack.produce(*(encoded(each.event(id="evt_1", postback_url=receiver.url)) for each in sellers), key=b"ch_1")
    assert len({request.headers["X-Hook-Id"] for request in await receiver.received(3)}) == 3


async def test_the_charge_code_defaults_to_the_object_s_id_for_charges_and_transactions(seller, receiver):
    await seller.add_endpoint(receiver.url)
    for event_type in ("charge.paid", "transaction.paid", "order.paid"):
        await seller.produce(type=event_type, data={"object": {"id": "ch_1"}})
    await seller.produce(type="charge.refunded", data={"object": {"id": "ch_1"}}, charge_code="cobrança 2")

    await seller.attempts(4)
    assert {item["event"]: item["charge_code"] for item in (await seller.get("/v1/webhook-events"))["data"]} == {
        "charge.paid": "ch_1",
        "transaction.paid": "ch_1",
        "order.paid": None,
        "charge.refunded": "cobrança 2",
    }


async def test_unknown_fields_nulls_and_a_byte_order_mark_are_ignored(stack, seller, receiver):
    await seller.add_endpoint(receiver.url)
    nulls = dict.fromkeys(["id", "created_at", "postback_url", "charge_code", "order_code", "deliver"])
    await stack.produce(codecs.BOM_UTF8 + encoded(seller.event(**nulls, version=[3])))

    [request] = await receiver.received()
    assert list(request.json) == ["id", "object", "type", "mode", "created_at", "data"]


async def test_a_postback_adds_one_delivery_unless_it_is_null_or_empty(seller, receiver):
    await seller.add_endpoint(receiver.url, events=["charge.refunded"])
    for url, targets in ((receiver.url, ["postback"]), (None, []), ("", [])):
        event = await stored(seller, (await seller.produce(postback_url=url))["id"])
        assert [delivery["target"] for delivery in event["deliveries"]] == targets


async def test_deliver_false_fills_the_feed_and_updates_the_charge_but_sends_nothing(stack, seller, receiver):
    await seller.add_endpoint(receiver.url)
    quiet, last = seller.event(deliver=False, postback_url=receiver.url), seller.event()
    await stack.produce(encoded(quiet), encoded(last), key=b"ch_1")

    await seller.attempts(event_id=last["id"])
    assert (await stored(seller, quiet["id"]))["not_sent_reason"] == "deliver_false"
    assert await seller.get(f"/v1/charges/{quiet['data']['object']['id']}") == quiet["data"]["object"]
    assert [request.json["id"] for request in receiver.requests] == [last["id"]]


async def test_an_endpoint_gets_the_event_published_right_after_its_creation(seller, receiver):
    for number in range(10):
        await seller.add_endpoint(f"{receiver.url}/{number}", events=[f"step.{number}"])
        await seller.produce(type=f"step.{number}")
    assert sorted(request.path for request in await receiver.received(10)) == [f"/{number}" for number in range(10)]


async def test_data_nested_100_deep_passes(stack, seller, receiver):
    await stack.produce(encoded(seller.event(postback_url=receiver.url, data=json.loads(nested(100)))))
    [attempt] = await seller.attempts()
    assert (await seller.get(f"/v1/webhook-deliveries/{attempt['id']}"))["payload"]["data"] == json.loads(nested(100))


async def test_half_an_emoji_is_delivered_retried_listed_and_paid(stack, seller, new_receiver):
    receiver, data = await new_receiver(500, 200), {"object": {"id": "ch_1", "note": "Obrigada \ud83d"}}
    await seller.add_endpoint(receiver.url)
    event = await seller.produce(data=data)
    *_, attempt = await seller.attempts(2)
    await seller.post(f"/v1/webhook-events/{attempt['code']}/resend")

    assert [each.body.endswith(b'"data":%b}' % json.dumps(data).encode()) for each in receiver.requests] == [True] * 3
    assert (await stored(seller, event["id"]))["data"] == (await seller.every("/v1/events"))[0]["data"] == data
    assert await seller.get("/v1/charges/ch_1") == data["object"]
    async with Client(stack.url, seller.token) as client:
        assert (await client.attempt(attempt["id"])).payload["data"] == data
    signed_in = await seller.request("POST", "/dashboard/sign-in", data={"key": seller.token})
    cookie = {"Cookie": signed_in.headers["Set-Cookie"].partition(";")[0]}
    for page in (f"attempts/{attempt['id']}", f"events/{event['id']}"):
        assert rb"Obrigada \ud83d" in (await seller.request("GET", f"/dashboard/{page}", headers=cookie)).body
    await seller.post("/v1/test/charges/ch_1/pay", expect=202)


async def test_numbers_and_capitals_as_a_serialiser_writes_them_are_delivered(stack, receiver):
    number = int(unique("")[1:], 16)
    seller = await stack.seller("live", id=str(number))
    fields = {"account": number, "id": 7, "order_code": 8, "mode": "LIVE", "created_at": 1_772_366_400}
    await seller.produce(**fields, postback_url=receiver.url)
    [request] = await receiver.received()
    assert [request.json[name] for name in ("id", "mode", "created_at")] == ["7", "live", "2026-03-01T12:00:00.000Z"]
    assert (await stored(seller, "7"))["order_code"] == "8"


def bad_records(seller):
    """Each with a word that its reason must hold."""
    event = seller.event(data={})
    return [
        (None, "empty"),
        (b"", "empty"),
        (b"charge paid", "malformed"),
        (b"[]", "object"),
        (encoded(event)[:-1], "ends too soon"),
        (encoded(event).replace(b"{}", b'{"s":"\xe7"}'), "UTF-8"),
        (encoded(event).replace(b"{}", nested(5000)), "nested"),
        (encoded(event | {"data": {"s": "a" * 256 * 1024}}), "256 KiB"),
        (encoded(event | {"account": "nobody\0"}), "nobody"),
        *((encoded(event, without=name), name) for name in ("account", "mode", "type", "data")),
        *(
            (encoded(event | {name: value}), name)
            for name, value in [
                ("mode", "production"),
                ("type", "ping"),
                ("type", "charge paid"),
                ("id", "evt 1"),
                ("data", []),
                ("created_at", "yesterday"),
                ("order_code", "a\nb"),
                ("charge_code", "a" * 129),
                ("deliver", "no"),
            ]
        ),
    ]


async def test_bad_records_are_set_aside_with_their_reason_and_source_and_hold_up_nothing(stack, seller, receiver):
    bad, good, key = bad_records(seller), seller.event(postback_url=receiver.url), unique("ch").encode()
    written_at = int(time.time() * 1000)
    places = await stack.produce(*(value for value, _ in bad), encoded(good), key=key, timestamp_ms=written_at)

    async def our_rejects():
        return [record for record in await stack.read("rejected") if record.key == key]

    assert [request.json["id"] for request in await receiver.received()] == [good["id"]]
    rejects = await eventually(our_rejects, lambda records: len(records) >= len(bad))
    for (value, cause), place, reject in zip(bad, places[:-1], rejects, strict=True):
        headers = {name: content.decode() for name, content in reject.headers}
        assert reject.value == value
        assert cause in headers.pop("reason")
        assert headers == {
            "source_topic": stack.topic("events"),
            "source_partition": str(place.partition),
            "source_offset": str(place.offset),
            "source_timestamp": str(written_at),
        }


async def test_a_rejected_event_is_delivered_when_published_again_after_its_account_is_made(stack, seller, receiver):
    account = unique("loja")
    event, marker = seller.event(account=account, postback_url=receiver.url), seller.event()
    await stack.produce(encoded(event), encoded(marker), key=b"ch_1")
    await stored(seller, marker["id"])

    await stack.seller(id=account)
    await stack.produce(encoded(event), key=b"ch_1")
    assert [request.json["id"] for request in await receiver.received()] == [event["id"]]


@pytest.mark.parametrize(("fields", "status"), [({"mode": None}, 400), ({"note": "a" * 256 * 1024}, 413)])
async def test_over_http_a_bad_event_is_refused(stack, seller, fields, status):
    answer = await stack.admin.request("POST", "/v1/admin/events", json=seller.event(**fields))
    assert answer.status == status

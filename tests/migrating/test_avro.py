"""Records from Confluent's serialisers, with a real schema registry."""

import json
import signal
from datetime import UTC, datetime
from decimal import Decimal
from io import BytesIO

import pytest
from confluent_kafka.schema_registry import Schema, SchemaReference, SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.schema_registry.json_schema import JSONSerializer
from confluent_kafka.serialization import MessageField, SerializationContext
from fastavro import schemaless_writer

from tests.support.schema_registry import SchemaRegistry
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

FIELDS = 'account = "/seller"\nmode = { value = "live" }\nid = "/id"\ntype = { value = "charge.paid" }\ndata = ""\n'
SOURCES = f'[sources."avro"]\nencoding = "avro"\ncreated_at = "/at"\n{FIELDS}[sources."json"]\n{FIELDS}'
AMOUNT = {"name": "value", "type": {"type": "bytes", "logicalType": "decimal", "precision": 12, "scale": 2}}
MONEY = {"type": "record", "name": "Money", "fields": [AMOUNT]}
JSON_SCHEMA = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Payment", "type": "object"}


def payment_schema(*more):
    at = {"name": "at", "type": {"type": "long", "logicalType": "timestamp-millis"}}
    fields = [*({"name": name, "type": "string"} for name in ("id", "seller")), at, {"name": "money", "type": "Money"}]
    text = json.dumps({"type": "record", "name": "Payment", "fields": [*fields, *more]})
    return Schema(text, "AVRO", [SchemaReference("Money", "money", 1)])


async def test_avro_records_wait_for_the_registry_and_hold_up_nothing_else(
    new_stack, with_sources, enter, tmp_path, receiver
):
    registry = await enter(SchemaRegistry(tmp_path))
    stack = await new_stack(schema_registry_url=registry.url, deliver_from="2026-01-01")
    await with_sources(stack, SOURCES)
    _, fanout = await stack.serve("api", "dispatcher", "projector"), await stack.serve("fanout")
    seller = await stack.seller("live")
    await seller.add_endpoint(receiver.url)

    with SchemaRegistryClient({"url": registry.url}) as client:

        def serialised(serialiser, topic, **record):
            return serialiser({"seller": seller.account, **record}, SerializationContext(topic, MessageField.VALUE))

        def avro(event_id, *more_fields):
            record = {"id": event_id, "at": datetime(2026, 3, 1, 12, tzinfo=UTC), "money": {"value": Decimal("19.90")}}
            return serialised(AvroSerializer(client, payment_schema(*more_fields)), "avro", **record)

        client.register_schema("money", Schema(json.dumps(MONEY), "AVRO"))
        first, second = avro("first"), avro("second")
        newer = avro("newer", {"name": "note", "type": ["null", "string"], "default": None})
        plain = serialised(JSONSerializer(json.dumps(JSON_SCHEMA), client), "json", id="plain")

    async def delivered(count):
        return [each.json["id"] for each in await receiver.received(count)]

    await stack.produce(b"\0\0\0\7\7unknown schema", first + b"!", b"{}", first, topic="avro")
    [request] = await receiver.received()
    data = f'{{"id":"first","seller":"{seller.account}","at":"2026-03-01T12:00:00Z","money":{{"value":19.90}}}}'
    assert request.body.decode().endswith(f'"created_at":"2026-03-01T12:00:00.000Z","data":{data}}}')
    reasons = sorted(dict(each.headers)["reason"].decode() for each in await stack.read("rejected"))
    assert reasons == [
        "An Avro record must begin with a zero byte and its schema's id, as Confluent's do",
        "The record is longer than its Avro schema allows",
        "The record's Avro schema 1799 cannot be used: the registry does not have it",
    ]

    registry.process.send(signal.SIGSTOP)
    await stack.produce(second, newer, first, topic="avro")
    assert await delivered(2) == ["first", "second"]  # its schema is known
    await stack.produce(plain, topic="json")
    assert (await delivered(3))[2] == "plain"

    await fanout.stop()
    fanout = await stack.serve("fanout")  # it needs the schemas to recall the recent events, too
    published = await seller.publish()
    assert (await delivered(4))[3] == published["id"]
    await eventually(lambda: fanout.metric("reenvio_outage_retries_total"))

    registry.process.send(signal.SIGCONT)
    assert (await delivered(5))[4] == "newer"
    await eventually(lambda: fanout.metric("reenvio_events_total"), lambda count: count == 3)
    assert (len(await seller.attempts(5)), len(await stack.read("rejected"))) == (5, 3)


async def test_a_topic_of_several_types_waits_for_the_registry_s_right_path(
    new_stack, with_sources, enter, tmp_path, receiver
):
    registry = await enter(SchemaRegistry(tmp_path))
    stack = await new_stack(schema_registry_url=registry.url, deliver_from="2026-01-01")
    await with_sources(stack, f'[sources."avro"]\nencoding = "avro"\n{FIELDS}')
    await stack.serve("api", "dispatcher", "projector")
    seller = await stack.seller("live")
    await seller.add_endpoint(receiver.url)

    def event_schema(name, last):
        fields = [*({"name": each, "type": "string"} for each in ("id", "seller")), last]
        return {"type": "record", "name": name, "fields": fields}

    paid = event_schema("Paid", {"name": "money", "type": "Money"})
    refunded = event_schema("Refunded", {"name": "fee", "type": "float"})
    paid_record = {"id": "paid", "seller": seller.account, "money": {"value": Decimal("1.10")}}
    with SchemaRegistryClient({"url": registry.url}) as client:

        def register(subject, schema, *referred):
            references = [SchemaReference(each, each, 1) for each in referred]
            return client.register_schema(subject, Schema(json.dumps(schema), "AVRO", references))

        register("Money", MONEY)
        register("Paid", paid, "Money")
        register("Refunded", refunded)
        union = b"\0" + register("avro-value", ["Paid", "Refunded"], "Paid", "Refunded").to_bytes(4)

    def encoded(last, record):
        schemaless_writer(stream := BytesIO(), event_schema("Written", last), record)
        return stream.getvalue()

    records = [
        union + b"\0" + encoded({"name": "money", "type": MONEY}, paid_record),
        union + b"\2" + encoded({"name": "fee", "type": "float"}, {**paid_record, "id": "refunded", "fee": 19.9}),
    ]
    await stack.produce(*records, topic="avro")

    for wrong in (registry.url.removesuffix("/apis/ccompat/v6"), f"{registry.url}/wrong"):
        fanout = await stack.serve("fanout", schema_registry_url=wrong)
        await fanout.wait_until_logged("answered 404 for /schemas/ids/")
        await fanout.stop()
    await stack.serve("fanout")
    bodies = {each.json["id"]: each.body for each in await receiver.received(2)}
    assert (bodies["paid"][-24:], bodies["refunded"][-12:]) == (b'"money":{"value":1.10}}}', b'"fee":19.9}}')
    assert await stack.read("rejected") == []

"""How Avro becomes JSON."""

import json
from datetime import UTC, date, datetime, time
from decimal import Decimal
from io import BytesIO
from uuid import UUID

import fastavro
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.fanout.avro import AvroSchema
from reenvio.model.errors import Invalid

MOMENT = datetime(2026, 3, 1, 12, 0, 0, 123000, UTC)


def record_of(kind):
    return {"type": "record", "name": "Node", "fields": [{"name": "v", "type": kind}]}


def encoded(schema, value):
    fastavro.schemaless_writer(stream := BytesIO(), schema, value)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("kind", "value", "text"),
    [
        ({"type": "bytes", "logicalType": "decimal", "precision": 30, "scale": 2}, Decimal("19.90"), "19.90"),
        ({"type": "bytes", "logicalType": "decimal", "precision": 30, "scale": 2}, Decimal(10**25), f"{10**25}.00"),
        ({"type": "long", "logicalType": "timestamp-millis"}, MOMENT, '"2026-03-01T12:00:00.123000Z"'),
        ({"type": "long", "logicalType": "timestamp-micros"}, MOMENT.replace(microsecond=0), '"2026-03-01T12:00:00Z"'),
        ({"type": "long", "logicalType": "local-timestamp-millis"}, 1772366400000, '"2026-03-01T12:00:00"'),
        ({"type": "int", "logicalType": "date"}, date(2026, 3, 1), '"2026-03-01"'),
        ({"type": "int", "logicalType": "time-millis"}, time(12), '"12:00:00"'),
        ({"type": "string", "logicalType": "uuid"}, UUID(int=1), f'"{UUID(int=1)}"'),
        ({"type": "enum", "name": "Status", "symbols": ["PAID"]}, "PAID", '"PAID"'),
        ({"type": "fixed", "name": "Two", "size": 2}, b"\xff\0", '"/wA="'),
        ("bytes", b"\xff\0", '"/wA="'),
        (["null", "string"], "ação", '"ação"'),
        ("double", float("nan"), "null"),
        (["null", "Node"], {"v": None}, '{"v":null}'),
    ],
)
def test_each_type_is_written_as_the_guide_says(kind, value, text):
    schema = record_of(kind)
    assert AvroSchema([schema]).to_json(encoded(schema, {"v": value})) == f'{{"v":{text}}}'.encode()


@pytest.mark.parametrize("kind", [["null", "Node"], {"type": "array", "items": "Node"}])
def test_a_record_that_is_nested_very_deep_is_refused(kind):
    with pytest.raises(Invalid, match="does not fit"):
        AvroSchema([record_of(kind)]).to_json(b"\x02" * 250_000)


def test_bytes_that_the_schema_leaves_over_are_refused():
    with pytest.raises(Invalid, match="longer than its Avro schema"):
        AvroSchema([record_of("int")]).to_json(b"\x02\x02")


@given(st.binary(max_size=40))
def test_any_bytes_give_json_or_a_refusal(noise):
    stamps = {"type": "array", "items": {"type": "long", "logicalType": "timestamp-millis"}}
    try:
        text = AvroSchema([record_of(["string", "bytes", stamps, {"type": "map", "values": "int"}])]).to_json(noise)
    except Invalid:
        return
    assert list(json.loads(text)) == ["v"]

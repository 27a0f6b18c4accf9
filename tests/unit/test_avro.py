"""How Avro becomes JSON."""

import json
import struct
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
from reenvio.model.json_input import MAX_DEPTH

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
        ("double", 19.899999618530273, "19.899999618530273"),
        *(("float", value, text) for value, text in [(19.9, "19.9"), (3.4028235e38, "3.4028235e38"), (1e-45, "1e-45")]),
        *(("float", float(each), "null") for each in ["nan", "-inf"]),
        ({"type": "float", "connect.type": "x"}, 0.1, "0.1"),
        ({"type": "map", "values": {"type": "array", "items": ["null", "float"]}}, {"a": [19.9]}, '{"a":[19.9]}'),
        (["null", "Node"], {"v": None}, '{"v":null}'),
    ],
)
def test_each_type_is_written_as_the_guide_says(kind, value, text):
    schema = record_of(kind)
    assert AvroSchema([schema]).to_json(encoded(schema, {"v": value})) == f'{{"v":{text}}}'.encode()


@pytest.mark.parametrize("kind", [["null", "Node"], {"type": "array", "items": "Node"}])
def test_a_record_that_is_nested_very_deep_is_refused(kind):
    with pytest.raises(Invalid, match="nested over 200 deep"):
        AvroSchema([record_of(kind)]).to_json(b"\x02" * 250_000)


def test_a_recursive_record_is_read_down_to_the_limit():
    text = AvroSchema([record_of(["null", "Node"])]).to_json(b"\x02" * (MAX_DEPTH - 1) + b"\0")
    assert text == b'{"v":' * MAX_DEPTH + b"null" + b"}" * MAX_DEPTH


def test_a_record_that_always_holds_itself_is_refused():
    with pytest.raises(Invalid, match="nested"):
        AvroSchema([record_of("Node")]).to_json(b"")


@given(st.floats(width=32, allow_nan=False, allow_infinity=False))
def test_a_float_keeps_its_32_bits(value):
    text = AvroSchema(["float"]).to_json(struct.pack("<f", value))
    assert struct.pack("<f", float(text)) == struct.pack("<f", value)


@given(st.integers(-999_999, 999_999), st.integers(-30, 30))
def test_a_float_of_up_to_six_digits_is_written_with_those(digits, exponent):
    typed = Decimal(digits).scaleb(exponent)
    assert Decimal(AvroSchema(["float"]).to_json(struct.pack("<f", typed)).decode()) == typed


@pytest.mark.parametrize("default", [None, 7, "x", [], {"a": 1}])
def test_no_default_is_checked(default):
    def with_defaults(**more):
        status = {"type": "enum", "name": "Status", "symbols": ["PAID"], **more}
        kinds = {"default": "string", "b": ["null", "long"], "c": status, "d": record_of("boolean")}
        return {"type": "record", "name": "R", "fields": [{"name": n, "type": t, **more} for n, t in kinds.items()]}

    value = {"default": "a", "b": 1, "c": "PAID", "d": {"v": True}}
    assert json.loads(AvroSchema([with_defaults(default=default)]).to_json(encoded(with_defaults(), value))) == value


def named(name, **fields):
    return {"type": "record", "name": name, "fields": [{"name": n, "type": t} for n, t in fields.items()]}


REFERRED = [
    {"type": "enum", "name": "Currency", "namespace": "shared", "symbols": ["USD", "BRL"]},
    named("shared.Money", cents="long", currency="Currency"),
    named("pay.Paid", amount="shared.Money"),
    named("Refunded", of="Paid", parts={"type": "array", "items": {"type": "shared.Money"}}) | {"namespace": "pay"},
]
MONEY, MONEY_JSON = b"\x0e\x02", {"cents": 7, "currency": "BRL"}


@pytest.mark.parametrize(
    ("own", "record", "value"),
    [
        (["pay.Paid", "pay.Refunded"], b"\0" + MONEY, {"amount": MONEY_JSON}),
        (
            ["pay.Paid", "pay.Refunded"],
            b"\2%b\2%b\0" % (MONEY, MONEY),
            {"of": {"amount": MONEY_JSON}, "parts": [MONEY_JSON]},
        ),
        (["null", named("New", m="shared.Money")], b"\2" + MONEY, {"m": MONEY_JSON}),
        ("shared.Money", MONEY, MONEY_JSON),
        ({"type": "array", "items": "shared.Money"}, b"\2%b\0" % MONEY, [MONEY_JSON]),
        ({"type": "map", "values": "shared.Currency"}, b"\2\2a\2\0", {"a": "BRL"}),
        ("string", b"\4{}", "{}"),
        ({"type": "long"}, b"\x0e", 7),
        *((own, b'{"a":1}', {"a": 1}) for own in ["bytes", {"type": "bytes", "connect.version": 1}]),
    ],
)
def test_a_schema_of_any_type_is_read_with_those_that_it_refers_to(own, record, value):
    assert json.loads(AvroSchema([*REFERRED, own]).to_json(record)) == value


def test_schemas_that_each_define_a_type_of_one_name_keep_their_own():
    first, second = (
        named(name, a={"type": "enum", "name": "Status", "symbols": [name]}, b="Status") for name in ("A", "B")
    )
    schema = AvroSchema([first, second, ["A", "B"]])
    assert [schema.to_json(branch + b"\0\0") for branch in (b"\0", b"\2")] == [
        b'{"a":"A","b":"A"}',
        b'{"a":"B","b":"B"}',
    ]


def test_a_type_that_nothing_defines_is_named():
    with pytest.raises(Invalid, match=r"pay\.Paid is no known type"):
        AvroSchema([["null", "pay.Paid"]])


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

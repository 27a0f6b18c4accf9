"""The sources file, JSON Pointers, and the events that the platform's own records map to."""

import json
import re
from base64 import b64encode
from datetime import UTC

import jsonpointer
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.fanout.mapping import Skipped, map_record
from reenvio.model.bodies import charge_state, event_body
from reenvio.model.errors import Invalid, Refusal
from reenvio.model.json_pointer import Finder, Pointer
from reenvio.model.source_mappings import read_mappings
from tests.support.values import NOON
from tests.unit.strategies import json_values, spliced

USUAL = {"account": '"/seller"', "mode": '{ value = "live" }', "type": '"/event"', "data": '""'}


def table(**keys):
    return '[sources."pay.events"]\n' + "".join(f"{key} = {text}\n" for key, text in (USUAL | keys).items() if text)


def mapped(fields="", *, text=None, key=None, headers=(), default_time=NOON, **keys):
    text = f'{{"seller": "loja", "event": "paid"{fields and ", "}{fields}}}'.encode() if text is None else text
    [mapping] = read_mappings(table(**keys))
    return map_record(mapping, key, headers, text, default_id=lambda: "evt_made", default_time=default_time, zone=UTC)


@st.composite
def documents_with_a_path(draw):
    value = document = draw(json_values)
    parts = []
    while isinstance(value, dict | list) and value and draw(st.booleans()):
        parts.append(draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value)))))
        value = value[parts[-1]]
    return document, jsonpointer.JsonPointer.from_parts(parts).path


@given(documents_with_a_path(), st.sampled_from([None, 2]), st.booleans())
def test_a_pointer_finds_the_producer_s_bytes_of_what_the_library_finds(found, indent, as_ascii):
    document, pointer = found
    text = json.dumps(document, indent=indent, ensure_ascii=as_ascii).encode()
    value = Finder().find(text, Pointer.parse(pointer))
    assert value in text
    assert json.loads(value) == jsonpointer.resolve_pointer(document, pointer)


@pytest.mark.parametrize("pointer", ["/b", "/a/2", "/a/-", "/a/01", "/a/-1", "/a/0/x", "/a/1/x"])
def test_a_pointer_that_leads_nowhere_finds_nothing(pointer):
    assert Finder().find(b'{"a": [1, "text"]}', Pointer.parse(pointer)) is None


def test_data_keeps_its_bytes_also_from_inside_a_string():
    data = '{ "valor" : 19.90, "nome": "Jo\\u00e3o é \\ud83d", "n": 1e400 }'
    assert mapped(f'"p": {data}', data='"/p"').data == data.encode()
    assert mapped(f'"p": {json.dumps(data)}', data='"/p"').data == data.encode()
    whole = '{"seller": "loja",\n "event": "paid"}'
    for text in (f"\ufeff {whole}\r\n", json.dumps(whole)):
        assert mapped(text=text.encode()).data == whole.encode()


@pytest.mark.parametrize(
    ("written", "code"),
    [("77", "77"), ("77.0", "77"), ("1.50", "1.50"), ("12345678901234567890123", "12345678901234567890123")],
)
def test_a_number_is_taken_as_text(written, code):
    event = mapped(f'"n": {written}', order_code='"/n"', account='"/n"')
    assert (event.order_code, event.account) == (code, code)


def test_listed_values_are_replaced_and_others_pass():
    keys = {
        "type": '{ pointer = "/t", values = { "payment.received" = "charge.paid", 7 = "charge.refunded" } }',
        "mode": '{ pointer = "/live", values = { true = "live", false = "test" } }',
        "deliver": '{ pointer = "/t", values = { "payment.received" = true, 7 = false, other = 1 } }',
    }
    events = [mapped(f'"t": {t}, "live": {live}', **keys) for t, live in (('"payment.received"', "true"), (7, "false"))]
    assert [(each.type, each.mode, each.deliver) for each in events] == [
        ("charge.paid", "live", True),
        ("charge.refunded", "test", False),
    ]
    assert mapped('"t": "other", "live": "TEST"', **keys).type == "other"


@pytest.mark.parametrize(
    ("written", "unit"),
    [
        *(("1772366400.25", "s"), ("1.77236640025E9", "s"), ("1772366400250", "ms"), ('"1772366400250"', "ms")),
        *(("1772366400250999", "us"), ('"2026-03-01T09:00:00.25-03:00"', "s")),
    ],
)
def test_a_time_is_read_in_its_unit(written, unit):
    assert mapped(f'"ts": {written}', created_at=f'{{ pointer = "/ts", unit = "{unit}" }}').created_at == NOON + 250


def test_headers_the_key_and_constants_give_fields_and_missing_optional_ones_are_absent():
    keys = {"id": '{ header = "ce_id" }', "charge_code": "{ key = true }", "postback_url": '{ header = "url" }'}
    event = mapped(key=b"ch_1", headers=[("ce_id", b"e1"), ("url", b'https://a.test/?q="')], **keys)
    assert (event.id, event.charge_code, event.postback_url) == ("e1", "ch_1", 'https://a.test/?q="')
    event = mapped('"order": null, "id": "not mapped", "deliver": false', order_code='"/order"', **keys)
    assert (event.id, event.charge_code, event.order_code, event.deliver) == ("evt_made", None, None, True)


def test_the_charge_s_state_is_where_the_mapping_says():
    for state in ('{"id": 9, "fee": 1.10}', json.dumps('{"id": 9, "fee": 1.10}')):
        event = mapped(f'"payment": {state}', charge='"/payment"')
        assert (event.charge_code, event.is_charge) == ("9", True)
        assert bytes(charge_state(event_body(event), event.charge_pointer)) == b'{"id": 9, "fee": 1.10}'
    assert mapped('"pix": {"txid": "t1"}', charge='"/pix"', charge_code='"/pix/txid"').is_charge
    assert not mapped('"code": "t1"', charge='"/pix"', charge_code='"/code"').is_charge
    assert mapped('"object": {"id": "t1"}', charge_code='"/object/id"').is_charge


@pytest.mark.parametrize(
    ("fields", "keys", "cause"),
    [
        (
            "",
            {"account": '"/payment/seller"'},
            '`account` is missing: the record has nothing at the pointer "/payment/',
        ),
        ("", {"type": '{ header = "ce_type" }'}, "`type` is missing: the record has nothing at the header ce_type"),
        ('"o": {}', {"order_code": '"/o"'}, '`order_code` cannot be read from the pointer "/o": it must be text'),
        ('"m": "prod"', {"mode": '"/m"'}, "`mode` must be live or test, not 'prod' (from the pointer \"/m\")"),
        ('"p": [1]', {"data": '"/p"'}, '`data` must be a JSON object (from the pointer "/p")'),
        ('"p": "{oops"', {"data": '"/p"'}, '`data` cannot be read from the pointer "/p": JSON is malformed'),
        ('"seller": "other"', {}, '"/seller": `seller` is given twice, with different values'),
        ('"t": "soon"', {"created_at": '"/t"'}, '(from the pointer "/t")'),
        ('"t": 1772366400', {"created_at": '{ pointer = "/t", unit = "ms" }'}, "with the unit ms is not a time"),
        ('"i": "\\ud83d"', {"id": '"/i"'}, "half of a character"),
    ],
)
def test_a_record_that_does_not_fit_names_the_field_and_its_place(fields, keys, cause):
    with pytest.raises(Invalid, match=re.escape(cause)):
        mapped(fields, **keys)


@pytest.mark.parametrize("written", ["1772366400", "1772366400000000", '"2026-03-01T09:00-03:00"', '"1772366400000"'])
def test_the_publishing_time_is_read_as_created_at_is_and_is_its_default(written):
    event = mapped(f'"at": {written}', published_at='"/at"', default_time=NOON + 5)
    assert (event.published_at, event.created_at) == (NOON, NOON)


@pytest.mark.parametrize("fields", ["", '"at": null', '"at": ""'])
def test_a_record_may_lack_its_publishing_time(fields):
    assert mapped(fields, published_at='"/at"').published_at is None


@pytest.mark.parametrize("written", ["0", '"0001-01-01T00:00:00Z"', '"1970-01-01T00:00:00-03:00"', '"soon"', "true"])
def test_a_publishing_time_that_is_none_is_refused(written):
    with pytest.raises(Invalid, match=r'`published_at` .* \(from the pointer "/at"\)'):
        mapped(f'"at": {written}', published_at='"/at"')


ONLY = '{ "/op" = ["c", "r"], "/v" = 2, "/live" = true }'


@pytest.mark.parametrize("fields", ['"op": "c", "v": 2, "live": true', '"op": "r", "v": 2.0, "live": "true"'])
def test_a_record_with_all_that_only_asks_for_is_read(fields):
    assert mapped(fields, only=ONLY).account == "loja"


@pytest.mark.parametrize(
    "other",
    [{"op": "d"}, {"op": None}, {"op": ["c"]}, {"v": 3}, {"live": False}, {"op": "u", "before": "x" * 300_000}],
    ids=lambda other: str(other)[:20],
)
def test_any_other_record_is_skipped_though_it_has_no_field(other):
    with pytest.raises(Skipped):
        mapped(text=json.dumps({"op": "c", "v": 2, "live": True} | other).encode(), only=ONLY)


def test_only_and_the_publishing_time_need_no_other_key():
    keys = dict.fromkeys(USUAL) | {"only": '{ "/mode" = "live" }', "published_at": '"/at"'}
    text = b'{"account": "loja", "mode": "live", "type": "paid", "data": {}, "at": 1772366400}'
    assert mapped(text=text, **keys).published_at == NOON
    with pytest.raises(Skipped):
        mapped(text=text.replace(b"live", b"test"), **keys)


@pytest.mark.parametrize(
    ("value", "listed", "code"),
    [
        (b'"Jo\\u00e3o \\"1\\""', b'{"code": "java.lang.String"}', 'João "1"'),
        (b"ch_1", b'{"code": "java.lang.String"}', "ch_1"),  # as Spring has written strings since 2.3
        (b'"a" or "b"', b'{"code": "java.lang.String"}', '"a" or "b"'),
        (b'"ch_1"', b'{"other": "java.lang.String"}', '"ch_1"'),
        (b'"ch_1"', b"junk", '"ch_1"'),
    ],
)
def test_a_header_that_spring_wrote_as_json_loses_its_quotes(value, listed, code):
    headers = [("code", value), ("spring_json_header_types", listed)]
    assert mapped(headers=headers, charge_code='{ header = "code" }').charge_code == code


@pytest.mark.parametrize("also", ["", ', "data": null'])
@pytest.mark.parametrize("name", ["data", "data_base64"])
def test_pointers_go_through_data_base64(name, also):
    data = b'{"id": "ch_1", "seller": "outra", "valor": 19.90}'
    keys = {"data": f'"/{name}"', "account": f'"/{name}/seller"', "charge": '""', "only": '{ "/data/id" = "ch_1" }'}
    event = mapped(f'"data_base64": "{b64encode(data).decode()}"{also}', **keys)
    assert (event.data, event.account, event.charge_code) == (data, "outra", "ch_1")
    with pytest.raises(Invalid, match="`data_base64` must be JSON in Base64"):
        mapped('"data_base64": "PHhtbC8+"', **keys)


@pytest.mark.parametrize("encoded", ["eyJhIjoxfQ==", "eyJhIjoxfQ", "eyJhIjoxfQ==YWJj", "eyJh\\nIjoxfQ==\\n"])
def test_odd_padding_in_data_base64_is_read_alike_on_every_python(encoded):
    assert mapped(f'"data_base64": "{encoded}"', data='"/data"').data == b'{"a":1}'


def test_only_a_cloud_event_s_source_is_part_of_its_identity():
    assert mapped('"id": 1, "source": "/a", "specversion": "1.0"', id='"/id"').origin == "/a"
    assert mapped('"e": {"id": 1, "source": "/a", "specversion": "1.0"}', id='"/e/id"').origin == "/a"
    assert mapped(headers=[("ce_id", b"1"), ("ce_source", b"/a")], id='{ header = "ce_id" }').origin == "/a"
    assert mapped('"id": 1, "source": "worker-7"', id='"/id"').origin is None


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        *((each, "/payment/id") for each in ("payment.id", "$.payment.id", "$['payment']['id']", "#/payment/id")),
        *((each, "/payment/id") for each in ("payment/id", "/payment/id/", " /payment/id", "{/payment/id}")),
        *(("/pix[0]", "/pix/0"), ("pix[0].txid", "/pix/0/txid"), ("/", ""), ("$", "")),
    ],
)
def test_a_path_in_another_notation_is_refused_with_its_spelling(wrong, right):
    for keys in ({"id": f'"{wrong}"'}, {"only": f'{{ "{wrong}" = 1 }}'}):
        with pytest.raises(Invalid, match=re.escape(f'write "{right}"')):
            read_mappings(table(**keys))


@given(spliced('{"seller":', '"event":', '"p":', '"loja",', "{", "}", "[", '"{', '\\"', '"', "\\ud83d", "1", ":", ","))
def test_any_record_gives_an_event_or_a_refusal(text):
    try:
        event = mapped(text=text.encode(errors="surrogatepass"), charge='"/p/0"', id='"/p/p"')
    except Refusal:
        return
    assert json.loads(event_body(event))["type"] == event.type


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"account": '"seller"'}, "`account`: 'seller' is not a JSON Pointer"),
        ({"account": '"/a~2"'}, "`account`: '/a~2' is not a JSON Pointer"),
        ({"acount": '"/a"'}, "`acount`: it is not one of account"),
        ({"publishedAt": '{ pointer = "/a" }'}, "Did you mean `published_at`?"),
        ({"published_at": '{ pointer = "/a", units = "s" }'}, "Did you mean `unit`?"),
        ({"account": '""'}, '`account`: "" is the whole record'),
        ({"mode": '"live"'}, 'write { value = "live" }'),
        ({"id": '"/pix/*/id"'}, "names one value"),
        ({"only": '"/op"'}, '`only`: it must be like { "/op" = "c" }'),
        ({"only": '{ "/op" = [] }'}, "`only`: it must be like"),
        ({"account": None}, "lacks `account`"),
        ({"deliver": "false"}, "`deliver`: a pointer must be a string"),
        ({"mode": '{ value = "prod" }'}, "`mode`: `mode` must be live or test"),
        ({"mode": '{ value = "live", header = "mode" }'}, "`mode`: it needs exactly one of"),
        ({"id": '{ heder = "id" }'}, "`id`: `heder` is not one of"),
        ({"id": '{ pointer = "/id", unit = "s" }'}, "`id`: `unit` is not one of"),
        ({"id": "{ header = 1 }"}, "`id`: `header` must be a name"),
        ({"created_at": '{ pointer = "/t", unit = "seconds" }'}, "`created_at`: `unit` must be one of s, ms, us"),
        ({"type": '{ pointer = "/t", values = { a.b = "c" } }'}, "quotes around a dot"),
        ({"type": '{ pointer = "/t", values = { a = "b c" } }'}, "`type` must be 1 to 128 printable"),
        ({"data": '{ header = "data" }'}, "`data`: `header` is not one of pointer"),
        ({"charge": '"payment"'}, "`charge`: 'payment' is not a JSON Pointer"),
        ({"encoding": '"protobuf"'}, '`encoding`: it must be "json" or "avro"'),
    ],
)
def test_a_wrong_file_names_the_table_and_the_key(keys, cause):
    with pytest.raises(Invalid, match=re.escape('[sources."pay.events"]') + ".*" + re.escape(cause)):
        read_mappings(table(**keys))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "must have tables like"),
        (table().replace(" = ", " =\u00a0"), "line 2, column 10.*no-break space"),
        ('[source."a"]', "and not `source`"),
        ('[sources."a"\n', r"not TOML: .*line 1"),
        (table().replace('"pay.events"', "pay.events"), "a topic with a dot in its name needs quotes"),
    ],
)
def test_a_file_of_another_shape_says_what_is_expected(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_mappings(text)

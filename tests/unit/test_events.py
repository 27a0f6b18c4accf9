"""Reading an event, and the body that is made of it."""

import codecs
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.model import bodies, deliveries, records
from reenvio.model.encoding import encode
from reenvio.model.errors import Invalid, Refusal, TooLarge
from reenvio.model.events import Publication
from reenvio.model.json_input import MAX_BYTES, MAX_DEPTH, read_json
from tests.unit.samples import NOON, delivery, endpoint, event, json_values, published, read


def nested(depth):
    return b"[" * depth + b"]" * depth


def test_the_size_limit_is_exact():
    assert read_json(b"{}".ljust(MAX_BYTES), dict) == {}
    with pytest.raises(TooLarge, match="256 KiB"):
        read_json(b"{}".ljust(MAX_BYTES + 1), dict)


@pytest.mark.parametrize("depth", [MAX_DEPTH + 1, 5000, 100_000])
def test_nesting_past_the_limit_is_refused(depth):
    assert read_json(nested(MAX_DEPTH), list)
    with pytest.raises(Invalid, match="nested"):
        read_json(nested(depth), list)


def test_brackets_in_strings_and_side_by_side_are_not_nesting():
    document = ['\\"[{' * 1000, "\\", *[[]] * 1000]
    assert read_json(json.dumps(document).encode(), list) == document


def test_bad_utf8_is_refused_even_in_a_field_that_is_ignored():
    with pytest.raises(Invalid, match="UTF-8"):
        read(published(ignored="?").replace(b"?", b"\xe7"))


def test_defaults_fill_what_is_absent_or_null():
    nulls = dict.fromkeys(["id", "created_at", "postback_url", "charge_code", "order_code", "deliver"])
    bare = event()
    assert read(codecs.BOM_UTF8 + published(**nulls, unknown=1)) == bare
    assert (bare.id, bare.created_at, bare.postback_url, bare.deliver) == ("evt_made", NOON, None, True)


def test_a_record_stamped_in_microseconds_needs_its_own_time():
    assert read(published(created_at="2026-03-01T12:00:00Z"), default_time=NOON * 1000).created_at == NOON
    with pytest.raises(Invalid, match="milliseconds"):
        read(published(), default_time=NOON * 1000)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("type", each) for each in ["", "ping", "a..b", ".a", "a.", "a b", "a\n", 'a"', "ação", "a" * 129, None]),
        *(("id", each) for each in ["", "a.b", "a\n", "a" * 129, 7]),
        *(("mode", each) for each in ["LIVE", "", None]),
        *(("data", each) for each in [None, [], "{}", 1]),
        *((code, each) for code in ["order_code", "charge_code"] for each in ["a\0", "a" * 129, []]),
        ("created_at", "soon"),
        ("deliver", "false"),
    ],
)
def test_a_broken_rule_is_refused_by_the_field_s_name(name, value):
    with pytest.raises(Invalid, match=name):
        event(**{name: value})


@pytest.mark.parametrize(
    ("fields", "charge_code", "is_charge"),
    [
        ({}, "ch_1", True),
        ({"type": "transaction.paid", "data": {"object": {"id": 7}}}, "7", True),
        ({"type": "chargeback.opened"}, None, False),
        ({"type": "order.paid", "charge_code": "ch_1"}, "ch_1", True),
        ({"charge_code": "ch_2"}, "ch_2", False),
        *(({"data": {"object": odd}}, None, False) for odd in [None, [], "ch_1", {}, {"id": "\0"}, {"id": 10**200}]),
    ],
)
def test_the_charge_code_comes_from_the_object_of_a_charge(fields, charge_code, is_charge):
    assert (event(**fields).charge_code, event(**fields).is_charge) == (charge_code, is_charge)


@pytest.mark.parametrize("number", [b"9" * 5000, b"1e999"])
def test_an_object_id_beyond_the_decoder_is_no_charge_code(number):
    assert read(published().replace(b'"ch_1"', number)).charge_code is None


@given(json_values)
def test_no_postback_url_rejects_its_event(url):
    absent = url is None or (isinstance(url, str) and not url.strip())
    assert (event(postback_url=url).postback_url is None) == absent


def survives_the_history(accepted):
    fact = deliveries.accept(accepted, [], published_at=NOON, now=NOON, directory_offset=0)
    return json.loads(bytes(records.facts.decode(encode(fact)).body))["id"] == accepted.id


@given(st.sampled_from(Publication.__struct_fields__), json_values)
def test_any_value_in_any_field_is_refused_or_can_be_stored(name, value):
    with suppress(Refusal):
        assert survives_the_history(event(**{name: value}))


@given(st.integers(0, 130), st.integers(0, 3), st.binary(max_size=3) | st.sampled_from([b"\\ud800", b"\\", b'"']))
def test_any_damage_is_refused_or_can_be_stored(at, length, damage):
    raw = published(postback_url="https://loja.test")
    with suppress(Refusal):
        assert survives_the_history(read(raw[:at] + damage + raw[at + length :]))


@given(st.dictionaries(st.text(), json_values, max_size=3), st.booleans(), st.sampled_from([None, 2]))
def test_the_body_holds_the_producer_s_bytes(data, ensure_ascii, indent):
    raw = json.dumps(data, ensure_ascii=ensure_ascii, indent=indent).encode()
    assert bodies.event_body(read(published(data="?").replace(b'"?"', b" %b " % raw))) == (
        b'{"id":"evt_made","object":"event","type":"charge.paid","mode":"live",'
        b'"created_at":"2026-03-01T12:00:00.000Z","data":%b}' % raw
    )


def test_body_id_delivery_moves_the_event_s_id_aside():
    body, by_delivery = bodies.event_body(event()), delivery(endpoint(body_id="delivery"))
    assert bodies.delivery_body(body, delivery(endpoint())) == body
    assert json.loads(bodies.delivery_body(body, by_delivery)) == json.loads(body) | {
        "id": by_delivery.code,
        "event_id": "evt_made",
    }


def test_a_charge_s_state_is_its_object_untouched():
    body = bodies.event_body(read(published().replace(b'"ch_1"', b'"ch_1", "fee": 1.10')))
    assert bytes(bodies.data_object(body)) == b'{"id": "ch_1", "fee": 1.10}'

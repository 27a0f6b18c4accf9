"""Reading an event, and the body that is made of it."""

import codecs
import gzip
import json
from base64 import b64encode
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.model import bodies, deliveries, records
from reenvio.model.encoding import encode
from reenvio.model.errors import Invalid, Refusal, TooLarge
from reenvio.model.events import Publication
from reenvio.model.json_input import MAX_BYTES, MAX_DEPTH, read_json
from reenvio.query.operations.accounts.accounts import NewAccount
from reenvio.query.operations.accounts.keys import NewKey
from tests.support.values import NOON, attempt, delivery, endpoint, event, published, read
from tests.unit.strategies import json_values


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
        *(("type", each) for each in ["", "ping", "a,b", "a*", "a.", "a b", "a\n", "a\x7f", "ação", "a" * 129, None]),
        *(("id", each) for each in ["", "a b", "a\n", "a\x7f", "é", "a" * 129, 7.5, 1e300, True]),
        *(("mode", each) for each in ["production", "", None, 1]),
        *(("data", each) for each in [None, [], "{}", 1]),
        *((code, each) for code in ["order_code", "charge_code"] for each in ["a\0", "a" * 129, []]),
        *(("created_at", each) for each in ["soon", 0, -5, 20260301120000, 1e300, "2026-03-01T12:00[Asia/Tokyo]"]),
        *(("deliver", each) for each in ["no", 2, "", []]),
    ],
)
def test_a_broken_rule_is_refused_by_the_field_s_name(name, value):
    with pytest.raises(Invalid, match=name):
        event(**{name: value})


@pytest.mark.parametrize(
    ("name", "written", "clean"),
    [
        *((name, each, "1234") for name in ["id", "account", "order_code", "charge_code"] for each in [1234, 1234.0]),
        ("order_code", 0, "0"),
        ("id", 2**70, str(2**70)),
        *(("mode", each, "live") for each in ["LIVE", "Live", " live"]),
        *(("deliver", each, False) for each in ["false", "False", 0, "0"]),
        *(("deliver", each, True) for each in ["true", 1]),
        *(
            ("created_at", each, "2026-03-01T12:00:00.123Z")
            for each in [
                *(NOON + 123, (NOON + 123) / 1000, (NOON + 123) * 1000 + 999, (NOON + 123) * 10**6 + 999_999),
                *(str(NOON + 123), "1772366400.123"),
                *("2026-03-01 12:00:00.123 UTC", "2026-03-01 09:00:00.123 -0300 -03", "2026-03-01T12:00:00.123Z[UTC]"),
                "2026-03-01T09:00:00.123-03:00[America/Sao_Paulo]",
            ]
        ),
        ("created_at", NOON // 1000, "2026-03-01T12:00:00Z"),
    ],
)
def test_a_value_as_a_serialiser_writes_it_means_the_same(name, written, clean):
    assert event(**{name: written}) == event(**{name: clean})


def with_more(more, **fields):
    return published(**fields)[:-1] + b"," + more + b"}"


@pytest.mark.parametrize(
    ("more", "name"),
    [(b'"mode":"test"', "mode"), (b'"\\u006dode":"test"', "mode"), (b'"data":{}', "data"), (b'"id":1,"id":2', "id")],
)
@pytest.mark.parametrize("data", [{"a": "b:c"}, {"a": "\ud83d"}])
def test_a_field_that_is_given_twice_is_refused_by_its_name(more, name, data):
    with pytest.raises(Invalid, match=f"`{name}` is given twice"):
        read(with_more(more, data=data))


def test_a_repeat_that_leaves_no_doubt_is_accepted():
    assert read(with_more(b'"mode":"live","unknown":1,"unknown":2')) == event()
    assert read(published(data="?").replace(b'"?"', b'{"a":1,"a":2}')).data == b'{"a":1,"a":2}'


def test_a_request_s_body_may_repeat_no_field_at_any_depth():
    with pytest.raises(Invalid, match="`live` is given twice"):
        read_json(b'{"name":"Loja","api_keys":{"live":"a","live":"b"}}', NewAccount)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        *((published(data={"fee": float(each)}), "NaN or Infinity; send null") for each in ["nan", "inf", "-inf"]),
        (b"\0\0\0\0\x07" + published(), "Confluent"),
        (b"\0\0\0\1\xe9" + published(), "Confluent"),
        *((published().decode().encode(each), "send UTF-8") for each in ["utf-16", "utf-16-le", "utf-16-be", "utf-32"]),
        (gzip.compress(published(), mtime=0), "gzip"),
        (b64encode(published()), "Base64"),
        (json.dumps(published().decode()).encode(), "once, not twice"),
        (str(json.loads(published())).encode(), "json.dumps"),
        (published(data={"note": "a?b"}).replace(b"?", b"\n"), "must be escaped"),
        (published(data='{"id":1}'), "not a string"),
        (published(mode="production"), "live or test, not 'production'"),
        (published(order_code="or_\ud83d"), "`order_code` holds half of a character"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_reason_names_the_cause_and_the_way_out(raw, cause):
    with pytest.raises(Invalid, match=cause):
        read(raw)


def test_a_wrong_enumerated_value_in_a_request_lists_the_right_ones():
    with pytest.raises(Invalid, match="`mode` must be one of live, test, not 'prod'"):
        read_json(b'{"mode":"prod"}', NewKey)


halved_text = st.lists(st.sampled_from(["\ud83d", "\ude00", "\\", "ud83d", '"', "a"]), max_size=5).map("".join)


@given(halved_text, halved_text)
def test_half_an_emoji_in_data_survives_every_record_byte_for_byte(name, text):
    subject = json.dumps({"id": "ch_1", name + "x": text}).encode()
    accepted = read(published(data="?", ignored=text).replace(b'"?"', b'{"object":%b}' % subject))
    fact = deliveries.accept(accepted, [], published_at=NOON, now=NOON, directory_offset=0)
    stored = encode(attempt(body=records.facts.decode(encode(fact)).body))
    assert (accepted.charge_code, records.account_of(stored)) == ("ch_1", "loja")
    assert bytes(bodies.charge_state(bytes(records.attempts.decode(stored).body))) == subject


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
    assert bytes(bodies.charge_state(body)) == b'{"id": "ch_1", "fee": 1.10}'

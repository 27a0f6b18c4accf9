"""A format's placeholders: what they stand for, how they are escaped, and when no request can be made."""

import hmac
import json
from base64 import b64decode
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest
from hypothesis import given
from msgspec import Raw
from msgspec.structs import replace

from reenvio.model.accounts import Secrets
from reenvio.model.bodies import event_body
from reenvio.model.errors import Invalid
from reenvio.model.events import InputEvent
from reenvio.model.json_input import read_json
from reenvio.model.templates import FormatFailed
from reenvio.model.url_secrets import form_without_secrets
from reenvio.model.urls import Url
from reenvio.query.operations.accounts.formats import GivenFormat
from tests.support.values import NOON, account, attempt, endpoint, targets
from tests.unit.strategies import json_values, spliced

DATA = '{"p": {"id": "Pay_9", "value": 19.90, "ok": true, "none": null, "who": "Jo\\u00e3o", "tags": [1, "a"]}}'
hostile = spliced(*'\r\n\0\\"/?#&=;,%+ .[]{}', "\r\nX-Admin: 1", '","admin":"1', "{signature}", "%2F", "\ud83d", "..")


def a_format(**fields):
    given = {"headers": {}} | ({"body": "template"} if "template" in fields else {}) | fields
    return read_json(json.dumps(given).encode(), GivenFormat).checked("own")


def sent(format, data=DATA, *, url="https://loja.test/hook", secret="segredo", **of_attempt):
    """Return the request's target, its header lines and its body, as they are on the wire."""
    to = endpoint(url=Url(url), secrets=Secrets(secret))
    body = event_body(InputEvent("loja", "live", "evt_1", "charge.paid", NOON, data.encode()))
    made = attempt(target=to, body=Raw(body), **of_attempt)
    made = replace(made, delivery=replace(made.delivery, format="own"))
    message, _ = targets({"loja": account(to)}, formats=[format]).resolve(made).request.message(made, NOON)
    head, _, body = message.partition(b"\r\n\r\n")
    line, *headers = head.decode().split("\r\n")
    _, target, _ = line.split(" ")
    return target, headers, body.decode()


@pytest.mark.parametrize(
    ("template", "body"),
    [
        ("{/p/value}", "19.90"),
        ("{/p/who}", '"Jo\\u00e3o"'),
        ("{/p/tags}", '[1, "a"]'),
        ("{/p/none}", "null"),
        ("{/p/absent}", '""'),
        ("{/p/id/deeper}", '""'),
        ("{data}", DATA),
        ("{live}", "true"),
        ("{text:live}", '"true"'),
        ("{text:/p/value}", '"19.90"'),
        ("{lower:/p/id}", '"pay_9"'),
        ("R$ {/p/value} {/p/ok} {/p/none}{/p/absent}{/p/who} {/p/tags/1}", '"R$ 19.90 true João a"'),
        ("={/p/tags}", '"=[1, \\"a\\"]"'),
        ("{attempt}", '"1"'),
        ("{account} {mode} {created_at} {charge_code} {order_code}", '"loja live 2026-03-01T12:00:00.000Z ch_1 or 1"'),
        ({'a":': ["", 1.5, None, {"b": 'ç"\n'}]}, '{"a\\":":["",1.5,null,{"b":"ç\\"\\n"}]}'),
    ],
)
def test_a_whole_pointer_keeps_the_producer_s_bytes_and_any_other_string_is_text(template, body):
    assert sent(a_format(template=template), charge_code="ch_1", order_code="or 1")[2] == body


def test_a_template_is_stored_in_one_spelling_and_its_numbers_keep_their_digits():
    given = b'{"headers": {}, "body": "template", "template": { "\\u00e7" : [ 1.10, "\\/ a" ] }}'
    assert read_json(given, GivenFormat).checked("own").template == '{"ç":[1.10,"/ a"]}'


@pytest.mark.parametrize(
    ("url", "fields", "target"),
    [
        ("https://loja.test", {"url_suffix": "/pix"}, "/pix"),
        ("https://loja.test/hook/?a=1#top", {"url_suffix": "/pix"}, "/hook/pix?a=1"),
        ("https://loja.test/h", {"url_suffix": "/ação/{/p/who}"}, "/h/a%C3%A7%C3%A3o/Jo%C3%A3o"),
        ("https://loja.test/h/?", {"query": {"data.id": "{/p/id}", "a b": "c&"}}, "/h/?data.id=Pay_9&a%20b=c%26"),
        ("https://loja.test/h?a=1", {"query": {"b": "{/p/absent}"}}, "/h?a=1&b="),
    ],
)
def test_the_suffix_and_the_query_are_added_to_the_registered_url(url, fields, target):
    assert sent(a_format(**fields), url=url)[0] == target


@pytest.mark.parametrize(
    ("key", "secret"),
    [("text", "\x01\xbf"), ("hex", "01C2bf"), ("base64", "AcK/"), ("base64", "AcK_"), ("base64", "whsec_AcK/")],
)
def test_the_signature_is_the_same_in_a_header_the_query_and_the_body(key, secret):
    places = {"headers": {"S": "v={signature}"}, "query": {"s": "{signature}"}, "template": ["{signature}"]}
    format = a_format(signed="{/p/who}:{/p/value}:{/p/none}", key=key, encoding="base64", **places)
    target, headers, body = sent(format, secret=secret)
    [signature] = json.loads(body)
    assert b64decode(signature) == hmac.digest(b"\x01\xc2\xbf", "João:19.90:".encode(), "sha256")
    assert parse_qsl(urlsplit(target).query) == [("s", signature)]
    assert f"S: v={signature}" in headers


def test_a_form_is_nested_as_php_reads_it():
    _, headers, body = sent(a_format(body="form"), '{"a": {"b": ["c d", {"e": 1.10}]}, "f": false, "g": null, "h": []}')
    assert body == "a%5Bb%5D%5B0%5D=c+d&a%5Bb%5D%5B1%5D%5Be%5D=1.10&f=0&g=&h="
    assert "Content-Type: application/x-www-form-urlencoded" in headers


def test_support_sees_no_token_of_a_url_in_a_form():
    data = '{"a": {"postback_url": "loja.test/?t=abc"}, "note": "see https://loja.test/?t=abc", "b": "c+d"}'
    assert parse_qsl(form_without_secrets(sent(a_format(body="form"), data)[2])) == [
        ("a[postback_url]", "loja.test/?t=***"),
        ("note", "see https://loja.test/?t=***"),
        ("b", "c+d"),
    ]


@given(hostile | json_values, hostile.filter(str.isprintable))
def test_no_value_adds_a_header_a_path_segment_a_parameter_or_a_field(value, code):
    format = a_format(
        headers={"A": "{/v}", "B": "a={/v},b={order_code};c"},
        url_suffix="/a{/v}/b{order_code}",
        query={"a": "{/v}", "b": "{order_code}"},
        template={"whole": "{/v}", "text": "<{/v}>", "code": "{order_code}"},
    )
    data = json.dumps({"v": value})
    target, headers, body = sent(format, data, order_code=code)
    fields, url, named = json.loads(body), urlsplit(target), dict(line.split(": ", 1) for line in headers)
    text = fields["text"][1:-1]
    if isinstance(value, str):
        assert text == value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    assert fields == {"whole": json.loads(data)["v"], "text": f"<{text}>", "code": code}
    assert list(map(unquote, url.path.split("/"))) == ["", "hook", f"a{text}", f"b{code}"]
    assert (parse_qsl(url.query, keep_blank_values=True), url.fragment) == ([("a", text), ("b", code)], "")
    assert list(named) == [
        "Host",
        "Accept",
        "Accept-Encoding",
        "Content-Type",
        "User-Agent",
        "A",
        "B",
        "Content-Length",
    ]
    assert all(line.isascii() and line.isprintable() for line in headers)
    assert [named["B"].count(each) for each in ',;&"'] == [1, 1, 0, 0]


@given(hostile, hostile)
def test_no_name_or_value_adds_a_field_or_a_level_to_a_form(name, value):
    body = sent(a_format(body="form"), json.dumps({"meta": {name: value}, "status": "failed"}))[2]
    (nested, _), last = parse_qsl(body, keep_blank_values=True)
    assert (nested[:5], nested[-1], last) == ("meta[", "]", ("status", "failed"))
    assert not set(nested[5:-1]) & set("[]\0")


@pytest.mark.parametrize(
    ("fields", "data", "cause"),
    [
        ({"url_suffix": "/{/v}/a"}, {"v": ".."}, "would make a segment"),
        ({"url_suffix": "/{/v}{/v}"}, {"v": "."}, "would make a segment"),
        ({"template": "{/v/a}"}, {"v": "[Ana Souza"}, "not valid, on the way to {/v/a}"),
        ({"template": ["{/v}"] * 9}, {"v": "x" * 33_000}, "`template` would be over the limit of 296840 bytes"),
        ({"template": ["{/v}"] * 5}, {"v": "x" * 250_000}, "`template` would be over the limit of 1048576 bytes"),
        ({"body": "form"}, {"k" * 1000: [1] * 100}, "`body` would be over"),
        ({"headers": {"A": "{/v}"}}, {"v": "x" * 8193}, "`headers.A` would be over the limit of 8192 bytes"),
        ({"query": {"a": "{/v}"}}, {"v": " " * 3000}, "`query` would be over"),
        ({"headers": {"A": "{signature}"}, "signed": "{/v}" * 99}, {"v": "x" * 9000}, "`signed` would be over"),
        ({"headers": {"A": "{signature}"}, "key": "hex"}, {}, "The secret is not hex"),
    ],
)
def test_what_cannot_be_rendered_fails_with_its_cause(fields, data, cause):
    with pytest.raises(FormatFailed) as failure:
        sent(a_format(**fields), json.dumps(data))
    assert cause in failure.value.cause.text()


def test_output_just_under_the_limits_is_sent():
    assert len(sent(a_format(template=["{/v}"] * 4), json.dumps({"v": "x" * 250_000}))[2]) > 1_000_000
    assert f"A: {'x' * 8192}" in sent(a_format(headers={"A": "{/v}"}), json.dumps({"v": "x" * 8192}))[1]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        *(({"template": [text]}, "like {/pix/0/txid}") for text in ("{data.pix[0].txid}", "{/pix[0]/txid}")),
        *(({"template": [text]}, "like {/order/id}") for text in ("{order.id}", "{$.order.id}", "{ order/id }")),
        ({"template": ["{{/a}}"]}, "`template` holds '{'"),
        ({"template": ["{/a~b}"]}, "~0 stands for ~"),
        ({"template": ["{upper:/a}"]}, "its only placeholders"),
        ({"template": ["{secret}"]}, "`template` holds '{secret}'"),
        ({"template": ["{body}"]}, "`template` holds '{body}'"),
        ({"template": ["{signature}"]}, "`signed` cannot hold {body}"),
        ({"template": ["{lower:signature}"], "signed": "{text:body}"}, "`signed` cannot hold {body}"),
        ({"template": {"{/a}": 1}}, "only values take placeholders"),
        ({"template": ["x" * 16_384]}, "16,384 characters"),
        ({"template": {}, "body": "data"}, "must be given together"),
        ({"template": None}, "must be given together"),
        ({"url_suffix": "pix"}, "as in /pix"),
        ({"url_suffix": "/pix?a=1"}, "give parameters in `query`"),
        ({"url_suffix": "/../pix"}, "segment that is . or .."),
        ({"url_suffix": "/{signature}"}, "`url_suffix` holds"),
        ({"query": {"a": "{secret}"}}, "`query.a` holds"),
        ({"query": {"{/a}": "1"}}, "without placeholders"),
        ({"key": "utf8"}, "must be one of"),
        ({"body": "form", "headers": {"content-type": "application/json"}}, "contradicts"),
        *(
            ({"body": "data", "headers": {"Content-Type": text}}, "contradicts")
            for text in ("application/x-www-form-urlencoded", "text/xml", "application/json; charset=ISO-8859-1")
        ),
    ],
)
def test_a_format_that_cannot_work_is_refused_with_the_place_and_the_spelling(fields, cause):
    with pytest.raises(Invalid) as refusal:
        a_format(**fields)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("form", "Application/X-WWW-Form-Urlencoded; charset=UTF-8"),
        ("data", "application/vnd.a+json"),
        ("data", "text/plain"),
    ],
)
def test_a_content_type_that_fits_the_body_is_sent(body, text):
    assert f"Content-Type: {text}" in sent(a_format(body=body, headers={"Content-Type": text}))[1]

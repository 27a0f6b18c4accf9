"""Checking a format, and the requests that it gives."""

import hashlib
import hmac
import json
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Raw
from msgspec.structs import replace

from reenvio.model.accounts import OAuth2, Secrets
from reenvio.model.bodies import event_body
from reenvio.model.errors import Invalid
from reenvio.model.formats import Format, check_format
from reenvio.model.redaction import excerpt
from reenvio.model.rendering import Content, render
from reenvio.model.urls import Url
from tests.support.values import NOON, account, attempt, endpoint, read, targets
from tests.unit.strategies import spliced

DATA = b'{ "valor" : 19.90, "a,\\"data\\":": "a\\u00e7\\u00e3o" }'
EVENT = event_body(read(b'{"account": "loja", "mode": "live", "type": "charge.paid", "data": %b}' % DATA))
algorithms, encodings = st.sampled_from(["sha1", "sha256", "sha512"]), st.sampled_from(["hex", "base64"])


def a_format(headers=None, **fields):
    return Format("own", 0, tuple(({"X-Sig": "{signature}"} if headers is None else headers).items()), **fields)


def sent(format, to=None, *, now=NOON + 123, tokens=()):
    """The header lines, the body, and what is to be redacted."""
    to = to or endpoint(secrets=Secrets("whsec_c2VncmVkbw==", (("the one before", NOON * 2),)))
    made = attempt(target=to, body=Raw(EVENT), number=3)
    made = replace(made, delivery=replace(made.delivery, format="own"))
    request = targets({"loja": account(to)}, formats=[format]).resolve(made).request
    message, hidden = request.message(made, now, *tokens)
    head, _, body = message.partition(b"\r\n\r\n")
    return head.decode().split("\r\n")[1:], body, hidden


@given(algorithms, encodings)
def test_the_newest_secret_alone_signs_as_the_format_says(algorithm, encoding):
    format = a_format(body="data", signed="{timestamp}\n{body}.{attempt}", algorithm=algorithm, encoding=encoding)
    lines, body, _ = sent(format)
    digest = hmac.new(b"whsec_c2VncmVkbw==", b"%d\n%b.3" % (NOON // 1000, DATA), getattr(hashlib, algorithm)).digest()
    assert body == DATA
    assert f"X-Sig: {digest.hex() if encoding == 'hex' else b64encode(digest).decode()}" in lines


def test_its_headers_replace_reenvio_s_and_each_placeholder_is_filled():
    every = "{timestamp} {timestamp_ms} {event_id} {delivery_code} {type} {attempt} {secret}"
    lines, body, _ = sent(a_format({"user-agent": "Pagamentos/2", "ACCEPT": "text/plain", "X-All": every}))
    code = attempt().delivery.code
    assert body == EVENT
    assert lines == [
        "Host: loja.test",
        "Accept-Encoding: identity",
        "Content-Type: application/json",
        "user-agent: Pagamentos/2",
        "ACCEPT: text/plain",
        f"X-All: {NOON // 1000} {NOON + 123} evt_made {code} charge.paid 3 whsec_c2VncmVkbw==",
        f"Content-Length: {len(body)}",
    ]


def test_a_value_that_looks_like_a_placeholder_stays_text():
    lines, _, _ = sent(a_format({"X-Token": "{secret}"}), endpoint(secrets=Secrets("{signature}{0}{")))
    assert "X-Token: {signature}{0}{" in lines


def test_of_several_authorizations_a_token_wins_then_the_format_s_then_the_endpoint_s():
    def authorizations(format, **fields):
        to = endpoint(url=Url("https://ana:***@loja.test/", "senha"), headers=(("authorization", "own"),), **fields)
        lines, _, _ = sent(format, to, tokens=["t0ken"] if fields else [])
        return [line.partition(": ")[2] for line in lines if line.lower().startswith("authorization")]

    format = a_format({"AUTHORIZATION": "Key {secret}"})
    assert authorizations(a_format()) == ["own"]
    assert authorizations(format) == ["Key sealed"]
    assert authorizations(format, oauth2=OAuth2("https://loja.test/token", "id", "secret")) == ["Bearer t0ken"]


def test_what_is_shown_has_neither_the_signature_nor_the_secret():
    format = a_format({"X-Sig": "t={timestamp},v={signature}", "X-Token": "{secret}"}, body="data")
    content = Content(attempt().delivery, EVENT)
    shown = render(format, content, number=1, at=NOON, user_agent="R/1", own_headers={}, secrets=())
    assert (shown.headers["X-Sig"], shown.headers["X-Token"]) == (f"t={NOON // 1000},v=***", "***")
    assert (shown.body, shown.signatures) == (DATA, [])


@given(algorithms, encodings, st.sampled_from([0, 5000]))
def test_an_echo_of_this_signature_or_an_earlier_one_and_of_the_secret_is_redacted(algorithm, encoding, earlier_by):
    headers = {"X-Sig": "hmac={signature}", "X-Token": "{secret}"}
    format = a_format(headers, signed="{timestamp}{body}", algorithm=algorithm, encoding=encoding)
    echoed = dict(line.split(": ") for line in sent(format, now=NOON - earlier_by)[0])
    stored = json.loads(excerpt(json.dumps(echoed).encode(), sent(format, now=NOON)[2]))
    assert stored["X-Sig"].rstrip("=").rstrip("*") == "hmac="
    assert stored["X-Token"].rstrip("*") == "whsec_"
    assert stored["Host"] == "loja.test"


@pytest.mark.parametrize(
    ("format", "cause"),
    [
        *((a_format({"X": text}), "its only placeholders") for text in ("{body}", "{sig}", "{}", "{0}", "{type", "}")),
        *((a_format({"X": text}), "its only placeholders") for text in ("{{type}}", "{type.upper}", "{type!r}")),
        *((a_format(signed=text), "`signed` holds") for text in ("{signature}", "{secret}", "{ body }")),
        *((a_format({"X": text}), "printable ASCII") for text in ("a\r\nX-Admin: 1", "a\n", "\0", "ç")),
        *((a_format({name: "1"}), "not a header name") for name in ("X: 1\r\nY", "", "X Y", "{type}")),
        *((a_format({name: "1"}), "set already") for name in ("Host", "content-length", "Transfer-Encoding")),
        (a_format({"X-Sig": "1", "x-sig": "2"}), "set already"),
        (replace(a_format(), name="a b"), "name must be"),
    ],
)
def test_a_wrong_format_is_refused_with_its_cause(format, cause):
    with pytest.raises(Invalid, match=cause):
        check_format(format)


@given(*[spliced("{", "}", "{type}", "{secret}", "{body}", "{signature}", "\r\n", "a")] * 2)
def test_any_format_that_is_accepted_gives_exactly_its_headers(template, signed):
    format = a_format({"X-Any": template}, signed=signed.encode(errors="ignore").decode())
    try:
        check_format(format)
    except Invalid:
        return
    names = [line.partition(":")[0] for line in sent(format)[0]]
    assert names == ["Host", "Accept", "Accept-Encoding", "Content-Type", "User-Agent", "X-Any", "Content-Length"]

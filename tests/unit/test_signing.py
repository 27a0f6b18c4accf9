import hmac
from base64 import b64encode
from datetime import UTC, datetime

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st
from standardwebhooks import Webhook
from standardwebhooks.webhooks import EmptyWebhookSecretError

from reenvio.model.rendering import RESERVED_HEADERS, Content, render
from reenvio.model.signing import signing_keys
from tests.support.values import delivery, endpoint

T = 1_772_366_400
made_secrets = st.binary(min_size=24, max_size=64).map(lambda raw: f"whsec_{b64encode(raw).decode()}")


def signed(body, *secrets, body_id="event", own_headers=None):
    to, keys = delivery(endpoint(body_id=body_id)), list(map(signing_keys, secrets))
    options = {"number": 1, "at": T * 1000, "user_agent": "Reenvio/1", "own_headers": own_headers or {}}
    return render(None, Content(to, body.encode()), secrets=keys, **options)


def standard(secret, headers, body):
    return Webhook(secret).sign(headers["webhook-id"], datetime.fromtimestamp(T, UTC), body)


@given(st.text(), st.lists(made_secrets, min_size=1, max_size=3), st.sampled_from(["event", "delivery"]))
def test_each_secret_signs_in_both_schemes(body, secrets, body_id):
    made = signed(body, *secrets, body_id=body_id)
    headers, body = made.headers, made.body.decode()
    own = [hmac.new(secret.encode(), f"{T}.{body}".encode(), "sha256").hexdigest() for secret in secrets]
    assert headers["X-Signature"].split(",") == [f"t={T}", *(f"v1={each}" for each in own)]
    assert headers["webhook-signature"].split(" ") == [standard(secret, headers, body) for secret in secrets]


@pytest.mark.parametrize("secret", ["0123456789abcdef", "senha da integração", "whsec_this is no base64"])
def test_a_foreign_secret_s_bytes_are_a_standard_key(secret):
    headers = signed("{}", secret).headers
    assert headers["webhook-signature"].split()[0] == standard(secret.encode(), headers, "{}")


@given(st.sampled_from(["", "whsec_"]), st.text("abcXYZ019+/-_= ", min_size=16, max_size=40))
def test_any_secret_that_the_stock_library_takes_as_a_string_verifies(prefix, rest):
    headers = signed("{}", prefix + rest).headers
    try:
        expected = standard(prefix + rest, headers, "{}")
    except (ValueError, EmptyWebhookSecretError):
        reject()
    assert expected in headers["webhook-signature"].split()


@pytest.mark.parametrize(
    ("secret", "keys"),
    [("whsec_YWJj=", [b"abc"]), ("YQ==YWJj", [b"YQ==YWJj", b"a", b"a\x06\x16&"]), ("YWI=é", ["YWI=é".encode()])],
)
def test_odd_padding_gives_the_same_keys_on_every_python(secret, keys):
    assert list(signing_keys(secret).standard) == keys


def test_a_secret_that_the_release_stored_with_a_space_signs_with_and_without_it():
    headers = signed("{}", "segredo da padaria ").headers
    for secret in (b"segredo da padaria ", b"segredo da padaria"):
        assert hmac.new(secret, b"%d.{}" % T, "sha256").hexdigest() in headers["X-Signature"]
        assert standard(secret, headers, "{}") in headers["webhook-signature"].split()


def test_the_headers_that_are_shown_lack_only_signatures_and_credentials():
    made = signed("{}", "whsec_0123456789abcdef")
    sent, signatures = made.headers, made.signatures
    assert signatures == [sent["X-Signature"].partition("v1=")[2], sent.pop("webhook-signature").removeprefix("v1,")]
    shown = signed("{}", own_headers={"Authorization": "***"}).headers
    assert shown == sent | {"X-Signature": f"t={T}", "Authorization": "***"}


def test_every_header_that_is_sent_is_reserved():
    assert {name.lower() for name in signed("{}", "0123456789abcdef").headers} <= RESERVED_HEADERS

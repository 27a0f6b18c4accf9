"""From an attempt and the current accounts to the bytes of its POST."""

import pytest

from reenvio.client import verify
from reenvio.dispatcher.outcome import DELETED, DISABLED
from reenvio.model.accounts import Secrets
from reenvio.model.records import Kind
from reenvio.model.urls import Url
from tests.support.values import NOON, account, attempt, delivery, endpoint, targets


def resolve(to, sent=None, **options):
    return targets({"loja": account(to)}, **options).resolve(sent or attempt())


def rendered(target, sent=None, now=NOON):
    """The request line, the headers and the body."""
    message, _ = target.request.message(sent or attempt(), now)
    head, _, body = message.partition(b"\r\n\r\n")
    line, *fields = head.decode().split("\r\n")
    return line, dict(field.split(": ", 1) for field in fields), body


@pytest.mark.parametrize(
    ("url", "line", "host"),
    [
        ("https://loja.test", "POST / HTTP/1.1", "loja.test"),
        ("https://loja.test:443/a b?c=%2F#d", "POST /a%20b?c=%2F HTTP/1.1", "loja.test"),
        ("https://[2001:db8::1]:8443/hook", "POST /hook HTTP/1.1", "[2001:db8::1]:8443"),
    ],
)
def test_the_request_names_the_url_as_it_was_registered(url, line, host):
    sent_line, headers, body = rendered(resolve(endpoint(url=Url(url))))
    assert (sent_line, headers["Host"], headers["Content-Length"]) == (line, host, str(len(body)))
    assert body == bytes(attempt().body)


def test_an_old_secret_signs_until_its_grace_ends():
    target = resolve(endpoint(secrets=Secrets("new", (("old", NOON + 1),))))
    for now, secrets in ((NOON, ["new", "old"]), (NOON + 1, ["new"])):
        _, headers, body = rendered(target, now=now)
        assert headers["X-Signature"].count("v1=") == len(secrets)
        assert all(verify(body, headers, secret, tolerance=float("inf")) for secret in secrets)


def test_a_url_s_password_is_basic_auth_unless_the_endpoint_has_its_own_header():
    url = Url("https://ana:***@loja.test/", "senha")
    assert rendered(resolve(endpoint(url=url)))[1]["Authorization"] == "Basic YW5hOnNlbmhh"
    _, headers, _ = rendered(resolve(endpoint(url=url, headers=(("authorization", "Bearer t0ken"),))))
    assert [value for name, value in headers.items() if name.lower() == "authorization"] == ["Bearer t0ken"]


def test_every_secret_and_signature_of_a_request_is_marked_for_redaction():
    to = endpoint(url=Url("https://ana:***@loja.test/", "senha"), secrets=Secrets("new", (("old", NOON + 1),)))
    target = resolve(to)
    _, headers, _ = rendered(target)
    signatures = headers["X-Signature"].split(",v1=")[1:] + headers["webhook-signature"].replace("v1,", "").split()
    assert {"new", "old", "senha", "YW5hOnNlbmhh", *signatures} <= set(
        target.request.message(attempt(), NOON)[1].secrets
    )


def test_no_value_can_add_a_header():
    with pytest.raises(ValueError, match="line break"):
        rendered(resolve(endpoint(headers=(("X-Token", "a\r\nX-Admin: 1"),))))


def test_a_postback_is_signed_with_its_mode_s_secret_and_has_the_default_policy():
    sent = attempt(delivery=delivery(), postback=Url("https://pix.test/"))
    target = resolve(endpoint(max_attempts=1), sent)
    _, headers, body = rendered(target, sent)
    assert verify(body, headers, "live", tolerance=float("inf"))["id"] == sent.delivery.event_id
    assert (target.host, target.policy) == ("pix.test", (6, (1000, 10_000)))


def test_an_endpoint_s_own_schedule_replaces_the_default():
    assert resolve(endpoint(max_attempts=3, retry_schedule=("30s", "2m"))).policy == (3, (30_000, 120_000))


def test_only_a_ping_reaches_a_disabled_endpoint_and_nothing_a_deleted_one():
    for kind in Kind:
        assert (resolve(endpoint(enabled=False), attempt(kind)).request == DISABLED) == (kind is not Kind.PING)
        assert resolve(endpoint("we_other"), attempt(kind)).request == DELETED


def test_live_mode_needs_https_unless_the_operator_allows_http():
    plain = endpoint(url=Url("http://loja.test/"))
    assert resolve(plain).request.error == "invalid_url"
    assert resolve(plain, allow_http=True).request.server.origin == "http://loja.test"

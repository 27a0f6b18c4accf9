"""Which requests are offered the platform's certificate."""

import json

import pytest
import trustme
from msgspec import Raw
from msgspec.structs import replace

from reenvio.dispatcher.http.tls import Contexts
from reenvio.model.accounts import OAuth2
from reenvio.model.records import Kind
from reenvio.model.urls import Url
from reenvio.model.verification import PlatformCertificates, place_of, shared_urls, verification_token
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings
from tests.support.values import account, attempt, delivery, endpoint, targets

LIVE = PlatformCertificates(live=True)


def request_to(to, certificates=LIVE, sent=None):
    sent = sent or attempt(delivery=delivery(to, mode=to.mode))
    return targets({"loja": account(to)}, certificates=certificates).resolve(sent).request


@pytest.mark.parametrize(
    ("certificates", "offers"),
    [
        (PlatformCertificates(), [None, None, None]),
        (LIVE, ["live", "withheld_unverified", "withheld_in_test_mode"]),
        (PlatformCertificates(live=True, for_all=True), ["live", "live", "withheld_in_test_mode"]),
        (PlatformCertificates(live=True, test=True), ["live", "withheld_unverified", "test"]),
        (PlatformCertificates(test=True, for_all=True), [None, None, "test"]),
    ],
)
def test_who_is_offered_which(certificates, offers):
    endpoints = endpoint(verified=True), endpoint(verified=False), endpoint(mode="test", verified=True)
    assert [request_to(each, certificates).server.offer for each in endpoints] == offers


def test_what_an_earlier_release_stored_keeps_the_certificate_in_live_mode():
    request = request_to(endpoint(oauth2=OAuth2("https://id.test/token", "loja", "secret")))
    assert (request.server.offer, request.token_request.server.offer) == ("live", "live")
    assert not endpoint(mode="test").is_verified


def test_a_stored_header_cannot_name_another_account():
    request = request_to(endpoint(headers=(("x-account", "another"),)))
    assert request.message(attempt(), 0)[0].lower().count(b"x-account: ") == 1
    assert request.render(attempt(), 0).headers["X-Account"] == "loja"


def test_a_ping_that_was_asked_for_at_another_url_is_bare_all_the_same():
    asked = attempt(Kind.PING, body=Raw(b'{"id":"evt_1","type":"ping","data":{"url":"https://loja.test/chosen"}}'))
    asked = replace(asked, delivery=replace(asked.delivery, event_type="ping", body_id="delivery"))
    request = request_to(endpoint(verified=False), sent=asked)
    assert request.server.offer == "live"
    assert json.loads(request.render(asked, 0).body)["data"] == {"object": {"endpoint_id": "we_1"}}


def test_imported_endpoints_with_one_id_have_tokens_of_their_own():
    endpoints = endpoint("1"), endpoint("1", "test"), endpoint("1", created_at=1), endpoint("2")
    assert len({verification_token(owner, each) for owner in ("a", "b") for each in endpoints}) == 8


def test_the_verified_live_endpoints_at_a_url_of_several_accounts_are_listed():
    def at(url, **fields):
        return endpoint(url=Url(url), **fields)

    first, second = at("https://pix.test/hook?shop=1"), at("https://PIX.test:443/hook?shop=2")
    accounts = {
        "a": [first, at("https://a.test"), at("https://a.test")],
        "b": [second, at("https://pix.test/other")],
        "c": [at("https://pix.test/hook", verified=False), at("https://pix.test/hook", mode="test")],
    }
    found = shared_urls(replace(account(*endpoints), id=name) for name, endpoints in accounts.items())
    assert found == {place_of("https://pix.test/hook"): [("a", first), ("b", second)]}


def test_the_live_certificate_is_refused_for_test_mode(tmp_path):
    issued = trustme.CA().issue_cert("platform.test")
    issued.private_key_and_cert_chain_pem.write_to_path(tmp_path / "both.pem")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    issued.private_key_pem.write_to_path(tmp_path / "key.pem")
    files = {"test_client_cert_file": tmp_path / "cert.pem", "test_client_key_file": tmp_path / "key.pem"}
    with pytest.raises(Fatal, match="REENVIO_TEST_CLIENT_CERT_FILE has the key or the subject"):
        Contexts(Settings(client_cert_file=tmp_path / "both.pem", **files))
    with pytest.raises(Fatal, match="no private key; add it, or set REENVIO_TEST_CLIENT_KEY_FILE"):
        Contexts(Settings(test_client_cert_file=tmp_path / "cert.pem"))

"""A receiver that trusts the platform's certificate alone gets no event of another seller, by any path."""

import ssl

import pytest
import trustme
from aiohttp import web

from tests.migrating.importing import a_seller, as_caller, imported
from tests.migrating.token_server import CLIENT, granting
from tests.support.api import as_admin, unique
from tests.support.attempts import ping
from tests.support.certificates import TLS_TIMEOUT, pem_of, serving
from tests.support.nginx import DEMAND_CERTIFICATE, Nginx
from tests.support.pages import Visitor
from tests.support.paths import ENDPOINTS
from tests.support.receiver import reply
from tests.support.waiting import eventually

WITHHELD = "The platform's client certificate was withheld"
CHOSEN = "chosen-by-her"


@pytest.fixture
def new_bank(platform, new_receiver):
    """`await new_bank(*answers)`: a receiver that answers only to the platform's certificate."""

    def make(*answers, version=ssl.TLSVersion.TLSv1_3):
        context = serving(platform.public.issue_cert("127.0.0.1"), clients=platform.issuer)
        context.maximum_version = version
        return new_receiver(*answers, ssl_context=context)

    return make


@pytest.fixture
async def forger(stack):
    return await stack.seller("live")


def proving(endpoint, status=200):
    return reply(status, headers={"Reenvio-Verification": endpoint["verification_token"]}, text="ours")


async def is_verified(seller, endpoint):
    return (await seller.get(f"{ENDPOINTS}/{endpoint['id']}"))["verified"]


async def verified_endpoint(seller, bank, path="/pix", **fields):
    endpoint = await seller.add_endpoint(bank.url + path, max_attempts=1, **fields)
    bank.answer(proving(endpoint))
    await ping(seller, endpoint)
    assert await is_verified(seller, endpoint)
    bank.requests.clear()
    return endpoint


def assert_withheld(attempts, count):
    assert [(each["error"], WITHHELD in (each["error_detail"] or "")) for each in attempts] == [
        ("tls_error", True)
    ] * count


@pytest.mark.parametrize("version", [ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3])
async def test_no_live_event_resend_retry_or_replay_reaches_her_server(stack, forger, new_bank, version):
    bank, owner = await new_bank(version=version), await stack.seller("live")
    await verified_endpoint(owner, bank)
    await owner.publish()
    [genuine] = await bank.received()  # its connection, which has the certificate, is now idle
    assert genuine.headers["X-Account"] == owner.account
    bank.requests.clear()

    await forger.add_endpoint(f"{bank.url}/pix", max_attempts=1)
    await forger.publish()
    [first] = await forger.attempts()
    await forger.post(f"/v1/webhook-events/{first['code']}/resend", expect=400)
    await forger.post(f"/v1/webhook-deliveries/{first['id']}/retry")
    await forger.attempts(3)
    await forger.post("/v1/replays", {"from": "2026-01-01"})
    assert_withheld(await forger.attempts(4), 4)
    assert "Reenvio-Verification" in first["error_detail"]
    assert bank.requests == []


@pytest.mark.usefixtures("catalogue")
async def test_test_mode_never_has_the_live_certificate_even_at_her_own_verified_server(forger, new_bank):
    bank, testing = await new_bank(), forger.in_mode("test")
    await verified_endpoint(forger, bank)
    endpoint = await as_admin(testing).add_endpoint(f"{bank.url}/pix", max_attempts=1, verified=True)
    await testing.post("/v1/test/charges/ch_1/pay", {})
    await testing.post("/v1/test/events", {"type": "charge.paid"})
    await ping(testing, endpoint)
    await ping(testing, endpoint, type="charge.paid")
    assert_withheld(await testing.attempts(4), 4)
    await testing.publish(postback_url=f"{bank.url}/pix")
    assert_withheld((await testing.attempts(target="postback"))[:1], 1)
    assert bank.requests == []


async def test_a_postback_has_it_only_at_the_url_of_a_verified_live_endpoint(forger, new_bank):
    bank = await new_bank()
    await verified_endpoint(forger, bank, "/hers?a=1", events=["none"])
    await as_admin(forger.in_mode("test")).add_endpoint(f"{bank.url}/tested", verified=True)
    await forger.add_endpoint(f"{bank.url}/unverified", events=["none"])
    for path in ("/other", "/hers/../other", "/hers/", "/tested", "/unverified"):
        event = await forger.publish(postback_url=bank.url + path)
        assert_withheld((await forger.attempts(event_id=event["id"]))[:1], 1)
    await forger.publish(postback_url=f"{bank.url}/hers?order=7")
    assert [each.path for each in await bank.received()] == ["/hers?order=7"]


async def test_a_url_that_is_changed_while_deliveries_wait_loses_its_verification(forger, new_bank):
    hers, theirs = await new_bank(), await new_bank()
    endpoint = await verified_endpoint(forger, hers)
    path = f"{ENDPOINTS}/{endpoint['id']}"
    hers.answer(503)
    await forger.patch(path, {"max_attempts": 2, "retry_schedule": ["3s"]})
    retried = await forger.publish()
    await hers.received()
    await forger.patch(path, {"paused": True})
    held = await forger.publish()
    await eventually(lambda: forger.get(f"/v1/events/{held['id']}"))

    assert (await forger.patch(path, {"url": f"{hers.url}/pix?other=query"}))["verified"] is True
    assert (await forger.patch(path, {"url": f"{theirs.url}/pix", "paused": False}))["verified"] is False
    assert_withheld((await forger.attempts(2, event_id=retried["id"]))[1:], 1)
    assert_withheld((await forger.attempts(event_id=held["id"]))[:1], 1)
    assert theirs.requests == []
    assert (await forger.patch(path, {"url": f"{hers.url}/pix"}))["verified"] is False


async def test_an_answer_verifies_only_the_url_that_was_pinged(forger, new_bank):
    async def move_and_prove(request):
        await forger.patch(f"{ENDPOINTS}/{endpoint['id']}", {"url": f"{bank.url}/theirs"})
        return await proving(endpoint)(request)

    bank = await new_bank(move_and_prove)
    endpoint = await forger.add_endpoint(f"{bank.url}/hers")
    assert (await ping(forger, endpoint))["status"] == "success"
    assert not await is_verified(forger, endpoint)


async def test_a_ping_has_nothing_that_she_chose_and_she_is_not_shown_the_answer(stack, new_bank):
    bank = await new_bank(reply(302, text="private", headers={"Location": "/private"}))
    await stack.admin.put(f"/v1/admin/formats/{(format := unique('f'))}", {"headers": {"X-Token": "{secret}"}})
    hook = {
        "id": CHOSEN,
        "url": f"{bank.url}/pix?id={CHOSEN}",
        "secret": CHOSEN,
        "headers": {"X-Status": CHOSEN},
        "format": format,
        "body_id": "delivery",
        "verified": False,
    }
    await imported(stack, given := a_seller(hook))
    forger = as_caller(stack, given)
    endpoint = await eventually(lambda: forger.get(f"{ENDPOINTS}/{CHOSEN}"))
    first = await ping(forger, endpoint)
    await forger.post(f"/v1/webhook-deliveries/{first['id']}/retry")

    for request in await bank.received(2):
        assert (request.path, request.json["type"]) == ("/pix", "ping")
        assert request.json["data"] == {"object": {"endpoint_id": None}}
        for text in (CHOSEN, endpoint["verification_token"]):
            assert text not in f"{request.headers} {request.body}"
        assert request.body.decode() == first["payload_raw"]
    assert (first["status_code"], first["response_body_excerpt"]) == (302, None)
    assert "private" not in first["error_detail"]


async def test_a_ping_passes_a_login_and_a_refusal_says_what_it_lacked(forger, new_bank, new_receiver):
    bank, tokens = await new_bank(401), await new_receiver(granting())
    by_password = await forger.add_endpoint(bank.url.replace("//", "//ana:secret@"), headers={"X-Key": "hers"})
    assert "neither the URL's query nor its own headers" in (await ping(forger, by_password))["error_detail"]
    assert bank.requests[0].headers["Authorization"] == "Basic YW5hOnNlY3JldA=="

    by_token = await forger.add_endpoint(bank.url, oauth2={"token_url": tokens.url, **CLIENT})
    bank.answer(proving(by_token))
    await ping(forger, by_token)
    assert bank.requests[1].headers["Authorization"] == "Bearer token-number-1"
    assert await is_verified(forger, by_token)


async def test_only_a_2xx_with_its_own_token_that_was_not_in_the_request_verifies(forger, new_bank):
    async def echo(request):
        return web.Response(headers={"Reenvio-Verification": request.path.rpartition("/")[2]})

    bank = await new_bank()
    endpoint, other = await forger.add_endpoint(bank.url), await forger.add_endpoint(bank.url)
    token, path = endpoint["verification_token"], f"{ENDPOINTS}/{endpoint['id']}"
    for answer in (200, proving(other), proving(endpoint, 500), reply(text=f"Reenvio-Verification: {token}")):
        bank.answer(answer)
        await ping(forger, endpoint)
    bank.answer(echo)
    await forger.patch(path, {"url": f"{bank.url}/%76{token[1:]}"})
    await ping(forger, endpoint)
    assert not await is_verified(forger, endpoint)

    await forger.patch(path, {"url": bank.url})
    bank.answer(reply(text="ours", headers={"reenvio-verification": f"{other['verification_token']}, {token}"}))
    assert (await ping(forger, endpoint))["response_body_excerpt"] == "ours"
    assert [await is_verified(forger, each) for each in (endpoint, other)] == [True, False]


async def test_a_ping_that_needs_no_certificate_is_whole_and_verifies_unless_it_is_echoed(forger, new_receiver):
    async def echo(request):
        return web.Response(headers={"Reenvio-Verification": request.headers["Reenvio-Verification"]})

    receiver = await new_receiver(echo)
    endpoint = await forger.add_endpoint(f"{receiver.url}/?a=1")
    path = f"{ENDPOINTS}/{endpoint['id']}"
    await forger.patch(path, {"headers": {"Reenvio-Verification": endpoint["verification_token"]}})
    assert (await ping(forger, endpoint))["status"] == "success"
    assert not await is_verified(forger, endpoint)

    await forger.patch(path, {"headers": {"X-Key": "hers"}})
    receiver.answer(proving(endpoint))
    await ping(forger, endpoint)
    last = receiver.requests[-1]
    assert (last.path, last.headers["X-Key"], last.json["data"]["object"]["url"]) == ("/?a=1", "hers", endpoint["url"])
    assert await is_verified(forger, endpoint)


async def test_a_token_url_has_it_only_for_the_client_that_an_admin_vouched_for(forger, new_bank):
    hers, tokens = await new_bank(), await new_bank(granting())
    path = f"{ENDPOINTS}/{(await verified_endpoint(forger, hers))['id']}"
    oauth2 = {"token_url": f"{tokens.url}/token", **CLIENT}

    async def is_withheld_after(caller, changes):
        await caller.patch(path, changes)
        [attempt] = await forger.attempts(event_id=(await forger.publish())["id"])
        assert attempt["status"] == "success" or WITHHELD in attempt["error_detail"]
        return attempt["error"] == "auth_failed"

    assert await is_withheld_after(forger, {"oauth2": oauth2})
    assert await is_withheld_after(as_admin(forger), {"verified": True})
    unverified = await forger.add_endpoint(hers.url, events=["none"], oauth2=oauth2)
    assert WITHHELD in (await ping(forger, unverified))["error_detail"]
    assert tokens.requests == []
    assert not await is_withheld_after(as_admin(forger), {"verified": True, "oauth2": oauth2})
    assert not await is_withheld_after(forger, {"oauth2": oauth2 | {"client_secret": "rotated"}})
    assert await is_withheld_after(forger, {"oauth2": oauth2 | {"client_id": "another"}})
    await verified_endpoint(forger, tokens, "/token", events=["none"])
    tokens.answer(granting())
    assert not await is_withheld_after(forger, {})


async def test_only_an_admin_and_an_import_set_verified(stack, forger):
    endpoint = await forger.add_endpoint("https://loja.test/pix", enabled=False)
    path = f"{ENDPOINTS}/{endpoint['id']}"
    for verified in (True, False):
        await forger.patch(path, {"verified": verified}, expect=403)
        await forger.post("/v1/webhook-endpoints", {"url": "https://loja.test", "verified": verified}, expect=403)
    await forger.patch(path, {"verification_token": "mine"}, expect=400)
    await (await Visitor.by_key(forger)).submit(f"/endpoints/{endpoint['id']}/edit", verified="true")
    assert not await is_verified(forger, endpoint)
    assert (await as_admin(forger).patch(path, {"verified": True}))["verified"] is True
    assert (await forger.patch(path, {"url": "https://LOJA.test:443/pix"}))["verified"] is True
    assert (await forger.patch(path, {"url": "https://loja.test/pix2"}))["verified"] is False

    given = a_seller({"id": 1, "url": "https://a.test"}, {"id": 2, "url": "https://b.test", "verified": False})
    await imported(stack, given)
    given["endpoints"][0]["url"] = "https://moved.test"
    assert "Updated 1 " in (await imported(stack, given, "--update")).stdout
    shown = await eventually(lambda: as_caller(stack, given).every(ENDPOINTS), lambda found: "moved" in str(found))
    assert {each["id"]: each["verified"] for each in shown} == {"1": True, "2": False}


async def test_the_dashboard_says_how_to_verify_also_when_nginx_answers_400(platform, forger, enter, tmp_path):
    nginx = await enter(Nginx(tmp_path, DEMAND_CERTIFICATE + "location / { return 200; }", authority=platform.issuer))
    endpoint = await forger.add_endpoint(nginx.tls_url, max_attempts=1, ca_certificate=pem_of(platform.issuer))
    assert (await ping(forger, endpoint))["status"] == "success"
    [attempt] = await forger.attempts(event_id=(await forger.publish())["id"])
    assert attempt["error_detail"].startswith(f"The receiver answered 400. {WITHHELD}")

    visitor, header = await Visitor.by_key(forger), f"Reenvio-Verification: {endpoint['verification_token']}".encode()
    page = await visitor.request("GET", f"/dashboard/attempts/{attempt['id']}", headers={"Accept-Language": "pt"})
    assert b"O receptor respondeu 400. O certificado de cliente da plataforma" in page.body
    assert header in (await visitor.request("GET", f"/dashboard/endpoints/{endpoint['id']}")).body
    await as_admin(forger).patch(f"{ENDPOINTS}/{endpoint['id']}", {"verified": True})
    assert header not in (await visitor.request("GET", f"/dashboard/endpoints/{endpoint['id']}")).body


async def test_for_all_covers_live_mode_and_test_mode_has_its_own_certificate(new_stack, new_receiver, tmp_path):
    async def name(request):
        return web.Response(text=request.transport.get_extra_info("peercert")["subject"][-1][0][1])

    authority = trustme.CA()
    for mode in ("live", "test"):
        issued = authority.issue_cert("platform.test", common_name=mode)
        issued.private_key_and_cert_chain_pem.write_to_path(tmp_path / mode)
    files = {"client_cert_file": tmp_path / "live", "test_client_cert_file": tmp_path / "test"}
    stack = await new_stack(client_cert_for="all", delivery_timeout=TLS_TIMEOUT, **files)
    await stack.serve()
    bank = await new_receiver(name, ssl_context=serving(authority.issue_cert("127.0.0.1"), clients=authority))
    for mode in ("live", "test"):
        seller = await stack.seller(mode)
        await seller.add_endpoint(bank.url, ca_certificate=pem_of(authority))
        await seller.publish()
        [attempt] = await seller.attempts()
        assert (await seller.get(f"/v1/webhook-deliveries/{attempt['id']}"))["response_body_excerpt"] == mode

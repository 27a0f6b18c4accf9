"""Mutual TLS and private authorities."""

import ssl
from datetime import UTC, datetime

import pytest
import trustme
from aiohttp import web
from cryptography.hazmat.primitives import serialization

from reenvio.client import Client
from tests.support.api import as_admin
from tests.support.certificates import fields_of, pem_of, serving
from tests.support.nginx import DEMAND_CERTIFICATE, Nginx
from tests.support.paths import ENDPOINTS

BANK = trustme.CA()
ISSUED = fields_of(BANK.issue_cert("loja.test", common_name="loja"))


async def outcomes(seller, cases):
    """Of one event, sent to an endpoint with each of these fields, one after the other."""
    found = {}
    for case, fields in cases.items():
        endpoint = await seller.add_endpoint(events=[case], max_attempts=1, **fields)
        await seller.publish(type=case)
        [row] = await seller.attempts(endpoint_id=endpoint["id"])
        found[case] = await seller.get(f"/v1/webhook-deliveries/{row['id']}")
    return found


async def test_nginx_gets_each_endpoint_s_own_certificate_and_trust_on_its_own_connection(seller, enter, tmp_path):
    nginx = await enter(
        Nginx(tmp_path, DEMAND_CERTIFICATE + "location / { return 200 $ssl_client_s_dn; }", authority=BANK)
    )
    other = fields_of(BANK.create_child_ca().issue_cert("other.test", common_name="other"))
    to = {"url": nginx.tls_url, "ca_certificate": pem_of(BANK)}
    found = await outcomes(
        seller,
        {
            "own": to | {"client_certificate": ISSUED},
            "chain": to | {"client_certificate": other},
            "platform_s": to,
            "system_s_trust": {"url": nginx.tls_url, "client_certificate": ISSUED},
            "other_trust": to | {"client_certificate": ISSUED, "ca_certificate": pem_of(trustme.CA())},
        },
    )
    assert {case: each["status_code"] or each["error"] for case, each in found.items()} == {
        "own": 200,
        "chain": 200,
        "platform_s": 400,  # it is withheld in test mode
        "system_s_trust": "tls_error",
        "other_trust": "tls_error",
    }
    assert "CN=loja" in found["own"]["response_body_excerpt"]
    assert "CN=other" in found["chain"]["response_body_excerpt"]


@pytest.mark.parametrize("version", [ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3])
async def test_the_platform_s_certificate_is_offered_unless_the_endpoint_has_one(
    platform, stack, new_receiver, version
):
    async def name(request):
        return web.Response(text=str(request.transport.get_extra_info("peercert")["subject"]))

    context = serving(platform.public.issue_cert("loja.test"), clients=platform.issuer)
    context.maximum_version = version
    url = f"https://loja.test:{(await new_receiver(name, ssl_context=context)).port}"
    cases = {"platform_s": {}, "own": {"client_certificate": ISSUED}, "private": {"ca_certificate": pem_of(BANK)}}
    seller = as_admin(await stack.seller("live"))
    found = await outcomes(seller, {case: {"url": url, "verified": True, **fields} for case, fields in cases.items()})
    assert "'platform'" in found["platform_s"]["response_body_excerpt"]
    assert "got our client certificate" in found["own"]["error_detail"]
    assert "certificate was refused" in found["private"]["error_detail"]  # the system's store is not trusted beside it
    await seller.publish(postback_url=url)
    assert (await seller.attempts(target="postback"))[0]["status"] == "success"


async def test_an_endpoint_keeps_its_connection_until_its_certificate_changes(seller, new_receiver):
    async def peer(request):
        return web.Response(text=str(request.transport.get_extra_info("peername")))

    receiver = await new_receiver(peer, ssl_context=serving(BANK.issue_cert("127.0.0.1"), clients=BANK))
    endpoint = await seller.add_endpoint(receiver.url, client_certificate=ISSUED, ca_certificate=pem_of(BANK))
    peers = []
    for changes in ({}, {"description": "the same"}, {"client_certificate": fields_of(BANK.issue_cert("new.test"))}):
        await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", changes)
        [row] = await seller.attempts(event_id=(await seller.publish())["id"])
        peers.append((await seller.get(f"/v1/webhook-deliveries/{row['id']}"))["response_body_excerpt"])
    assert peers[0] == peers[1] != peers[2]


async def test_the_key_is_a_secret_however_it_was_pasted(stack, seller):
    ends = datetime(2031, 5, 1, tzinfo=UTC)
    issued = fields_of(BANK.create_child_ca().issue_cert("loja.test", not_after=ends))
    leaf, end, chain = issued["cert"].partition("-----END CERTIFICATE-----\n")
    pasted = f"\ufeffBag Attributes\n{issued['key']}{chain}{leaf}{end}  ".replace("\n", "\r\n")
    async with Client(stack.url, seller.token) as client:
        made = await client.create_endpoint("https://loja.test", client_certificate={"cert": pasted, "key": pasted})
        assert made.client_certificate == {"cert": issued["cert"], "key": "***"}
        assert (made.client_certificate_expires_at, made.ca_certificate_expires_at) == (ends, None)
        for same in (made.client_certificate, issued, {"cert": pasted}):
            assert (await client.update_endpoint(made.id, client_certificate=same)).updated_at == made.updated_at
        renewed = {"cert": ISSUED["key"] + ISSUED["cert"], "key": "***"}  # as the dashboard's form sends it
        changed = await client.update_endpoint(made.id, client_certificate=renewed)
        assert changed.client_certificate["cert"] == ISSUED["cert"]
        assert (await client.update_endpoint(made.id, client_certificate=None)).client_certificate is None
    assert not [each for each in await stack.read("directory") if b"PRIVATE KEY" in each.value]


async def test_a_wrong_certificate_or_key_is_refused_with_its_cause(seller):
    key = serialization.load_pem_private_key(ISSUED["key"].encode(), None)
    locked = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(b"senha")
    )
    for changes, cause in [
        ({"cert": ISSUED["key"]}, "`client_certificate.cert` must be certificates in PEM"),
        ({"cert": ISSUED["cert"][:-200]}, "`client_certificate.cert` must be certificates in PEM"),
        ({"cert": ISSUED["cert"].split("-----")[2]}, "`client_certificate.cert` is in DER + Base64"),
        ({"key": ISSUED["cert"]}, "`client_certificate.key` must be a private key"),
        ({"key": "***"}, "`client_certificate.key` must be a private key"),
        ({"key": locked.decode()}, "has a password"),
        ({"key": fields_of(BANK.issue_cert("other.test"))["key"]}, "is not the key of that certificate"),
    ]:
        refusal = await seller.post(
            ENDPOINTS, {"url": "https://loja.test", "client_certificate": ISSUED | changes}, expect=400
        )
        assert cause in refusal["error"]["message"]
    refusal = await seller.post(ENDPOINTS, {"url": "https://loja.test", "ca_certificate": "ç"}, expect=400)
    assert "`ca_certificate` must be" in refusal["error"]["message"]

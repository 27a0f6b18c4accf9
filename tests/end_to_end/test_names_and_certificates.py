"""Receivers behind DNS and TLS, with a name server and a certificate authority of the tests' own."""

import asyncio
import ssl
from datetime import UTC, datetime

import pytest
import trustme
from aiohttp import web

from reenvio.dispatcher.http import resolver
from tests.end_to_end.checks import outcome, try_once
from tests.support.certificates import serving
from tests.support.name_server import NameServer
from tests.support.raw_receiver import RawReceiver, never_ends
from tests.support.stack import Stack
from tests.support.waiting import eventually

TRUSTED = trustme.CA()


@pytest.fixture(scope="module")
async def names():
    async with NameServer() as server:
        yield server


@pytest.fixture(scope="module")
async def patient(brokers, postgres_url, tmp_path_factory, names):
    """An installation whose timeout outlasts every wait of a test."""
    folder = tmp_path_factory.mktemp("patient")
    TRUSTED.cert_pem.write_to_path(folder / "ca.pem")
    async with Stack(brokers, postgres_url, folder, dns_servers=names.address, delivery_timeout="5m") as stack:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("SSL_CERT_FILE", str(folder / "ca.pem"))
            await stack.serve()
        yield stack


async def test_only_a_trusted_and_current_certificate_for_that_name_is_accepted(patient, new_receiver):
    certificates = {
        "good": TRUSTED.issue_cert("loja.test"),
        "unknown authority": trustme.CA().issue_cert("loja.test"),
        "another name": TRUSTED.issue_cert("other.test"),
        "expired": TRUSTED.issue_cert("loja.test", not_after=datetime(2020, 1, 1, tzinfo=UTC)),
    }
    receivers = {case: await new_receiver(ssl_context=serving(each)) for case, each in certificates.items()}
    receivers["no TLS"] = await new_receiver()
    urls = {case: f"https://loja.test:{receiver.port}" for case, receiver in receivers.items()}

    attempts = await try_once(await patient.seller("live"), urls)
    assert outcome(attempts.pop("good")) == ("success", None, 200)
    assert {case: outcome(each) for case, each in attempts.items()} == dict.fromkeys(
        attempts, ("dead", "tls_error", None)
    )
    assert "expired" in attempts["expired"]["error_detail"]
    assert [case for case, receiver in receivers.items() if receiver.requests] == ["good"]


async def test_an_old_cipher_is_spoken_and_a_failed_handshake_names_its_cause(patient, new_receiver):
    def context(*, newest=ssl.TLSVersion.TLSv1_3, ciphers="DEFAULT", client=ssl.CERT_NONE):
        made = serving(TRUSTED.issue_cert("loja.test", key_type=trustme.KeyType.RSA))
        made.maximum_version, made.verify_mode = newest, client
        made.set_ciphers(ciphers)
        TRUSTED.configure_trust(made)
        return made

    cases = {
        "no forward secrecy": (context(newest=ssl.TLSVersion.TLSv1_2, ciphers="AES256-GCM-SHA384"), None),
        "certificate optional": (context(client=ssl.CERT_OPTIONAL), None),
        "certificate, 1.3": (context(client=ssl.CERT_REQUIRED), "client certificate"),
        "certificate, 1.2": (context(client=ssl.CERT_REQUIRED, newest=ssl.TLSVersion.TLSv1_2), "client certificate"),
        "no shared cipher": (context(newest=ssl.TLSVersion.TLSv1_2, ciphers="ARIA256-GCM-SHA384"), "cipher"),
        "no TLS": (None, "does not speak TLS"),
    }
    urls = {
        case: f"https://loja.test:{(await new_receiver(ssl_context=each)).port}" for case, (each, _) in cases.items()
    }
    attempts = await try_once(await patient.seller(), urls)
    for case, (_, cause) in cases.items():
        assert attempts[case]["error"] == (cause and "tls_error"), (case, attempts[case]["error_detail"])
        assert (cause or "") in (attempts[case]["error_detail"] or ""), case


@pytest.mark.slow
async def test_a_host_that_moves_is_followed_within_a_minute_while_traffic_flows(patient, names, new_receiver):
    old = await new_receiver()
    new = await new_receiver(host="127.0.0.2", port=old.port)
    seller, names.ttl = await patient.seller(), 3600
    await seller.add_endpoint(f"http://moving.test:{old.port}")
    await seller.publish()
    await old.received()
    names.moved["moving.test"] = 2

    async def publish():
        await seller.publish()
        return new.requests

    await eventually(publish, timeout=60)


async def test_a_name_that_does_not_resolve_is_a_dns_error(patient, receiver):
    urls = {case: f"http://{case}.test.:{receiver.port}" for case in ("unknown", "failing", "refused", "empty")}
    attempts = await try_once(await patient.seller(), urls)
    assert {case: outcome(each) for case, each in attempts.items()} == dict.fromkeys(urls, ("dead", "dns_error", None))


async def test_a_lookup_that_outlasts_the_timeout_is_a_timeout(seller, receiver):
    """The shared installation's name server never answers."""
    attempts = await try_once(seller, {"silent": f"http://loja.test:{receiver.port}"})
    assert outcome(attempts["silent"]) == ("dead", "timeout", None)


async def test_an_accented_host_is_looked_up_and_sent_in_ascii(patient, receiver):
    attempts = await try_once(await patient.seller(), {"accented": f"http://Ação.test:{receiver.port}"})
    assert attempts["accented"]["target_host"] == "xn--ao-siap.test"
    assert receiver.requests[0].headers["Host"] == f"xn--ao-siap.test:{receiver.port}"


async def test_slow_lookups_hold_up_no_other_host(patient, names, receiver):
    slow, healthy = await patient.seller(), await patient.seller()
    hosts = {f"slow.{number}.test" for number in range(40)}  # more than any pool of resolver threads
    for host in hosts:
        await slow.add_endpoint(f"http://{host}:{receiver.port}")
    await healthy.add_endpoint(f"http://healthy.test:{receiver.port}")
    await slow.produce()
    await eventually(lambda: hosts <= names.asked)

    await healthy.produce()
    [first] = await receiver.received()
    assert first.headers["Host"].startswith("healthy.test")
    names.release()
    await slow.attempts(len(hosts), status="success")


async def test_receivers_that_hang_or_drip_hold_up_no_other(patient, new_receiver, enter):
    seller, release = await patient.seller(), asyncio.Event()

    async def hang_until_released(request):
        await release.wait()
        return web.Response()

    hanging, healthy = await new_receiver(hang_until_released), await new_receiver()
    dripping = await enter(RawReceiver(never_ends(b"HTTP/1.1 200 OK\r\nX-Slow: ", b"a", pause=0.2)))
    for receiver in (hanging, dripping, healthy):
        await seller.add_endpoint(receiver.url, max_attempts=1)
    await seller.produce()
    await eventually(lambda: hanging.requests and dripping.requests)

    for _ in range(3):
        await seller.produce()
    assert [each["status"] for each in await seller.attempts(4)] == ["success"] * 4
    assert len(healthy.requests) == 4
    release.set()


async def test_a_lookup_outlives_the_renewal_of_the_resolver_s_cache(enter, monkeypatch):
    monkeypatch.setattr(resolver, "RENEW_AFTER", 0)
    names = await enter(NameServer())
    renewing = resolver.Resolver([names.address])
    slow = asyncio.create_task(renewing.resolve("slow.test"))
    await eventually(lambda: "slow.test" in names.asked)
    for number in range(4):
        await renewing.resolve(f"{number}.test")
    names.release()
    assert [each["host"] for each in await slow] == ["127.0.0.1"]
    await renewing.close()

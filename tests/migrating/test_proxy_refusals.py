"""A proxy that refuses one address fails that attempt alone, and one that refuses everything fails none."""

import asyncio
import socket

import pytest

from reenvio.cli.local.ports import LOOPBACK, free_port
from tests.support.raw_receiver import RawReceiver, response, says, says_and_closes, says_and_resets
from tests.support.small_proxy import SmallProxy
from tests.support.squid import Squid
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

REFUSED = "The platform's proxy does not allow this address or port."
UNREACHABLE = "The connection was refused, or the host could not be reached."
NO_ANSWER = "The platform's proxy gave no HTTP answer for this address and port."
SMOKESCREEN_DENIES = says_and_closes(response(407, b"X-Smokescreen-Error: Egress proxying is denied"))
CLOSING = says_and_closes(response(200, b"Connection: close"))  # so that every POST needs a tunnel


async def details(stack, ports):
    """Send an event to each port, with and without TLS, and return each port's error details."""
    seller = await stack.seller()
    urls = {f"{scheme}://{LOOPBACK}:{port}": port for port in ports for scheme in ("http", "https")}
    endpoints = {(await seller.add_endpoint(url, max_attempts=1))["id"]: port for url, port in urls.items()}
    await seller.publish()
    rows = await seller.attempts(len(urls))
    assert {row["error"] for row in rows} == {"connection_failed"}
    return {port: {row["error_detail"] for row in rows if endpoints[row["endpoint_id"]] == port} for port in ports}


async def neighbour_of(stack, receiver):
    seller = await stack.seller()
    await seller.add_endpoint(receiver.url, max_attempts=1)
    return seller


async def delivers(seller):
    [row] = await seller.attempts(event_id=(await seller.publish())["id"])
    return row["status"] == "success"


@pytest.mark.parametrize("credentials", ["", "reenvio:s3cret@"])
async def test_each_way_to_refuse_an_address_fails_only_that_attempt(new_stack, enter, credentials):
    cases = [
        (SMOKESCREEN_DENIES, REFUSED),
        (says(response(302, b"Location: http://blocked.test")), REFUSED),
        (says(response(405)), REFUSED),
        (says(response(502)), UNREACHABLE),
        (says(response(504)), UNREACHABLE),
        (says_and_closes(b""), NO_ANSWER),
        (says_and_resets(), NO_ANSWER),
        (says(b"<html>Blocked</html>\n"), NO_ANSWER),
    ]
    proxy, by_port = await enter(SmallProxy()), {free_port(): case for case in cases}
    proxy.refusals = {port: answer for port, (answer, _) in by_port.items()}
    stack = await new_stack(egress_proxy=f"http://{credentials}{proxy.address}", delivery_timeout="10s")
    serve = await stack.serve()
    assert await details(stack, by_port) == {port: {text} for port, (_, text) in by_port.items()}
    assert len([head for head in proxy.heads if head.startswith(f"CONNECT {LOOPBACK}:{next(iter(by_port))} ")]) == 2
    assert await delivers(await neighbour_of(stack, await enter(RawReceiver(CLOSING))))
    assert not await serve.metric("reenvio_outage_retries_total")


async def test_hanging_up_on_everything_is_an_outage_and_on_one_address_is_not(new_stack, enter):
    proxy, receiver, denied = await enter(SmallProxy()), await enter(RawReceiver(CLOSING)), free_port()
    proxy.refusals = dict.fromkeys([None, denied], says_and_closes(b""))
    stack = await new_stack(egress_proxy=f"http://{proxy.address}", delivery_timeout="10s")
    serve, neighbour = await stack.serve(), await neighbour_of(stack, receiver)
    assert await delivers(neighbour)
    assert await details(stack, [denied]) == {denied: {NO_ANSWER}}

    proxy.refusals[receiver.port] = says_and_closes(b"")  # as a load balancer does when no proxy is behind it
    delivering = asyncio.create_task(delivers(neighbour))
    await eventually(serve.output, lambda log: "gave no HTTP answer" in log)
    del proxy.refusals[receiver.port]
    assert await delivering


async def test_a_challenge_that_ends_while_it_is_being_judged_spends_no_attempt(new_stack, enter):
    async def challenge_once(writer):
        proxy.refusals.clear()
        writer.write(response(407, b"Proxy-Authenticate: Basic"))

    proxy, receiver = await enter(SmallProxy()), await enter(RawReceiver(CLOSING))
    stack = await new_stack(egress_proxy=f"http://{proxy.address}", delivery_timeout="10s")
    await stack.serve()
    assert await delivers(await neighbour_of(stack, await enter(RawReceiver(CLOSING))))
    proxy.refusals[receiver.port] = challenge_once
    assert await delivers(await neighbour_of(stack, receiver))


@pytest.fixture
def closed():
    """A port of this test's own, at which nothing listens."""
    with socket.socket() as bound:
        bound.bind((LOOPBACK, 0))
        yield bound.getsockname()[1]


@pytest.mark.parametrize("credentials", ["", "reenvio:s3cret@"])
async def test_squid_s_denials_fail_an_attempt_and_its_refusal_of_everyone_fails_none(
    new_stack, enter, tmp_path, closed, credentials
):
    squid, receiver = await enter(Squid(tmp_path)), await enter(RawReceiver(CLOSING))
    denied, challenged = free_port(), free_port()
    refusing_all = ["acl staff proxy_auth staff", "http_access deny !staff"]
    refusing_some = [
        "acl staff proxy_auth staff",
        f"acl denied port {denied}",
        f"acl for_staff port {challenged}",
        "http_access deny denied",
        "http_access deny for_staff !staff",  # a 407 with a challenge, just as for wrong credentials
        *(["acl known proxy_auth reenvio", "http_access deny !known"] if credentials else []),
    ]
    stack = await new_stack(egress_proxy=f"http://{credentials}{squid.address}", delivery_timeout="10s")
    await squid.start(*refusing_all)
    serve, neighbour = await stack.serve(), await neighbour_of(stack, receiver)
    delivering = asyncio.create_task(delivers(neighbour))
    await eventually(serve.output, lambda log: "refuses the credentials" in log)
    await squid.start(*refusing_some)
    assert await delivering

    outages = await serve.metric("reenvio_outage_retries_total")
    found = await details(stack, [denied, challenged, closed])
    assert found == {denied: {REFUSED}, challenged: {REFUSED}, closed: {UNREACHABLE}}
    assert await delivers(neighbour)
    assert await serve.metric("reenvio_outage_retries_total") == outages

    other = await neighbour_of(stack, await enter(RawReceiver(CLOSING)))
    await squid.start(*refusing_all)
    refusals, delivering = serve.output().count("refuses the credentials"), asyncio.create_task(delivers(other))
    await eventually(serve.output, lambda log: log.count("refuses the credentials") > refusals)
    await squid.start(*refusing_some)
    assert await delivering

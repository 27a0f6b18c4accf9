"""`reenvio listen --forward-to`, and the route that it follows."""

import hmac
import json
import re
from contextlib import asynccontextmanager

import pytest
import trustme
from yarl import URL

from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.cli.local.process import Process
from reenvio.cli.local.reenvio_process import REENVIO
from reenvio.client import verify
from reenvio.query.operations.history.following import PAGE
from tests.support import forking
from tests.support.attempts import finished
from tests.support.certificates import serving
from tests.support.events import in_the_feed
from tests.support.marketplace import Marketplace
from tests.support.names import NAMES, publish_all
from tests.support.nginx import Nginx
from tests.support.paths import CANCELLATIONS, ENDPOINTS
from tests.support.raw_receiver import response, says
from tests.support.receiver import Receiver, reply
from tests.support.refusals import assert_invalid, refused
from tests.support.small_proxy import SmallProxy
from tests.support.stack import environment
from tests.support.waiting import eventually

FOLLOW = "/v1/test/events"


@pytest.fixture
def listen(tmp_path, enter):
    @asynccontextmanager
    async def running(url, key, *options, **variables):
        env, log = environment(url=url, api_key=key), tmp_path / f"listen-{free_port()}.log"
        env = {name: value for name, value in env.items() if not name.lower().endswith("_proxy")} | variables
        process = Process("listen", [*REENVIO, "listen", *options], log=log, env=env, popen=forking.popen)
        try:
            yield process
        finally:
            await process.kill()

    return lambda *arguments, **variables: enter(running(*arguments, **variables))


async def test_it_misses_nothing_while_the_api_the_database_and_the_local_server_come_and_go(new_stack, listen):
    stack, api_port, port = await new_stack(), free_port(), free_port()
    api, _ = await stack.serve("api", port=api_port), await stack.serve("fanout", "projector")
    seller = await stack.seller()
    await in_the_feed(seller, await seller.publish(id="evt_before"))
    process = await listen(api.url, seller.token, "--forward-to", f"{LOOPBACK}:{port}/hooks?a=1")
    await process.wait_until_logged("whsec_")
    secret = re.search(r"whsec_\S+", process.output())[0]

    async with Receiver(reply(500, text="não\n\x1b[31mdeu"), port=port) as receiver:
        await stack.produce(json.dumps(seller.event(id="evt_1")).replace("1990", "10.10").encode())
        await process.wait_until_logged("charge.paid evt_1 -> 500")
    [request] = receiver.requests
    assert (verify(request.body, request.headers, secret)["id"], request.path) == ("evt_1", "/hooks?a=1")
    assert request.body.endswith(b'"amount": 10.10}}}')
    assert request.headers["X-Account"] == seller.account
    assert r"ms não \x1b[31mdeu" in process.output()

    await seller.produce(id="evt_2", created_at="2020-01-01T00:00:00Z")
    await process.wait_until_logged("Holding charge.paid evt_2")
    await api.kill()
    burst = [seller.event(id=f"evt_burst_{number}") for number in range(2 * PAGE + 5)]
    await stack.produce(*(json.dumps(event).encode() for event in burst))
    async with Receiver(port=port) as receiver:
        await process.wait_until_logged("Waiting for the API")
        await stack.serve("api", port=api_port)
        await receiver.received(1 + len(burst))
        await stack.sql("truncate arrivals, positions")  # so that everything is projected again
        await seller.produce(id="evt_last")
        await process.wait_until_logged("evt_last -> 200")

    expected = ["evt_2", *(event["id"] for event in burst), "evt_last"]
    assert sorted(request.json["id"] for request in receiver.requests) == sorted(expected)
    assert sorted(re.findall(r"charge.paid (\S+) -> 200", process.output())) == sorted(expected)
    assert await process.stop(grace=10) == 0


async def test_it_signs_with_a_given_secret_in_the_account_s_format_and_ends_with_its_key(stack, receiver, listen):
    await stack.admin.put("/v1/admin/formats/forwarded", {"body": "data", "headers": {"X-Sum": "{signature}"}})
    seller = await stack.seller(format="forwarded")
    process = await listen(stack.url, seller.token, "--forward-to", receiver.url, "--secret", "open sesame")
    await process.wait_until_logged("Forwarding")
    event = await seller.publish()
    [request] = await receiver.received()
    assert request.json == event["data"]
    assert request.headers["X-Sum"] == hmac.new(b"open sesame", request.body, "sha256").hexdigest()
    assert "sesame" not in process.output()

    for key in await stack.admin.every(keys := f"/v1/admin/accounts/{seller.account}/keys"):
        await stack.admin.delete(f"{keys}/{key['id']}")
    await eventually(lambda: not process.running)
    assert "reenvio: The API refused" in process.output()


async def test_it_applies_a_template_and_goes_on_after_an_event_that_it_cannot_render(stack, receiver, listen):
    format = b"""{"body": "template", "template": ["{order_code}", 1.5], "url_suffix": "/{/to}", "key": "hex",
        "query": {"s": "{signature}"}, "headers": {}}"""
    await stack.admin.request("PUT", "/v1/admin/formats/templated", data=format)
    seller = await stack.seller(format="templated")
    process = await listen(stack.url, seller.token, "--forward-to", f"{receiver.url}/hooks?a=1")
    await process.wait_until_logged("signed with")
    key = bytes.fromhex(process.output().split()[-1])
    await seller.publish(data={"to": ".."})
    await process.wait_until_logged("not sent. A value of the event")
    await seller.publish(data={"to": "a/b"}, order_code="or_1")
    [request] = await receiver.received()
    assert request.body == b'["or_1",1.5]'
    assert request.path == f"/hooks/a%2Fb?a=1&s={hmac.new(key, request.body, 'sha256').hexdigest()}"


async def test_a_wrong_start_is_named_at_once(stack, seller, receiver, listen):
    for url, key, to, cause in [
        (stack.url, None, receiver.url, "Set REENVIO_API_KEY"),
        (None, seller.token, receiver.url, "Set REENVIO_URL"),
        ("api.test", seller.token, receiver.url, "REENVIO_URL is wrong"),
        (receiver.url, seller.token, receiver.url, "Check REENVIO_URL"),
        (stack.url, seller.keys["live"], receiver.url, "use an sk_test_ key"),
        (stack.url, seller.token, "3000", "--forward-to takes a URL"),
    ]:
        process = await listen(url, key, "--forward-to", to)
        await eventually(lambda process=process: not process.running)
        assert (cause in process.output(), await process.stop(grace=1)) == (True, 1), process.output()


@pytest.mark.slow
async def test_a_local_server_s_certificate_is_accepted_or_the_way_is_named(
    stack, seller, new_receiver, listen, enter, tmp_path
):
    authority, proxy = trustme.CA(), await enter(SmallProxy())
    authority.cert_pem.write_to_path(ca_file := str(tmp_path / "ca.pem"))
    secure, plain = await new_receiver(ssl_context=serving(authority.issue_cert("loja.test"))), await new_receiver()
    elsewhere, office = f"https://loja.test:{secure.port}", {"ALL_PROXY": proxy.address}
    cases = [
        ([secure.url], office, "-> 200"),
        ([f"http://loja.test:{plain.port}"], office, "-> 200"),
        ([elsewhere], office, "set SSL_CERT_FILE to a PEM file that has it or its CA. --skip-verify"),
        ([elsewhere, "--skip-verify"], office, "-> 200"),
        ([elsewhere], office | {"NODE_EXTRA_CA_CERTS": ca_file}, "-> 200"),
        ([plain.url.replace("http", "https")], {}, "does not speak TLS"),
        ([secure.url.replace("https", "http")], {}, "If the server speaks TLS, use https://"),
    ]
    processes = [await listen(stack.url, seller.token, "--forward-to", *to, **env) for to, env, _ in cases]
    for process in processes:
        await process.wait_until_logged("Forwarding")
    await seller.publish()
    for process, (_, _, outcome) in zip(processes, cases, strict=True):
        assert outcome in await eventually(process.output, lambda output: "charge.paid" in output)
        assert "_ssl.c" not in process.output()
    assert not [head for head in proxy.heads if "loja.test" not in head]


@pytest.mark.slow
async def test_the_api_is_reached_through_the_office_s_proxy_which_never_sees_the_key(
    stack, seller, receiver, listen, enter, tmp_path
):
    proxy, nginx = (
        await enter(SmallProxy()),
        Nginx(tmp_path, f"location / {{ proxy_pass {stack.url}; }}", name="api.test"),
    )
    port = URL((await enter(nginx)).tls_url).port
    office = {"https_proxy": f"http://me:s3cret@{proxy.address}"}
    command = f"https://api.test:{port}", seller.token, "--forward-to", receiver.url, "--skip-verify"

    async def refusal(**variables):
        process = await listen(*command, **variables)
        assert (await process.wait(), re.findall("s3cret|_ssl.c|Traceback", process.output())) == (1, [])
        return process.output()

    assert "set SSL_CERT_FILE to" in await refusal(**office)
    assert "CURL_CA_BUNDLE must name a file" in await refusal(**office, CURL_CA_BUNDLE=str(tmp_path / "nginx.conf"))
    proxy.refusals[port] = says(response(407))
    assert f"{proxy.address} (NO_PROXY exempts a host): The proxy answered 407" in await refusal(**office)
    proxy.refusals.clear()

    process = await listen(*command, **office, SSL_CERT_FILE=str(nginx.ca_file))
    await process.wait_until_logged("Forwarding")
    await seller.publish()
    await receiver.received()
    assert all("Basic bWU6czNjcmV0" in head and seller.token not in head for head in proxy.heads)


async def test_the_route_has_only_this_seller_s_test_events_that_may_be_sent_in_order(stack, seller, receiver):
    start = await seller.get(FOLLOW)
    assert (start["data"], start["format"]) == ([], None)
    await finished(seller, await seller.post(f"{ENDPOINTS}/{(await seller.add_endpoint(receiver.url))['id']}/ping"))
    for other in (seller.in_mode("live"), await stack.seller()):
        await in_the_feed(other, await other.publish())
    one_charge = {"data": {"object": {"id": "ch_1"}}}
    events = [await seller.publish(**one_charge, deliver=number != 1) for number in range(10)]
    for event in events:
        await in_the_feed(seller, event)
    whose = {"account": seller.account, "mode": "test"}
    await stack.admin.post(CANCELLATIONS, whose | {"reason": "why", "event_ids": [events[0]["id"]]})

    page = await seller.get(FOLLOW, cursor=start["next_cursor"])
    assert [each["id"] for each in page["data"]] == [event["id"] for event in events[2:]]
    assert (await seller.get(FOLLOW, cursor=page["next_cursor"]))["data"] == []
    for cursor in ("zz", "0-0-0"):
        assert_invalid(await refused(seller, "GET", FOLLOW, cursor=cursor), "cursor")


async def test_any_id_and_type_is_forwarded(stack, seller, receiver, listen):
    process = await listen(stack.url, seller.token, "--forward-to", receiver.url, "--secret", "shh")
    await process.wait_until_logged("Forwarding")
    await publish_all(seller)
    requests = await receiver.received(len(NAMES))
    assert {each.headers["X-Event-Id"]: verify(each.body, each.headers, "shh")["type"] for each in requests} == NAMES


async def test_a_parent_gets_her_children_s_events_as_her_endpoint_does(stack, new_receiver, listen):
    market, local = await Marketplace.open(stack, await new_receiver(), events=["charge.*"]), await new_receiver()
    process = await listen(stack.url, market.parent.token, "--forward-to", local.url)
    await process.wait_until_logged("whsec_")
    await market.child.publish(type="payout.paid")
    for each in (market.child, market.sibling, market.parent):
        await each.publish(id="evt_1")
    real, forwarded = [
        {each.headers["X-Account"]: each for each in await receiver.received(3)}
        for receiver in (market.receiver, local)
    ]
    assert {account: each.body for account, each in forwarded.items()} == {
        account: each.body for account, each in real.items()
    }
    assert len({each.headers["webhook-id"] for each in local.requests}) == len(local.requests) == 3
    await process.wait_until_logged(f"evt_1 of {market.child.account} -> 200")

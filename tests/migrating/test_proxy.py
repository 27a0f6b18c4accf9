"""Sending through Debian's tinyproxy."""

import shutil
import signal

import pytest
import trustme
from aiohttp import web

from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.cli.local.process import Process
from tests.support.attempts import ping
from tests.support.certificates import TLS_TIMEOUT, fields_of, pem_of, serving
from tests.support.name_server import NameServer
from tests.support.receiver import Gate, hang
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow  # `make test` needs no system package

EGRESS = "127.0.0.7"


class Tinyproxy:
    """Its connections to receivers come from EGRESS."""

    def __init__(self, folder):
        self._folder, self._port = folder, free_port()
        self.url = f"http://reenvio:s3cret@{LOOPBACK}:{self._port}"

    async def start(self, password="s3cret"):
        assert shutil.which("tinyproxy"), "This test needs tinyproxy: `apt-get install tinyproxy-bin`"
        settings = f"Listen {LOOPBACK}\nPort {self._port}\nBind {EGRESS}\nTimeout 60\nBasicAuth reenvio {password}\n"
        (file := self._folder / "tinyproxy.conf").write_text(settings)
        self.process = Process("tinyproxy", ["tinyproxy", "-d", "-c", file], log=self._folder / "tinyproxy.log")
        await self.process.wait_until_logged("Accepting connections")


@pytest.fixture
async def proxy(tmp_path):
    await (made := Tinyproxy(tmp_path)).start()
    yield made
    await made.process.kill()


async def test_every_request_goes_through_it_and_the_guard_holds(proxy, new_stack, new_receiver, enter):
    async def answer(request):
        peers.append(request.remote)
        return web.json_response({"access_token": "t0ken"})

    peers, bank, names = [], trustme.CA(), await enter(NameServer())
    names.moved["private.test"] = 2
    stack = await new_stack(
        egress_proxy=proxy.url, dns_servers=names.address, allow_networks="127.0.0.1/32", delivery_timeout=TLS_TIMEOUT
    )
    await stack.serve()
    seller, plain, private = await stack.seller(), await new_receiver(answer), await new_receiver(host="127.0.0.2")
    secure = await new_receiver(answer, ssl_context=serving(bank.issue_cert("loja.test"), clients=bank))
    client = {"client_id": "loja", "client_secret": "secret"}
    guarded = {"client_certificate": fields_of(bank.issue_cert("a.test")), "ca_certificate": pem_of(bank)}
    cases = {
        f"http://loja.test:{plain.port}/a?b": ({}, None),
        f"https://loja.test:{secure.port}": (guarded | {"oauth2": {"token_url": f"{plain.url}/token", **client}}, None),
        f"https://other.test:{secure.port}": (guarded, "tls_error"),
        f"http://private.test:{private.port}": ({}, "blocked_address"),
        plain.url: ({"oauth2": {"token_url": f"http://private.test:{private.port}", **client}}, "auth_failed"),
        f"http://{LOOPBACK}:{free_port()}": ({}, "connection_failed"),
        (await new_receiver(hang)).url: ({}, "timeout"),
        "http://unknown.test": ({}, "dns_error"),
    }
    expected = {
        (await seller.add_endpoint(url, max_attempts=1, **fields))["id"]: error
        for url, (fields, error) in cases.items()
    }
    await seller.publish(postback_url=f"http://127.0.0.2:{private.port}")
    rows = await eventually(seller.attempts, lambda rows: len({row["endpoint_id"] for row in rows}) > len(cases))
    assert {row["endpoint_id"]: row["error"] for row in rows} == expected | {None: "blocked_address"}, rows
    assert (peers, private.requests) == ([EGRESS] * 3, [])
    assert {(each.path, each.headers["Host"]) for each in plain.requests} >= {("/a?b", f"loja.test:{plain.port}")}
    assert not [each for each in plain.requests + secure.requests if "Proxy-Authorization" in each.headers]
    assert ".test" not in proxy.process.output()  # so it has no name to resolve differently
    refused = {"url": plain.url, "oauth2": {"token_url": private.url, **client}}
    await seller.post("/v1/me/webhook-endpoints", refused, expect=400)


async def test_its_outage_spends_no_attempt_however_it_fails(proxy, new_stack, new_receiver):
    stack = await new_stack(egress_proxy=proxy.url, delivery_timeout="6s")
    serve, seller, gate = await stack.serve(), await stack.seller(), Gate()
    receiver = await new_receiver(gate)
    await seller.add_endpoint(receiver.url, max_attempts=1)

    async def noticed(cause):
        await eventually(serve.output, lambda log: cause in log)

    await seller.publish()
    await gate.holding(1)
    await proxy.process.kill()  # with a POST under way
    gate.open()
    await seller.publish()
    await noticed("is not answering")
    await proxy.start(password="another")
    await noticed("refuses the credentials")
    await proxy.process.kill()
    await proxy.start()
    await seller.attempts(2)

    proxy.process.send(signal.SIGSTOP)
    await seller.publish()
    await noticed("timed out")
    proxy.process.send(signal.SIGCONT)
    assert [(row["attempt"], row["status"]) for row in await seller.attempts(3)] == [(1, "success")] * 3
    assert await serve.metric("reenvio_outage_retries_total")
    assert "s3cret" not in serve.output()


async def test_a_tunnel_with_the_platform_s_certificate_is_not_lent(proxy, new_stack, new_receiver, tmp_path):
    bank = trustme.CA()
    bank.issue_cert("platform.test").private_key_and_cert_chain_pem.write_to_path(tmp_path / "platform.pem")
    stack = await new_stack(
        egress_proxy=proxy.url, client_cert_file=tmp_path / "platform.pem", delivery_timeout=TLS_TIMEOUT
    )
    await stack.serve()
    forger = await stack.seller("live")
    receiver = await new_receiver(ssl_context=serving(bank.issue_cert("127.0.0.1"), clients=bank))
    endpoint = await forger.add_endpoint(receiver.url, max_attempts=1, ca_certificate=pem_of(bank))
    assert (await ping(forger, endpoint))["status"] == "success"
    [attempt] = await forger.attempts(event_id=(await forger.publish())["id"])
    assert "certificate was withheld" in attempt["error_detail"]
    assert [each.json["type"] for each in receiver.requests] == ["ping"]

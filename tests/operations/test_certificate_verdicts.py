"""Every kind of connection accepts and refuses the same certificates, whatever the Python's defaults are.

Each talks to a server that only shakes hands, and notes whether the client went through with it.
test_other_python.py runs this file again with few packages, so it imports no more than it needs.
"""

import asyncio
import socket
import ssl
from contextlib import suppress
from functools import partial

import aiohttp
import pytest
from aiokafka.errors import KafkaError
from yarl import URL

from reenvio.cli.office_network import NetworkRoute
from reenvio.client import Client, ReenvioError
from reenvio.dispatcher.http.network import Network
from reenvio.dispatcher.http.request import Server
from reenvio.fanout.schema_registry import SchemaRegistry
from reenvio.history.sql.database import open_database
from reenvio.kafka.clients import Clients, started
from reenvio.kafka.tokens import Tokens
from reenvio.mailer.smtp import Smtp
from reenvio.model.errors import Unavailable
from reenvio.runtime import tls
from reenvio.runtime.client_certificates import offer_certificate
from reenvio.runtime.settings import Settings, variable
from reenvio.runtime.traces.http_session import collector_session
from tests.support.certificates import HomeMadeAuthority

HOST = "127.0.0.1"
ROOT = HomeMadeAuthority()
INTERMEDIATE = HomeMadeAuthority(ROOT)
CASES = {  # the CA that the client trusts, and what the server shows
    "home-made": (ROOT, ROOT.issue(HOST)),
    "whole chain": (ROOT, (*INTERMEDIATE.issue(HOST), INTERMEDIATE.pem)),
    "only the intermediate is trusted": (INTERMEDIATE, INTERMEDIATE.issue(HOST)),
    "above the trusted intermediate": (INTERMEDIATE, (*ROOT.issue(HOST), ROOT.pem)),
    "wrong CA": (HomeMadeAuthority(), (*ROOT.issue(HOST), ROOT.pem)),
    "wrong name": (ROOT, ROOT.issue("127.0.0.2")),
    "expired": (ROOT, ROOT.issue(HOST, days_left=-1)),
}
WHOLE = {"home-made", "whole chain"}
USUAL = WHOLE | {"only the intermediate is trusted"}


def settings(**values):
    return Settings.read({variable(name): str(value) for name, value in values.items()})


async def kafka(address, ca_file=""):
    clients = Clients(settings(kafka_brokers=address, kafka_security_protocol="SSL", kafka_ca_file=ca_file))
    async with started(clients.admin()):
        pass


async def kafka_tokens(address):
    await Tokens(settings(kafka_token_url=f"https://{address}/token")).token()


async def schema_registry(address):
    await SchemaRegistry(f"https://{address}")._get("schemas/ids/1")


async def smtp(address, ca_file=""):
    mailer = Smtp(settings(smtp_url=f"smtps://{address}", mail_from="hooks@example.com", smtp_ca_file=ca_file))
    async with mailer.transaction():
        pass


async def receiver(address, ca_file=None, **options):
    """Connect as the dispatcher does, to a receiver or to its OAuth 2 server."""
    network = Network(settings(allow_networks=f"{HOST}/32"))
    server = Server(f"https://{address}", authorities=ca_file and ca_file.read_text(), **options)
    async with network.open():
        await network.exchange(server, b"POST / HTTP/1.1\r\n\r\n", keep=0)


async def client(address):
    async with Client(f"https://{address}", "sk_test_key") as api:
        await api.attempt("att_1")


async def listen(address, scheme="https"):
    route = NetworkRoute(url := URL(f"{scheme}://{address}"))
    async with aiohttp.request("GET", url, **route.options):
        pass


async def collector(address, ca_file):
    with collector_session() as session:
        await asyncio.to_thread(session.post, f"https://{address}/v1/traces", verify=str(ca_file), timeout=60)


async def postgres(address, ca_file="system", mode="verify-full"):
    url = f"postgresql://reenvio@{address}/reenvio?sslmode={mode}" + (f"&sslrootcert={ca_file}" if ca_file else "")
    async with open_database(settings(database_url=url), size=1, timeout=None) as database, database.connection():
        pass


@pytest.fixture
def accepted_by(tmp_path, monkeypatch):
    """`await accepted_by(connect)`: the cases in which `connect(address, ca_file)` completes its handshake.

    With `as_system`, the file is the system's store, and `connect` gets only the address.
    """

    async def accepts(case, connect, as_system=False, is_postgres=False):
        trusted, shown = CASES[case]
        (ca_file := tmp_path / f"{list(CASES).index(case)}.pem").write_text(trusted.pem)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        offer_certificate(context, "".join(shown))
        if as_system:
            monkeypatch.setenv("SSL_CERT_FILE", str(ca_file))
            tls.for_https.cache_clear()
        with socket.create_server((HOST, 0)) as listener:
            address = f"{HOST}:{listener.getsockname()[1]}"
            verdict = asyncio.create_task(asyncio.to_thread(_shake_hands, listener, context, is_postgres))
            with suppress(OSError, aiohttp.ClientError, KafkaError, ReenvioError, Unavailable):
                await (connect(address) if as_system else connect(address, ca_file))
            return await verdict

    async def accepted(connect, **options):
        return {case for case in CASES if await accepts(case, connect, **options)}

    (stranger := tmp_path / "stranger.pem").write_text(HomeMadeAuthority().pem)
    for name in ("SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"):
        monkeypatch.setenv(name, str(stranger))  # the machine's own are slow to load
    monkeypatch.setenv("no_proxy", HOST)
    monkeypatch.setenv("HOME", str(tmp_path))  # asyncpg reads ~/.postgresql
    yield accepted
    tls.for_https.cache_clear()


def _shake_hands(listener, context, is_postgres):
    listener.settimeout(60)
    with listener, listener.accept()[0] as connection:
        connection.settimeout(60)
        if is_postgres:
            connection.recv(8)  # the client asks for TLS
            connection.sendall(b"S")
        try:
            context.wrap_socket(connection, server_side=True).close()
        except (ssl.SSLError, ConnectionError):
            return False
        return True


@pytest.mark.parametrize("connect", [kafka, kafka_tokens, schema_registry, smtp, receiver, client, listen])
async def test_the_system_s_authorities(accepted_by, connect):
    assert await accepted_by(connect, as_system=True) == USUAL


@pytest.mark.parametrize("connect", [kafka, smtp, collector, receiver, partial(receiver, trusts_system=False)])
async def test_the_authorities_of_a_setting_or_an_endpoint(accepted_by, connect):
    assert await accepted_by(connect) == USUAL


async def test_the_system_s_authorities_for_an_endpoint_with_a_client_certificate(accepted_by):
    connect = partial(receiver, certificate="".join(ROOT.issue(HOST)))
    assert await accepted_by(connect, as_system=True) == USUAL


async def test_the_proxy_of_listen(accepted_by, monkeypatch):
    async def connect(address):
        monkeypatch.setenv("http_proxy", f"https://{address}")
        await listen("receiver.test", "http")

    monkeypatch.setenv("no_proxy", "")
    assert await accepted_by(connect, as_system=True) == USUAL


async def test_the_system_s_authorities_for_postgres(accepted_by):
    assert await accepted_by(postgres, as_system=True, is_postgres=True) == USUAL


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("verify-full", WHOLE),
        ("verify-ca", WHOLE | {"wrong name"}),
        ("require", WHOLE | {"wrong name"}),
        ("prefer", set(CASES)),
    ],
)
async def test_postgres_with_a_file_of_authorities_needs_the_root_as_psql_does(accepted_by, mode, expected):
    assert await accepted_by(partial(postgres, mode=mode), is_postgres=True) == expected


async def test_postgres_checks_nothing_if_it_is_only_to_encrypt(accepted_by):
    assert await accepted_by(lambda address, _: postgres(address, None, "require"), is_postgres=True) == set(CASES)

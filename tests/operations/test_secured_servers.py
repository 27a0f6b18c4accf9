"""A Kafka that wants SASL over TLS or a client certificate, and a Postgres that wants TLS."""

import asyncio
import json
from itertools import cycle

import pytest

from reenvio.cli.local.kafka import LocalKafka, kafka_command
from reenvio.cli.local.ports import LOOPBACK
from reenvio.cli.local.postgres import LocalPostgres
from reenvio.runtime.tasks import run_all
from tests.support.certificates import HomeMadeAuthority
from tests.support.kafka_tools import CONFIG_COMMAND
from tests.support.refusals import one_line
from tests.support.stack import ROLES, Stack, run
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow  # it launches a broker of its own

MECHANISMS = ["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"]
PASSWORD = "not-a-real-password"
LOGIN = "org.apache.kafka.common.security"


@pytest.fixture(scope="module")
def pki(tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("pki"), HomeMadeAuthority()
    (folder / "ca.pem").write_text(authority.pem)
    (folder / "stranger.pem").write_text(HomeMadeAuthority().pem)
    for name in ("server", "client"):
        cert, key = authority.issue(LOOPBACK)
        (folder / f"{name}.crt").write_text(cert)
        (folder / f"{name}.key").write_text(key)
    return folder


@pytest.fixture(scope="module")
async def servers(pki, tmp_path_factory):
    sasl = "listener.name.sasl_ssl"
    kafka = LocalKafka(
        tmp_path_factory.mktemp("kafka"),
        listeners=["SASL_SSL", "SSL"],
        properties={
            "ssl.keystore.type": "PEM",
            "ssl.keystore.key": (pki / "server.key").read_text(),
            "ssl.keystore.certificate.chain": (pki / "server.crt").read_text(),
            "ssl.truststore.type": "PEM",
            "ssl.truststore.certificates": (pki / "ca.pem").read_text(),
            "listener.name.ssl.ssl.client.auth": "required",
            "sasl.enabled.mechanisms": ",".join(MECHANISMS),
            f"{sasl}.plain.sasl.jaas.config": f'{LOGIN}.plain.PlainLoginModule required user_reenvio="{PASSWORD}";',
            f"{sasl}.scram-sha-256.sasl.jaas.config": f"{LOGIN}.scram.ScramLoginModule required;",
            f"{sasl}.scram-sha-512.sasl.jaas.config": f"{LOGIN}.scram.ScramLoginModule required;",
        },
    )
    postgres = LocalPostgres(
        tmp_path_factory.mktemp("postgres"),
        settings={"ssl": "on"},
        files={name: (pki / name).read_text() for name in ("server.crt", "server.key")}
        | {"pg_hba.conf": f"hostssl all all {LOOPBACK}/32 scram-sha-256\n"},
    )

    async def add_user(mechanism):
        options = ["--alter", "--user", "reenvio", "--add-config", f"{mechanism}=[password={PASSWORD}]"]
        await run(*await kafka_command(CONFIG_COMMAND, "--bootstrap-server", kafka.brokers, *options))

    try:
        await run_all(kafka.start(), postgres.start())
        await run_all(*map(add_user, MECHANISMS[1:]))
        yield kafka, postgres
    finally:
        await run_all(kafka.stop(), postgres.stop())


@pytest.fixture(scope="module")
async def secured(servers, pki, tmp_path_factory):
    """Reenvio is told only of the SASL listener. The test itself tidies up through the plain one."""
    kafka, postgres = servers
    async with Stack(
        kafka.brokers,
        f"{postgres.url}?sslmode=verify-full&sslrootcert={pki / 'ca.pem'}",
        tmp_path_factory.mktemp("secured"),
        kafka_brokers=kafka.brokers_on("SASL_SSL"),
        kafka_security_protocol="SASL_SSL",
        kafka_ca_file=pki / "ca.pem",
        kafka_username="reenvio",
        kafka_password=PASSWORD,
    ) as stack:
        yield stack


async def test_two_processes_per_role_deliver_through_sasl_over_tls(secured, new_receiver):
    mechanisms = cycle(MECHANISMS)
    processes = await asyncio.gather(
        *(secured.serve(role, kafka_sasl_mechanism=next(mechanisms)) for role in 2 * ROLES)
    )
    await eventually(
        lambda: secured.cli("status", "--json", check=False),
        lambda status: [group["members"] for group in json.loads(status.stdout)["groups"]] == [2] * 4,
    )
    seller = await secured.seller()
    receivers = [await new_receiver(500, 200) for _ in range(6)]
    for receiver in receivers:
        await seller.add_endpoint(receiver.url)
    events = {(await seller.publish())["id"] for _ in range(4)}

    await eventually(
        lambda: seller.attempts(status="success"),
        lambda rows: len({row["code"] for row in rows}) == 24,
    )
    for receiver in receivers:
        assert {request.json["id"] for request in receiver.requests} == events
        assert "2" in {request.headers["X-Attempt"] for request in receiver.requests}
    assert await asyncio.gather(*(process.stop() for process in processes)) == [0] * 10
    assert not any(PASSWORD in process.output() for process in processes)


async def test_a_client_certificate_is_presented(secured, servers, pki):
    mutual = {"kafka_brokers": servers[0].brokers_on("SSL"), "kafka_security_protocol": "ssl"}

    await secured.cli("redrive", **mutual, kafka_cert_file=pki / "client.crt", kafka_key_file=pki / "client.key")
    assert "REENVIO_KAFKA_CERT_FILE" in one_line(await secured.cli("redrive", **mutual, check=False))


async def test_postgres_may_be_trusted_through_the_system_s_certificates(secured, pki, monkeypatch):
    url = secured.database_url.replace(str(pki / "ca.pem"), "system")
    assert "certificate verify failed" in one_line(await secured.cli("migrate", database_url=url, check=False))
    monkeypatch.setenv("SSL_CERT_FILE", str(pki / "ca.pem"))
    await secured.cli("migrate", database_url=url)


async def test_whatever_a_server_refuses_is_named_in_one_line(secured, pki):
    async def refused(command, variable, **settings):
        line = one_line(await secured.cli(*command.split(), check=False, **settings))
        assert variable in line, (settings, line)
        assert "guess" not in line

    url, serve = secured.database_url, "serve projector --port 0"
    await asyncio.gather(
        refused("migrate", "REENVIO_KAFKA_PASSWORD", kafka_password="guess"),
        refused(serve, "REENVIO_KAFKA_PASSWORD", kafka_password="guess", kafka_sasl_mechanism="SCRAM-SHA-512"),
        refused(serve, "REENVIO_KAFKA_CA_FILE", kafka_ca_file=pki / "stranger.pem"),
        refused(serve, "REENVIO_KAFKA_CA_FILE", kafka_ca_file=pki / "client.key"),
        refused(serve, "REENVIO_KAFKA_SECURITY_PROTOCOL", kafka_security_protocol=None),
        refused(serve, "REENVIO_KAFKA_SECURITY_PROTOCOL", kafka_security_protocol="SSL"),
        refused(serve, "REENVIO_DATABASE_URL", database_url=url.replace("ca.pem", "stranger.pem")),
        refused(serve, "REENVIO_DATABASE_URL", database_url=url.replace("verify-full", "disable")),
        refused("migrate", "REENVIO_DATABASE_URL", database_url=url.replace("@", "guess@")),
    )

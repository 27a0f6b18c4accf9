"""A missing or wrong setting stops the start with one line that names it."""

import asyncio
import socket
from urllib.parse import urlsplit

import psutil
import pytest

from reenvio.cli.local.ports import LOOPBACK
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings
from tests.support.refusals import one_line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KAFKA_BROKERS", "kafka://kafka:9092"),
        ("KAFKA_BROKERS", "kafka:99999"),
        ("KAFKA_BROKERS", "kafka:port"),
        ("KAFKA_BROKERS", "a..b:9092"),
        ("KAFKA_BROKERS", "one:9092 two:9092"),
        ("KAFKA_SECURITY_PROTOCOL", "TLS"),
        ("KAFKA_SASL_MECHANISM", "GSSAPI"),
        ("KAFKA_CA_FILE", "no-such.pem"),
        ("KAFKA_CERT_FILE", "no-such.pem"),
        ("KAFKA_KEY_FILE", "no-such.pem"),
        ("KAFKA_SESSION_TIMEOUT", "10"),
        ("TOPIC_PREFIX", "my prefix"),
        ("EVENT_TOPICS", "charges;refunds"),
        ("PARTITIONS", "0"),
        ("REPLICATION_FACTOR", "-1"),
        ("DATABASE_URL", "mysql://user:hunter2@db/reenvio"),
        ("SECRET_KEY", "hunter2"),
        ("SECRET_KEY", "hunter2,hunter2,hunter2"),
        ("OLD_SECRET_KEYS", "hunter2"),
        ("PUBLIC_URL", "webhooks.example.com"),
        ("FRAME_ANCESTORS", "https://ana:hunter2@panel.example.com"),
        ("BRAND_NAME", "w" * 61),
        ("BRAND_NAME", "Pay\x1b[0m"),
        ("BRAND_NAME", "=?utf-8?q?=0D=0ABcc:_eve?="),
        ("BRAND_COLOR", "green"),
        ("BRAND_COLOR", "#0a5f3"),
        ("BRAND_COLOR", "#0a5f3c80"),
        ("BRAND_COLOR", "rgb(0, 256, 0)"),
        ("BRAND_COLOR", "#000; } body { display: none"),
        ("TIMEZONE", "Sao_Paulo"),
        ("TIMEZONE", "America"),
        ("DELIVER_FROM", "01/03/2026"),
        ("RETRY_SCHEDULE", "1m,soon"),
        ("RETRY_SCHEDULE", ","),
        ("DELIVERY_TIMEOUT", "0s"),
        ("ALLOW_NETWORKS", "10.0.0.0/33"),
        ("ALLOW_HTTP", "maybe"),
        ("DNS_SERVERS", "1.2.3"),
        ("RETENTION", "30"),
        ("LOG_LEVEL", "loud"),
    ],
)
def test_a_wrong_value_is_named_and_a_secret_is_not_repeated(name, value):
    with pytest.raises(Fatal, match=rf"\A.*REENVIO_{name}\b.*\Z") as refusal:
        Settings.read({f"REENVIO_{name}": value})
    assert "hunter2" not in str(refusal.value)


def test_lists_are_trimmed_and_an_empty_variable_is_unset():
    settings = Settings.read(
        {
            "REENVIO_KAFKA_BROKERS": " kafka_1:9092, [::1]:9093,kafka\r",
            "REENVIO_DNS_SERVERS": "192.0.2.1,192.0.2.2:5353,2001:db8::1,[2001:db8::2]:53",
            "REENVIO_PARTITIONS": "",
        }
    )
    assert settings.kafka_brokers == ("kafka_1:9092", "[::1]:9093", "kafka")
    assert (len(settings.dns_servers), settings.partitions) == (4, 12)


async def test_serve_names_what_is_missing_or_does_not_fit_the_servers(stack, seller, new_stack):
    async def refused(role, expected, **settings):
        assert expected in one_line(await stack.cli("serve", role, "--port", "0", check=False, **settings))

    with socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        await refused("scheduler", "REENVIO_KAFKA_BROKERS", kafka_brokers=f"{LOOPBACK}:{closed.getsockname()[1]}")
    elsewhere = urlsplit(stack.database_url)._replace
    await asyncio.gather(
        refused("scheduler", "REENVIO_KAFKA_BROKERS is not set", kafka_brokers=None),
        refused("projector", "REENVIO_DATABASE_URL is not set", database_url=None),
        refused("api", "REENVIO_ADMIN_TOKEN is not set", admin_token=None),
        refused("dispatcher", "REENVIO_SECRET_KEY is not set", secret_key=None),
        refused("api", "REENVIO_KAFKA_USERNAME is not set", kafka_security_protocol="SASL_SSL"),
        refused("fanout", "REENVIO_DELIVER_FROM is not set", event_topics="charges"),
        refused("api", "REENVIO_TOPIC_PREFIX", topic_prefix="never-migrated"),
        refused("api", "REENVIO_SECRET_KEY is not the key", secret_key="some-other-key-altogether"),
        refused("api", "REENVIO_DATABASE_URL", database_url=elsewhere(path="/absent").geturl()),
        refused("api", "REENVIO_BRAND_LOGO_FILE is wrong", brand_logo_file=__file__),
        refused("mailer", "there is no file", brand_logo_file="no.png", smtp_url="smtp://localhost", mail_from="a@b.c"),
        refused("api", "run `reenvio migrate`", database_url=(await new_stack(migrate=False)).database_url),
    )


async def test_serve_listens_on_loopback_and_names_a_taken_port(stack):
    process = stack.processes[0]
    port = urlsplit(process.url).port
    sockets = psutil.Process(process.pid).net_connections("tcp")

    assert [tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN] == [(LOOPBACK, port)]
    assert f"--port {port}" in one_line(await stack.cli("serve", "api", "--port", str(port), check=False))

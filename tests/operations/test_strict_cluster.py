"""A Kafka with OAUTHBEARER, ACLs and quotas, that also applies its retention every second."""

import json
import re
import shlex
import time
from base64 import b64encode, urlsafe_b64encode
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from reenvio.cli.local.kafka import LocalKafka, kafka_command
from reenvio.model.times import DAY, format_time
from tests.support.api import Caller, unique
from tests.support.groups import Groups
from tests.support.kafka_tools import CONFIG_COMMAND
from tests.support.receiver import reply
from tests.support.refusals import one_line
from tests.support.stack import Stack, run
from tests.support.topics import create_topic
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

DEPLOYING = Path(__file__).parents[2] / "docs" / "deploying.md"
ACL_COMMAND = "org.apache.kafka.tools.AclCommand"
LOGIN = "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub=b;"


@pytest.fixture(scope="module")
async def kafka(tmp_path_factory):
    properties = {
        "sasl.enabled.mechanisms": "OAUTHBEARER",
        "listener.name.sasl_plaintext.oauthbearer.sasl.jaas.config": LOGIN,
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "super.users": "User:ANONYMOUS;User:admin",  # the tests themselves come in through the plain listener
        "log.retention.check.interval.ms": "1000",
        "log.initial.task.delay.ms": "0",
    }
    async with LocalKafka(
        tmp_path_factory.mktemp("kafka"), listeners=["SASL_PLAINTEXT"], properties=properties
    ) as started:
        yield started


def token(user):
    """Unsigned, which the broker's own validator for tests accepts."""
    parts = {"alg": "none"}, {"sub": user, "iat": int(time.time()) - 60, "exp": int(time.time()) + 3600}
    return "".join(urlsafe_b64encode(json.dumps(part).encode()).decode().rstrip("=") + "." for part in parts)


@pytest.fixture
def stack_of(kafka, postgres_url, tmp_path, enter):
    def make(user, **settings):
        (tmp_path / "token").write_text(token(user) + "\n")
        secured = {
            "kafka_brokers": kafka.brokers_on("SASL_PLAINTEXT"),
            "kafka_security_protocol": "SASL_PLAINTEXT",
            "kafka_sasl_mechanism": "OAUTHBEARER",
            "kafka_token_file": tmp_path / "token",
        }
        return enter(Stack(kafka.brokers, postgres_url, tmp_path / "stack", **secured | settings))

    return make


async def tool(kafka, main_class, arguments):
    await run(*await kafka_command(main_class, "--bootstrap-server", kafka.brokers, *shlex.split(arguments)))


async def test_the_documented_acls_are_enough_and_a_denied_topic_is_named(kafka, stack_of, new_receiver):
    stack = await stack_of("reenvio", migrate=False)
    await create_topic(kafka.brokers, "charges")
    stack.settings |= {"event_topics": "charges", "deliver_from": "2020-01-01"}
    assert "Kafka refused to create" in one_line(await stack.cli("migrate", check=False))
    documented = re.findall(r"^\$allow (.*?)(?: +#.*)?$", DEPLOYING.read_text(), re.MULTILINE)
    assert len(documented) == 4
    for acl in documented:
        await tool(
            kafka, ACL_COMMAND, f"--add --allow-principal User:reenvio {acl.replace('reenvio.', stack.topic(''))}"
        )
    await stack.cli("migrate")
    await stack.cli("migrate", retention="60d")
    process = await stack.serve()
    seller, receiver = await stack.seller(), await new_receiver(500, 200)
    await seller.add_endpoint(receiver.url)
    assert (await stack.cli("reseal")).stderr == ""
    await seller.add_endpoint(receiver.url, events=["other"])
    assert (await stack.cli("reseal")).stderr == ""  # its snapshot replaces the first, which takes Delete
    for command in ("status", "redrive", "rebuild"):
        await stack.cli(command)

    async def trouble():
        return (await Caller(stack).request("GET", "/readyz")).json["troubles"].get("kafka", "")

    denials = [("Write", "deliveries"), ("Write", "history"), ("Read", "deliveries"), ("Describe", "bulk")]
    for count, (operation, topic) in enumerate(denials, 1):
        denial = f"--deny-principal User:reenvio --operation {operation} --topic {stack.topic(topic)}"
        await tool(kafka, ACL_COMMAND, f"--add {denial}")
        await seller.produce()
        await eventually(trouble, lambda cause, topic=topic: stack.topic(topic) in cause)
        await tool(kafka, ACL_COMMAND, f"--remove --force {denial}")
        await seller.attempts(count, status="success", timeout=60)
        await process.ready()


async def test_a_quota_slows_writing_down_and_repeats_nothing(kafka, stack_of, receiver):
    stack = await stack_of("admin", kafka_compression="none")
    await stack.serve()
    seller = await stack.seller()
    await seller.add_endpoint(receiver.url)
    events = [json.dumps(seller.event(data={"note": "a" * 200})).encode() for _ in range(1000)]
    await tool(kafka, CONFIG_COMMAND, "--alter --user admin --add-config producer_byte_rate=51200")
    try:
        began = time.monotonic()
        await stack.produce(*events)
        await receiver.received(len(events), timeout=180)
        async with Groups(stack) as groups:
            await groups.until_idle()
    finally:
        await tool(kafka, CONFIG_COMMAND, "--alter --user admin --delete-config producer_byte_rate")
    assert len(receiver.requests) == len(await stack.read("deliveries") + await stack.read("bulk")) == len(events)
    assert time.monotonic() - began > 10, "the quota was not in force"


async def test_an_event_with_an_old_timestamp_waits_for_a_stopped_fanout(kafka, stack_of, receiver):
    stack, stamped = await stack_of("admin"), int(time.time() * 1000) - 8 * DAY
    await stack.serve("api")
    seller = await stack.seller()
    await create_topic(kafka.brokers, stack.topic("control"))
    for topic in ("events", "control"):
        await stack.produce(
            json.dumps(seller.event(postback_url=receiver.url)).encode(), topic=topic, timestamp_ms=stamped
        )
    await eventually(lambda: stack.read("control"), lambda records: not records)

    await stack.serve("fanout", "dispatcher")
    assert (await receiver.received())[0].json["created_at"] == format_time(stamped)


async def test_tokens_come_from_an_oauth_server_and_its_refusal_is_named(stack_of, new_receiver):
    grant = "\ufeff" + json.dumps({"access_token": token("admin"), "expires_in": "3600"})
    server = await new_receiver(reply(text=grant))
    client = {"kafka_username": "reenvio", "kafka_password": unique("secret"), "kafka_token_scope": "kafka"}
    client["kafka_token_audience"] = "urn:cluster"
    stack = await stack_of(
        "", kafka_token_file=None, kafka_token_url=server.url, kafka_sasl_extensions="pool=a", **client
    )
    server.requests.clear()
    await stack.cli("redrive")
    [request] = server.requests
    assert (
        request.headers["Authorization"]
        == f"Basic {b64encode(b'reenvio:' + client['kafka_password'].encode()).decode()}"
    )
    form = {"grant_type": ["client_credentials"], "scope": ["kafka"], "audience": ["urn:cluster"]}
    assert parse_qs(request.body.decode()) == form

    server.answer(401)
    assert "REENVIO_KAFKA_TOKEN_URL gave no token: 401" in one_line(await stack.cli("redrive", check=False))


@pytest.mark.parametrize("codec", ["gzip", "snappy", "lz4"])
async def test_another_compression_is_what_reaches_the_broker(kafka, stack_of, codec):
    stack = await stack_of("admin", kafka_compression=codec)
    await stack.cli("import", "-", stdin=b'{"id": "loja", "name": "Loja"}')
    [segment] = (kafka.nodes[0].folder / "data" / f"{stack.topic('directory')}-0").glob("*.log")
    assert segment.read_bytes()[22] & 7 == ["none", "gzip", "snappy", "lz4"].index(codec)

"""The launcher's real servers, driven by the plain drivers."""

import asyncio
import socket
import ssl
import sys

import asyncpg
import psutil
import pytest
import trustme
from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.structs import OffsetAndMetadata

from reenvio.cli.local.kafka import LocalKafka, kafka_command
from reenvio.cli.local.ports import LOOPBACK, free_port, kept_port
from reenvio.cli.local.postgres import LocalPostgres
from reenvio.cli.local.process import Process
from reenvio.runtime.errors import Fatal
from tests.support import kafka_tools
from tests.support.api import unique
from tests.support.stack import query, run
from tests.support.topics import create_topic, kafka_admin, produce, read_topic
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow  # it launches servers of its own


@pytest.fixture(scope="module")
async def kafka(tmp_path_factory):
    async with LocalKafka(tmp_path_factory.mktemp("own") / "pasta com espaço") as cluster:
        yield cluster


@pytest.fixture
async def topic(kafka):
    name = unique("topic")
    await create_topic(kafka.brokers, name)
    return name


async def values(kafka, topic):
    return [record.value for record in await read_topic(kafka.brokers, topic)]


def member(kafka, topic):
    return AIOKafkaConsumer(
        topic,
        bootstrap_servers=kafka.brokers,
        group_id=topic,
        enable_auto_commit=False,
        auto_offset_reset="earliest",
        heartbeat_interval_ms=200,
    )


@pytest.mark.parametrize("codec", [None, "gzip", "snappy", "lz4", "zstd"])
async def test_every_codec_comes_back(kafka, topic, codec):
    await produce(kafka.brokers, topic, b"paid" * 500, b"refunded", compression=codec)

    assert await values(kafka, topic) == [b"paid" * 500, b"refunded"]


async def test_a_group_shares_out_the_partitions(kafka):
    topic = unique("topic")
    await create_topic(kafka.brokers, topic, partitions=2)

    async with member(kafka, topic) as one, member(kafka, topic) as other:
        await eventually(
            lambda: sorted([each.partition for each in consumer.assignment()] for consumer in (one, other)),
            lambda shares: shares == [[0], [1]],
        )


async def test_records_and_a_commit_with_metadata_survive_a_stop_and_a_kill(kafka, topic):
    partition, commit = TopicPartition(topic, 0), OffsetAndMetadata(1, "done: 2")
    await produce(kafka.brokers, topic, b"first", b"second")
    async with member(kafka, topic) as consumer:
        await asyncio.wait_for(consumer.getone(), 30)
        await consumer.commit({partition: commit})

    [node] = kafka.nodes
    for end in (node.stop, node.kill):
        await end()
        await node.start()

    async with member(kafka, topic) as consumer:
        assert (await asyncio.wait_for(consumer.getone(), 30)).value == b"second"
    async with kafka_admin(kafka.brokers) as admin:
        assert await admin.list_consumer_group_offsets(topic) == {partition: commit}


async def test_kafkas_own_tools_run(kafka, topic):
    async def tool(name, *arguments, **options):
        command = await kafka_command(name, "--bootstrap-server", kafka.brokers, *arguments)
        return (await run(*command, **options)).stdout

    await tool(kafka_tools.CONSOLE_PRODUCER, "--topic", topic, stdin=b"typed\n")
    consumed = await tool(
        kafka_tools.CONSOLE_CONSUMER, "--topic", topic, "--group", topic, "--from-beginning", "--max-messages", "1"
    )

    assert consumed == "typed\n"
    assert topic in await tool(kafka_tools.TOPIC_COMMAND, "--list")
    assert topic in await tool(kafka_tools.CONSUMER_GROUP_COMMAND, "--list")
    assert "retention.ms" in await tool(kafka_tools.CONFIG_COMMAND, "--describe", "--all", "--topic", topic)


async def test_postgres_finds_its_data_after_a_stop_and_a_kill(tmp_path):
    closed = tmp_path / "closed to others"
    closed.mkdir(mode=0o700)
    async with LocalPostgres(closed / "postgres") as first:
        await query(first.url, "create table kept as select 'ação' as word")

    async with LocalPostgres(closed / "postgres") as second:
        await query(second.url, "insert into kept values ('later')")
        await second.process.kill()
        await second.start()

        assert second.url == first.url
        assert [row["word"] for row in await query(second.url, "table kept")] == ["ação", "later"]
        assert "ação" in (await run(second.bin / "pg_dump", second.url)).stdout
    assert closed.stat().st_mode & 0o777 == 0o700


async def test_postgres_takes_tls_settings_and_wants_its_password(tmp_path):
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    pem = authority.issue_cert(LOOPBACK).private_key_and_cert_chain_pem.bytes().decode()

    async with LocalPostgres(tmp_path, settings={"ssl": "on"}, files={"server.key": pem, "server.crt": pem}) as pg:
        with pytest.raises(asyncpg.InvalidPasswordError):
            await asyncpg.connect(pg.url, password="wrong", ssl=trust)


async def test_a_server_that_cannot_start_says_why(tmp_path):
    with pytest.raises(Fatal, match=r"(?s)Postgres exited with status 1.*no_such_setting"):
        await LocalPostgres(tmp_path, settings={"no_such_setting": "1"}).start()


def test_a_port_is_kept_until_something_else_takes_it(tmp_path):
    port = kept_port(tmp_path / "port")
    assert kept_port(tmp_path / "port") == port

    with socket.create_server((LOOPBACK, port)):
        assert kept_port(tmp_path / "port") != port


async def test_a_port_that_one_process_was_given_is_not_given_to_another():
    ours = free_port()
    only_two = f"from reenvio.cli.local import ports; ports._CANDIDATES = [{ours}] * 99 + [0]; print(ports.free_port())"

    assert (await run(sys.executable, "-c", only_two)).stdout == "0\n"


PARENT = """
import asyncio, pathlib, sys
from reenvio.cli.local.postgres import LocalPostgres

async def main():
    async with LocalPostgres(pathlib.Path(sys.argv[1])):
        print("started", flush=True)
        await asyncio.Event().wait()

asyncio.run(main())
"""


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_a_server_does_not_outlive_a_killed_parent(tmp_path):
    parent = Process("parent", [sys.executable, "-c", PARENT, tmp_path / "pg"], log=tmp_path / "parent.log")
    await parent.wait_until_logged("started")
    children = psutil.Process(parent.pid).children(recursive=True)
    assert children

    await parent.kill()

    await eventually(lambda: list(filter(alive, children)), lambda left: not left)

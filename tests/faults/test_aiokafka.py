"""Five faults of aiokafka on a real broker, each beside Reenvio's way round it.

When a test of a fault fails after an upgrade, its workaround may have become needless.
"""

import asyncio
from functools import partial

import pytest
import uvloop
from aiokafka import AIOKafkaProducer, TopicPartition, conn, errors
from aiokafka.protocol.metadata import MetadataRequest

from reenvio.kafka import aiokafka_patches, clients
from reenvio.kafka.aiokafka_patches import Coordinator, patch_aiokafka
from reenvio.kafka.fetching import Fetcher
from reenvio.kafka.producer import Producer
from reenvio.kafka.writer import Writer
from reenvio.model.errors import Unavailable
from reenvio.model.topics import Outgoing
from reenvio.runtime.settings import Settings
from tests.support.topics import create_topic, produce, read_topic
from tests.support.waiting import PATIENCE

TOPIC = "faults"
PARTITION = TopicPartition(TOPIC, 0)

# A client that aiokafka cannot stop gives a ResourceWarning when it is collected.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::ResourceWarning")]


async def client_settings(brokers, topic=TOPIC, **options):
    await create_topic(brokers, topic, **options)
    return Settings(kafka_brokers=tuple(brokers.split(",")))


async def test_asking_the_wrong_coordinator_reads_as_no_commit_unless_mended(lab):
    await lab.use_own_kafka(size=3)
    settings = await client_settings(lab.brokers, replicas=3)
    consumer = await lab.enter(clients.started(clients.Clients(settings).consumer(group_id="faults"), timeout=PATIENCE))
    consumer.assign([PARTITION])
    consumer.seek(PARTITION, 0)
    await consumer.commit({PARTITION: 7})

    def point_at_another_broker():
        """As things stand just after the group has moved."""
        consumer._coordinator.coordinator_id = consumer._coordinator.coordinator_id % 3 + 1

    assert await consumer.committed(PARTITION) == 7
    point_at_another_broker()
    assert await consumer.committed(PARTITION) is None

    mended = Coordinator(consumer, "faults", settings.kafka_session_timeout)
    assert (await mended.committed([PARTITION]))[PARTITION].offset == 7


async def test_a_failed_batch_wedges_the_idempotent_producer_but_not_ours(lab):
    topic = lab.folder.name
    settings = await client_settings(lab.brokers, topic, configs={"max.message.bytes": "200"})
    too_large = bytes(range(256))

    plain = await lab.enter(clients.started(AIOKafkaProducer(bootstrap_servers=lab.brokers, enable_idempotence=True)))
    await plain.send_and_wait(topic, b"plain")
    with pytest.raises(errors.MessageSizeTooLargeError):
        await plain.send_and_wait(topic, too_large)
    for _ in range(2):
        with pytest.raises(errors.OutOfOrderSequenceNumber):
            await plain.send_and_wait(topic, b"wedged")

    writer = Writer(await lab.enter(clients.started(Producer(clients.Clients(settings)))), {topic: 1}, inputs=())
    await writer.write_now([Outgoing(topic, None, b"before")])
    with pytest.raises(Unavailable):
        await writer.write_now([Outgoing(topic, None, too_large)])
    await writer.write_now([Outgoing(topic, None, b"after")])
    assert [record.value for record in await read_topic(lab.brokers, topic)] == [b"plain", b"before", b"after"]


async def test_with_the_broker_down_aiokafka_waits_on_and_our_calls_end(lab):
    kafka = await lab.use_own_kafka()
    settings = await client_settings(kafka.brokers)
    plain = AIOKafkaProducer(bootstrap_servers=kafka.brokers, enable_idempotence=True, request_timeout_ms=1000)
    consumer = clients.Clients(settings).consumer(group_id="faults", request_timeout_ms=1000)
    ours = Producer(clients.Clients(settings))
    for client in (plain, consumer, ours):
        await lab.enter(clients.started(client, timeout=PATIENCE))
    writer = Writer(ours, {TOPIC: 1}, inputs=())
    consumer.assign([PARTITION])
    await asyncio.gather(plain.send_and_wait(TOPIC, b"up"), consumer.commit({PARTITION: 0}))

    async def refused(call):
        with pytest.raises(Unavailable):
            await call

    async def commit_with_deadline():
        async with clients.deadline():
            await consumer.commit({PARTITION: 1})

    async def start_and_stop_with_a_send_out():
        producer = AIOKafkaProducer(bootstrap_servers=kafka.brokers, enable_idempotence=True)
        async with clients.started(producer):
            await producer.send_and_wait(TOPIC, b"up")
            await kafka.nodes[0].kill()
            await producer.send(TOPIC, b"down")
        return producer

    abandoned = await asyncio.wait_for(start_and_stop_with_a_send_out(), PATIENCE)
    waiting = [
        await plain.send(TOPIC, b"down"),
        *map(asyncio.create_task, (consumer.commit({PARTITION: 1}), plain.stop())),
    ]
    await asyncio.gather(refused(writer.write_now([Outgoing(TOPIC, None, b"down")])), refused(commit_with_deadline()))
    assert not any(each.done() for each in waiting)  # after five times their own timeout

    await kafka.nodes[0].start()
    await asyncio.wait_for(asyncio.gather(*waiting, writer.write([Outgoing(TOPIC, None, b"back")])), PATIENCE)
    await abandoned.client.close()
    assert b"back" in [record.value for record in await read_topic(kafka.brokers, TOPIC)]


@pytest.mark.parametrize(("mended", "error"), [(False, RuntimeError), (True, errors.KafkaConnectionError)])
async def test_a_request_on_a_socket_that_uvloop_has_just_closed_is_no_kafka_error_unless_mended(lab, mended, error):
    async def send_after_a_reset():
        patch_aiokafka()
        host, port = lab.brokers.split(":")
        connection = await conn.create_conn(host, int(port))
        kind = conn.AIOKafkaConnection if mended else conn.AIOKafkaConnection.__base__
        connection._writer.transport.abort()
        await asyncio.sleep(0)  # the socket is closed, and the connection's reader has not yet noticed
        await kind.send(connection, MetadataRequest([]))

    with pytest.raises(error):
        await asyncio.to_thread(uvloop.run, send_after_a_reset())


@pytest.mark.parametrize("mended", [False, True])
async def test_planning_just_as_a_fetch_ends_stalls_a_consumer_unless_mended(lab, mended):
    topic = lab.folder.name
    settings, partition = await client_settings(lab.brokers, topic), TopicPartition(topic, 0)
    await produce(lab.brokers, topic, b"waiting")
    consumer = await lab.enter(clients.started(clients.Clients(settings).consumer(consumer_timeout_ms=600_000)))
    await consumer.end_offsets([partition])
    inner, broker = consumer._fetcher, consumer._client.cluster.leader_for_partition(partition)
    plan = inner._get_actions_per_node if mended else partial(aiokafka_patches._plan_fetches, inner)

    def plan_before_the_fetch_s_callback(assignment):
        inner._get_actions_per_node = plan
        inner._in_flight.add(broker)
        asyncio.get_running_loop().call_soon(inner._in_flight.discard, broker)
        return plan(assignment)

    inner._get_actions_per_node = plan_before_the_fetch_s_callback
    consumer.assign([partition])
    consumer.seek(partition, 0)
    assert bool(await Fetcher(consumer).fetch([partition], limit=1, wait=PATIENCE if mended else 2)) == mended

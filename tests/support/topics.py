"""Uses Kafka as any outside client does."""

import asyncio
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, NewPartitions, NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from tests.support.waiting import eventually


@asynccontextmanager
async def kafka_admin(brokers):
    admin = AIOKafkaAdminClient(bootstrap_servers=brokers.split(","))
    try:
        await admin.start()
        yield admin
    finally:
        await admin.close()


async def create_topic(brokers, topic, *, partitions=1, replicas=1, configs=None):
    async with kafka_admin(brokers) as admin:
        answer = await admin.create_topics([NewTopic(topic, partitions, replicas, topic_configs=configs)])
        assert [error[1] for error in answer.topic_errors] == [0], answer
        await eventually(admin.list_topics, lambda topics: topic in topics)


async def grow_topics(brokers, count, *topics):
    """Give the topics `count` partitions, and wait until the broker has learnt of them."""
    async with kafka_admin(brokers) as admin:
        for topic in topics:
            await admin.create_partitions({topic: NewPartitions(count)})
        await eventually(
            lambda: admin.describe_topics(list(topics)),
            lambda described: all(len(each["partitions"]) == count for each in described),
        )


async def topic_configs(brokers, topic):
    async with kafka_admin(brokers) as admin:
        [answer] = await admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, topic)])
    return dict(entry[:2] for entry in answer.resources[0][4])


async def configure_topic(brokers, topic, configs):
    """Replace the topic's own settings, and wait until the broker has learnt of them."""
    async with kafka_admin(brokers) as admin:
        await admin.alter_configs([ConfigResource(ConfigResourceType.TOPIC, topic, configs)])
    await eventually(lambda: topic_configs(brokers, topic), lambda now: configs.items() <= now.items())


async def produce(brokers, topic, *values, key=None, compression=None, **record):
    """Write these bytes, and return where each landed. `record` may have `partition`, `headers` and `timestamp_ms`."""
    producer = AIOKafkaProducer(
        bootstrap_servers=brokers.split(","), enable_idempotence=True, compression_type=compression
    )
    async with asyncio.timeout(60), producer:
        sends = [await producer.send(topic, value, key=key, **record) for value in values]
        return await asyncio.gather(*sends)


async def read_topic(brokers, topic):
    """Return every record that the topic holds now, in order within each partition."""
    async with kafka_admin(brokers) as admin:
        [described] = await admin.describe_topics([topic])
    partitions = [TopicPartition(topic, each["partition"]) for each in described["partitions"]]
    assert partitions, f"There is no topic {topic}"
    consumer = AIOKafkaConsumer(
        bootstrap_servers=brokers.split(","), auto_offset_reset="earliest", fetch_max_wait_ms=50
    )
    records = []
    async with asyncio.timeout(120), consumer:
        consumer.assign(partitions)
        for partition, end in (await consumer.end_offsets(partitions)).items():
            while await consumer.position(partition) < end:
                records += (await consumer.getmany(partition, timeout_ms=100)).get(partition, [])
    return records

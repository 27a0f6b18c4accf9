"""Publishing rejected records again, once their cause is fixed."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing

from aiokafka import TopicPartition

from reenvio.kafka.clients import BATCH_BYTES
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.kafka.headers import header
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.rejects import CONFLICTING_REPEAT, source_of
from reenvio.kafka.start_markers import StartMarker, read_markers, write_markers
from reenvio.model.topics import Outgoing


async def redriven(kafka: Kafka) -> Offsets:
    """Return how far earlier redrives have read. Start markers hold that, since a group's offsets would expire."""
    partitions = kafka.partitions(kafka.topics.rejected)
    markers = await read_markers(kafka, kafka.topics.group("redrive"), partitions)
    return await kafka.beginnings(partitions) | {each: marker.offset for each, marker in markers.items()}


async def publish_rejected(
    kafka: Kafka, wanted: Callable[[list[KafkaRecord]], Awaitable[list[KafkaRecord]]], report: Callable[[int], None]
) -> tuple[int, int]:
    """Publish again what was rejected since the last redrive. Returns the counts published and skipped.

    A record that is still wrong is rejected again, so the next redrive sees it again.
    """
    group, starts = kafka.topics.group("redrive"), await redriven(kafka)
    partitions = sorted(starts)
    sent = left = 0
    async with aclosing(kafka.read(starts, await kafka.ends(partitions))) as batches:
        async for batch in batches:
            again = [outgoing for record in await wanted(batch) if (outgoing := _republished(kafka, record))]
            await kafka.writer.write_now(again)
            await write_markers(kafka, group, {partitions[batch[-1].partition]: StartMarker(batch[-1].offset + 1)})
            sent, left = sent + len(again), left + len(batch) - len(again)
            report(sent + left)
    return sent, left


def _republished(kafka: Kafka, record: KafkaRecord) -> Outgoing | None:
    """Address a rejected record for publishing again. Return None if it can never become valid."""
    if record.value is None or record.size > BATCH_BYTES or header(record, "reason") == CONFLICTING_REPEAT.encode():
        return None
    source = source_of(kafka.topics, record)
    headers = [(name, content) for name, content in record.headers if name != "reason"]
    read_by_roles = (topic for topics in kafka.topics.read_by.values() for topic in topics if topic in kafka.topics.own)
    if TopicPartition(source.topic, source.partition) in kafka.partitions(*read_by_roles):
        # The same partition, so that an event which was meanwhile published again counts as a repeat.
        return Outgoing(source.topic, record.key, record.value, headers, source.partition)
    lane = kafka.layout.lane_of(source.partition) if source.topic in kafka.topics.foreign else None
    return Outgoing(kafka.topics.events, record.key, record.value, headers, lane)

"""Setting bad records aside, and publishing them again once their cause is mended."""

from collections.abc import Callable
from contextlib import aclosing
from typing import NamedTuple

import structlog
from aiokafka import ConsumerRecord, TopicPartition

from reenvio.kafka import clients
from reenvio.kafka.connection import Kafka, Offsets, header
from reenvio.kafka.start_markers import Started, read_notes, write_notes
from reenvio.kafka.writer import Outgoing
from reenvio.model.types import Millis, derived_id
from reenvio.runtime import metrics

log = structlog.get_logger()

MAX_REJECTED_BYTES = 16 * 1024 * 1024
_SOURCE = ("source_topic", "source_partition", "source_offset", "source_timestamp")


class Source(NamedTuple):
    """Where and when a record was first published. It stays the same through redrives."""

    topic: str
    partition: int
    offset: int
    timestamp: Millis

    def headers(self) -> list[tuple[str, bytes]]:
        return [(name, str(part).encode()) for name, part in zip(_SOURCE, self, strict=True)]

    def event_id(self) -> str:
        """For an event that brings none."""
        return derived_id("evt", *self)


def source_of(record: ConsumerRecord) -> Source:
    if record.headers and (topic := header(record, _SOURCE[0])):
        try:
            partition, offset, timestamp = (int(header(record, name) or b"") for name in _SOURCE[1:])
            if 0 <= timestamp <= record.timestamp + 86_400_000:
                return Source(topic.decode(), partition, offset, timestamp)
        except ValueError:  # a producer's own headers that happen to have these names
            pass
    return _place_of(record)


def _place_of(record: ConsumerRecord) -> Source:
    return Source(record.topic, record.partition, record.offset, record.timestamp)


def set_aside(kafka: Kafka, record: ConsumerRecord, reason: str, *, role: str) -> Outgoing:
    key, value = record.key, record.value
    kept = [(name, content) for name, content in record.headers if name != "reason" and name not in _SOURCE]
    size = len(key or b"") + len(value or b"") + sum(len(name) + len(content or b"") for name, content in kept)
    if size > MAX_REJECTED_BYTES * 0.9:
        key, value, kept, reason = None, None, [], f"{reason} (too large to copy; read it at its source)"
    source = source_of(record)
    if source.topic in kafka.topics.own and (source.topic, source.partition) != (record.topic, record.partition):
        source = _place_of(record)  # a producer's headers must not steer a redrive into another topic
    metrics.REJECTED.labels(role).inc()
    log.warning("record rejected", reason=reason, topic=source.topic, partition=source.partition, offset=source.offset)
    return Outgoing(kafka.topics.rejected, key, value, [("reason", reason.encode()), *source.headers(), *kept])


async def redriven(kafka: Kafka) -> Offsets:
    """How far redrives have got. Not as a group's offsets: those expire, and old events would be sent again."""
    partitions = kafka.partitions(kafka.topics.rejected)
    notes = await read_notes(kafka, kafka.topics.group("redrive"), partitions)
    return await kafka.beginnings(partitions) | {each: note.offset for each, note in notes.items()}


async def redrive(kafka: Kafka, report: Callable[[int], None]) -> tuple[int, int]:
    """Publish again what was rejected since the last redrive. Returns how many were, and were left.

    What is still wrong is rejected anew, so the next redrive sees it again.
    """
    group, partitions = kafka.topics.group("redrive"), kafka.partitions(kafka.topics.rejected)
    sent = left = 0
    async with aclosing(kafka.read(await redriven(kafka), await kafka.ends(partitions))) as batches:
        async for batch in batches:
            again = [outgoing for record in batch if (outgoing := _again(kafka, record))]
            await kafka.writer.write_now(again)
            await write_notes(kafka, group, {partitions[batch[-1].partition]: Started(batch[-1].offset + 1)})
            sent, left = sent + len(again), left + len(batch) - len(again)
            report(sent + left)
    return sent, left


def _again(kafka: Kafka, record: ConsumerRecord) -> Outgoing | None:
    """None for a record that no mending can make valid."""
    if record.value is None or len(record.value) + len(record.key or b"") > clients.BATCH_BYTES:
        return None
    source = source_of(record)
    headers = [(name, content) for name, content in record.headers if name != "reason"]
    read_by_roles = (topic for topics in kafka.topics.read_by.values() for topic in topics if topic in kafka.topics.own)
    if TopicPartition(source.topic, source.partition) in kafka.partitions(*read_by_roles):
        # The same partition, so that an event which was meanwhile published again counts as a repeat.
        return Outgoing(source.topic, record.key, record.value, headers, source.partition)
    return kafka.event(record.key, record.value, headers)

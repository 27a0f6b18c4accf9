"""Start markers: a permanent record, in the `started` topic, that a group has read a partition.

Kafka expires a group's offsets. Without a marker, that would look like a first run and resend everything.
"""

from collections.abc import Mapping
from contextlib import aclosing, suppress

import msgspec
from aiokafka import TopicPartition

from reenvio.kafka.connection import Kafka
from reenvio.model.encoding import Record, encode
from reenvio.model.topics import Outgoing


class StartMarker(Record, tag="started/1", frozen=True):
    offset: int = 0  # where to resume, for a reader that does not commit to Kafka


_markers = msgspec.json.Decoder(StartMarker)


def name_of(partition: TopicPartition) -> str:
    return f"{partition.topic}[{partition.partition}]"


async def write_markers(kafka: Kafka, group: str, markers: Mapping[TopicPartition, StartMarker]) -> None:
    await kafka.writer.write_now(
        Outgoing(kafka.topics.started, key_of(group, partition), encode(marker))
        for partition, marker in markers.items()
    )


async def read_markers(kafka: Kafka, group: str, partitions: list[TopicPartition]) -> dict[TopicPartition, StartMarker]:
    """Return the furthest marker on each of these partitions that has one."""
    wanted = {key_of(group, partition): partition for partition in partitions}
    markers: dict[TopicPartition, StartMarker] = {}
    topic = kafka.partitions(kafka.topics.started)
    async with aclosing(kafka.read(await kafka.beginnings(topic), await kafka.ends(topic))) as batches:
        async for batch in batches:
            for record in batch:
                with suppress(KeyError, ValueError, RecursionError):  # another group's, or junk
                    partition, marker = wanted[record.key or b""], _markers.decode(record.value or b"")
                    if marker.offset >= markers.get(partition, marker).offset:
                        markers[partition] = marker
    return markers


def key_of(group: str, partition: TopicPartition) -> bytes:
    return f"{group} {name_of(partition)}".encode()

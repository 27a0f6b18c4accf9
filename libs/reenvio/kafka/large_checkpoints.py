"""Checkpoints that do not fit a commit's metadata. They go to a topic, and the metadata says where."""

import re
from collections.abc import Mapping
from contextlib import aclosing

from aiokafka import TopicPartition

from reenvio.kafka.connection import Kafka
from reenvio.kafka.offsets import Checkpoint
from reenvio.kafka.start_markers import key_of
from reenvio.model.topics import Outgoing

Commits = dict[TopicPartition, tuple[int, str]]  # an offset and its metadata

_STORED_AT = re.compile(r"at:([0-9]{1,18})")


async def commits_of(kafka: Kafka, group: str, checkpoints: Mapping[TopicPartition, Checkpoint]) -> Commits:
    """Return what to commit, once Kafka has the large ones."""
    commits: Commits = {}
    large: dict[Outgoing, TopicPartition] = {}
    for partition, checkpoint in checkpoints.items():
        if (metadata := checkpoint.metadata()) is None:
            large[Outgoing(kafka.topics.checkpoints, key_of(group, partition), checkpoint.packed())] = partition
        else:
            commits[partition] = checkpoint.offset, metadata
    for written in await kafka.writer.write(large) if large else ():
        for at, record in enumerate(written.records, written.offset):
            commits[large[record]] = checkpoints[large[record]].offset, f"at:{at}"
    return commits


async def checkpoints_of(kafka: Kafka, group: str, commits: Commits) -> dict[TopicPartition, Checkpoint]:
    """Decode a group's commits. One whose record is gone marks nothing, which can only cause repeats."""
    checkpoints = {partition: Checkpoint.read(*commit) for partition, commit in commits.items()}
    topic = TopicPartition(kafka.topics.checkpoints, 0)
    for partition, (offset, metadata) in commits.items():
        if stored := _STORED_AT.fullmatch(metadata or ""):
            ends = {topic: min(int(stored[1]) + 1, (await kafka.ends([topic]))[topic])}
            async with aclosing(kafka.read({topic: int(stored[1])}, ends)) as batches:
                async for [record] in batches:
                    if record.key == key_of(group, partition):
                        checkpoints[partition] = Checkpoint.unpack(offset, record.value or b"")
    return checkpoints

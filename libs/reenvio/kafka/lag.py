"""Each role's lag, measured from Kafka alone, since a role that has stopped cannot report on itself.

Lag counts records, and is normal in a delay tier. What matters is *overdue* time: how long ago the first
uncommitted record became due.
"""

import asyncio
from collections.abc import Collection
from typing import Any

from aiokafka import TopicPartition
from msgspec import Struct

from reenvio.kafka.clients import DEADLINE, deadline, started
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.kafka.headers import due_of
from reenvio.kafka.large_checkpoints import Commits
from reenvio.kafka.members import coordinator_and_members
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.redrive import redriven
from reenvio.model.errors import Unavailable
from reenvio.model.tiers import TIERS, release_at
from reenvio.model.times import SECOND
from reenvio.model.types import Millis
from reenvio.runtime.clock import now

# Covers a rebalance, and the 10 s that an attempt may queue in a dispatcher.
TOLERANCE = 15 * SECOND


class TopicLag(Struct):
    name: str
    partitions: int
    records: int
    lag: int | None  # None if no group reads it
    overdue_seconds: float | None  # None if no role does


class GroupLag(Struct):
    role: str
    name: str
    members: int
    lag: int
    overdue_seconds: float
    tolerated_seconds: float

    @property
    def state(self) -> str:
        if not self.members:
            return "stopped"
        return "late" if self.overdue_seconds > self.tolerated_seconds else "ok"


class LagReport(Struct):
    groups: list[GroupLag]
    topics: list[TopicLag]
    awaiting_redrive: int
    waiting_for: list[str]  # the input topics that do not exist yet


async def measure_lag(kafka: Kafka, delivery_timeout: Millis) -> LagReport:
    """Measure the lag of every group and topic. It keeps no connection between calls. Raises Unavailable."""
    names = kafka.topics
    every_topic = [*names.foreign, *names.own]
    partitions = kafka.partitions(*every_topic)  # once, since more may come into use meanwhile
    members, committed = await _ask_groups(kafka)
    committed |= await redriven(kafka)
    # After the commits, so that no commit is past its partition's end.
    beginnings, stable = await kafka.beginnings(partitions), await kafka.ends(partitions)
    ends = await kafka.log_ends(partitions)
    starts = {
        each: min(max(offset, beginnings[each]), ends[each]) for each, offset in committed.items() if each in ends
    }
    moment = now()
    behind = {each: start for each, start in starts.items() if start < ends[each] and each.topic != names.rejected}
    dues = await _first_dues(kafka, behind, stable, "read_committed")
    # A producer's open transaction holds up all that follows it, so its own first record is the one that is late.
    blocked = {each: max(start, stable[each]) for each, start in behind.items() if each not in dues}
    dues |= await _first_dues(kafka, blocked, ends, "read_uncommitted")

    def of_topic(topic: str) -> TopicLag:
        own = [each for each in partitions if each.topic == topic]
        records = sum(ends[each] - beginnings[each] for each in own)
        lag = sum(ends[each] - starts[each] for each in own) if own and own[0] in starts else None
        overdue = max([0, *(moment - dues.get(each, moment) for each in own)]) / SECOND
        return TopicLag(topic, len(own), records, lag, None if lag is None or topic == names.rejected else overdue)

    topics = {topic: of_topic(topic) for topic in every_topic}

    def of_role(role: str) -> GroupLag:
        read = [topics[topic] for topic in names.read_by[role]]
        lag, overdue = sum(each.lag or 0 for each in read), max(each.overdue_seconds or 0.0 for each in read)
        # A dispatcher commits its lowest unfinished offset, which one hanging POST holds back.
        tolerated = TOLERANCE + (delivery_timeout if role == "dispatcher" else 0)
        return GroupLag(role, names.group(role), members[role], lag, overdue, tolerated / SECOND)

    groups, missing = list(map(of_role, names.read_by)), [each for each in names.foreign if not topics[each].partitions]
    return LagReport(groups, list(topics.values()), topics[names.rejected].lag or 0, missing)


async def _ask_groups(kafka: Kafka) -> tuple[dict[str, int], Offsets]:
    """Return each role's number of members, and every group's commits. A partition with no commit is at -1."""
    members: dict[str, int] = {}
    committed: Offsets = {}
    async with started(kafka.clients.admin(), timeout=DEADLINE) as admin, deadline():
        for role, topics in kafka.topics.read_by.items():
            group = kafka.topics.group(role)
            coordinator, clients = await coordinator_and_members(admin, group)
            members[role] = len(clients)
            commits = await _commits(admin, group, coordinator, kafka.partitions(*topics))
            committed |= {partition: offset for partition, (offset, _) in commits.items()}
    return members, committed


async def commits_in(kafka: Kafka, group: str, partitions: Collection[TopicPartition]) -> Commits:
    """Return the commits of a group that this process need not be in. Raises Unavailable."""
    async with started(kafka.clients.admin(), timeout=DEADLINE) as admin, deadline():
        return await _commits(admin, group, await admin.find_coordinator(group), partitions)


async def _commits(admin: Any, group: str, coordinator: int, partitions: Collection[TopicPartition]) -> Commits:
    found = await admin.list_consumer_group_offsets(group, coordinator, partitions)
    # aiokafka drops the reply's error code. A reply that leaves out a partition had one.
    if len(found) < len(partitions):
        raise Unavailable(f"Kafka cannot say where {group} is; try again shortly")
    return dict(found)


async def _first_dues(kafka: Kafka, starts: Offsets, ends: Offsets, isolation: str) -> dict[TopicPartition, Millis]:
    """Return when the first record from each start is due. A damaged batch counts as one, and a marker does not."""
    dues: dict[TopicPartition, Millis] = {}
    left = {partition for partition, start in starts.items() if start < ends[partition]}
    if not left:
        return dues
    reader = kafka.clients.consumer(
        isolation_level=isolation,
        auto_offset_reset="earliest",
        fetch_max_wait_ms=50,
        max_partition_fetch_bytes=16 * 1024,
    )
    async with started(reader, timeout=DEADLINE), deadline():
        reader.assign(list(left))
        for partition in left:
            reader.seek(partition, starts[partition])
        while left:
            batches = await reader.getmany(timeout_ms=100, max_records=1)
            dues |= {partition: _due(kafka, batch[0]) for partition, batch in batches.items()}
            done = set(batches) or {each for each in left if await reader.position(each) >= ends[each]}
            reader.pause(*done)
            left -= done
            await asyncio.sleep(0)  # buffered records would otherwise block the event loop
    return dues


def _due(kafka: Kafka, record: KafkaRecord) -> Millis:
    for tier, topic in kafka.topics.tiers.items():
        if record.topic == topic:
            return release_at(record.timestamp, TIERS[tier], due_of(record))
    return record.timestamp if record.topic in kafka.topics.inputs else due_of(record)

"""Moving each destination's work to its *home*: the partition that its name hashes to, of those that are in use.

That changes when partitions are added. The dispatchers switch together, at a rebalance, and from then on a fetched
attempt is sent only from its home. For each partition that has not yet handed over, its owner

1. waits until no writer can still be using the old number, and forwards what `deliveries` has by then;
2. moves the held attempts and the chains;
3. stores that the partition has handed over.

Nobody restores a backlog before every partition has. Held work and ordered endpoints wait for a restore anyway, and
so go on only when all of a charge's earlier events are in one place. Each step may be repeated after a crash.
"""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial

import structlog
from aiokafka import TopicPartition

from reenvio.dispatcher.backlog import keys
from reenvio.dispatcher.job import Job
from reenvio.dispatcher.result_writer import ResultWriter
from reenvio.kafka.assignment import Assignment
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.kafka.headers import header
from reenvio.kafka.layout import LEASE, HandedOver
from reenvio.kafka.record_format import KafkaRecord
from reenvio.model import outgoing
from reenvio.model.topics import DESTINATION_HEADER, Outgoing, home_of
from reenvio.runtime.tasks import retry_outages

log = structlog.get_logger()

_ASK_EVERY = 0.1  # seconds


class HandOver:
    """The hand-over of this process's partitions, for one assignment."""

    def __init__(self, kafka: Kafka, assignment: Assignment, results: ResultWriter) -> None:
        topics = kafka.topics
        self._kafka = kafka
        self._assignment = assignment
        self._results = results
        self._count = assignment.counts[topics.deliveries]
        self._due = [
            each
            for each in assignment.partitions
            if each.topic == topics.deliveries and not kafka.layout.has_handed_over(each.partition, self._count)
        ]
        self._reached: Offsets = dict.fromkeys(self._due, -1)  # in `deliveries`. It is emptied after step 1

    async def note_progress(self) -> None:
        """Note the positions in `deliveries`. Call it once all that was fetched has been submitted or forwarded."""
        for partition in (reached := self._reached):
            reached[partition] = await self._assignment.position(partition)

    def forwarded(self, record: KafkaRecord, job: Job) -> Outgoing:
        """Return the record that takes a fetched attempt to its home."""
        name = job.own_destination.name
        home = home_of(name.encode(), self._count)
        if job.attempt.charge_code and (record.topic, record.partition) in self._reached:
            # In `deliveries` it could be behind a later event of its charge. The backlog sorts them.
            return outgoing.held(self._kafka.topics, home, keys.attempt_key(name, job.attempt), job.value)
        return Outgoing(record.topic, record.key, record.value, record.headers, home)

    async def run(self) -> None:
        """Return once every partition has handed over, whichever process has it."""
        layout = self._kafka.layout
        if self._due:
            await self._hand_over()
        while not all(layout.has_handed_over(partition, self._count) for partition in range(self._count)):
            await asyncio.sleep(_ASK_EVERY)
            await retry_outages("read which partitions are in use", layout.refresh)

    async def _hand_over(self) -> None:
        kafka = self._kafka
        await asyncio.sleep(max(kafka.layout.grown_at + LEASE - time.monotonic(), 0))
        ends = await retry_outages("find the end of deliveries", lambda: kafka.ends(self._due))
        while any(self._reached[each] < end for each, end in ends.items()):
            await asyncio.sleep(_ASK_EVERY)
        self._reached = {}
        await self._results.written()
        backlog = [TopicPartition(kafka.topics.backlog, each.partition) for each in self._due]
        moved = await retry_outages("move held work", partial(self._move_backlog, backlog))
        await self._until_owner()
        done = [HandedOver(each.partition, self._count) for each in self._due]
        await retry_outages("store a hand-over", partial(kafka.store_layout, done))
        log.info("handed over", partitions=len(done), of=self._count, moved=moved)

    async def _move_backlog(self, partitions: list[TopicPartition]) -> int:
        """Move the held attempts and chains that belong elsewhere, and return how many records were moved."""
        kafka, moved = self._kafka, 0
        starts, ends = await kafka.beginnings(partitions), await kafka.ends(partitions)
        for partition in partitions:
            read = partial(kafka.read, {partition: starts[partition]}, ends)
            if not (leaving := await self._find_leaving(read())):
                continue
            # A second reading has the values, and lacks any record whose tombstone expired during the first.
            async with aclosing(read()) as batches:
                async for batch in batches:
                    await self._until_owner()
                    for record in batch:
                        if record.value and hash(record.key) in leaving:
                            self._move(record)
                            moved += 1
                    await self._results.written()
        return moved

    async def _find_leaving(self, reading: AsyncGenerator[list[KafkaRecord], None]) -> set[int]:
        """Return the hashes of the keys that have no tombstone and belong elsewhere. Keys take far more memory."""
        leaving: set[int] = set()
        async with aclosing(reading) as batches:
            async for batch in batches:
                for record in batch:
                    if record.value is None:
                        leaving.discard(hash(record.key))
                    elif self._home_of(record) != record.partition:
                        leaving.add(hash(record.key))
                await asyncio.sleep(0)
        return leaving

    def _move(self, record: KafkaRecord) -> None:
        there = Outgoing(record.topic, record.key, record.value, record.headers, self._home_of(record))
        self._results.queue.add([there, outgoing.tombstone(self._kafka.topics, record.partition, record.key or b"")])

    def _home_of(self, record: KafkaRecord) -> int:
        """Return a backlog record's home. A chain that does not name its destination stays until it expires."""
        key = record.key or b""
        destination = keys.destination_in(key) if keys.is_attempt_key(key) else header(record, DESTINATION_HEADER)
        return home_of(destination, self._count) if destination else record.partition

    async def _until_owner(self) -> None:
        """Wait until this process is sure to own its partitions. Once they are revoked, this waits to be cancelled."""
        while not self._assignment.is_owned():
            await asyncio.sleep(_ASK_EVERY)

"""The projector role, and `rebuild`, which is the same projector run to the end of the topic.

The position that counts is the one in Postgres, moved by compare-and-set in the transaction that
writes the rows. That fences a zombie, and lets an emptied or restored database catch up by itself.
The group's commits only show the lag to Kafka's tools.
"""

import time
from collections.abc import Callable, Collection
from contextlib import aclosing
from functools import partial

import asyncpg
import msgspec
from aiokafka import ConsumerRecord, TopicPartition

from reenvio.kafka.assignment import Assignment
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.kafka.group import consume
from reenvio.kafka.offsets import Checkpoint
from reenvio.kafka.rejects import reject
from reenvio.model import records
from reenvio.model.types import Millis
from reenvio.postgres import positions
from reenvio.postgres.database import Database
from reenvio.postgres.projection import project
from reenvio.runtime import metrics
from reenvio.runtime.clock import now
from reenvio.runtime.health import Health
from reenvio.runtime.tasks import retry_outages

BATCH = 4000
BATCH_BYTES = 16 * 1024 * 1024
GATHER, BUSY_GATHER = 0.1, 0.3  # seconds between transactions, unless a batch is full sooner
BUSY = 200  # records in one batch

_BAD_RECORD = (
    *(msgspec.DecodeError, UnicodeError, RecursionError),
    *(asyncpg.DataError, asyncpg.IntegrityConstraintViolationError, asyncpg.ProgramLimitExceededError),
)


class _Moved(Exception):
    """The database's position is not ours any more."""


class Projector:
    def __init__(self, kafka: Kafka, database: Database, retention: Millis) -> None:
        self._kafka = kafka
        self._database = database
        self._retention = retention
        self._topic = kafka.topics.history
        self._at: dict[int, int] = {}
        self._heard_at = time.monotonic()

    async def run(self, health: Health) -> None:
        health.watch("database", lambda: "not answering" if time.monotonic() - self._heard_at > 5 else None)
        await consume(self._kafka, "projector", self._work, health)

    async def rebuild(self, report: Callable[[int, int], None]) -> None:
        """Project all that Kafka still has. `report` gets the facts done and their total."""
        partitions = self._kafka.partitions(self._topic)
        ends = await self._kafka.ends(partitions)
        total = sum(ends.values()) - sum((await self._kafka.beginnings(partitions)).values())
        async with self._database.connection() as connection:
            await positions.forget(connection, self._topic)
        while True:
            try:
                async with aclosing(self._kafka.read(await self._align(partitions), ends)) as batches:
                    async for batch in batches:
                        await self._project(batch)
                        report(total - sum(max(0, ends[each] - self._at[each.partition]) for each in ends), total)
            except _Moved:  # a running projector is at it too
                continue
            return report(total, total)

    async def _work(self, assignment: Assignment) -> None:
        self._at = {}
        assignment.progress = lambda: {
            TopicPartition(self._topic, each): Checkpoint(at) for each, at in self._at.items()
        }
        while not assignment.revoked:
            assignment.start_at(
                await retry_outages("read the projection's position", partial(self._align, assignment.partitions))
            )
            try:
                while (batch := await self._gather(assignment)) is not None:
                    await self._project(batch)
            except _Moved:
                continue

    async def _align(self, partitions: Collection[TopicPartition]) -> Offsets:
        beginnings = await self._kafka.beginnings(partitions) if partitions else {}
        async with self._database.connection() as connection:
            await positions.start(connection, self._topic, {each.partition: at for each, at in beginnings.items()})
            stored = await positions.read(connection, self._topic)
        self._at = {each.partition: stored.get(each.partition, beginnings[each]) for each in partitions}
        return {each: self._at[each.partition] for each in partitions}

    async def _gather(self, assignment: Assignment) -> list[ConsumerRecord] | None:
        gathered: list[ConsumerRecord] = []
        began, wait, size = time.monotonic(), 1.0, 0
        while wait > 0 and len(gathered) < BATCH and size < BATCH_BYTES:
            if (batches := await assignment.poll(min(BATCH - len(gathered), 1000), wait=wait)) is None:
                return None
            for batch in batches.values():
                gathered += batch
                size += sum(record.serialized_value_size for record in batch)
            wait = began + (BUSY_GATHER if len(gathered) > BUSY else GATHER) - time.monotonic()
        return gathered

    async def _project(self, batch: list[ConsumerRecord]) -> None:
        """Raises _Moved. With nothing to write it still checks, which is how a restore is noticed."""
        try:
            await self._store([records.facts.decode(record.value or b"") for record in batch], batch)
        except _BAD_RECORD as error:
            if len(batch) > 1:  # halve it until the bad record stands alone
                await self._project(batch[: len(batch) // 2])
                await self._project(batch[len(batch) // 2 :])
            else:
                reason = f"Not a fact: {str(error).splitlines()[0]}"
                await self._kafka.writer.write([reject(self._kafka.topics, batch[0], reason, role="projector")])
                await self._store([], batch)

    async def _store(self, facts: list[records.Fact], batch: list[ConsumerRecord]) -> None:
        reached = {record.partition: record.offset + 1 for record in batch}
        await retry_outages("write to Postgres", partial(self._write, facts, reached) if batch else self._check)
        self._heard_at = time.monotonic()
        self._at |= reached
        metrics.PROJECTED.inc(len(facts))

    async def _write(self, facts: list[records.Fact], reached: dict[int, int]) -> None:
        async with self._database.transaction() as connection:
            # All of our partitions, so that a busy one does not hide that a quiet one was restored.
            if not await positions.advance(connection, self._topic, self._at, self._at | reached):
                raise _Moved
            await project(connection, facts, horizon=now() - self._retention)

    async def _check(self) -> None:
        async with self._database.connection() as connection:
            if not self._at.items() <= (await positions.read(connection, self._topic)).items():
                raise _Moved

"""The projector, which writes the `history` topic to Postgres. `rebuild` runs it once to the end of the topic.

The authoritative position is stored in Postgres, and advanced by compare-and-set in the transaction that writes the
rows. That fences a zombie projector, and lets an emptied or restored database catch up automatically. Offsets are
committed to the consumer group only so that Kafka's tools can show the lag.
"""

import asyncio
import time
from collections.abc import Callable, Collection
from contextlib import aclosing
from functools import partial

import msgspec
from aiokafka import TopicPartition

from reenvio.controls.follower import Controls
from reenvio.controls.stopping import charges_of_orders, subject_of_event
from reenvio.history.session import History, Unstorable
from reenvio.kafka.assignment import Assignment
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.kafka.group import consume
from reenvio.kafka.offsets import Checkpoint
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.rejects import reject
from reenvio.model import records
from reenvio.model.types import Millis
from reenvio.query.operations.access.audit_copy import copy_audit
from reenvio.query.projector.sweeper import Sweeper
from reenvio.runtime import metrics
from reenvio.runtime.clock import now
from reenvio.runtime.health import Health
from reenvio.runtime.tasks import background, every, retry_outages

BATCH = 6000
BATCH_BYTES = 16 * 1024 * 1024
GATHER = 0.1  # seconds between transactions, unless a batch is full sooner
# A batch of over BUSY records that was not full is followed by a pause, since fewer fetches and transactions cost less.
BUSY, BUSY_PAUSE = 200, 0.2

_BAD_RECORD = msgspec.DecodeError, UnicodeError, RecursionError, Unstorable


class _PositionChanged(Exception):
    """The position in Postgres is not the one that this projector expects: another projector or a restore moved it."""


class Projector:
    def __init__(self, kafka: Kafka, controls: Controls, history: History, retention: Millis, sweeper: Sweeper) -> None:
        self.on_committed: list[Callable[[list[records.Fact]], None]] = []
        self._kafka = kafka
        self._controls = controls
        self._history = history
        self._sweeper = sweeper
        self._retention = retention
        self._topic = kafka.topics.history
        self._positions: dict[int, int] = {}
        self._last_success_at = time.monotonic()
        self._busy_at = float("-inf")
        self._pause = 0.0  # before the next batch

    def is_busy(self) -> bool:
        return time.monotonic() - self._busy_at < 2

    async def run(self, health: Health) -> None:
        health.watch("database", lambda: "not answering" if time.monotonic() - self._last_success_at > 5 else None)
        await consume(self._kafka, "projector", self._work, health)

    async def rebuild(self, report: Callable[[int, int], None]) -> None:
        """Project and sweep all that Kafka still has. `report` gets the number of facts done and the total."""
        async with self._history.session() as session:
            for topic in (self._topic, self._kafka.topics.controls, self._kafka.topics.audit):
                await session.positions.forget(topic)
            await copy_audit(self._kafka, session)
        await self._project_to_the_end(report)
        quietly = partial(self._project_to_the_end, lambda *_: None)
        async with background(every(0.2, quietly)):  # the sweeper waits for the latest facts, and writes some
            await self._sweeper.catch_up()
        await quietly()

    async def _project_to_the_end(self, report: Callable[[int, int], None]) -> None:
        partitions = self._kafka.partitions(self._topic)
        ends = await self._kafka.ends(partitions)
        total = sum(ends.values()) - sum((await self._kafka.beginnings(partitions)).values())
        while True:
            try:
                async with aclosing(self._kafka.read(await self._load_positions(partitions), ends)) as batches:
                    async for batch in batches:
                        await self._project(batch)
                        report(
                            total - sum(max(0, ends[each] - self._positions[each.partition]) for each in ends), total
                        )
            except _PositionChanged:  # a running projector is writing the same partitions
                continue
            return report(total, total)

    async def _work(self, assignment: Assignment) -> None:
        is_first = any(each.partition == 0 for each in assignment.partitions)  # one projector sweeps for all
        async with background(*([self._sweeper.job.run()] if is_first else [])):
            await self._project_assigned(assignment)

    async def _project_assigned(self, assignment: Assignment) -> None:
        self._positions = {}
        assignment.progress = lambda: {
            TopicPartition(self._topic, each): Checkpoint(at) for each, at in self._positions.items()
        }
        while not assignment.revoked:
            assignment.start_at(
                await retry_outages(
                    "read the projection's position", partial(self._load_positions, assignment.partitions)
                )
            )
            try:
                while (batch := await self._collect_batch(assignment)) is not None:
                    await self._project(batch)
            except _PositionChanged:
                continue

    async def _load_positions(self, partitions: Collection[TopicPartition]) -> Offsets:
        beginnings = await self._kafka.beginnings(partitions) if partitions else {}
        async with self._history.session() as session:
            await session.positions.start(self._topic, {each.partition: at for each, at in beginnings.items()})
            stored = await session.positions.read(self._topic)
        self._positions = {each.partition: stored.get(each.partition, beginnings[each]) for each in partitions}
        return {each: self._positions[each.partition] for each in partitions}

    async def _collect_batch(self, assignment: Assignment) -> list[KafkaRecord] | None:
        await asyncio.sleep(self._pause)
        gathered: list[KafkaRecord] = []
        ends_at, wait, size = time.monotonic() + GATHER, 1.0, 0
        while (has_room := len(gathered) < BATCH and size < BATCH_BYTES) and wait > 0:
            if (batches := await assignment.poll(min(BATCH - len(gathered), 1000), wait=wait)) is None:
                return None
            polled = [record for batch in batches.values() for record in batch]
            gathered += polled
            size += sum([record.size for record in polled])
            if len(polled) < BUSY:  # polling again at once would fetch every small write by itself
                await asyncio.sleep(min(ends_at - time.monotonic(), GATHER / 2))
            wait = ends_at - time.monotonic()
        self._pause = BUSY_PAUSE if has_room and len(gathered) > BUSY else 0
        return gathered

    async def _project(self, batch: list[KafkaRecord]) -> None:
        """Write a batch, or raise _PositionChanged. An empty one checks the position too, to notice a restore."""
        try:
            await self._store([records.facts.decode(record.value or b"") for record in batch], batch)
        except _BAD_RECORD as error:
            if len(batch) > 1:  # bisect the batch to isolate the bad record
                await self._project(batch[: len(batch) // 2])
                await self._project(batch[len(batch) // 2 :])
            else:
                reason = f"Not a fact: {str(error).splitlines()[0]}"
                await self._kafka.writer.write([reject(self._kafka.topics, batch[0], reason, role="projector")])
                await self._store([], batch)

    async def _store(self, facts: list[records.Fact], batch: list[KafkaRecord]) -> None:
        reached = {record.partition: record.offset + 1 for record in batch}
        await retry_outages("write to Postgres", partial(self._write, facts, batch, reached) if batch else self._check)
        self._last_success_at = time.monotonic()
        self._positions |= reached
        if len(batch) > BUSY:
            self._busy_at = self._last_success_at
        metrics.PROJECTED.inc(len(facts))
        for note in self.on_committed:
            note(facts)

    async def _write(self, facts: list[records.Fact], batch: list[KafkaRecord], reached: dict[int, int]) -> None:
        await self._controls.catch_up()  # the sweeper relies on this
        if (rules := self._controls.rules).revision:  # for an event that was routed just before its order was erased
            accepted = (subject_of_event(fact) for fact in facts if isinstance(fact, records.EventAccepted))
            await self._controls.erase_with_their_orders(charges_of_orders(rules, accepted))
        async with self._history.transaction() as session:
            # Compare every assigned partition, not only this batch's, or a restore of a quiet one would go unnoticed.
            if not await session.positions.advance(self._topic, self._positions, self._positions | reached):
                raise _PositionChanged
            horizon = now() - self._retention
            await session.projection.add(facts, horizon=horizon)
            placed = ((fact, record.partition, record.offset) for fact, record in zip(facts, batch, strict=False))
            await session.projection.add_arrivals(placed, horizon)

    async def _check(self) -> None:
        async with self._history.session() as session:
            if not self._positions.items() <= (await session.positions.read(self._topic)).items():
                raise _PositionChanged

"""Taking records from a consumer: a bounded number of decompressed bytes at a time, and from each partition in turn.

A position moves only past records that the caller gets. A partition stays at a damaged batch, which another replica
may have whole, and the others go on.
"""

import asyncio
import time
from collections.abc import Collection, Mapping

import structlog
from aiokafka import AIOKafkaConsumer, TopicPartition

from reenvio.kafka.aiokafka_patches import check_fetching
from reenvio.kafka.fetched_batches import Damage
from reenvio.kafka.record_format import KafkaRecord
from reenvio.model.errors import Unavailable
from reenvio.runtime import metrics

log = structlog.get_logger()

Batches = dict[TopicPartition, list[KafkaRecord]]

MAX_BYTES = 4 * 1024 * 1024
DAMAGE_WAIT = 2  # seconds before a damaged batch is read again
_STEP = 16  # records are decompressed as they are handed out, so they are asked for a few at a time


class Damaged(Unavailable):
    """Every partition that is left to read is at a damaged batch."""

    def __init__(self, causes: Mapping[TopicPartition, str]) -> None:
        super().__init__("; ".join(causes.values()))
        self.partitions = list(causes)


class Fetcher:
    def __init__(self, consumer: AIOKafkaConsumer) -> None:
        self._consumer = consumer
        # aiokafka by itself hands out all that it has of one partition before any of the next.
        self._had_turn: set[TopicPartition] = set()
        self._damaged: dict[TopicPartition, tuple[float, str]] = {}  # until when each is left alone, and why
        self._failure: Exception | None = None  # raised by the next fetch, so that no record is lost

    async def fetch(self, partitions: Collection[TopicPartition], *, limit: int, wait: float) -> Batches:
        """Return up to `limit` records and one step over MAX_BYTES, waiting up to `wait` seconds for the first."""
        failure, self._failure = self._failure, None
        if failure:
            raise failure
        check_fetching(self._consumer)
        if self._damaged and not (partitions := self._undamaged(partitions)):
            await asyncio.sleep(min(wait, DAMAGE_WAIT))
            return {}
        batches: Batches = {}
        try:
            await self._fill(batches, partitions, limit, wait)
        except Exception as error:
            if not batches:
                raise
            self._failure = error
        except asyncio.CancelledError:
            for partition in self._consumer.assignment().intersection(batches):
                self._consumer.seek(partition, batches[partition][0].offset)
            raise
        return batches

    async def advance(self, positions: Mapping[TopicPartition, int]) -> tuple[Batches, dict[TopicPartition, int]]:
        """Fetch until one of these positions moves, as a marker makes it do without a record. May raise Damaged."""
        while True:
            batches = await self.fetch(positions, limit=2000, wait=0.1)
            reached = {partition: await self._consumer.position(partition) for partition in positions}
            if reached != positions:
                return batches, reached
            self.check_damage(positions)

    def check_damage(self, partitions: Collection[TopicPartition]) -> None:
        """Raise Damaged if none of these partitions can go on."""
        if not self._undamaged(partitions):
            raise Damaged({each: self._damaged[each][1] for each in partitions})

    async def _fill(self, batches: Batches, partitions: Collection[TopicPartition], limit: int, wait: float) -> None:
        sources = [partition for partition in partitions if partition not in self._had_turn] or partitions
        count = size = 0
        while count < limit and size < MAX_BYTES:
            from_all, step = len(sources) == len(partitions), min(limit - count, _STEP)
            records = await self._step(sources, step, wait if from_all and not count else 0, batches)
            count += len(records)
            size += sum([record.size for record in records])
            if from_all and self._had_turn:
                self._had_turn.difference_update(partitions)
            if len(records) < step:
                if from_all:
                    return
                sources = partitions
        self._had_turn.update(batches)

    async def _step(
        self, partitions: Collection[TopicPartition], limit: int, wait: float, batches: Batches
    ) -> list[KafkaRecord]:
        """Add to `batches`, and return what was added."""
        added = []
        found = await self._consumer.getmany(*partitions, timeout_ms=wait * 1000, max_records=limit)
        for partition, records in found.items():
            if isinstance(records[-1], Damage):
                self._note_damage(partition, records.pop())
            if records:
                batches.setdefault(partition, []).extend(records)
                added += records
        return added

    def _note_damage(self, partition: TopicPartition, damage: Damage) -> None:
        place = f"{damage.topic}[{damage.partition}] cannot be read at offset {damage.offset}"
        cause = f"{place}, where a batch is damaged: {damage.unreadable_because}"
        self._damaged[partition] = time.monotonic() + DAMAGE_WAIT, cause
        metrics.OUTAGE_RETRIES.labels("read a damaged batch").inc()
        log.error("will try again", step="read a damaged batch", cause=cause)

    def _undamaged(self, partitions: Collection[TopicPartition]) -> list[TopicPartition]:
        moment = time.monotonic()
        self._damaged = {each: damage for each, damage in self._damaged.items() if damage[0] > moment}
        return [each for each in partitions if each not in self._damaged]

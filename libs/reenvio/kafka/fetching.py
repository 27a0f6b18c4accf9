"""Taking records from a consumer: a bounded number of decompressed bytes at a time, and from each partition in turn.

A position moves only past records that the caller gets. A partition stays at a damaged batch, which another replica
may have whole, and the others go on.
"""

import asyncio
import time
from collections.abc import Collection, Mapping

import structlog
from aiokafka import AIOKafkaConsumer, TopicPartition

from reenvio.kafka.aiokafka_patches import Prefetched
from reenvio.kafka.fetched_batches import Damage
from reenvio.kafka.record_format import KafkaRecord
from reenvio.model.errors import Unavailable
from reenvio.runtime import metrics

log = structlog.get_logger()

Batches = dict[TopicPartition, list[KafkaRecord]]

MAX_BYTES = 4 * 1024 * 1024
DAMAGE_WAIT = 2  # seconds before a damaged batch is read again


class Damaged(Unavailable):
    """Every partition that is left to read is at a damaged batch."""

    def __init__(self, causes: Mapping[TopicPartition, str]) -> None:
        super().__init__("; ".join(causes.values()))
        self.partitions = list(causes)


class Fetcher:
    def __init__(self, consumer: AIOKafkaConsumer) -> None:
        self._consumer = consumer
        self._prefetched = Prefetched(consumer)
        self._damaged: dict[TopicPartition, tuple[float, str]] = {}  # until when each is left alone, and why

    async def fetch(self, partitions: Collection[TopicPartition], *, limit: int, wait: float) -> Batches:
        """Return up to `limit` records and one record over MAX_BYTES, waiting up to `wait` seconds for the first."""
        if self._damaged and not (partitions := self._undamaged(partitions)):
            await asyncio.sleep(min(wait, DAMAGE_WAIT))
            return {}
        wanted, ends_at = set(partitions), time.monotonic() + wait
        while True:
            batches = self._take(await self._prefetched.partitions(wanted, wait), limit)
            if batches or not wanted.isdisjoint(self._damaged) or (wait := ends_at - time.monotonic()) <= 0:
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

    def _take(self, partitions: list[TopicPartition], limit: int) -> Batches:
        batches: Batches = {}
        bytes_left = MAX_BYTES
        for partition in partitions:
            if batches and self._prefetched.has_failed(partition):
                continue  # the next fetch raises its error, so that these records are not lost
            records, size = self._prefetched.take(partition, limit, bytes_left)
            if records and isinstance(records[-1], Damage):
                self._note_damage(partition, records.pop())
            if records:
                batches[partition] = records
            limit, bytes_left = limit - len(records), bytes_left - size
            if limit <= 0 or bytes_left <= 0:
                break
        return batches

    def _note_damage(self, partition: TopicPartition, damage: KafkaRecord) -> None:
        place = f"{damage.topic}[{damage.partition}] cannot be read at offset {damage.offset}"
        cause = f"{place}, where a batch is damaged: {damage.unreadable_because}"
        self._damaged[partition] = time.monotonic() + DAMAGE_WAIT, cause
        metrics.OUTAGE_RETRIES.labels("read a damaged batch").inc()
        log.error("will try again", step="read a damaged batch", cause=cause)

    def _undamaged(self, partitions: Collection[TopicPartition]) -> list[TopicPartition]:
        moment = time.monotonic()
        self._damaged = {each: damage for each, damage in self._damaged.items() if damage[0] > moment}
        return [each for each in partitions if each not in self._damaged]

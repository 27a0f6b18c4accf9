"""Returning for deferred records with a second consumer, which is in no group. Nothing is copied in Kafka."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import compress
from typing import NamedTuple

from aiokafka import AIOKafkaConsumer, TopicPartition, errors

from reenvio.fanout.progress import InputProgress
from reenvio.fanout.triage import ROUND, Triage
from reenvio.kafka.assignment import Checkpoints, expired
from reenvio.kafka.clients import deadline
from reenvio.kafka.fetching import Fetcher
from reenvio.kafka.record_format import KafkaRecord

_WAIT = 0.02  # seconds
_WORTH_A_SEEK = 5000  # offsets. A seek discards what has been fetched ahead


class Fetched(NamedTuple):
    """All of a partition's deferred records before the offset `end`."""

    records: deque[KafkaRecord]
    end: int

    @property
    def position(self) -> int:
        return self.records[0].offset if self.records else self.end

    def take(self, triage: Triage) -> Iterator[KafkaRecord]:
        while self.records and triage.spare > 0:
            yield self.records.popleft()


class DeferredReader:
    """A reader for one assignment."""

    def __init__(self, consumer: AIOKafkaConsumer, group: str, starts: Checkpoints) -> None:
        self._consumer = consumer
        self._group = group
        self._fetcher = Fetcher(consumer)
        self._fetched: dict[TopicPartition, Fetched] = {}
        consumer.unsubscribe()
        consumer.assign(list(starts))
        consumer.pause(*starts)
        for partition, start in starts.items():
            consumer.seek(partition, start.offset)

    async def fetch(self, wanted: Mapping[TopicPartition, InputProgress]) -> Mapping[TopicPartition, Fetched]:
        """Return these partitions' next deferred records. Those not taken are returned again. Raises Unavailable."""
        self._fetched = {each: left for each, left in self._fetched.items() if left.records and each in wanted}
        if not self._fetched:
            async with deadline(action="let a topic be read"):
                await self._fetch(wanted)
        return self._fetched

    def fetch_only(self, wanted: Mapping[TopicPartition, InputProgress]) -> None:
        self._consumer.pause(*self._consumer.assignment().difference(wanted))
        self._consumer.resume(*wanted)

    async def _fetch(self, wanted: Mapping[TopicPartition, InputProgress]) -> None:
        consumer = self._consumer
        for partition, progress in wanted.items():
            if not 0 <= progress.offset - await consumer.position(partition) < _WORTH_A_SEEK:
                consumer.seek(partition, progress.offset)
        self.fetch_only(wanted)
        try:
            batches = await self._fetcher.fetch(wanted, limit=ROUND, wait=_WAIT)
        except errors.OffsetOutOfRangeError as error:
            raise expired(self._group, error) from None
        for partition, progress in wanted.items():
            if (end := min(await consumer.position(partition), progress.head)) > progress.offset:
                records = [each for each in batches.get(partition, ()) if progress.offset <= each.offset < end]
                are_deferred = progress.are_deferred([record.offset for record in records])
                self._fetched[partition] = Fetched(deque(compress(records, are_deferred)), end)

"""Returning for deferred records by reading their partitions again, so that nothing is copied in Kafka."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import compress
from typing import NamedTuple

from aiokafka import TopicPartition

from reenvio.fanout.progress import InputProgress
from reenvio.fanout.triage import ROUND, Triage
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.rereader import Rereader

_WORTH_A_SEEK = 5000  # offsets. A seek discards what has been fetched ahead

WithDeferred = Mapping[TopicPartition, InputProgress]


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
    def __init__(self, rereader: Rereader) -> None:
        self._rereader = rereader
        self._fetched: dict[TopicPartition, Fetched] = {}

    async def fetch(self, wanted: WithDeferred) -> Mapping[TopicPartition, Fetched]:
        """Return these partitions' next deferred records. Those that are not taken are returned again."""
        self.keep_only(wanted)
        if not self._fetched:
            await self._fetch(wanted)
        return self._fetched

    def keep_only(self, wanted: WithDeferred) -> None:
        self._fetched = {each: left for each, left in self._fetched.items() if left.records and each in wanted}
        for partition in self._rereader.reading.difference(wanted):
            self._rereader.stop(partition)

    async def _fetch(self, wanted: WithDeferred) -> None:
        rereader = self._rereader
        for partition, progress in wanted.items():
            to_skip = progress.offset - await rereader.position(partition)
            if partition not in rereader.reading or not 0 <= to_skip < _WORTH_A_SEEK:
                rereader.start(partition, progress.offset)
        batches = await rereader.fetch(ROUND)
        for partition, progress in wanted.items():
            if (end := min(await rereader.position(partition), progress.head)) > progress.offset:
                records = [each for each in batches.get(partition, ()) if progress.offset <= each.offset < end]
                are_deferred = progress.are_deferred([record.offset for record in records])
                self._fetched[partition] = Fetched(deque(compress(records, are_deferred)), end)

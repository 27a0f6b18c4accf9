"""Taking records from a consumer: a bounded number of decompressed bytes at a time, and from each partition in turn."""

from collections.abc import Collection

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.errors import KafkaError

from reenvio.kafka.record_format import KafkaRecord

Batches = dict[TopicPartition, list[KafkaRecord]]

MAX_BYTES = 4 * 1024 * 1024
_STEP = 16  # records are decompressed as they are handed out, so they are asked for a few at a time


class Fetcher:
    def __init__(self, consumer: AIOKafkaConsumer) -> None:
        self._consumer = consumer
        # aiokafka by itself hands out all that it has of one partition before any of the next.
        self._had_turn: set[TopicPartition] = set()

    async def fetch(self, partitions: Collection[TopicPartition], *, limit: int, wait: float) -> Batches:
        """At most `limit` records, and at most one step more than MAX_BYTES. Perhaps none after `wait` seconds."""
        batches: Batches = {}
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
                    return batches
                sources = partitions
        self._had_turn.update(batches)
        return batches

    async def _step(
        self, partitions: Collection[TopicPartition], limit: int, wait: float, batches: Batches
    ) -> list[KafkaRecord]:
        """Add to `batches`, and return what was added."""
        try:
            found = await self._consumer.getmany(*partitions, timeout_ms=wait * 1000, max_records=limit)
        except KafkaError:
            for partition, records in batches.items():  # the caller will not get them, so they must be read again
                self._consumer.seek(partition, records[0].offset)
            raise
        added = []
        for partition, records in found.items():
            batches.setdefault(partition, []).extend(records)
            added += records
        return added

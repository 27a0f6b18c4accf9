"""Reading a role's partitions again from given offsets, with a second consumer that is in no group."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer, TopicPartition, errors

from reenvio.kafka.aiokafka_patches import set_prefetch_wait
from reenvio.kafka.assignment import expired
from reenvio.kafka.clients import deadline, started
from reenvio.kafka.connection import Kafka
from reenvio.kafka.fetching import Batches, Fetcher
from reenvio.runtime.tasks import retry_outages


class Rereader:
    def __init__(self, consumer: AIOKafkaConsumer, group: str) -> None:
        self.reading: set[TopicPartition] = set()
        self._consumer = consumer
        self._group = group
        self._fetcher = Fetcher(consumer)

    def assign(self, partitions: Collection[TopicPartition]) -> None:
        self.reading.clear()
        self._consumer.assign(list(partitions))
        for partition in partitions:
            self._consumer.seek(partition, 0)  # or aiokafka would ask the broker where to start
        self._consumer.pause(*partitions)

    def start(self, partition: TopicPartition, offset: int) -> None:
        self.reading.add(partition)
        self._consumer.seek(partition, offset)
        self._consumer.resume(partition)

    def stop(self, partition: TopicPartition) -> None:
        self.reading.remove(partition)
        self._consumer.pause(partition)

    async def position(self, partition: TopicPartition) -> int:
        return int(await self._consumer.position(partition))

    async def fetch(self, limit: int) -> Batches:
        """Return up to `limit` records of the partitions that are being read, waiting only briefly for the first."""
        return await retry_outages("read records again", lambda: self._fetch(limit)) if self.reading else {}

    async def _fetch(self, limit: int) -> Batches:
        async with deadline(action="let a topic be read"):
            try:
                return await self._fetcher.fetch(self.reading, limit=limit, wait=0.05)
            except errors.OffsetOutOfRangeError as error:
                raise expired(self._group, error) from None


@asynccontextmanager
async def open_rereader(kafka: Kafka, role: str) -> AsyncIterator[Rereader]:
    # Only what is there is asked for, so the broker need not wait.
    async with started(kafka.clients.consumer(fetch_max_wait_ms=10, max_partition_fetch_bytes=128 * 1024)) as consumer:
        set_prefetch_wait(consumer, 0)  # what is fetched of a partition that is then stopped is never taken
        yield Rereader(consumer, kafka.topics.group(role))

"""Writing records in batches, acknowledged by every in-sync replica."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from aiokafka import AIOKafkaProducer
from aiokafka.partitioner import murmur2

from reenvio.kafka.clients import deadline
from reenvio.kafka.layout import LEASE, Layout
from reenvio.model.errors import Unavailable
from reenvio.model.topics import Outgoing, home_of
from reenvio.runtime.tasks import retry_outages

Partition = tuple[str, int]


class Written(NamedTuple):
    """Records that Kafka has, one after another from `offset`."""

    topic: str
    partition: int
    offset: int
    records: list[Outgoing]


class _Write:
    """One call's records, while they are being written."""

    def __init__(self, unsent: Mapping[Partition, deque[Outgoing]], layout: Layout | None) -> None:
        self.unsent = unsent
        self.written: list[Written] = []
        self._layout = layout
        self._lease_from = layout.confirmed_at if layout else 0.0

    async def take_misplaced(self) -> list[Outgoing]:
        """Return the attempts that may have reached their former partition after its hand-over.

        They would still be forwarded, but the writer's next ones could overtake them. So they are written again.
        """
        layout = self._layout
        if layout is None or time.monotonic() < self._lease_from + LEASE:
            return []
        if not (attempts := [each for each in self.written if each.topic == layout.topics.deliveries]):
            return []
        await layout.refresh()
        self._lease_from, count = layout.confirmed_at, layout.in_use[layout.topics.deliveries]
        self.written[:] = [each for each in self.written if each.topic != layout.topics.deliveries]
        return [
            record
            for batch in attempts
            for record in batch.records
            if record.partition is None and home_of(record.key or b"", count) != batch.partition
        ]


class Writer:
    """A writer that keeps the given order within each partition. Any record may be written twice."""

    def __init__(
        self,
        producer: AIOKafkaProducer,
        partitions: Mapping[str, int],
        inputs: Collection[str],
        layout: Layout | None = None,
    ) -> None:
        """Take the number of partitions in use for each topic. The numbers may grow if they are a `layout`'s."""
        self._producer = producer
        self._partitions = partitions
        self._inputs = inputs
        self._layout = layout

    async def write(self, records: Iterable[Outgoing]) -> list[Written]:
        """Return once Kafka has them all, however long it is down."""
        write = _Write(self.by_partition(records), self._layout)
        await retry_outages("write to Kafka", lambda: self._finish(write))
        return write.written

    async def write_now(self, records: Iterable[Outgoing]) -> None:
        """Write for a waiting request or command: unlike `write`, raise Unavailable after a few seconds."""
        await self._finish(_Write(self.by_partition(records), self._layout))

    async def write_to(self, partition: Partition, records: Iterable[Outgoing]) -> None:
        """Write one partition's records from `by_partition`, or raise Unavailable after a few seconds."""
        await self._send(*partition, deque(records), [])

    def by_partition(self, records: Iterable[Outgoing]) -> dict[Partition, deque[Outgoing]]:
        grouped: dict[Partition, deque[Outgoing]] = defaultdict(deque)
        for record in records:
            topic, key, _, _, partition = record
            if partition is None and topic in self._inputs:
                # An input topic is shared with other producers, so it gets Kafka's standard hash. CRC-32 is faster.
                partition = (murmur2(key or b"") & 0x7FFFFFFF) % self._partitions[topic]
            elif partition is None:
                partition = home_of(key or b"", self._partitions[topic])
            grouped[topic, partition].append(record)
        return grouped

    async def _finish(self, write: _Write) -> None:
        while True:
            sends = (self._send(*where, queue, write.written) for where, queue in write.unsent.items() if queue)
            for result in await asyncio.gather(*sends, return_exceptions=True):
                if result is not None:
                    raise result
            if not (misplaced := await write.take_misplaced()):
                return
            write.unsent = self.by_partition(misplaced)

    async def _send(self, topic: str, partition: int, queue: deque[Outgoing], written: list[Written]) -> None:
        """Send a partition's queue in batches, removing records from it only once they are acknowledged."""
        while queue:
            batch = self._producer.create_batch()
            for _, key, value, headers, _ in queue:
                if batch.append(timestamp=None, key=key, value=value, headers=list(headers)) is None:
                    break
            batch.close()
            async with deadline(action=f"write to {topic}"):
                await self._learn_of(topic, partition)
                first = await (await self._producer.send_batch(batch, topic, partition=partition))
            records = [queue.popleft() for _ in range(batch.record_count())]
            written.append(Written(topic, partition, first.offset, records))

    async def _learn_of(self, topic: str, partition: int) -> None:
        """Refresh the producer's metadata if it lacks this partition, which may just have been added."""
        if partition not in await self._producer.partitions_for(topic):
            await self._producer.client.force_metadata_update()
            if partition not in await self._producer.partitions_for(topic):
                raise Unavailable(f"Kafka does not yet know {topic}[{partition}]; try again shortly")

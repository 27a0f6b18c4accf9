"""Writing records in batches, acknowledged by every in-sync replica."""

import asyncio
import zlib
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping

from aiokafka import AIOKafkaProducer
from aiokafka.partitioner import murmur2

from reenvio.kafka.clients import deadline
from reenvio.model.topics import Outgoing
from reenvio.runtime.tasks import retry_outages

Partition = tuple[str, int]


class Writer:
    """Records for one partition are written in the order given. Any may be written twice."""

    def __init__(self, producer: AIOKafkaProducer, partitions: Mapping[str, int], inputs: Collection[str]) -> None:
        self._producer = producer
        self._partitions = partitions
        self._inputs = inputs

    async def write(self, records: Iterable[Outgoing]) -> None:
        """Return once Kafka has them all, however long it is down."""
        unsent = self.by_partition(records)
        await retry_outages("write to Kafka", lambda: self._send_all(unsent))

    async def write_now(self, records: Iterable[Outgoing]) -> None:
        """Like `write`, but raises Unavailable after a few seconds. For a request or a command that is waiting."""
        await self._send_all(self.by_partition(records))

    async def write_to(self, partition: Partition, records: Iterable[Outgoing]) -> None:
        """Like `write_now`, for one part of what `by_partition` gave."""
        await self._send(*partition, deque(records))

    def by_partition(self, records: Iterable[Outgoing]) -> dict[Partition, deque[Outgoing]]:
        grouped: dict[Partition, deque[Outgoing]] = defaultdict(deque)
        for record in records:
            topic, key, _, _, partition = record
            if partition is None:
                # An input topic is shared with other producers, so it gets Kafka's standard hash. CRC-32 is faster.
                hashed = murmur2(key or b"") & 0x7FFFFFFF if topic in self._inputs else zlib.crc32(key or b"")
                partition = hashed % self._partitions[topic]
            grouped[topic, partition].append(record)
        return grouped

    async def _send_all(self, unsent: Mapping[Partition, deque[Outgoing]]) -> None:
        sends = (self._send(*where, queue) for where, queue in unsent.items() if queue)
        for result in await asyncio.gather(*sends, return_exceptions=True):
            if result is not None:
                raise result

    async def _send(self, topic: str, partition: int, queue: deque[Outgoing]) -> None:
        """Removes records from the queue only once they are acknowledged."""
        while queue:
            batch = self._producer.create_batch()
            for _, key, value, headers, _ in queue:
                if batch.append(timestamp=None, key=key, value=value, headers=list(headers)) is None:
                    break
            batch.close()
            async with deadline(action=f"write to {topic}"):
                await (await self._producer.send_batch(batch, topic, partition=partition))
            for _ in range(batch.record_count()):
                queue.popleft()

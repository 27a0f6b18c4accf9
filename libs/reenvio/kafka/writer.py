"""Writing records in batches, acknowledged by every in-sync replica."""

import asyncio
import zlib
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from aiokafka import AIOKafkaProducer

from reenvio.kafka.clients import deadline
from reenvio.runtime.tasks import persist

Headers = Sequence[tuple[str, bytes]]


class Outgoing(NamedTuple):
    topic: str
    key: bytes | None
    value: bytes | None
    headers: Headers = ()
    partition: int | None = None  # by default from a CRC-32 of the key


class Writer:
    """Records for one partition are written in the order given. Any may be written twice."""

    def __init__(self, producer: AIOKafkaProducer, partitions: Mapping[str, int]) -> None:
        self._producer = producer
        self._partitions = partitions

    async def write(self, records: Iterable[Outgoing]) -> None:
        """Return once Kafka has them all, however long it is away."""
        unsent = self._by_partition(records)
        await persist("write to Kafka", lambda: self._send_all(unsent))

    async def write_now(self, records: Iterable[Outgoing]) -> None:
        """For a caller who is waiting: raises Unavailable after a few seconds."""
        await self._send_all(self._by_partition(records))

    def _by_partition(self, records: Iterable[Outgoing]) -> dict[tuple[str, int], deque[Outgoing]]:
        grouped: dict[tuple[str, int], deque[Outgoing]] = defaultdict(deque)
        for record in records:
            topic, key, _, _, partition = record
            if partition is None:
                partition = zlib.crc32(key or b"") % self._partitions[topic]
            grouped[topic, partition].append(record)
        return grouped

    async def _send_all(self, unsent: Mapping[tuple[str, int], deque[Outgoing]]) -> None:
        sends = (self._send(*where, queue) for where, queue in unsent.items() if queue)
        for result in await asyncio.gather(*sends, return_exceptions=True):
            if result is not None:
                raise result

    async def _send(self, topic: str, partition: int, queue: deque[Outgoing]) -> None:
        """Takes from the queue only what has been acknowledged."""
        while queue:
            batch = self._producer.create_batch()
            for _, key, value, headers, _ in queue:
                if batch.append(timestamp=None, key=key, value=value, headers=list(headers)) is None:
                    break
            batch.close()
            async with deadline():
                await (await self._producer.send_batch(batch, topic, partition=partition))
            for _ in range(batch.record_count()):
                queue.popleft()

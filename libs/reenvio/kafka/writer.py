"""Writing records in batches, acknowledged by every in-sync replica."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from aiokafka import TopicPartition
from aiokafka.partitioner import murmur2

from reenvio.kafka.clients import DEADLINE, REQUEST_TIMEOUT, Refused, deadline
from reenvio.kafka.layout import LEASE, Layout
from reenvio.kafka.producer import ByPartition, Producer, WriteFailure, Written
from reenvio.kafka.trouble import REFUSALS, trouble
from reenvio.model.topics import Outgoing, home_of
from reenvio.runtime.tasks import retry_outages

_RETRY_PAUSE = 0.1  # seconds


class _Write:
    """One call's records, while they are being written."""

    def __init__(self, unsent: ByPartition, layout: Layout | None) -> None:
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
        producer: Producer,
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
        write = _Write(self._by_partition(records), self._layout)
        await retry_outages("write to Kafka", lambda: self._finish(write))
        return write.written

    async def write_now(self, records: Iterable[Outgoing]) -> None:
        """Write for a waiting request or command: unlike `write`, raise Unavailable after a few seconds."""
        await self._finish(_Write(self._by_partition(records), self._layout))

    def _by_partition(self, records: Iterable[Outgoing]) -> ByPartition:
        grouped: dict[tuple[str, int], list[Outgoing]] = defaultdict(list)
        for record in records:
            topic, key, _, _, partition = record
            if partition is None and topic in self._inputs:
                # An input topic is shared with other producers, so it gets Kafka's standard hash. CRC-32 is faster.
                partition = (murmur2(key or b"") & 0x7FFFFFFF) % self._partitions[topic]
            elif partition is None:
                partition = home_of(key or b"", self._partitions[topic])
            grouped[topic, partition].append(record)
        return {TopicPartition(*where): own for where, own in grouped.items()}

    async def _finish(self, write: _Write) -> None:
        while True:
            while write.unsent:
                began = time.monotonic()
                if failures := await self._producer.send(write.unsent, write.written):
                    await self._try_again(write, failures, began)
            if not (misplaced := await write.take_misplaced()):
                return
            write.unsent = self._by_partition(misplaced)

    async def _try_again(self, write: _Write, failures: list[WriteFailure], began: float) -> None:
        """Keep sending for long enough that a leader can be replaced, and then raise Unavailable."""
        async with deadline(max(began + DEADLINE - time.monotonic(), 0)):
            while failures:
                self._producer.client.force_metadata_update()
                for topic, error in failures:
                    if not error.retriable or time.monotonic() > began + REQUEST_TIMEOUT:
                        if isinstance(error, REFUSALS):
                            raise Refused(trouble.note_refusal(f"write to {topic}", error))
                        raise error
                await asyncio.sleep(_RETRY_PAUSE)
                failures = await self._producer.send(write.unsent, write.written)

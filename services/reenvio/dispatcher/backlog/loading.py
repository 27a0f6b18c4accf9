"""Reading back from Kafka the held attempts whose bodies found no room on disk."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

import structlog
from aiokafka import AIOKafkaConsumer, TopicPartition

from reenvio.dispatcher.backlog.backlog import Backlog
from reenvio.kafka.clients import deadline, started
from reenvio.kafka.connection import Kafka
from reenvio.kafka.fetching import Damaged, Fetcher
from reenvio.runtime.tasks import retry_outages

log = structlog.get_logger()

_AFTER_DAMAGE = 0.5  # seconds
_CLOSE_AFTER = 10  # seconds with nothing to read


class Loader:
    def __init__(self, kafka: Kafka, backlog: Backlog, wake: Callable[[], None]) -> None:
        """Call `wake` whenever held work may be taken again."""
        self._kafka = kafka
        self._backlog = backlog
        self._wake = wake
        self._is_wanted = asyncio.Event()
        backlog.on_wanted = self._is_wanted.set

    async def run(self) -> None:
        while await self._is_wanted.wait():
            await retry_outages("read held attempts", self._load_until_idle)

    async def _load_until_idle(self) -> None:
        options = {"auto_offset_reset": "earliest", "fetch_max_wait_ms": 10, "max_partition_fetch_bytes": 256 * 1024}
        async with started(self._kafka.clients.consumer(**options)) as reader:
            while self._is_wanted.is_set():
                while any(copy.held.wanted for copy in self._backlog.copies.values()):
                    await self._load_round(reader)
                self._is_wanted.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._is_wanted.wait(), _CLOSE_AFTER)

    async def _load_round(self, reader: AIOKafkaConsumer) -> None:
        """Serve the longest waiter of each partition."""
        for copy in list(self._backlog.copies.values()):
            if not (copy.held.wanted and self._backlog.has(copy)):
                continue
            waiter, offsets = next(iter(copy.held.wanted.items()))
            partition = TopicPartition(self._kafka.topics.backlog, copy.partition)
            try:
                values = await self._read(reader, partition, offsets)
            except Damaged:  # it has been reported. The other waiters go first
                copy.held.wanted[waiter] = copy.held.wanted.pop(waiter)
                await asyncio.sleep(_AFTER_DAMAGE)
                continue
            if self._backlog.has(copy):
                copy.held.supply(waiter, values)
                self._wake()

    async def _read(
        self, reader: AIOKafkaConsumer, partition: TopicPartition, offsets: Mapping[bytes, int]
    ) -> dict[bytes, bytes]:
        """Return each key's value, from its offset or a later one: compaction keeps only a key's last record."""
        left, values, position, fetcher = dict(offsets), {}, -1, Fetcher(reader)
        end = (await self._kafka.ends([partition]))[partition]
        reader.assign([partition])
        while left and (start := max(min(left.values()), position)) < end:
            if start > position:
                reader.seek(partition, start)
            async with deadline(action="let a topic be read"):
                batches, positions = await fetcher.advance({partition: start})
            for record in batches.get(partition, ()):
                if record.value and (key := record.key or b"") in left and record.offset >= left[key]:
                    values[key] = record.value
                    del left[key]
            position = positions[partition]
            await asyncio.sleep(0)  # buffered records would otherwise block the event loop
        reader.pause(partition)
        if left:
            log.warning("Kafka no longer has held attempts, which another process ended", attempts=len(left))
        return values

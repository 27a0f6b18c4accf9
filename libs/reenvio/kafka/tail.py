"""Following a one-partition topic outside any group, as every process does with the directory."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager

import structlog
from aiokafka import AIOKafkaConsumer, TopicPartition, errors

from reenvio.kafka.clients import deadline, started
from reenvio.kafka.connection import Kafka
from reenvio.kafka.fetching import Damaged, Fetcher
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.topic_requests import describe
from reenvio.kafka.topics import SHORTEST_TOMBSTONES
from reenvio.kafka.trouble import trouble
from reenvio.model.topics import Outgoing
from reenvio.model.types import Millis
from reenvio.runtime.clock import now
from reenvio.runtime.errors import Fatal
from reenvio.runtime.tasks import background, retry_outages

log = structlog.get_logger()


class Tail:
    def __init__(self, kafka: Kafka, topic: str, apply: Callable[[KafkaRecord], None]) -> None:
        self.partition = TopicPartition(topic, 0)
        self.position = 0  # the offset of the next record to apply
        self._kafka = kafka
        self._apply = apply
        self._moved = asyncio.Condition()
        self._asking = asyncio.Lock()
        self._is_loaded = False
        self._end = 0
        self._asked_at = float("-inf")

    @asynccontextmanager
    async def following(self, start: int | None = None) -> AsyncIterator[None]:
        """Follow the topic, entering once it has all been applied. From a given `start`, no record may be missed."""
        reset = "earliest" if start is None else "none"
        clients = self._kafka.clients
        reader = clients.consumer(auto_offset_reset=reset, fetch_max_wait_ms=clients.session_timeout)
        async with started(reader):
            self.position = await self._find_start() if start is None else start
            reader.assign([self.partition])
            reader.seek(self.partition, self.position)
            async with background(self._follow(reader)):
                await self.reach(await retry_outages("find a topic's end", self._find_end))
                self._is_loaded = True
                yield

    async def _find_start(self) -> int:
        """Return the topic's first offset, retrying so that a busy broker cannot end a process as it starts."""
        starts = await retry_outages("find a topic's start", lambda: self._kafka.beginnings([self.partition]))
        return starts[self.partition]

    async def append(self, key: str, value: bytes | None) -> None:
        await self.append_all([(key, value)])

    async def append_all(self, records: Iterable[tuple[str, bytes | None]]) -> None:
        """Write keys and their values, and return once they have been applied. Raises Unavailable."""
        topic = self.partition.topic
        await self._kafka.writer.write_now(Outgoing(topic, key.encode(), value) for key, value in records)
        await self.catch_up()

    async def catch_up(self) -> None:
        """Apply all that was written before this call, or raise Unavailable."""
        async with deadline():
            await self.reach(await self._find_end())

    async def _find_end(self) -> int:
        called_at = time.monotonic()
        async with self._asking:
            if self._asked_at < called_at:  # otherwise another caller has fetched a recent enough end
                asked_at = time.monotonic()
                self._end = (await self._kafka.ends([self.partition]))[self.partition]
                self._asked_at = asked_at
        return self._end

    async def reach(self, offset: int) -> None:
        async with self._moved:
            await self._moved.wait_for(lambda: self.position >= offset)

    async def _follow(self, reader: AIOKafkaConsumer) -> None:
        fetcher, topic, began_at = Fetcher(reader), self.partition.topic, now()
        while True:
            try:
                batches = await fetcher.fetch([self.partition], limit=2000, wait=5)
                if not (batches or self._is_loaded):
                    fetcher.check_damage([self.partition])
            except Damaged as damage:
                raise Fatal(str(damage)) from None
            except errors.OffsetOutOfRangeError:
                raise Fatal(f"{topic} no longer has offset {self.position}, which this process needs next") from None
            except errors.TopicAuthorizationFailedError as error:
                refusal = trouble.note_refusal("let a topic be read", error)
                if not self._is_loaded:
                    raise Fatal(refusal) from None
                await asyncio.sleep(1)
                continue
            records, position = batches.get(self.partition, ()), await reader.position(self.partition)
            if self._is_loaded and position - self.position > len(records):
                await self._check_skipped(now() - began_at)
            for record in records:
                if cause := record.unreadable_because:  # so Reenvio did not write it, and it is no tombstone
                    log.warning("passed over an unreadable record", topic=topic, offset=record.offset, cause=cause)
                else:
                    self._apply(record)
            self.position = position
            async with self._moved:
                self._moved.notify_all()
            await asyncio.sleep(0)  # buffered records would otherwise block the event loop

    async def _check_skipped(self, following_for: Millis) -> None:
        """Raise Fatal if a tombstone may be among the records that Kafka removed before this process read them."""
        if (topic := self.partition.topic) not in self._kafka.topics.followed_for_tombstones:
            return
        if following_for >= await retry_outages("find how long tombstones last", self._tombstones_last):
            raise Fatal(
                f"Kafka compacted {topic} while this process was cut off, so it may have missed a removal: "
                "start it again"
            )

    async def _tombstones_last(self) -> Millis:
        async with started(self._kafka.clients.admin()) as admin, deadline():
            [described] = (await describe(admin, [self.partition.topic])).values()
        return int(described.values.get("delete.retention.ms", SHORTEST_TOMBSTONES))


async def catch_up_together(kafka: Kafka, *tails: Tail) -> None:
    """Apply all that was written to each tail's topic before this call, with one request. Raises Unavailable."""
    async with deadline():
        ends = await kafka.ends([tail.partition for tail in tails])
        for tail in tails:
            await tail.reach(ends[tail.partition])

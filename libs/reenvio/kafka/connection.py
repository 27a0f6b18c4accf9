"""A process's connection to Kafka."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Collection, Mapping
from contextlib import AsyncExitStack, asynccontextmanager

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition
from aiokafka.partitioner import murmur2

from reenvio.kafka import clients
from reenvio.kafka.clients import deadline, started
from reenvio.kafka.writer import Headers, Outgoing, Writer
from reenvio.model.encoding import encode
from reenvio.model.errors import Unavailable
from reenvio.model.events import Publication
from reenvio.model.records import CalledOff, Fact, history_key
from reenvio.model.tiers import tier_for
from reenvio.model.topics import Topics
from reenvio.model.types import Millis
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings

Offsets = dict[TopicPartition, int]
DUE = "due"  # the header of a waiting record


class Kafka:
    """Questions raise Unavailable when Kafka does not answer within a few seconds."""

    def __init__(self, settings: Settings, counts: Mapping[str, int], writer: Writer, asker: AIOKafkaConsumer) -> None:
        self.settings = settings
        self.topics = Topics(settings)
        self.writer = writer
        self._counts = counts
        # It fetches nothing: on a reader's connection, a question would wait behind the long poll.
        self._asker = asker
        self._answered_at = time.monotonic()

    def partitions(self, *topics: str) -> list[TopicPartition]:
        return [TopicPartition(topic, number) for topic in topics for number in range(self._counts[topic])]

    async def beginnings(self, partitions: Collection[TopicPartition]) -> Offsets:
        async with deadline():
            return dict(await self._asker.beginning_offsets(partitions))

    async def ends(self, partitions: Collection[TopicPartition]) -> Offsets:
        async with deadline():
            ends = dict(await self._asker.end_offsets(partitions))
        self._answered_at = time.monotonic()
        return ends

    async def offsets_at(self, partitions: Collection[TopicPartition], moment: Millis) -> Offsets:
        """In each partition, the offset after all that was written before `moment`."""
        ends = await self.ends(partitions)
        async with deadline():
            found = await self._asker.offsets_for_times(dict.fromkeys(partitions, moment))
        return {each: found[each].offset if found[each] else end for each, end in ends.items()}

    async def read(self, starts: Offsets, ends: Offsets) -> AsyncGenerator[list[ConsumerRecord], None]:
        """The records from `starts` up to `ends` that still exist. Close it with `aclosing`."""
        left = {partition for partition, start in starts.items() if start < ends[partition]}
        if not left:
            return
        reader = clients.consumer(self.settings, auto_offset_reset="earliest", fetch_max_wait_ms=50)
        async with started(reader):
            reader.assign(list(left))
            for partition in left:
                reader.seek(partition, starts[partition])
            while left:
                async with deadline():
                    batches, moved = await _read_some(reader, left)
                for partition, position in moved.items():
                    if records := [each for each in batches.get(partition, ()) if each.offset < ends[partition]]:
                        yield records
                    if position >= ends[partition]:
                        left.remove(partition)
                        reader.pause(partition)

    async def keep_in_touch(self) -> None:
        """Keeps `trouble` current: a reader that is cut off just sees no records."""
        while True:
            await asyncio.sleep(2)
            try:
                await self.ends(self.partitions(self.topics.directory))
            except Unavailable:
                continue

    def trouble(self) -> str | None:
        return "Kafka is not answering" if time.monotonic() - self._answered_at > clients.DEADLINE else None

    def fact(self, fact: Fact) -> Outgoing:
        return Outgoing(self.topics.history, history_key(fact), encode(fact))

    def call_off(self, subject: str, until: Millis) -> Outgoing:
        return Outgoing(self.topics.called_off, subject.encode(), encode(CalledOff(subject, until)))

    def event(self, key: bytes | None, value: bytes | None, headers: Headers = ()) -> Outgoing:
        """For our input topic, on the partition where Kafka's own producer would put that key."""
        partition = (murmur2(key or b"") & 0x7FFFFFFF) % self._counts[self.topics.events]
        return Outgoing(self.topics.events, key, value, list(headers), partition)

    def publication(self, event: Publication) -> Outgoing:
        """For an event of Reenvio's own making."""
        return self.event((event.charge_code or event.id or "").encode(), encode(event))

    def due_at(self, due: Millis, now: Millis, destination: bytes, attempt: bytes) -> Outgoing:
        """For the tier that leads to `due`, or for the dispatcher once that has come."""
        tier = tier_for(due, now)
        topic = self.topics.tiers[tier] if tier else self.topics.deliveries
        return Outgoing(topic, destination, attempt, [(DUE, b"%d" % due)])


async def _read_some(
    reader: AIOKafkaConsumer, partitions: Collection[TopicPartition]
) -> tuple[dict[TopicPartition, list[ConsumerRecord]], Offsets]:
    """Wait until a position moves, which transaction markers do without giving a record."""
    before = {partition: await reader.position(partition) for partition in partitions}
    while True:
        batches = await reader.getmany(timeout_ms=100, max_records=2000)
        after = {partition: await reader.position(partition) for partition in partitions}
        if after != before:
            return batches, after


def header(record: ConsumerRecord, name: str) -> bytes | None:
    for key, value in record.headers:
        if key == name:
            return bytes(value or b"")
    return None


def due_of(record: ConsumerRecord) -> Millis:
    """When a record of a tier or of the dispatcher's is due: as it was written, unless it says."""
    due = header(record, DUE)
    return int(due) if due and due.isdigit() and len(due) < 16 else int(record.timestamp)


@asynccontextmanager
async def connect(settings: Settings) -> AsyncIterator[Kafka]:
    """Raises Fatal if Kafka cannot be reached or its topics are not as `reenvio migrate` leaves them."""
    topics = Topics(settings)
    async with AsyncExitStack() as stack:
        try:
            producer = await stack.enter_async_context(started(clients.producer(settings)))
            asker = await stack.enter_async_context(started(clients.consumer(settings)))
            async with deadline():
                known = await producer.client.fetch_all_metadata()
        except Unavailable:
            raise clients.unreachable(settings) from None
        counts = {topic: len(known.partitions_for_topic(topic) or ()) for topic in (*topics.own, *topics.foreign)}
        _check(topics, counts)
        yield Kafka(settings, counts, Writer(producer, counts), asker)


def _check(topics: Topics, counts: Mapping[str, int]) -> None:
    for topic, count in counts.items():
        if not count and topic in topics.foreign:
            raise Fatal(f"REENVIO_EVENT_TOPICS names {topic}, which does not exist")
        if not count:
            raise Fatal(f"The topic {topic} does not exist: check REENVIO_TOPIC_PREFIX, or run `reenvio migrate`")
    if counts[topics.deliveries] != counts[topics.urgent]:
        raise Fatal(f"{topics.deliveries} and {topics.urgent} must have the same number of partitions")
    for topic in (topics.directory, topics.called_off):
        if counts[topic] != 1:
            raise Fatal(f"{topic} must have exactly one partition")

"""A process's connection to Kafka."""

import time
from collections.abc import AsyncGenerator, AsyncIterator, Collection, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from aiokafka import AIOKafkaConsumer, TopicPartition, errors
from aiokafka.admin import RecordsToDelete

from reenvio.kafka.aiokafka_patches import check_topics, track_topics
from reenvio.kafka.clients import DEADLINE, Clients, deadline, started
from reenvio.kafka.fetching import Batches, Fetcher
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.trouble import trouble
from reenvio.kafka.writer import Writer
from reenvio.model.errors import Unavailable
from reenvio.model.topics import Topics
from reenvio.model.types import Millis
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import every, run_all

Offsets = dict[TopicPartition, int]


class Kafka:
    """Offset queries, range reads and the writer. A query raises Unavailable after a few seconds without an answer."""

    def __init__(
        self,
        clients: Clients,
        topics: Topics,
        counts: Mapping[str, int],
        writer: Writer,
        offsets_client: AIOKafkaConsumer,
    ) -> None:
        self.clients = clients
        self.topics = topics
        self.writer = writer
        self._counts = counts
        # A consumer that never fetches. On a reader's connection, an offset query would wait behind the long poll.
        self._offsets_client = offsets_client
        self._answered_at = time.monotonic()

    def partitions(self, *topics: str) -> list[TopicPartition]:
        return [TopicPartition(topic, number) for topic in topics for number in range(self._counts[topic])]

    async def beginnings(self, partitions: Collection[TopicPartition]) -> Offsets:
        track_topics(self._offsets_client, partitions)
        async with deadline():
            return dict(await self._offsets_client.beginning_offsets(partitions))

    async def ends(self, partitions: Collection[TopicPartition]) -> Offsets:
        if not partitions:
            return {}
        async with deadline():
            ends = dict(await self._offsets_client.end_offsets(partitions))
        self._answered_at = time.monotonic()
        return ends

    async def log_ends(self, partitions: Collection[TopicPartition]) -> Offsets:
        """Unlike `ends`, these count what lies behind an open transaction."""
        client = self.clients.consumer(isolation_level="read_uncommitted")
        async with started(client, timeout=DEADLINE), deadline():
            track_topics(client, partitions)
            return dict(await client.end_offsets(partitions))

    async def offsets_at(self, partitions: Collection[TopicPartition], moment: Millis) -> Offsets:
        """In each partition, the offset after all that was written before `moment`."""
        ends = await self.ends(partitions)
        async with deadline():
            found = await self._offsets_client.offsets_for_times(dict.fromkeys(partitions, moment))
        return {each: found[each].offset if found[each] else end for each, end in ends.items()}

    async def read(self, starts: Offsets, ends: Offsets) -> AsyncGenerator[list[KafkaRecord], None]:
        """The records from `starts` up to `ends` that still exist. Close it with `aclosing`."""
        left = {partition for partition, start in starts.items() if start < ends[partition]}
        if not left:
            return
        reader = self.clients.consumer(auto_offset_reset="earliest", fetch_max_wait_ms=50)
        async with started(reader):
            reader.assign(list(left))
            for partition in left:
                reader.seek(partition, starts[partition])
            while left:
                async with deadline(action="let a topic be read"):
                    batches, moved = await _read_some(reader, left)
                for partition, position in moved.items():
                    if records := [each for each in batches.get(partition, ()) if each.offset < ends[partition]]:
                        yield records
                    if position >= ends[partition]:
                        left.remove(partition)
                        reader.pause(partition)

    async def delete_before(self, offsets: Offsets) -> bool:
        """False if the cluster does not allow it."""
        async with started(self.clients.admin()) as admin, deadline(30):
            try:
                await admin.delete_records({each: RecordsToDelete(offset) for each, offset in offsets.items()})
            except (
                errors.TopicAuthorizationFailedError,
                errors.PolicyViolationError,
                errors.IncompatibleBrokerVersion,
            ):
                return False
        return True

    async def keep_probing(self) -> None:
        """Keeps `trouble` up to date. A disconnected consumer raises nothing, and only sees no records."""
        await run_all(every(2, self._probe), every(5, self._check_topics))

    def trouble(self) -> str | None:
        if time.monotonic() - max(self._answered_at, trouble.throttled_until) > DEADLINE:
            return trouble.recent_refusal() or "Kafka is not answering"
        return trouble.recent_refusal()

    async def _probe(self) -> None:
        with suppress(Unavailable):
            await self.ends(self.partitions(self.topics.directory))

    async def _check_topics(self) -> None:
        with suppress(Unavailable):
            async with deadline(action="describe a topic"):
                await check_topics(self._offsets_client, list(self._counts))


async def _read_some(reader: AIOKafkaConsumer, partitions: Collection[TopicPartition]) -> tuple[Batches, Offsets]:
    """Poll until a position moves. A transaction marker moves it without returning a record."""
    before = {partition: await reader.position(partition) for partition in partitions}
    while True:
        batches = await Fetcher(reader).fetch(partitions, limit=2000, wait=0.1)
        after = {partition: await reader.position(partition) for partition in partitions}
        if after != before:
            return batches, after


@asynccontextmanager
async def connect(settings: Settings) -> AsyncIterator[Kafka]:
    """Raises Fatal if Kafka cannot be reached or its topics are not as `reenvio migrate` leaves them."""
    clients, topics = Clients(settings), settings.topics
    async with AsyncExitStack() as stack:
        try:
            producer = await stack.enter_async_context(started(clients.producer()))
            offsets_client = await stack.enter_async_context(started(clients.consumer()))
            async with deadline():
                known = await producer.client.fetch_all_metadata()
        except Unavailable:
            raise clients.unreachable() from None
        counts = {topic: len(known.partitions_for_topic(topic) or ()) for topic in (*topics.own, *topics.foreign)}
        _check(topics, counts)
        yield Kafka(clients, topics, counts, Writer(producer, counts, topics.inputs), offsets_client)


def _check(topics: Topics, counts: Mapping[str, int]) -> None:
    for topic, count in counts.items():
        if not count and topic in topics.foreign:
            raise Fatal(f"REENVIO_EVENT_TOPICS names {topic}, which does not exist or is hidden by an ACL")
        if not count:
            raise Fatal(
                f"The topic {topic} does not exist: check REENVIO_TOPIC_PREFIX and the ACLs, or run `reenvio migrate`"
            )
    for topic in topics.co_partitioned:
        if counts[topic] != counts[topics.deliveries]:
            raise Fatal(f"{topics.deliveries} and {topic} must have the same number of partitions")
    for topic, size in topics.fixed_sizes.items():
        if counts[topic] != size:
            raise Fatal(f"{topic} must have exactly {'one partition' if size == 1 else f'{size} partitions'}")

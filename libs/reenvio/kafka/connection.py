"""A process's connection to Kafka."""

import time
from collections.abc import AsyncGenerator, AsyncIterator, Collection, Iterable, Mapping
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress

import structlog
from aiokafka import AIOKafkaConsumer, TopicPartition, errors
from aiokafka.admin import RecordsToDelete
from msgspec.structs import replace

from reenvio.kafka.aiokafka_patches import check_topics, track_topics
from reenvio.kafka.clients import DEADLINE, Clients, Refused, deadline, started
from reenvio.kafka.fetching import Fetcher
from reenvio.kafka.layout import LEASE, HandedOver, Layout, PartitionsInUse
from reenvio.kafka.producer import Producer
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.trouble import trouble
from reenvio.kafka.writer import Writer
from reenvio.model.errors import Unavailable
from reenvio.model.topics import Topics
from reenvio.model.types import Millis
from reenvio.runtime import metrics
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import every, retry_outages, run_all

log = structlog.get_logger()

Offsets = dict[TopicPartition, int]


class Kafka:
    """Offset queries, range reads and the writer. A query raises Unavailable after a few seconds without an answer."""

    def __init__(
        self,
        clients: Clients,
        topics: Topics,
        counts: Mapping[str, int],
        producer: Producer,
        offsets_client: AIOKafkaConsumer,
    ) -> None:
        self.clients = clients
        self.topics = topics
        self.layout = Layout(topics, counts, self._read_started)
        self.writer = Writer(producer, self.layout.in_use, topics.inputs, self.layout)
        self._started_read = 0  # the offset that the layout has reached
        # A consumer that never fetches. On a reader's connection, an offset query would wait behind the long poll.
        self._offsets_client = offsets_client
        self._answered_at = time.monotonic()

    def partitions(self, *topics: str) -> list[TopicPartition]:
        """Return those that may have records. A later call may give more."""
        return [TopicPartition(topic, number) for topic in topics for number in range(self.layout.readable(topic))]

    async def count_partitions(self) -> bool:
        """Ask how many each topic has now, and return whether one has grown."""
        async with deadline(action="describe a topic"):
            return self.layout.note_existing(await check_topics(self._offsets_client, self.layout.existing))

    async def store_layout(self, records: Iterable[PartitionsInUse | HandedOver]) -> None:
        await self.writer.write_now(map(self.layout.outgoing, records))
        await self.layout.refresh()

    async def use_partitions(self, count: int) -> bool:
        """Have every writer use that many of the dispatchers' topics. Return False if more are in use already."""
        await self.layout.refresh()
        assert self.layout.stored
        if count > self.layout.stored.deliveries:
            await self.store_layout([replace(self.layout.stored, deliveries=count)])
        return count == self.layout.stored.deliveries

    async def load_layout(self) -> None:
        """Read the layout, and store the first one if there is none."""
        layout, topics = self.layout, self.topics
        try:
            await layout.refresh()
            if layout.stored is None:
                await self.store_layout([layout.first()])
        except Refused as refusal:
            raise Fatal(str(refusal)) from None
        for topic in (*topics.co_partitioned, *topics.fixed_sizes):
            if layout.existing[topic] < layout.in_use[topic]:
                await self.count_partitions()  # they may have been added this very moment
            if layout.existing[topic] < layout.in_use[topic]:
                raise Fatal(f"{topic} must have {layout.in_use[topic]} partitions, and has {layout.existing[topic]}")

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
        """Return the partitions' end offsets. Unlike `ends`, these count what follows an open transaction."""
        client = self.clients.consumer(isolation_level="read_uncommitted")
        async with started(client, timeout=DEADLINE), deadline():
            track_topics(client, partitions)
            return dict(await client.end_offsets(partitions))

    async def offsets_at(self, partitions: Collection[TopicPartition], moment: Millis) -> Offsets:
        """Return each partition's offset after all that was written before `moment`."""
        ends = await self.ends(partitions)
        async with deadline():
            found = await self._offsets_client.offsets_for_times(dict.fromkeys(partitions, moment))
        return {each: found[each].offset if found[each] else end for each, end in ends.items()}

    async def read(self, starts: Offsets, ends: Offsets) -> AsyncGenerator[list[KafkaRecord], None]:
        """Yield batches of the records from `starts` up to `ends` that still exist. Close it with `aclosing`."""
        left = {partition: start for partition, start in starts.items() if start < ends[partition]}
        if not left:
            return
        reader = self.clients.consumer(auto_offset_reset="earliest", fetch_max_wait_ms=50)
        async with started(reader):
            reader.assign(list(left))
            for partition in left:
                reader.seek(partition, starts[partition])
            fetcher = Fetcher(reader)
            while left:
                async with deadline(action="let a topic be read"):
                    batches, moved = await fetcher.advance(left)
                left |= moved
                for partition, position in moved.items():
                    if records := [each for each in batches.get(partition, ()) if each.offset < ends[partition]]:
                        yield records
                    if position >= ends[partition]:
                        del left[partition]
                        reader.pause(partition)

    async def delete_before(self, offsets: Offsets) -> bool:
        """Delete the records before these offsets. Return False if the cluster does not allow it."""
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
        """Keep `layout` and `trouble` up to date. A disconnected consumer raises nothing, and only sees no records."""
        self._report_layout()
        await run_all(every(LEASE / 2, self._probe), every(5, self._check_topics))

    def trouble(self) -> str | None:
        if time.monotonic() - max(self._answered_at, trouble.throttled_until) > DEADLINE:
            return trouble.recent_refusal() or "Kafka is not answering"
        return trouble.recent_refusal()

    async def _probe(self) -> None:
        with suppress(Unavailable):
            await self.layout.refresh()

    async def _check_topics(self) -> None:
        with suppress(Unavailable):
            if await self.count_partitions():
                self._report_layout()

    def _report_layout(self) -> None:
        for topic in self.topics.foreign:
            metrics.MISSING_INPUTS.labels(topic).set(not self.layout.existing[topic])
        for cause in self.layout.waiting():
            log.warning("waiting for an input topic", cause=cause)
        for cause in self.layout.unused():
            log.warning("partitions are not in use", cause=cause)

    async def _read_started(self) -> list[KafkaRecord]:
        partition = TopicPartition(self.topics.started, 0)
        ends = await self.ends([partition])
        async with aclosing(self.read({partition: self._started_read}, ends)) as batches:
            news = [record async for batch in batches for record in batch]
        self._started_read = max(self._started_read, ends[partition])
        return news


@asynccontextmanager
async def connect(settings: Settings) -> AsyncIterator[Kafka]:
    """Connect to Kafka. Raises Fatal if it is unreachable, or its topics are not as `reenvio migrate` leaves them."""
    clients, topics = Clients(settings), settings.topics
    async with AsyncExitStack() as stack:
        try:
            producer = await stack.enter_async_context(started(Producer(clients)))
            offsets_client = await stack.enter_async_context(started(clients.consumer()))
            async with deadline():
                known = await producer.client.fetch_all_metadata()
        except Unavailable:
            raise clients.unreachable() from None
        counts = {topic: len(known.partitions_for_topic(topic) or ()) for topic in (*topics.own, *topics.foreign)}
        _check(topics, counts)
        kafka = Kafka(clients, topics, counts, producer, offsets_client)
        await retry_outages("read which partitions are in use", kafka.load_layout)
        yield kafka


def _check(topics: Topics, counts: Mapping[str, int]) -> None:
    for topic in topics.own:
        if not counts[topic]:
            raise Fatal(
                f"The topic {topic} does not exist: check REENVIO_TOPIC_PREFIX and the ACLs, or run `reenvio migrate`"
            )

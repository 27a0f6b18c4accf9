"""What can go wrong in a fetch: the batches that compaction leaves, damaged ones, and errors."""

import asyncio
import json
import struct
from contextlib import contextmanager, suppress
from itertools import count

import pytest
from aiokafka import AIOKafkaProducer, TopicPartition
from aiokafka.errors import ConsumerStoppedError, OffsetOutOfRangeError
from aiokafka.protocol.fetch import FetchRequest

from reenvio.cli.local.kafka import LocalKafka
from reenvio.kafka import fetching
from reenvio.kafka.aiokafka_patches import poll_longer_while_quiet
from reenvio.kafka.clients import Clients, started
from reenvio.kafka.fetching import Fetcher
from reenvio.runtime.settings import Settings
from tests.faults.lab import Lab
from tests.support.api import unique
from tests.support.groups import Groups
from tests.support.servers import SHORT_SESSIONS
from tests.support.topics import create_topic, produce
from tests.support.waiting import PATIENCE, eventually

pytestmark = pytest.mark.slow

COMPACTED_AT_ONCE = {
    "cleanup.policy": "compact",
    "segment.ms": "100",
    "delete.retention.ms": "100",
    "min.cleanable.dirty.ratio": "0",
}
HEAD = struct.Struct(">qi9xh34xi")  # a batch's first offset, length, attributes and number of records
LENGTH, CONTENT = 8, HEAD.size + 5  # places in a batch
IS_MARKER = 0b100000
RECORDS = 96


@pytest.fixture(scope="module")
async def broker(servers):
    async with LocalKafka(
        servers.folder / "compacting", properties=SHORT_SESSIONS | {"log.cleaner.backoff.ms": "100"}
    ) as own:
        yield own


@pytest.fixture
async def lab(servers, broker):
    async with Lab(servers.folder / unique("fetching"), broker.brokers, servers.postgres_url) as own:
        yield own


def stored_batches(broker, topic, partition):
    """The file of each, its place there, whether it is a transaction's marker, and its number of records."""
    for file in sorted((broker.nodes[0].folder / "data" / f"{topic}-{partition}").glob("*.log")):
        with suppress(FileNotFoundError, struct.error):  # the broker is replacing it, or writing to it
            content, at = file.read_bytes(), 0
            while at < len(content):
                _, length, attributes, records = HEAD.unpack_from(content, at)
                yield file, at, bool(attributes & IS_MARKER), records
                at += 12 + length


@contextmanager
def damaged(broker, topic, batch, place=CONTENT):
    """One bit of a batch in partition 0 is wrong on the broker's disk, for as long as the block."""
    file, at, *_ = list(stored_batches(broker, topic, 0))[batch]

    def flip():
        with file.open("r+b") as segment:
            segment.seek(at + place)
            [byte] = segment.read(1)
            segment.seek(at + place)
            segment.write(bytes([byte ^ 0x80]))

    flip()
    yield
    flip()


class Producer:
    """Writes events to one topic, each in a batch of its own, and knows which of them its receiver still lacks."""

    def __init__(self, lab, topic, seller, receiver):
        self._brokers, self._topic, self._seller, self._receiver = lab.brokers, topic, seller, receiver
        self._numbers = count()
        self._owed = set()

    def event(self):
        event = self._seller.event(id=f"evt_{next(self._numbers)}", postback_url=self._receiver.url)
        return event["id"], json.dumps(event).encode()

    async def publish(self, partition, key=None):
        event_id, value = self.event()
        await produce(self._brokers, self._topic, value, key=key or event_id.encode(), partition=partition)
        self._owed.add(event_id)
        return event_id

    async def until_delivered(self, but=()):
        def received():
            return sorted(request.headers["X-Event-Id"] for request in self._receiver.requests)

        await eventually(received, sorted(self._owed.difference(but)).__eq__, timeout=60)


async def test_markers_that_compaction_has_emptied_are_read_past(lab, broker):
    await create_topic(lab.brokers, topic := unique("outbox"), partitions=3, configs=COMPACTED_AT_ONCE)
    stack = await lab.stack(event_topics=topic, deliver_from="2020-01-01T00:00:00Z")
    await stack.serve("api", "dispatcher")
    producer = Producer(lab, topic, await stack.seller(), await lab.receiver())
    for partition in (0, 1, 2):
        await producer.publish(partition)
    # The second producer aborts what the first left open. Kafka keeps that marker's batch, since it has their epoch.
    first, second = (AIOKafkaProducer(bootstrap_servers=lab.brokers, transactional_id=topic) for _ in range(2))
    await lab.enter(first)
    await first.begin_transaction()
    for partition in (1, 2):
        await first.send_and_wait(topic, producer.event()[1], key=b"aborted", partition=partition)
    await lab.enter(second)

    async def emptied_markers():
        for partition in (0, 1, 2):  # only a new record closes a segment
            await producer.publish(partition)
        return [[batch[2:] for batch in stored_batches(broker, topic, each)].count((True, 0)) for each in (1, 2)]

    await eventually(emptied_markers, [1, 1].__eq__, timeout=60)
    for _ in range(2):  # the second fan-out reads them again, to recall the recent events
        fanout = await stack.serve("fanout")
        for partition in (0, 1, 2):
            await producer.publish(partition)
        await producer.until_delivered()
        await fanout.stop()


async def with_a_producer(lab):
    stack = await lab.stack(partitions=2)
    await stack.serve("api", "dispatcher")
    return stack, Producer(lab, stack.topic("events"), await stack.seller(), await lab.receiver())


@pytest.mark.parametrize("place", [CONTENT, LENGTH], ids=["the client finds it", "the broker finds it"])
async def test_a_damaged_batch_is_named_and_holds_only_its_own_partition_until_it_is_mended(lab, broker, place):
    stack, producer = await with_a_producer(lab)
    groups, events = await lab.enter(Groups(stack)), stack.topic("events")
    _, *held = [await producer.publish(0) for _ in range(3)]
    await producer.publish(1)

    with damaged(broker, events, 1, place):
        for _ in range(2):
            fanout = await stack.serve("fanout")
            await eventually(fanout.output, lambda log: f"{events}[0] cannot be read at offset 1" in log)
            assert await fanout.metric("reenvio_outage_retries_total") > 0
            await producer.publish(1)
            await producer.until_delivered(but=held)
            await fanout.stop()
            assert (await groups.commits("fanout"))[TopicPartition(events, 0)].offset == 1
        status = json.loads((await stack.cli("status", "--json", check=False)).stdout)
        assert [each["lag"] for each in status["groups"] if each["role"] == "fanout"] == [2]
        await stack.serve("fanout")
    await producer.until_delivered()


async def test_damage_to_events_that_were_routed_does_not_stall_a_restart(lab, broker):
    stack, producer = await with_a_producer(lab)
    fanout = await stack.serve("fanout")
    for partition in (0, 0, 0, 1):
        await producer.publish(partition)
    await producer.until_delivered()
    await fanout.stop()

    with damaged(broker, stack.topic("events"), 1):
        fanout = await stack.serve("fanout")
        for partition in (0, 1):
            await producer.publish(partition)
        await producer.until_delivered()
        assert f"{stack.topic('events')}[0] cannot be read at offset 1" in fanout.output()


async def test_no_role_starts_without_a_control_that_is_damaged(lab, broker):
    stack = await lab.stack(partitions=1)
    await stack.serve("api")
    await stack.admin.post("/v1/admin/pauses", {"reason": "An incident"}, expect=201)

    with damaged(broker, stack.topic("controls"), 0):
        refused = await stack.cli("serve", "dispatcher", "--port", "0", check=False, timeout=60)
    assert refused.returncode == 1
    assert f"{stack.topic('controls')}[0] cannot be read at offset 0" in refused.stderr


async def reading(lab, *offsets):
    """A consumer at these offsets of a new topic, whose partition 0 has RECORDS, and its partitions."""
    await create_topic(lab.brokers, topic := unique("read"), partitions=len(offsets))
    await produce(lab.brokers, topic, *[b"record"] * RECORDS, partition=0)
    consumer = await lab.enter(started(Clients(Settings(kafka_brokers=(lab.brokers,))).consumer()))
    consumer.assign(partitions := [TopicPartition(topic, number) for number in range(len(offsets))])
    for partition, offset in zip(partitions, offsets, strict=True):
        consumer.seek(partition, offset)
    return consumer, partitions


async def test_partitions_that_always_fail_cost_another_no_record_and_do_not_stop_it(lab):
    consumer, partitions = await reading(lab, 0, *[7] * 20)
    fetcher, offsets, failures = Fetcher(consumer), [], 0
    while failures < 60:
        try:
            batches = await fetcher.fetch(partitions, limit=2000, wait=1)
            offsets += [record.offset for record in batches.get(partitions[0], ())]
        except OffsetOutOfRangeError:
            failures += 1
    assert offsets == list(range(RECORDS))


async def test_partitions_take_turns_within_the_limits_of_a_fetch(lab, monkeypatch):
    consumer, partitions = await reading(lab, 0, 0, 0)
    for number in (1, 2):
        await produce(lab.brokers, partitions[0].topic, *[b"record"] * RECORDS, partition=number)
    fetcher = Fetcher(consumer)
    await eventually(lambda: len(consumer._fetcher._records), (3).__eq__)
    turns = [await fetcher.fetch(partitions, limit=1, wait=1) for _ in partitions]
    assert sorted((each, len(records)) for turn in turns for each, records in turn.items()) == [
        (each, 1) for each in partitions
    ]
    monkeypatch.setattr(fetching, "MAX_BYTES", 1)
    assert [len(each) for each in (await fetcher.fetch(partitions, limit=2000, wait=1)).values()] == [1]


async def test_a_fetch_waits_longer_only_while_every_partition_is_quiet(lab, monkeypatch):
    consumer, partitions = await reading(lab, RECORDS, 0)
    waits, send = [], consumer._client.send

    def noting(node, request):
        waits.extend([request._max_wait_ms] if isinstance(request, FetchRequest) else [])
        return send(node, request)

    monkeypatch.setattr(consumer._client, "send", noting)
    poll_longer_while_quiet(consumer)
    await eventually(lambda: max(waits, default=0), lambda longest: longest > 500)
    await produce(lab.brokers, partitions[0].topic, b"record", partition=0)
    assert await Fetcher(consumer).fetch(partitions, limit=2000, wait=PATIENCE)
    consumer.pause(partitions[1])
    waits.clear()
    await eventually(lambda: len(waits), lambda count: count > 6)
    assert set(waits) == {500}


async def test_a_stopped_consumer_keeps_no_records(lab):
    async with Lab(lab.folder / "inner", lab.brokers, "") as inner:
        consumer, partitions = await reading(inner, 0)
        assert await Fetcher(consumer).fetch(partitions, limit=1, wait=PATIENCE)
        assert consumer._fetcher._records
    assert not consumer._fetcher._records


async def test_a_consumer_whose_fetching_has_ended_says_so(lab):
    consumer, partitions = await reading(lab, RECORDS)
    await Fetcher(consumer).fetch(partitions, limit=1, wait=0.1)
    consumer._fetcher.error_future.cancel()
    await asyncio.wait([consumer._fetcher.error_future])
    with pytest.raises(ConsumerStoppedError):
        await Fetcher(consumer).fetch(partitions, limit=1, wait=0.1)

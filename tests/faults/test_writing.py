"""Writes that share their requests, outgrow a batch, or meet a broker that refuses, hangs or stops."""

import asyncio
import random
import signal

import psutil
import pytest
from aiokafka import TopicPartition

from reenvio.kafka.clients import BATCH_BYTES, Clients, Refused, started
from reenvio.kafka.producer import Producer
from reenvio.kafka.writer import Writer
from reenvio.model.errors import Unavailable
from reenvio.model.topics import Outgoing
from reenvio.runtime.settings import Settings
from tests.support.api import unique
from tests.support.topics import create_topic, read_topic
from tests.support.waiting import PATIENCE, eventually

pytestmark = pytest.mark.slow


async def writing(lab, partitions=2, **options):
    """A new topic, a writer, and its producer."""
    await create_topic(lab.brokers, topic := unique("written"), partitions=partitions, **options)
    settings = Settings(kafka_brokers=tuple(lab.brokers.split(",")))
    producer = await lab.enter(started(Producer(Clients(settings)), timeout=PATIENCE))
    return topic, Writer(producer, {topic: partitions}, inputs=()), producer


async def test_concurrent_writes_keep_their_own_order_and_learn_their_own_offsets(lab):
    topic, writer, _ = await writing(lab)
    chance, sizes = random.Random(0), [0, 100, 100, BATCH_BYTES // 3, BATCH_BYTES + 1]
    calls = [
        [Outgoing(topic, b"%d %d" % (call, n), bytes(chance.choice(sizes)), partition=n % 2) for n in range(call)]
        for call in range(15)
    ]
    results = await asyncio.gather(*map(writer.write, calls))

    stored = {(each.partition, each.offset): each.key for each in await read_topic(lab.brokers, topic)}
    assert len(stored) == sum(map(len, calls))
    for records, written in zip(calls, results, strict=True):
        places = sorted((each.partition, each.offset + n) for each in written for n in range(len(each.records)))
        assert [stored[each] for each in places] == [each.key for each in records[::2] + records[1::2]]


async def test_many_callers_who_keep_writing_come_to_share_each_request(lab, monkeypatch):
    topic, writer, producer = await writing(lab)
    # A partition that was just created may refuse its first request, which would then be counted twice.
    await writer.write(Outgoing(topic, None, b"first", partition=number) for number in range(2))
    monkeypatch.setattr("reenvio.kafka.producer._LINGER", 2 * PATIENCE)  # so only the callers' return ends a wait
    requests, send = [], producer.client.send
    monkeypatch.setattr(producer.client, "send", lambda *request: requests.append(request) or send(*request))

    async def keep_writing(caller):
        for _ in range(10):
            await writer.write_now([Outgoing(topic, b"%d" % caller, b"event")])
            await asyncio.sleep(caller / 1000)

    await asyncio.wait_for(asyncio.gather(*map(keep_writing, range(20))), PATIENCE)
    assert len(requests) == 10


async def test_a_refusal_names_its_topic_and_fails_no_write_to_another(lab):
    strict, _, _ = await writing(lab, configs={"max.message.bytes": "100"})
    topic, writer, _ = await writing(lab)
    records = [Outgoing(each, None, bytes(range(256)), partition=0) for each in (strict, topic)]
    await writer.write_now(each._replace(value=b"") for each in records)

    refusal, other = await asyncio.gather(*(writer.write_now([each]) for each in records), return_exceptions=True)
    assert (type(refusal), other) == (Refused, None)
    assert f"write to {strict}" in str(refusal)
    assert len(await read_topic(lab.brokers, topic)) == 2


async def test_a_write_that_is_cancelled_before_its_turn_is_not_sent(lab):
    topic, writer, _ = await writing(lab, partitions=1)
    await writer.write_now([Outgoing(topic, None, b"first")])
    cancelled = asyncio.create_task(writer.write_now([Outgoing(topic, None, b"cancelled")]))
    asyncio.get_running_loop().call_soon(cancelled.cancel)
    await asyncio.wait([cancelled])
    await writer.write_now([Outgoing(topic, None, b"last")])
    assert [each.value for each in await read_topic(lab.brokers, topic)] == [b"first", b"last"]


async def test_a_write_follows_a_new_leader_and_repeats_nothing_that_the_other_brokers_had(lab):
    kafka = await lab.use_own_kafka(size=3)
    topic, writer, producer = await writing(lab, partitions=3, replicas=3)

    def everywhere(value):
        return [Outgoing(topic, None, value, partition=number) for number in range(3)]

    await writer.write(everywhere(b"before"))
    leader = producer.client.cluster.leader_for_partition(TopicPartition(topic, 0))
    await kafka.nodes[leader - 1].stop()
    await asyncio.wait_for(writer.write(everywhere(b"after")), 60)
    await kafka.nodes[leader - 1].start()
    assert sorted(each.value for each in await read_topic(lab.brokers, topic)) == [b"after"] * 3 + [b"before"] * 3


async def test_a_broker_that_hangs_fails_every_waiting_write_and_is_used_again_afterwards(lab):
    kafka = await lab.use_own_kafka()
    topic, writer, _ = await writing(lab, partitions=1)
    await writer.write_now([Outgoing(topic, None, b"before")])

    async def fail_after(seconds):
        await asyncio.sleep(seconds)
        with pytest.raises(Unavailable):
            await asyncio.wait_for(writer.write_now([Outgoing(topic, None, b"%d" % seconds)]), PATIENCE)

    kafka.nodes[0].process.send(signal.SIGSTOP)
    try:
        # The signal takes effect only when the broker next runs, and until then it could still answer.
        await eventually(psutil.Process(kafka.nodes[0].process.pid).status, psutil.STATUS_STOPPED.__eq__)
        await asyncio.gather(*map(fail_after, range(3)))
    finally:
        kafka.nodes[0].process.send(signal.SIGCONT)
    await asyncio.wait_for(writer.write([Outgoing(topic, None, b"after")]), 60)
    assert b"after" in [each.value for each in await read_topic(lab.brokers, topic)]


async def test_a_partition_that_does_not_exist_is_an_outage_and_the_others_are_written_once(lab):
    topic, writer, _ = await writing(lab, partitions=1)
    with pytest.raises(Unavailable) as raised:
        await writer.write_now([Outgoing(topic, None, b"event", partition=number) for number in (1, 0)])
    assert not isinstance(raised.value, Refused)
    assert len(await read_topic(lab.brokers, topic)) == 1

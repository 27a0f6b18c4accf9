"""Kafka deletes tombstones while the backlog is being restored."""

import random
from contextlib import aclosing, closing

import pytest
from msgspec import Raw

from reenvio.dispatcher.backlog import keys
from reenvio.dispatcher.backlog.copy import LocalCopy
from reenvio.dispatcher.backlog.disk import Disk
from reenvio.dispatcher.backlog.restore import restore
from reenvio.kafka.connection import connect
from reenvio.model import outgoing
from reenvio.model.encoding import encode
from reenvio.model.times import DAY
from tests.support.topics import configure_topic, topic_configs
from tests.support.values import attempt
from tests.support.waiting import eventually

EAGER = {
    "cleanup.policy": "compact",
    "segment.ms": "100",
    "min.compaction.lag.ms": "0",
    "delete.retention.ms": "1",
    "min.cleanable.dirty.ratio": "0.0",
}


@pytest.mark.slow
async def test_an_attempt_whose_tombstone_expires_during_a_restore_is_not_held_again(new_stack, enter):
    stack = await new_stack(partitions=1)
    kafka = await enter(connect(stack.parsed_settings))
    noise = random.Random(1)  # so that the topic is far larger than what a reader fetches ahead
    attempts = [attempt(sequence=n, body=Raw(encode(noise.randbytes(10_000).hex()))) for n in range(1000)]
    held = {keys.attempt_key("we_1", each): encode(each) for each in attempts}
    waiting = list(held)[::10]
    await kafka.writer.write(outgoing.held(kafka.topics, 0, key, value) for key, value in held.items())
    await kafka.writer.write(outgoing.tombstone(kafka.topics, 0, key) for key in held.keys() - waiting)

    async def tombstones():
        await kafka.writer.write([outgoing.held(kafka.topics, 0, b"filler", b"so that a segment closes")])
        return [record for record in await stack.read("backlog") if record.value is None]

    async def read_slowly(starts, ends, read=kafka.read):
        kafka.read = read
        async with aclosing(read(starts, ends)) as batches:
            first = await anext(batches)
            yield first
            await configure_topic(stack.brokers, kafka.topics.backlog, EAGER)
            await eventually(tombstones, lambda left: not left, timeout=180)
            async for batch in batches:
                yield batch

    kafka.read = read_slowly
    with closing(LocalCopy(0, Disk(), lambda _: None, lambda: None)) as copy:
        await restore(kafka, [copy])
        assert [key for key, _ in copy.held.between(b"", b"\xff", len(held))] == waiting


async def test_the_tombstones_of_pauses_tokens_and_event_types_never_expire(stack):
    for name in ("controls", "tokens", "event-types"):
        assert (await topic_configs(stack.brokers, stack.topic(name)))["delete.retention.ms"] == str(36_500 * DAY)

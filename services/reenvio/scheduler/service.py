"""The scheduler role. It follows the delay tiers as they are written, and goes back for the records that it left."""

import asyncio
from collections.abc import Iterable, Mapping
from functools import partial

from aiokafka import TopicPartition

from reenvio.kafka.assignment import Assignment
from reenvio.kafka.connection import Kafka
from reenvio.kafka.fetching import Batches
from reenvio.kafka.group import consume
from reenvio.kafka.headers import due_of
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.rereader import Rereader, open_rereader
from reenvio.model import outgoing
from reenvio.model.records import account_of
from reenvio.model.shares import Shares
from reenvio.model.tiers import TIERS, release_at
from reenvio.model.times import SECOND
from reenvio.model.topics import Outgoing
from reenvio.model.types import Millis
from reenvio.runtime.clock import now
from reenvio.runtime.health import Health
from reenvio.scheduler.delay_queue import DelayQueue
from reenvio.scheduler.memory import Memory, Waiting

BATCH = 2000
PAUSE = 0.08  # seconds after a round that fetched little, so that a steady stream moves in large batches
LITTLE_BYTES = 256 * 1024
LONGEST_SLEEP = 10 * SECOND  # the clock may be set meanwhile
# The broker may hold a fetch for long, since no partition is ever paused and none is left out for unread records.
_FOLLOWING = {
    "prefetch_wait": 2,
    "fetch_max_wait_ms": 2000,
    "max_partition_fetch_bytes": 512 * 1024,
    "fetch_max_bytes": 4 * 1024 * 1024,
}

Queues = Mapping[TopicPartition, DelayQueue]


class Scheduler:
    def __init__(self, kafka: Kafka) -> None:
        self._kafka = kafka
        self._waits = {topic: TIERS[tier] for tier, topic in kafka.topics.tiers.items()}
        self._shares = Shares()

    async def run(self, health: Health) -> None:
        async with open_rereader(self._kafka, "scheduler") as rereader:
            await consume(self._kafka, "scheduler", partial(self._work, rereader), health, **_FOLLOWING)

    async def _work(self, rereader: Rereader, assignment: Assignment) -> None:
        memory = Memory()
        queues = {partition: DelayQueue(start, memory) for partition, start in (await assignment.resume()).items()}
        assignment.progress = lambda: {partition: queue.done.checkpoint() for partition, queue in queues.items()}
        rereader.assign(queues)
        while True:
            leaving = await self._reread(rereader, queues)
            wait = 0 if leaving or rereader.reading else _seconds_to_next(memory, queues.values())
            if (batches := await assignment.poll(BATCH, wait=wait)) is None:
                return
            for partition, records in batches.items():
                leaving += queues[partition].add(self._waiting(partition, records), now())
                if offset := queues[partition].skip_done():
                    assignment.start_at({partition: offset})
            leaving += memory.release(moment := now())
            await self._kafka.writer.write([self._next_record(each, moment) for each in leaving])
            for each in leaving:
                queues[each.partition].done.add(each.offset)
            if (batches or leaving) and _size(batches) < LITTLE_BYTES and not _begin_rereading(rereader, queues):
                await asyncio.sleep(PAUSE)

    async def _reread(self, rereader: Rereader, queues: Queues) -> list[Waiting]:
        """Read on in the spans whose time has come, and return the records that leave at once."""
        _begin_rereading(rereader, queues)
        leaving = []
        for partition, records in (await rereader.fetch(BATCH)).items():
            leaving += queues[partition].add_again(self._waiting(partition, records), now())
            if not queues[partition].is_rereading:
                rereader.stop(partition)
        return leaving

    def _waiting(self, partition: TopicPartition, records: Iterable[KafkaRecord]) -> list[Waiting]:
        wait, found = self._waits[partition.topic], []
        for record in records:
            written_at, due, key, value = record.timestamp, due_of(record), record.key or b"", record.value or b""
            leaves_at = release_at(written_at, wait, due)
            found.append(Waiting(leaves_at, partition, record.offset, written_at, due, account_of(value), key, value))
        return found

    def _next_record(self, waiting: Waiting, moment: Millis) -> Outgoing:
        topics = self._kafka.topics
        record = outgoing.delayed(topics, waiting.key, waiting.value, due=waiting.due, now=moment)
        if record.topic != topics.deliveries or self._shares.spend(waiting.account, len(waiting.value), moment):
            return record
        return record._replace(topic=topics.bulk)


def _begin_rereading(rereader: Rereader, queues: Queues) -> bool:
    """Start on each span whose time has come, and return whether any is being read."""
    moment = now()
    for partition, queue in queues.items():
        if (offset := queue.begin_rereading(moment)) is not None:
            rereader.start(partition, offset)
    return bool(rereader.reading)


def _seconds_to_next(memory: Memory, queues: Iterable[DelayQueue]) -> float:
    """Return the seconds until a record is released or a span is read."""
    moment = now()
    times = memory.next_release, moment + LONGEST_SLEEP, *(queue.next_rereading for queue in queues)
    return max(min(filter(None, times)) - moment, 0) / SECOND


def _size(batches: Batches) -> int:
    return sum(record.size for records in batches.values() for record in records)

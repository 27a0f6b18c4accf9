"""The scheduler role. All records of a tier wait alike, so only the head of each partition is held."""

import asyncio
from heapq import heappop, heappush
from typing import NamedTuple

from aiokafka import ConsumerRecord, TopicPartition

from reenvio.kafka.assignment import Share
from reenvio.kafka.connection import Kafka, due_of
from reenvio.kafka.group import consume
from reenvio.kafka.offsets import Checkpoint, Ledger
from reenvio.kafka.writer import Outgoing
from reenvio.model.tiers import TIERS, ripe_at
from reenvio.model.types import Millis
from reenvio.runtime.clock import now
from reenvio.runtime.health import Health

BATCH = 2000
FETCH_BYTES = 128 * 1024
# A partition is fetched again before it runs dry, since a fetch that is out must come back first.
LOW_WATER_BYTES = 512 * 1024
PAUSE = 0.04  # seconds after a round that was not full, so that a steady stream moves in large batches


class _Waiting(NamedTuple):
    ripe_at: Millis
    offset: int
    due: Millis
    key: bytes
    value: bytes


class _Line:
    """What has been fetched of one partition and is not yet ripe. A last, short hop may overtake."""

    def __init__(self, wait: Millis, start: Checkpoint) -> None:
        self.waiting: list[_Waiting] = []  # a heap
        self.ledger = Ledger(start)
        self.bytes = 0
        self._wait = wait

    def add(self, record: ConsumerRecord) -> None:
        if self.ledger.begin(record.offset):
            due, value = due_of(record), record.value or b""
            ripe = ripe_at(record.timestamp, self._wait, due)
            heappush(self.waiting, _Waiting(ripe, record.offset, due, record.key, value))
            self.bytes += len(value)

    def take_ripe(self, moment: Millis) -> list[_Waiting]:
        ripe = []
        while self.waiting and self.waiting[0].ripe_at <= moment:
            ripe.append(heappop(self.waiting))
        self.bytes -= sum(len(each.value) for each in ripe)
        return ripe


class Scheduler:
    def __init__(self, kafka: Kafka) -> None:
        self._kafka = kafka
        self._waits = {topic: TIERS[tier] for tier, topic in kafka.topics.tiers.items()}

    async def run(self, health: Health) -> None:
        await consume(self._kafka, "scheduler", self._work, health, max_partition_fetch_bytes=FETCH_BYTES)

    async def _work(self, share: Share) -> None:
        written = dict(await share.resume())
        share.progress = lambda: written
        lines = {partition: _Line(self._waits[partition.topic], start) for partition, start in written.items()}
        while (batches := await share.poll(BATCH, wait=_until_ripe(lines))) is not None:
            for partition, records in batches.items():
                for record in records:
                    lines[partition].add(record)
            moment = now()
            moving: list[Outgoing] = []
            reached = {}
            for partition, line in lines.items():
                ripe = line.take_ripe(moment)
                for each in ripe:
                    moving.append(self._kafka.due_at(each.due, moment, each.key, each.value))
                    line.ledger.finish(each.offset)
                if ripe or partition in batches:
                    reached[partition] = line.ledger.checkpoint()
                    share.pause(partition, line.bytes > LOW_WATER_BYTES)
            await self._kafka.writer.write(moving)
            written.update(reached)
            if moving and sum(map(len, batches.values())) < BATCH:
                await asyncio.sleep(PAUSE)


def _until_ripe(lines: dict[TopicPartition, _Line]) -> float:
    """Seconds until the next head is ripe, at most one."""
    moment = now()
    soonest = min((line.waiting[0].ripe_at - moment for line in lines.values() if line.waiting), default=1000)
    return min(max(soonest, 1), 1000) / 1000

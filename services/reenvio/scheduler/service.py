"""The scheduler role. All records of a tier wait equally long, so only the head of each partition is in memory."""

import asyncio
from collections.abc import Iterable

from reenvio.kafka.assignment import Assignment
from reenvio.kafka.connection import Kafka
from reenvio.kafka.group import consume
from reenvio.kafka.headers import due_of
from reenvio.model import outgoing
from reenvio.model.records import account_of
from reenvio.model.shares import Shares
from reenvio.model.tiers import TIERS
from reenvio.model.topics import Outgoing
from reenvio.model.types import Millis
from reenvio.runtime.clock import now
from reenvio.runtime.health import Health
from reenvio.scheduler.delay_queue import DelayQueue, Waiting

BATCH = 2000
FETCH_BYTES = 128 * 1024
# A partition is fetched again before its queue is empty, since a fetch in progress must return first.
LOW_WATER_BYTES = 512 * 1024
PAUSE = 0.04  # seconds after a round that was not full, so that a steady stream moves in large batches


class Scheduler:
    def __init__(self, kafka: Kafka) -> None:
        self._kafka = kafka
        self._waits = {topic: TIERS[tier] for tier, topic in kafka.topics.tiers.items()}
        self._shares = Shares()

    async def run(self, health: Health) -> None:
        await consume(self._kafka, "scheduler", self._work, health, max_partition_fetch_bytes=FETCH_BYTES)

    async def _work(self, assignment: Assignment) -> None:
        written = dict(await assignment.resume())
        assignment.progress = lambda: written
        queues = {partition: DelayQueue(self._waits[partition.topic], start) for partition, start in written.items()}
        while (batches := await assignment.poll(BATCH, wait=_seconds_to_next_release(queues.values()))) is not None:
            for partition, records in batches.items():
                for each in records:
                    queues[partition].add(
                        each.offset, each.key or b"", each.value or b"", written_at=each.timestamp, due=due_of(each)
                    )
            moment = now()
            moving: list[Outgoing] = []
            reached = {}
            for partition, queue in queues.items():
                released = queue.release(moment)
                moving += [self._next_record(each, moment) for each in released]
                if released or partition in batches:
                    reached[partition] = queue.checkpoint()
                    assignment.pause(partition, queue.bytes > LOW_WATER_BYTES)
            await self._kafka.writer.write(moving)
            written.update(reached)
            if moving and sum(map(len, batches.values())) < BATCH:
                await asyncio.sleep(PAUSE)

    def _next_record(self, waiting: Waiting, moment: Millis) -> Outgoing:
        topics = self._kafka.topics
        record = outgoing.delayed(topics, waiting.key, waiting.value, due=waiting.due, now=moment)
        if record.topic != topics.deliveries:
            return record
        in_share = self._shares.spend(account_of(waiting.value), len(waiting.value), moment)
        return record if in_share else record._replace(topic=topics.bulk)


def _seconds_to_next_release(queues: Iterable[DelayQueue]) -> float:
    """Return the seconds until the next record leaves its tier, but at most one."""
    moment = now()
    soonest = min((queue.next_release - moment for queue in queues if queue.next_release is not None), default=1000)
    return min(max(soonest, 1), 1000) / 1000

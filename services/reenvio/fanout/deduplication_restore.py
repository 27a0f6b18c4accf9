"""Rebuilding the deduplication window after a restart or a rebalance, by reading its events again."""

import asyncio
from contextlib import aclosing, suppress

from aiokafka import TopicPartition

from reenvio.fanout.deduplication import RecentEvents
from reenvio.fanout.sources import Reader
from reenvio.kafka.assignment import Checkpoints
from reenvio.kafka.connection import Kafka
from reenvio.model.errors import Refusal

Lookups = dict[TopicPartition, asyncio.Task[None]]


async def restore_recent_events(
    kafka: Kafka, checkpoints: Checkpoints, reader: Reader
) -> tuple[dict[TopicPartition, RecentEvents], Lookups]:
    """The recent events of each partition: those whose offsets its checkpoint marks as routed.

    A partition that must wait for the schema registry has none yet, but its lookup.
    """
    starts = {each: point.base if point.bits else point.offset for each, point in checkpoints.items()}
    # A commit beyond the partition's end is left for the first poll, which halts the role on it.
    ends = {each: min(end, checkpoints[each].offset) for each, end in (await kafka.ends(list(checkpoints))).items()}
    marked = {each: set(point.marked()) for each, point in checkpoints.items()}
    recent = {each: RecentEvents(start) for each, start in starts.items()}
    waiting: Lookups = {}
    async with aclosing(kafka.read(starts, ends)) as batches:
        async for batch in batches:
            partition = TopicPartition(batch[0].topic, batch[0].partition)
            routed = [record for record in batch if record.offset in marked[partition]]
            if partition in recent and (wait := await reader.load_schemas(routed)):
                waiting[partition] = wait.lookup
                del recent[partition]
            if partition in waiting:
                continue
            for record in routed:
                with suppress(Refusal):
                    recent[partition].note(reader.read(record).event)
            offsets = [record.offset for record in batch]
            recent[partition].advance(offsets, [record.offset for record in routed], offsets[-1] + 1)
    for partition, events in recent.items():
        events.advance([], [], checkpoints[partition].offset)
    return recent, waiting

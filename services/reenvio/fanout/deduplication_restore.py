"""Rebuilding the deduplication window after a restart or a rebalance, by reading its events again."""

import asyncio
from contextlib import aclosing, suppress

from aiokafka import TopicPartition

from reenvio.fanout.deduplication import RecentEvents
from reenvio.fanout.sources import Reader
from reenvio.kafka.assignment import Checkpoints
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.kafka.fetching import Damaged
from reenvio.kafka.start_markers import StartMarker, read_markers, write_markers
from reenvio.model.errors import Refusal
from reenvio.model.events import InputEvent

Lookups = dict[TopicPartition, asyncio.Task[None]]


async def restore_recent_events(
    kafka: Kafka, checkpoints: Checkpoints, reader: Reader
) -> tuple[dict[TopicPartition, RecentEvents], Lookups]:
    """Return the recent events of each partition: those whose offsets its checkpoint marks as routed.

    A partition that must wait for the schema registry has none yet, but its lookup.
    """
    starts = {each: point.base if point.bits else point.offset for each, point in checkpoints.items()}
    # A commit beyond the partition's end is left for the first poll, which halts the role on it.
    ends = {each: min(end, checkpoints[each].offset) for each, end in (await kafka.ends(list(checkpoints))).items()}
    marked = {each: set(point.marked()) for each, point in checkpoints.items()}
    upgraded_at = await _upgrade_offsets(kafka, checkpoints)
    recent = {each: RecentEvents(start, upgraded_at[each]) for each, start in starts.items()}
    waiting: Lookups = {}
    try:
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
                        published = reader.read(record)
                        _recall(recent[partition], published.event, record.offset)
                        recent[partition].has_redriven |= published.source.topic in kafka.topics.foreign
                offsets = [record.offset for record in batch]
                recent[partition].advance(offsets, [record.offset for record in routed], offsets[-1] + 1)
    except Damaged as damage:  # those records were routed long ago, so at worst a repeat is not recognised
        for each in recent.keys() & damage.partitions:
            recent[each] = RecentEvents(checkpoints[each].offset, upgraded_at[each])
    for partition, events in recent.items():
        events.advance([], [], checkpoints[partition].offset)
    return recent, waiting


def _recall(recent: RecentEvents, event: InputEvent, offset: int) -> None:
    """Remember a routed event, unless an older release dropped it for its id, so that republishing it sends it."""
    if offset >= recent.upgraded_at or recent.was_sent_before_upgrade(event, offset):
        recent.note(event)


async def _upgrade_offsets(kafka: Kafka, checkpoints: Checkpoints) -> Offsets:
    """Return where each partition stood when a release that knows variants first had it. That is recorded once."""
    name = kafka.topics.group("variants")
    markers = await read_markers(kafka, name, list(checkpoints))
    new = {each: StartMarker(point.offset) for each, point in checkpoints.items() if each not in markers}
    await write_markers(kafka, name, new)
    return {each: marker.offset for each, marker in (markers | new).items()}

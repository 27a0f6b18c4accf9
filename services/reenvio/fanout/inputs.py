"""What the fan-out knows of an input partition, and rebuilding that after a restart by reading its records again."""

import asyncio
from contextlib import aclosing, suppress
from itertools import compress

from aiokafka import TopicPartition

from reenvio.fanout.deduplication import RecentEvents
from reenvio.fanout.progress import MAX_AHEAD, InputProgress
from reenvio.fanout.sources import Reader
from reenvio.kafka.assignment import Checkpoints
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.kafka.fetching import Damaged
from reenvio.kafka.offsets import Checkpoint
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.start_markers import StartMarker, read_markers, write_markers
from reenvio.model.errors import Refusal

Lookups = dict[TopicPartition, asyncio.Task[None]]


class InputPartition:
    def __init__(self, start: Checkpoint, upgraded_at: int) -> None:
        self.progress = InputProgress(start)
        self.recent = RecentEvents(upgraded_at)

    @property
    def is_full(self) -> bool:
        """Tell whether the head must wait for deferred records."""
        return self.progress.head - self.progress.offset >= MAX_AHEAD or self.recent.is_full

    def count(self, records: list[KafkaRecord]) -> None:
        """Note that the head has read these records."""
        if records:
            self.progress.count([record.offset for record in records])
            self.recent.advance(len(records), records[-1].offset + 1)


async def restore_inputs(
    kafka: Kafka, checkpoints: Checkpoints, reader: Reader
) -> tuple[dict[TopicPartition, InputPartition], Lookups]:
    """Return each partition as its checkpoint left it.

    A partition that must wait for the schema registry is left out, and has its lookup instead.
    """
    upgraded_at = await _upgrade_offsets(kafka, checkpoints)
    inputs = {each: InputPartition(start, upgraded_at[each]) for each, start in checkpoints.items()}
    starts = {each: state.progress.base for each, state in inputs.items()}
    # A commit beyond the partition's end is left for the first poll, which halts the role on it.
    ends = {each: min(end, inputs[each].progress.head) for each, end in (await kafka.ends(list(inputs))).items()}
    waiting: Lookups = {}
    try:
        async with aclosing(kafka.read(starts, ends)) as batches:
            async for batch in batches:
                partition = TopicPartition(batch[0].topic, batch[0].partition)
                if partition in inputs and (lookup := await _recall(inputs[partition], batch, kafka, reader)):
                    waiting[partition] = lookup
                    del inputs[partition]
    except Damaged as damage:  # forgetting what was routed can only cause repeats
        for each in inputs.keys() & damage.partitions:
            inputs[each] = InputPartition(Checkpoint(checkpoints[each].offset), upgraded_at[each])
    return inputs, waiting


async def _recall(
    state: InputPartition, batch: list[KafkaRecord], kafka: Kafka, reader: Reader
) -> asyncio.Task[None] | None:
    """Remember the events that were routed and the accounts that were deferred, or return a pending lookup."""
    progress, recent = state.progress, state.recent
    records = list(compress(batch, progress.are_routed_or_deferred([record.offset for record in batch])))
    if wait := await reader.load_schemas(records):
        return wait.lookup
    for record, is_deferred in zip(records, progress.are_deferred([each.offset for each in records]), strict=True):
        if is_deferred:
            progress.last_deferred[reader.account_of(record)] = record.offset
            continue
        with suppress(Refusal):
            published = reader.read(record)
            # An older release may have dropped it for its id. It is then forgotten, so that republishing it sends it.
            if record.offset >= recent.upgraded_at or recent.was_sent_before_upgrade(published.event, record.offset):
                recent.note(published.event, record.offset)
            recent.has_redriven |= published.source.topic in kafka.topics.foreign
    state.count(batch)
    return None


async def _upgrade_offsets(kafka: Kafka, checkpoints: Checkpoints) -> Offsets:
    """Return where each partition stood when a release that knows variants first had it. That is recorded once."""
    name = kafka.topics.group("variants")
    markers = await read_markers(kafka, name, list(checkpoints))
    new = {each: StartMarker(point.offset) for each, point in checkpoints.items() if each not in markers}
    await write_markers(kafka, name, new)
    return {each: marker.offset for each, marker in (markers | new).items()}

"""Filling the local copies from the `backlog` topic after an assignment."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import aclosing

import structlog
from aiokafka import TopicPartition

from reenvio.dispatcher.backlog.copy import LocalCopy
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.kafka.headers import due_of
from reenvio.kafka.record_format import KafkaRecord
from reenvio.runtime.tasks import retry_outages

log = structlog.get_logger()

_AT_ONCE = 250  # records between turns of the event loop, since POSTs go on meanwhile


async def restore(kafka: Kafka, copies: Iterable[LocalCopy]) -> None:
    """Each copy is marked as restored as soon as its own partition has been read."""
    began = time.monotonic()
    left = {TopicPartition(kafka.topics.backlog, copy.partition): copy for copy in copies if not copy.is_restored}
    if not left:
        return
    positions = await retry_outages("find the backlog's start", lambda: kafka.beginnings(list(left)))
    ends = await retry_outages("find the backlog's end", lambda: kafka.ends(list(left)))
    records = sum(ends.values()) - sum(positions.values())
    await retry_outages("restore the backlog", lambda: _read(kafka, left, positions, ends))
    log.info("restored the backlog", offsets=records, seconds=round(time.monotonic() - began, 2))


async def _read(kafka: Kafka, left: dict[TopicPartition, LocalCopy], positions: Offsets, ends: Offsets) -> None:
    """It moves `positions` on, so that after an outage it can be called again."""
    for partition in [each for each in left if positions[each] >= ends[each]]:
        left.pop(partition).finish_restoring()
    async with aclosing(kafka.read(dict(positions), ends)) as batches:
        async for batch in batches:
            partition = TopicPartition(batch[0].topic, batch[0].partition)
            for start in range(0, len(batch), _AT_ONCE):
                for record in batch[start : start + _AT_ONCE]:
                    _apply(left[partition], record)
                await asyncio.sleep(0)
            positions[partition] = batch[-1].offset + 1
            if positions[partition] >= ends[partition]:
                left.pop(partition).finish_restoring()
    while left:  # their last records were compacted away
        left.popitem()[1].finish_restoring()


def _apply(copy: LocalCopy, record: KafkaRecord) -> None:
    try:
        copy.restore(record.key or b"", record.value, due_of(record) if record.headers else None)
    except (ValueError, RecursionError):
        log.warning("passed over a record that is not ours", topic=record.topic, offset=record.offset)

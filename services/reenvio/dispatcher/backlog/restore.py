"""Filling the local copies from the `backlog` topic after an assignment.

A partition is read twice. Kafka deletes a tombstone some time after the record that it removed, so a slow first reading
can see that record and then miss its tombstone. The second reading begins later than that, and so lacks the record.
"""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import aclosing
from functools import partial

import structlog
from aiokafka import TopicPartition

from reenvio.dispatcher.backlog.copy import LocalCopy
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.kafka.headers import due_of
from reenvio.kafka.record_format import KafkaRecord
from reenvio.runtime.tasks import retry_outages, run_all

log = structlog.get_logger()

_AT_ONCE = 250  # records between turns of the event loop, since POSTs go on meanwhile


async def restore(kafka: Kafka, copies: Iterable[LocalCopy]) -> None:
    """Fill the copies from Kafka, marking each as restored as soon as its own partition has been read."""
    began = time.monotonic()
    left = {TopicPartition(kafka.topics.backlog, copy.partition): copy for copy in copies if not copy.is_restored}
    if not left:
        return
    starts = await retry_outages("find the backlog's start", lambda: kafka.beginnings(list(left)))
    ends = await retry_outages("find the backlog's end", lambda: kafka.ends(list(left)))
    by_number = {copy.partition: copy for copy in left.values()}
    first = _Reading(kafka, starts, ends, lambda record: _apply(by_number[record.partition], record))
    await run_all(first.run(), *(_confirm(kafka, partition, copy, first) for partition, copy in left.items()))
    records = sum(ends.values()) - sum(starts.values())
    log.info("restored the backlog", offsets=records, seconds=round(time.monotonic() - began, 2))


class _Reading:
    """One pass over some partitions, which goes on from where it was after an outage."""

    def __init__(self, kafka: Kafka, starts: Offsets, ends: Offsets, apply: Callable[[KafkaRecord], None]) -> None:
        self.done = {partition: asyncio.Event() for partition in starts}
        self._kafka = kafka
        self._positions = dict(starts)
        self._ends = ends
        self._apply = apply

    async def run(self) -> None:
        await retry_outages("restore the backlog", self._read)
        for done in self.done.values():  # their last records may have been compacted away
            done.set()

    async def _read(self) -> None:
        self._note_done()
        async with aclosing(self._kafka.read(dict(self._positions), self._ends)) as batches:
            async for batch in batches:
                for start in range(0, len(batch), _AT_ONCE):
                    for record in batch[start : start + _AT_ONCE]:
                        self._apply(record)
                    await asyncio.sleep(0)
                self._positions[TopicPartition(batch[0].topic, batch[0].partition)] = batch[-1].offset + 1
                self._note_done()

    def _note_done(self) -> None:
        for partition, position in self._positions.items():
            if position >= self._ends[partition]:
                self.done[partition].set()


async def _confirm(kafka: Kafka, partition: TopicPartition, copy: LocalCopy, first: _Reading) -> None:
    """Wait for the first reading, and then drop the attempts that Kafka no longer has."""

    def confirm(record: KafkaRecord) -> None:
        if record.key and record.value:
            copy.held.confirm(record.key, record.offset)

    await first.done[partition].wait()
    if (start := copy.held.first_unconfirmed()) is not None:
        ends = await retry_outages("find the backlog's end", partial(kafka.ends, [partition]))
        await _Reading(kafka, {partition: start}, ends, confirm).run()
        for _ in copy.held.drop_unconfirmed(_AT_ONCE):
            await asyncio.sleep(0)
    copy.finish_restoring()


def _apply(copy: LocalCopy, record: KafkaRecord) -> None:
    try:
        copy.restore(record.key or b"", record.value, due_of(record) if record.headers else None, record.offset)
    except (ValueError, RecursionError):
        log.warning("passed over a record that is not ours", topic=record.topic, offset=record.offset)

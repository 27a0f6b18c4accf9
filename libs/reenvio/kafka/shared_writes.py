"""Letting concurrent requests share their writes to Kafka, which costs far less than a batch for each."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from reenvio.kafka.writer import Partition, Writer
from reenvio.model.topics import Outgoing


class _Group(NamedTuple):
    records: list[Outgoing]
    callers: list[asyncio.Future[Exception | None]]


class SharedWrites:
    """A writer with one write in progress per partition. Records that arrive meanwhile share the next write."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._next: dict[Partition, _Group] = {}
        self._writing: dict[Partition, asyncio.Task[None]] = {}

    async def write(self, records: Iterable[Outgoing]) -> None:
        """Return once Kafka has the records, or raise Unavailable after a few seconds."""
        loop, results = asyncio.get_running_loop(), []
        for partition, own in self._writer.by_partition(records).items():
            group = self._next.get(partition) or self._next.setdefault(partition, _Group([], []))
            group.records.extend(own)
            group.callers.append(result := loop.create_future())
            results.append(result)
            if partition not in self._writing:
                self._writing[partition] = loop.create_task(self._write_all(partition))
        for result in results:
            if failure := await result:
                raise failure

    async def _write_all(self, partition: Partition) -> None:
        failure = None
        try:
            while group := self._next.pop(partition, None):
                try:
                    if failure is None:  # after a failure, the waiting callers fail too and do not wait again
                        await self._writer.write_to(partition, group.records)
                except Exception as error:
                    failure = error
                for caller in group.callers:
                    if not caller.done():
                        caller.set_result(failure)
        finally:
            del self._writing[partition]

"""Writing what many POSTs leave behind in a few large batches."""

import asyncio
from collections.abc import Callable

from reenvio.kafka.writer import Writer
from reenvio.model.topics import Outgoing

PAUSE, BUSY_PAUSE = 0.025, 0.12  # seconds between writes, each of which costs a batch per partition
BUSY = 50  # records in one write
MAX_BACKLOG_BYTES = 32 * 1024 * 1024


class ResultWriter:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._records: list[Outgoing] = []
        self._callbacks: list[Callable[[], None]] = []
        self._backlog_bytes = 0
        self._wanted = asyncio.Event()
        self._idle = asyncio.Event()
        self._idle.set()

    def add(self, records: list[Outgoing], then: Callable[[], None]) -> None:
        """Call `then` once Kafka has these records, and all that were added before them."""
        self._records += records
        self._callbacks.append(then)
        for record in records:
            self._backlog_bytes += len(record.value or b"")
        self._idle.clear()
        self._wanted.set()

    @property
    def backed_up(self) -> bool:
        return self._backlog_bytes > MAX_BACKLOG_BYTES

    async def written(self) -> None:
        await self._idle.wait()

    async def run(self) -> None:
        while True:
            await self._wanted.wait()
            self._wanted.clear()
            records, callbacks, size = self._records, self._callbacks, self._backlog_bytes
            self._records, self._callbacks = [], []
            await self._writer.write(records)
            self._backlog_bytes -= size
            for callback in callbacks:
                callback()
            if not self._callbacks:
                self._idle.set()
            await asyncio.sleep(BUSY_PAUSE if len(records) > BUSY else PAUSE)

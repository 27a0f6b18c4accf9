"""Writing the facts and retries of many attempts to Kafka, in a few large batches."""

import asyncio
from collections.abc import Callable

from reenvio.kafka.writer import Writer
from reenvio.model.topics import Outgoing

PAUSE, BUSY_PAUSE = 0.025, 0.12  # seconds between writes, each of which costs a batch per partition
BUSY = 50  # a write of more records than this is followed by BUSY_PAUSE
MAX_UNWRITTEN_BYTES = 32 * 1024 * 1024


class ResultWriter:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._records: list[Outgoing] = []
        self._callbacks: list[Callable[[], None]] = []
        self._unwritten_bytes = 0
        self._has_work = asyncio.Event()
        self._idle = asyncio.Event()
        self._idle.set()

    def add(self, records: list[Outgoing], then: Callable[[], None]) -> None:
        """Call `then` once Kafka has these records, and all that were added before them."""
        self._records += records
        self._callbacks.append(then)
        for record in records:
            self._unwritten_bytes += len(record.value or b"")
        self._idle.clear()
        self._has_work.set()

    @property
    def backed_up(self) -> bool:
        return self._unwritten_bytes > MAX_UNWRITTEN_BYTES

    async def written(self) -> None:
        await self._idle.wait()

    async def run(self) -> None:
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            records, callbacks, size = self._records, self._callbacks, self._unwritten_bytes
            self._records, self._callbacks = [], []
            await self._writer.write(records)
            self._unwritten_bytes -= size
            for callback in callbacks:
                callback()
            if not self._callbacks:
                self._idle.set()
            await asyncio.sleep(BUSY_PAUSE if len(records) > BUSY else PAUSE)

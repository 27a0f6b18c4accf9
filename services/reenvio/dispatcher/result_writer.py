"""Writing the results of many attempts to Kafka, in a few large batches."""

import asyncio
from collections.abc import Callable

from reenvio.dispatcher.write_queue import WriteQueue
from reenvio.kafka.producer import Written
from reenvio.kafka.writer import Writer

PAUSE, BUSY_PAUSE = 0.025, 0.12  # seconds between rounds, each of which costs a batch per partition
BUSY = 50  # a round of more records than this is followed by BUSY_PAUSE
LARGE = 1024 * 1024  # with more unwritten bytes than this there is no pause


class ResultWriter:
    def __init__(self, writer: Writer, on_written: Callable[[Written], None]) -> None:
        self._on_written = on_written
        self._writer = writer
        self._has_work = asyncio.Event()
        self._waiters = 0
        self.queue = WriteQueue(self._has_work.set)

    async def written(self) -> None:
        """Wait until Kafka has all that is in the queue now."""
        done = asyncio.Event()
        self.queue.after_all(done.set)
        self._waiters += 1
        try:
            await done.wait()
        finally:
            self._waiters -= 1

    async def run(self) -> None:
        queue = self.queue
        while await self._has_work.wait():
            current = queue.rounds.popleft()
            for batch in await self._writer.write(current.records):
                self._on_written(batch)
            queue.written(current)
            if not queue.rounds:
                self._has_work.clear()
            if not self._waiters and queue.bytes < LARGE:
                await asyncio.sleep(BUSY_PAUSE if len(current.records) > BUSY else PAUSE)

"""How far the history is behind what has been published, whether the fan-out or the projector holds it up."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress

from aiokafka import TopicPartition

from reenvio.history.session import History
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.kafka.group import COMMIT_EVERY
from reenvio.kafka.lag import commits_in
from reenvio.model.errors import Unavailable
from reenvio.model.times import SECOND
from reenvio.model.types import Millis
from reenvio.runtime.clock import now

_PATIENCE = 3 * SECOND  # for the records that are on their way, of which a busy system always has some
_FIRST_LOOK = 600  # milliseconds
_FRESH_FOR, _USABLE_FOR = 5, 15  # seconds


class HistoryLag:
    """Measures the lag in whole seconds. Callers share a measurement, so a process makes one at a time."""

    def __init__(self, kafka: Kafka, history: History) -> None:
        self._kafka = kafka
        self._history = history
        self._running: asyncio.Task[int] | None = None
        self._latest, self._measured_at = 0, float("-inf")

    async def measure(self) -> int:
        """Return 0 as soon as Postgres has all that came before this call, or else the lag. Raises Unavailable."""
        if self._running:  # it began before this call
            await asyncio.wait([self._running])
        return await asyncio.shield(self._start())

    async def for_listing(self, *, is_empty: bool) -> int:
        """Return the lag, or 0 if it is unknown. Only a listing that found nothing waits for a new measurement."""
        if self._kafka.trouble():
            return 0
        age = time.monotonic() - self._measured_at
        if is_empty or age > _USABLE_FOR:
            with suppress(Unavailable):
                return await self.measure()
            return 0
        if age > _FRESH_FOR:
            self._start()
        return self._latest

    def _start(self) -> asyncio.Task[int]:
        if self._running is None:
            self._running = asyncio.create_task(self._measure())
            self._running.add_done_callback(self._note)
        return self._running

    def _note(self, ended: asyncio.Task[int]) -> None:
        self._running = None
        if not (ended.cancelled() or ended.exception()):
            self._latest, self._measured_at = ended.result(), time.monotonic()

    async def _measure(self) -> int:
        """Do not wait long if a record is late already, or one seller's burst would slow every seller's pages."""
        began = now()
        if (lag := await self._lag_at(began + _FIRST_LOOK, began)) and lag < _PATIENCE:
            lag = await self._lag_at(began + _PATIENCE, began)
        return lag // SECOND

    async def _lag_at(self, deadline: Millis, began: Millis) -> Millis:
        kafka = self._kafka
        # In this order, since the fan-out commits an event only after it has written its fact.
        unrouted = await self._unread(kafka.partitions(*kafka.topics.inputs), self._routed, deadline)
        unprojected = await self._unread(kafka.partitions(kafka.topics.history), self._projected, deadline)
        if not (unread := unrouted | unprojected):
            return 0
        async with aclosing(kafka.read(unread, {each: at + 1 for each, at in unread.items()})) as batches:
            written_at = [record.timestamp async for [record] in batches if record.timestamp > 0]
        return now() - min([began, *written_at])

    async def _unread(
        self,
        partitions: list[TopicPartition],
        positions: Callable[[list[TopicPartition]], Awaitable[Offsets]],
        deadline: Millis,
    ) -> Offsets:
        """Wait a little for a reader to reach the present ends. Return its position in those that it has not."""
        beginnings, ends = await self._kafka.beginnings(partitions), await self._kafka.log_ends(partitions)
        unread = {each: beginnings[each] for each in partitions if beginnings[each] < ends[each]}
        while unread:
            is_last = now() >= deadline
            reached = await positions(list(unread))
            unread = {each: max(at, reached[each]) for each, at in unread.items() if reached[each] < ends[each]}
            if is_last or not unread:
                break
            await asyncio.sleep(COMMIT_EVERY)
        return unread

    async def _routed(self, partitions: list[TopicPartition]) -> Offsets:
        commits = await commits_in(self._kafka, self._kafka.topics.group("fanout"), partitions)
        return {each: offset for each, (offset, _) in commits.items()}

    async def _projected(self, partitions: list[TopicPartition]) -> Offsets:
        async with self._history.session() as session:
            stored = await session.positions.read(self._kafka.topics.history)
        return {each: stored.get(each.partition, 0) for each in partitions}

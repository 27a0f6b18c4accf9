"""Whether everything is flowing: each role's lateness, the backlog, and why records were rejected. It needs only Kafka.

A measurement may take seconds while Kafka is slow, so it is made in the background, and only while somebody looks.
"""

import asyncio
from collections import defaultdict
from contextlib import aclosing, suppress
from typing import NamedTuple

from reenvio.kafka.connection import Kafka
from reenvio.kafka.headers import header
from reenvio.kafka.lag import LagReport, measure_lag
from reenvio.model.errors import Unavailable
from reenvio.model.records import BacklogSize
from reenvio.model.times import SECOND
from reenvio.model.types import Millis
from reenvio.query.backlog_sizes import ReportedBacklog
from reenvio.runtime.clock import now
from reenvio.runtime.jobs import note_failure

FRESH_FOR, SHOWN_FOR = 2 * SECOND, 20 * SECOND  # an older measurement would make a stopped role look healthy
LATEST_REJECTED = 100  # records whose reasons are read
_LISTED = 10
_BRIEF_WAIT = 0.15  # seconds


class Rejection(NamedTuple):
    reason: str
    topic: str
    records: int
    latest_at: Millis


class Measurement(NamedTuple):
    at: Millis
    lag: LagReport
    largest_backlogs: dict[str, BacklogSize]  # by `target_key`
    rejections: list[Rejection]  # of those that await a redrive, the commonest first


class PipelineStatus:
    def __init__(self, kafka: Kafka, backlog: ReportedBacklog, delivery_timeout: Millis) -> None:
        self.has_failed = False  # Kafka did not answer the latest measurement
        self._kafka = kafka
        self._backlog = backlog
        self._delivery_timeout = delivery_timeout
        self._latest: Measurement | None = None
        self._measured_at: Millis = 0
        self._wanted, self._ended = asyncio.Event(), asyncio.Event()

    async def latest(self) -> Measurement | None:
        """Asking starts the next. None if there is no recent one, and the next does not end within a moment."""
        if now() - self._measured_at > FRESH_FOR:
            self._wanted.set()
        if now() - self._measured_at > SHOWN_FOR:
            self._latest, self.has_failed = None, False
            self._ended.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ended.wait(), _BRIEF_WAIT)
        return self._latest

    async def run(self) -> None:
        while await self._wanted.wait():
            try:
                lag = await measure_lag(self._kafka, self._delivery_timeout)
                count = min(lag.awaiting_redrive, LATEST_REJECTED)
                rejections = await self._rejections(count) if count else []
                self._latest = Measurement(now(), lag, self._backlog.largest(_LISTED), rejections)
            except Unavailable as outage:
                note_failure("status", outage)
                self._latest = None
            self._measured_at, self.has_failed = now(), self._latest is None
            self._wanted.clear()
            self._ended.set()

    async def _rejections(self, count: int) -> list[Rejection]:
        ends = await self._kafka.ends(self._kafka.partitions(self._kafka.topics.rejected))
        times = defaultdict(list)
        async with aclosing(
            self._kafka.read({each: max(end - count, 0) for each, end in ends.items()}, ends)
        ) as batches:
            async for batch in batches:
                for record in batch:
                    reason, topic = (header(record, name) or b"" for name in ("reason", "source_topic"))
                    times[reason.decode(errors="replace"), topic.decode(errors="replace")].append(record.timestamp)
        found = (Rejection(*cause, len(each), max(each)) for cause, each in times.items())
        return sorted(found, key=lambda each: (each.records, each.latest_at), reverse=True)[:_LISTED]

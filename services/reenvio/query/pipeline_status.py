"""Whether everything is flowing: each role's lateness, the backlog, and why records were rejected. It needs only Kafka.

A measurement takes too long for a page to wait for, so it is made in the background, and only while somebody looks.
"""

import asyncio
from collections import defaultdict
from contextlib import aclosing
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

FRESH_FOR, SHOWN_FOR = 2 * SECOND, 20 * SECOND  # an older measurement would make a stopped role look healthy
LATEST_REJECTED = 100  # records whose reasons are read
_LISTED = 10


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
        self._kafka = kafka
        self._backlog = backlog
        self._delivery_timeout = delivery_timeout
        self._latest: Measurement | None = None
        self._failed_at: Millis = 0
        self._wanted = asyncio.Event()

    @property
    def has_failed(self) -> bool:
        """Kafka did not answer the last measurement, and that was just now."""
        return self._latest is None and now() - self._failed_at < SHOWN_FOR

    def latest(self) -> Measurement | None:
        """None if there is no recent one. Asking starts the next."""
        age = now() - (self._latest.at if self._latest else 0)
        if age > FRESH_FOR:
            self._wanted.set()
        return self._latest if age < SHOWN_FOR else None

    async def run(self) -> None:
        while await self._wanted.wait():
            try:
                lag = await measure_lag(self._kafka, self._delivery_timeout)
                rejections = await self._rejections(min(lag.awaiting_redrive, LATEST_REJECTED))
                self._latest = Measurement(now(), lag, self._backlog.largest(_LISTED), rejections)
            except Unavailable:
                self._latest, self._failed_at = None, now()
            self._wanted.clear()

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

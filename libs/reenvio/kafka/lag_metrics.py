"""The groups' lag as metrics. It is measured at each scrape, so a process that nobody scrapes spends nothing on it."""

import asyncio
import time
from contextlib import suppress

from reenvio.kafka.connection import Kafka
from reenvio.kafka.lag import LagReport, measure_lag
from reenvio.model.errors import Unavailable
from reenvio.model.types import Millis
from reenvio.runtime import metrics
from reenvio.runtime.jobs import note_failure

FRESH_FOR = 5  # seconds for which a measurement is reused
SCRAPE_WAIT = 2  # seconds that a scrape waits, since the other metrics matter most when Kafka is down


class LagMetrics:
    def __init__(self, kafka: Kafka, delivery_timeout: Millis) -> None:
        self._kafka = kafka
        self._delivery_timeout = delivery_timeout
        self._wanted = asyncio.Event()
        self._fresh = asyncio.Event()
        self._taken_at = float("-inf")

    async def refresh(self) -> None:
        if time.monotonic() - self._taken_at > FRESH_FOR:
            self._fresh.clear()
            self._wanted.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._fresh.wait(), SCRAPE_WAIT)

    async def run(self) -> None:
        while await self._wanted.wait():
            try:
                _set(await measure_lag(self._kafka, self._delivery_timeout))
            except Unavailable as outage:
                note_failure("lag", outage)
                _clear()
            self._taken_at = time.monotonic()
            self._wanted.clear()
            self._fresh.set()


def _set(found: LagReport) -> None:
    for group in found.groups:
        metrics.MEMBERS.labels(group.role).set(group.members)
        metrics.OVERDUE.labels(group.role).set(group.overdue_seconds)
        metrics.TOLERATED.labels(group.role).set(group.tolerated_seconds)
    for topic in found.topics:
        if topic.lag is not None:
            metrics.LAG.labels(topic.name).set(topic.lag)


def _clear() -> None:
    """Clear the lag gauges, since stale values would look healthy."""
    for gauge in (metrics.MEMBERS, metrics.OVERDUE, metrics.TOLERATED, metrics.LAG):
        gauge.clear()

"""The groups' lag as metrics. It is measured at each scrape, so a process that nobody scrapes spends nothing on it."""

from reenvio.kafka.connection import Kafka
from reenvio.kafka.lag import LagReport, measure_lag
from reenvio.model.errors import Unavailable
from reenvio.model.types import Millis
from reenvio.runtime import metrics
from reenvio.runtime.jobs import OnDemand


def lag_metrics(kafka: Kafka, delivery_timeout: Millis) -> OnDemand[None]:
    async def measure() -> None:
        try:
            _set(await measure_lag(kafka, delivery_timeout))
        except Unavailable:
            for gauge in (metrics.MEMBERS, metrics.OVERDUE, metrics.TOLERATED, metrics.LAG):
                gauge.clear()  # stale values would look healthy
            raise

    # A scrape does not wait long, since the other metrics matter most when Kafka is down.
    return OnDemand("lag", measure, fresh_for=5, usable_for=5, wait=2)


def _set(found: LagReport) -> None:
    for group in found.groups:
        metrics.MEMBERS.labels(group.role).set(group.members)
        metrics.OVERDUE.labels(group.role).set(group.overdue_seconds)
        metrics.TOLERATED.labels(group.role).set(group.tolerated_seconds)
    for topic in found.topics:
        if topic.lag is not None:
            metrics.LAG.labels(topic.name).set(topic.lag)

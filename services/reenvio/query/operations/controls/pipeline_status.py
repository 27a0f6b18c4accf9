"""Whether everything is flowing: each role's lateness, the backlog, and why records were rejected."""

from collections import defaultdict
from contextlib import aclosing
from typing import NamedTuple

from reenvio.kafka.connection import Kafka
from reenvio.kafka.headers import header
from reenvio.kafka.lag import LagReport, measure_lag
from reenvio.model.records import BacklogSize
from reenvio.model.types import Millis
from reenvio.query.operations.controls.backlog_sizes import ReportedBacklog
from reenvio.runtime.clock import now
from reenvio.runtime.jobs import OnDemand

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


def pipeline_status(kafka: Kafka, backlog: ReportedBacklog, delivery_timeout: Millis) -> OnDemand[Measurement]:
    async def measure() -> Measurement:
        lag = await measure_lag(kafka, delivery_timeout)
        count = min(lag.awaiting_redrive, LATEST_REJECTED)
        return Measurement(now(), lag, backlog.largest(_LISTED), await _rejections(kafka, count) if count else [])

    # An older measurement would make a stopped role look healthy.
    return OnDemand("status", measure, fresh_for=2, usable_for=20, wait=0.15)


async def _rejections(kafka: Kafka, count: int) -> list[Rejection]:
    ends, times = await kafka.ends(kafka.partitions(kafka.topics.rejected)), defaultdict(list)
    async with aclosing(kafka.read({each: max(end - count, 0) for each, end in ends.items()}, ends)) as batches:
        async for batch in batches:
            for record in batch:
                reason, topic = (header(record, name) or b"" for name in ("reason", "source_topic"))
                times[reason.decode(errors="replace"), topic.decode(errors="replace")].append(record.timestamp)
    found = (Rejection(*cause, len(each), max(each)) for cause, each in times.items())
    return sorted(found, key=lambda each: (each.records, each.latest_at), reverse=True)[:_LISTED]

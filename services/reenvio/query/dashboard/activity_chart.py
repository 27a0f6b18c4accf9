"""Aggregates the hourly totals of attempts into a target's statistics and the bars of its chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from reenvio.model.times import HOUR
from reenvio.model.types import Millis
from reenvio.postgres.database import Row
from reenvio.query.dashboard.local_time import LocalTime

Span = Literal["24h", "7d"]


@dataclass(frozen=True)
class Period:
    """The hours that one bar covers."""

    label: str
    hours: Sequence[Millis]


@dataclass(frozen=True)
class Bar:
    label: str
    succeeded: int
    failed: int

    @property
    def total(self) -> int:
        return self.succeeded + self.failed


def periods(span: Span, time: LocalTime, now: Millis) -> list[Period]:
    """24 hours or 7 local days, oldest first. The last period is the current one."""
    hours = [(now // HOUR - back) * HOUR for back in reversed(range(8 * 24))]
    if span == "24h":
        return [Period(time.hour(hour), [hour]) for hour in hours[-24:]]
    days = [list(day) for _, day in groupby(hours, lambda hour: time.at(hour).date())]
    return [Period(time.day(day[0]), day) for day in days[-7:]]


class Activity:
    def __init__(self, rows: Sequence[Row], periods: Sequence[Period]) -> None:
        self.succeeded, self.failed, answered, total_ms = (
            sum(row[name] for row in rows) for name in ("succeeded", "failed", "answered", "response_ms")
        )
        self.total = self.succeeded + self.failed
        self.response_ms = total_ms / answered if answered else None
        self.last_success_at, self.last_failure_at = (
            max((row[name] or 0 for row in rows), default=0) for name in ("last_success_at", "last_failure_at")
        )
        self.bars = [_bar(period, rows) for period in periods]

    @property
    def state(self) -> Literal["idle", "failing", "healthy"]:
        """Decided by the outcome of the latest attempt."""
        if not self.total:
            return "idle"
        return "failing" if self.last_failure_at > self.last_success_at else "healthy"

    @property
    def ceiling(self) -> int:
        """The maximum of the chart's y-axis: a round number that is also even, so that its half is an integer."""
        highest = max(bar.total for bar in self.bars)
        unit = 10 ** (len(str(highest)) - 1)
        return int(next(step * unit for step in (2, 4, 6, 8, 10) if step * unit >= highest))


def _bar(period: Period, rows: Sequence[Row]) -> Bar:
    within = [row for row in rows if period.hours[0] <= row["hour"] <= period.hours[-1]]
    return Bar(period.label, sum(row["succeeded"] for row in within), sum(row["failed"] for row in within))

"""Sums the hourly totals of attempts into the bars of a chart."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from reenvio.model.times import HOUR
from reenvio.model.types import Millis
from reenvio.query.operations.history.target_states import Activity
from reenvio.query.web.ui.local_time import LocalTime

Span = Literal["24h", "7d"]


class Bar(NamedTuple):
    label: str
    succeeded: int
    failed: int


class Chart:
    """A chart of 24 hours or 7 local days, oldest first. The last is the current one.

    Totals are by the hour of UTC. So where the zone's offset is no whole hour, a day starts after midnight.
    """

    def __init__(self, span: Span, time: LocalTime, now: Millis) -> None:
        self.span = span
        hours = [(now // HOUR - back) * HOUR for back in reversed(range(8 * 24))]
        if span == "24h":
            periods = [[hour] for hour in hours[-24:]]
        else:
            periods = [list(day) for _, day in groupby(hours, lambda hour: time.at(hour).date())][-7:]
        self.since = periods[0][0]
        starts = (time.hour(period[0]) for period in periods if span == "7d")
        self.days_start_at = sorted({start for start in starts if not start.endswith(":00")})
        self._labels = [(time.hour if span == "24h" else time.day)(period[0]) for period in periods]
        self._places = {hour: place for place, period in enumerate(periods) for hour in period}

    def bars(self, activity: Activity) -> list[Bar]:
        succeeded, failed = [0] * len(self._labels), [0] * len(self._labels)
        for totals in activity.hours:
            place = self._places.get(totals.hour, -1)  # a dispatcher's clock may be in the next hour
            succeeded[place] += totals.succeeded
            failed[place] += totals.failed
        return list(map(Bar, self._labels, succeeded, failed))

    @staticmethod
    def ceiling(bars: Sequence[Bar]) -> int:
        """Return the maximum of the y-axis: a round number that is also even, so that its half is an integer."""
        highest = max(bar.succeeded + bar.failed for bar in bars)
        unit = 10 ** (len(str(highest)) - 1)
        return int(next(step * unit for step in (2, 4, 6, 8, 10) if step * unit >= highest))

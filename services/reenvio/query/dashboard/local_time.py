"""Formats and parses times in the browser's time zone or, if that is unknown, in REENVIO_TIMEZONE."""

from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from reenvio.model.times import DAY, HOUR, MINUTE, SECOND, format_time, parse_time, to_datetime
from reenvio.model.types import Millis
from reenvio.query.dashboard.language import Language
from reenvio.runtime.clock import now

ZONE_COOKIE = "reenvio_zone"  # set by dashboard.js

Moment = Millis | str  # the operations give RFC 3339

_UNITS = {"days": DAY, "hours": HOUR, "minutes": MINUTE}
_LAST = parse_time("9999-01-01", UTC, name="")  # so that no UTC offset can overflow `datetime`
_zone_names = cache(available_timezones)


def zone_named(name: str, default: tzinfo) -> tzinfo:
    return ZoneInfo(name) if name in _zone_names() else default


@dataclass(frozen=True)
class LocalTime:
    zone: tzinfo
    language: Language

    def at(self, moment: Moment) -> datetime:
        return to_datetime(min(max(_millis(moment), 0), _LAST)).astimezone(self.zone)

    def day(self, moment: Moment) -> str:
        local = self.at(moment)
        month = self.language.text("format.months").split()[local.month - 1]
        style = "day" if local.year == self.at(now()).year else "day_with_year"
        return self.language.text(f"format.{style}", day=local.day, month=month, year=local.year)

    def hour(self, moment: Moment) -> str:
        return f"{self.at(moment):%H:%M}"

    def full(self, moment: Moment) -> str:
        return f"{self.day(moment)}, {self.at(moment):%H:%M:%S}"

    def ago(self, moment: Millis) -> str:
        passed = now() - moment
        unit, size = next((each for each in _UNITS.items() if passed >= each[1]), ("seconds", SECOND))
        length = self.language.text(f"format.{unit}", count=max(passed // size, 1))
        return self.language.text("format.ago", length=length)

    def for_input(self, moment: Moment | None) -> str:
        return "" if moment is None else f"{self.at(moment):%Y-%m-%dT%H:%M:%S}"

    def typed(self, text: str | None, name: str) -> str | None:
        """Convert a `from` or `to` that the user typed to RFC 3339 in UTC, for the operations. Raises Invalid."""
        return format_time(parse_time(text, self.zone, name=name, end_of_day=name == "to")) if text else None


def _millis(moment: Moment) -> Millis:
    return parse_time(moment, UTC, name="") if isinstance(moment, str) else moment

"""Formats and parses times in the browser's time zone or, if that is unknown, in REENVIO_TIMEZONE."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from reenvio.model import times
from reenvio.model.errors import Invalid, Mistakes
from reenvio.model.types import Millis
from reenvio.query.web.ui.language import Language
from reenvio.runtime.clock import now

ZONE_COOKIE = "reenvio_zone"  # set by pages.js

Moment = Millis | str  # the operations give RFC 3339

_UNITS = {"days": times.DAY, "hours": times.HOUR, "minutes": times.MINUTE}
_LAST = times.parse_time("9999-01-01", UTC, name="")  # so that no UTC offset can overflow `datetime`
_zone_names = cache(available_timezones)


def zone_named(name: str, default: tzinfo) -> tzinfo:
    return ZoneInfo(name) if name in _zone_names() else default


@dataclass(frozen=True)
class LocalTime:
    zone: tzinfo
    language: Language

    def at(self, moment: Moment) -> datetime:
        return times.to_datetime(min(max(_millis(moment), 0), _LAST)).astimezone(self.zone)

    def day(self, moment: Moment) -> str:
        local = self.at(moment)
        month = self.language.text("format.months").split()[local.month - 1]
        style = "day" if local.year == self.at(now()).year else "day_with_year"
        return self.language.text(f"format.{style}", day=local.day, month=month, year=local.year)

    def hour(self, moment: Moment) -> str:
        return f"{self.at(moment):%H:%M}"

    def full(self, moment: Moment) -> str:
        """Format a day and a time. The offset is added in the hour that comes twice when clocks go back."""
        local = self.at(moment)
        is_repeated = local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()
        return f"{self.day(moment)}, {local:%H:%M:%S}" + f" UTC{local.isoformat()[-6:]}" * is_repeated

    def length(self, span: float) -> str:
        """Format some milliseconds in their largest unit."""
        unit, size = next((each for each in _UNITS.items() if span >= each[1]), ("seconds", times.SECOND))
        return self.language.text(f"format.{unit}", count=max(int(span // size), 1))

    def ago(self, moment: Moment) -> str:
        return self.language.text("format.ago", length=self.length(now() - _millis(moment)))

    def for_input(self, moment: Moment | None) -> str:
        return "" if moment is None else f"{self.at(moment):%Y-%m-%dT%H:%M:%S}"

    def typed(self, text: str | None, name: str) -> Millis | None:
        """Read a `from` or a `to` that the user typed. Raises Invalid."""
        parse = times.parse_shown_end if name == "to" else times.parse_time
        return parse(text, self.zone, name=name) if text else None

    def retyped(self, text: str, name: str) -> str | None:
        """Return a typed time as a control can show it, which it cannot a date alone. None if it is not a time."""
        try:
            return self.for_input(self.typed(text, name))
        except Invalid:
            return None

    def window(self, form: Mapping[str, str]) -> dict[str, str]:
        """Return those of `from` and `to` that the form has, as the operations take them. Raises Invalid."""
        with Mistakes() as mistakes:
            return self.readable_window(form, mistakes)

    def readable_window(self, form: Mapping[str, str], mistakes: Mistakes) -> dict[str, str]:
        """Return those of `from` and `to` that can be read, and note what is wrong with the window."""
        ends = {}
        for name in ("from", "to"):
            with mistakes.noted():
                ends[name] = self.typed(form.get(name, "").strip(), name)
        with mistakes.noted():
            times.require_forwards(ends.get("from"), ends.get("to"))
        return {name: times.format_time(moment) for name, moment in ends.items() if moment is not None}


def _millis(moment: Moment) -> Millis:
    return times.parse_time(moment, UTC, name="") if isinstance(moment, str) else moment

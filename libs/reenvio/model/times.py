"""Times and durations, as people write them and as Reenvio prints them."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache

from reenvio.model.errors import Invalid
from reenvio.model.types import Millis

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MAX_WAIT = 30 * DAY  # between two attempts
LAST_TIME = 253_402_300_799_999  # the end of the year 9999
FIRST_PLAUSIBLE_TIME = 946_684_800_000  # the year 2000; an earlier time is an unset field, or in the wrong unit
_LAST_EPOCH_TIME = 4_102_444_800_000  # the year 2100

Window = tuple[Millis | None, Millis | None]  # both ends inclusive; None is open

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_LAST_INSTANT = time.max.replace(fold=1)  # where clocks go back at midnight, the later of the two
_UNITS = {"d": DAY, "h": HOUR, "m": MINUTE, "s": SECOND}
_DURATION = re.compile(r"([0-9]{1,9}) ?([smhd])", re.IGNORECASE | re.ASCII)
_TIME = re.compile(
    r"(?P<day>\d{4}-\d\d-\d\d)"
    r"(?:[T ](?P<clock>\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?)"
    # Go writes the zone's abbreviation after the offset, and Java its name in brackets.
    r"(?:(?P<utc> ?(?:Z|UTC|GMT))|(?P<offset> ?[-+ ]\d\d(?::?[0-5]\d)?)(?: [-+A-Z0-9]{3,5})?)?"
    r"(?:\[(?P<zone>[-+/\w]{1,40})])?)?",
    re.ASCII,
)


def parse_time(text: str, zone: tzinfo, *, name: str, end_of_day: bool = False) -> Millis:
    """Read RFC 3339 or a bare date, which stands for its first millisecond or its last.

    `zone` applies when the text has no offset, and `name` is what an error calls the value.
    """
    try:
        moment = _moment(text.strip().upper(), end_of_day)
        moment = moment if moment.tzinfo else moment.replace(tzinfo=zone)
        return (moment.astimezone(UTC) - _EPOCH) // _MILLISECOND
    except (ValueError, OverflowError):
        raise Invalid(
            f"`{name}` must be a time like 2026-03-01T12:00:00-03:00 or a date like 2026-03-01, not {text[:40]!r}",
            field=name,
            reason="time",
        ) from None


def parse_shown_end(text: str, zone: tzinfo, *, name: str) -> Millis:
    """Return the last millisecond that a page, which shows whole seconds, could show as this time."""
    end = parse_time(text, zone, name=name, end_of_day=True)
    moment = _moment(text.strip().upper(), end_of_day=True)
    if moment.tzinfo is None:  # where clocks go back, the later of the two
        end = max(end, (moment.replace(tzinfo=zone, fold=1) - _EPOCH) // _MILLISECOND)
    return end if re.search(r":\d\d[.,]\d", text) else end // SECOND * SECOND + 999


def _moment(text: str, end_of_day: bool) -> datetime:
    match = _TIME.fullmatch(text)
    if match is None or (match["zone"] and not (match["utc"] or match["offset"])):
        raise ValueError(text)
    day, clock, utc, offset, _ = match.groups("")
    if not clock:
        return datetime.combine(date.fromisoformat(day), _LAST_INSTANT if end_of_day else time.min)
    if clock[6:8] == "60":  # a leap second
        clock = f"{clock[:6]}59.999"
    offset = "Z" if utc else offset.lstrip()
    if offset[:1].isdigit():  # a query string turns + into a space
        offset = f"+{offset}"
    return datetime.fromisoformat(f"{day}T{clock}{offset}")


def from_epoch(number: float, units: Sequence[int] = (1, 10**3, 10**6, 10**9)) -> Millis | None:
    """Read a count of seconds, milliseconds, microseconds or nanoseconds. From 2000 to 2100 its size shows which.

    `units` are the counts per second that are possible.
    """
    for per_second in units:
        if FIRST_PLAUSIBLE_TIME * per_second <= number * SECOND < _LAST_EPOCH_TIME * per_second:
            return int(round(number * SECOND, 3) // per_second)
    return None


def is_plausible(moment: Millis, latest: Millis) -> bool:
    return FIRST_PLAUSIBLE_TIME <= moment <= latest


def parse_window(since: str | None, until: str | None, zone: tzinfo, names: tuple[str, str]) -> Window:
    start = None if since is None else parse_time(since, zone, name=names[0])
    end = None if until is None else parse_time(until, zone, name=names[1], end_of_day=True)
    return start, end


def require_forwards(since: Millis | None, until: Millis | None) -> None:
    if since is not None and until is not None and until < since:
        raise Invalid("`to` is before `from`", field="to", reason="backwards")


def to_datetime(moment: Millis) -> datetime:
    return _EPOCH + moment * _MILLISECOND


def format_time(moment: Millis) -> str:
    return f"{_format_second(moment // SECOND)}.{moment % SECOND:03}Z"


@lru_cache(maxsize=256)
def _format_second(second: int) -> str:
    return to_datetime(second * SECOND).isoformat()[:19]


@lru_cache(maxsize=256)
def parse_duration(text: str) -> Millis:
    match = _DURATION.fullmatch(text.strip())
    if match is None or int(match[1]) == 0:
        raise Invalid(f"{text[:40]!r} is not a duration like 90s, 5m, 2h or 30d")
    return int(match[1]) * _UNITS[match[2].lower()]


def parse_schedule(durations: Sequence[str]) -> tuple[Millis, ...]:
    schedule = tuple(map(parse_duration, durations))
    if not schedule or max(schedule) > MAX_WAIT:
        raise Invalid("a retry schedule is one or more waits of at most 30d each")
    return schedule


def format_duration(length: Millis) -> str:
    """Write a duration in the largest unit that divides it."""
    return next((f"{length // size}{unit}" for unit, size in _UNITS.items() if length % size == 0), f"{length}ms")

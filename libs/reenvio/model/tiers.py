"""The delay tiers: topics with a fixed wait each. A record moves from tier to tier, so any wait is possible."""

import math

from reenvio.model.times import SECOND, parse_duration
from reenvio.model.types import Millis

TIERS: dict[str, Millis] = {name: parse_duration(name) for name in ("12h", "2h", "30m", "5m", "1m", "10s", "1s")}


def tier_for(due: Millis, now: Millis) -> str | None:
    """Return the longest tier that does not overshoot `due`, or None if that time has come."""
    if due <= now:
        return None
    # Each move takes a few milliseconds. Without rounding, the 9.99 s then left of 10 s would take ten moves of 1 s.
    to_go = _up_to_seconds(due - now)
    return next(name for name, wait in TIERS.items() if wait <= to_go)


def release_at(entered: Millis, wait: Millis, due: Millis) -> Millis:
    """Return when a record leaves its tier. That is within the tier's wait, so it delays no later record.

    It leaves a whole number of seconds before it is due, which makes up for the time that its last move took.
    """
    return due - _up_to_seconds(max(due - entered - wait, 0))


def _up_to_seconds(span: Millis) -> Millis:
    return math.ceil(span / SECOND) * SECOND

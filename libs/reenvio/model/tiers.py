"""The ladder of delay topics. The ladder is fixed and schedules are free: a record hops until it is due."""

import math

from reenvio.model.times import SECOND, parse_duration
from reenvio.model.types import Millis

TIERS: dict[str, Millis] = {name: parse_duration(name) for name in ("12h", "2h", "30m", "5m", "1m", "10s", "1s")}


def tier_for(due: Millis, now: Millis) -> str | None:
    """The longest tier that does not overshoot `due`, or None when it has come."""
    if due <= now:
        return None
    # A hop itself takes a moment. Unrounded, 10 s less that moment would take ten hops of 1 s.
    to_go = _up_to_seconds(due - now)
    return next(name for name, wait in TIERS.items() if wait <= to_go)


def release_at(entered: Millis, wait: Millis, due: Millis) -> Millis:
    """When a record leaves its tier: within the wait, so that it holds up none that entered later.

    It leaves with whole seconds to go. That makes up for the moment which its last hop took.
    """
    return due - _up_to_seconds(max(due - entered - wait, 0))


def _up_to_seconds(span: Millis) -> Millis:
    return math.ceil(span / SECOND) * SECOND

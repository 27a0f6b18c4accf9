"""The ladder of delay topics. The ladder is fixed and schedules are free: a record hops until it is due."""

import math

from reenvio.rules.times import SECOND, parse_duration
from reenvio.rules.words import Millis

TIERS: dict[str, Millis] = {name: parse_duration(name) for name in ("12h", "2h", "30m", "5m", "1m", "10s", "1s")}

# A hop itself takes a moment. Without this, 10 s less that moment would take ten hops of 1 s.
_SLACK = SECOND - 1


def tier_for(due: Millis, now: Millis) -> str | None:
    """The longest tier that does not overshoot `due`, or None when it has come."""
    if due <= now:
        return None
    return next((name for name, wait in TIERS.items() if wait <= due - now + _SLACK), "1s")


def ripe_at(entered: Millis, wait: Millis, due: Millis) -> Millis:
    """When a record leaves its tier: within the wait, so that it holds up none that entered later.

    It leaves with whole seconds to go. That makes up for the moment which its last hop took.
    """
    to_go = max(due - entered - wait, 0)
    return due - math.ceil(to_go / SECOND) * SECOND

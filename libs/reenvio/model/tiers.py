"""The delay tiers: topics in which retries wait. Each has those with about the same wait, so they leave in about the
order that they came.
"""

from reenvio.model.times import HOUR, parse_duration
from reenvio.model.types import Millis

TIERS: dict[str, Millis] = {name: parse_duration(name) for name in ("12h", "2h", "30m", "5m", "1m", "10s", "1s")}
# How much longer than its tier's wait a record may stay. A commit marks each later record that has left before it.
LONGEST_OVERSTAY = HOUR


def tier_for(due: Millis, now: Millis) -> str | None:
    """Return the longest tier that overshoots `due` by a tenth of its wait at most, or None if that time has come."""
    if due <= now:
        return None
    return next((name for name, wait in TIERS.items() if wait - wait // 10 <= due - now), "1s")


def release_at(entered: Millis, wait: Millis, due: Millis) -> Millis:
    """Return when a record leaves its tier: when it is due or, if that is too far off, after the tier's wait."""
    return due if due <= entered + wait + LONGEST_OVERSTAY else entered + wait

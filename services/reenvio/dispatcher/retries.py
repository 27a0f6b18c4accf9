"""The life of a delivery: what an attempt's outcome means, and what happens next.

- Any 2xx is a success, and ends the delivery.
- Only an automatic attempt schedules another, and only an automatic attempt is ever `dead`.
- A wait counts from the failure. `Retry-After` may lengthen it and never shortens it.
- A disabled or deleted endpoint ends the chain without killing it: a replay can still mend it.
"""

from collections.abc import Sequence
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from msgspec import Struct

from reenvio.model.times import HOUR, SECOND
from reenvio.model.types import Error, Millis, Status, Trigger

MAX_RETRY_AFTER = 12 * HOUR


class Outcome(Struct, frozen=True, gc=False):
    """What came of an attempt."""

    error: Error | None = None
    detail: str | None = None
    status_code: int | None = None
    response_ms: int | None = None
    excerpt: str | None = None
    retry_after: str | None = None


DISABLED = Outcome("endpoint_disabled", "The endpoint is disabled, so nothing was sent.")
DELETED = Outcome("endpoint_deleted", "The endpoint was deleted, so nothing was sent.")


class Policy(NamedTuple):
    max_attempts: int
    schedule: Sequence[Millis]  # the waits before attempts 2, 3, …; the last repeats


class Verdict(NamedTuple):
    status: Status
    next_attempt_at: Millis | None = None


_SUCCESS = Verdict("success")


def judge(outcome: Outcome, trigger: Trigger, number: int, policy: Policy, now: Millis) -> Verdict:
    if outcome.error is None:
        return _SUCCESS
    if trigger != "automatic" or outcome.error in ("endpoint_disabled", "endpoint_deleted"):
        return Verdict("failed")
    if number >= policy.max_attempts or outcome.error == "invalid_url":
        return Verdict("dead")
    wait = policy.schedule[min(number, len(policy.schedule)) - 1]
    if outcome.retry_after and outcome.status_code in (429, 503):
        wait = max(wait, min(_asked_wait(outcome.retry_after.strip(), now), MAX_RETRY_AFTER))
    return Verdict("failed", now + wait)


def _asked_wait(retry_after: str, now: Millis) -> Millis:
    if retry_after.isascii() and retry_after.isdigit():
        return int(retry_after.lstrip("0")[:10] or 0) * SECOND
    try:
        moment = parsedate_to_datetime(retry_after)
        return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()) * SECOND - now
    except (ValueError, OverflowError):
        return 0

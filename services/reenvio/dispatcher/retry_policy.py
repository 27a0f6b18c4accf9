"""How many automatic attempts a delivery gets, and how long it waits between them."""

from collections.abc import Sequence
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from reenvio.dispatcher.outcome import Outcome
from reenvio.model.times import HOUR, SECOND
from reenvio.model.types import Millis

MAX_RETRY_AFTER = 12 * HOUR


class RetryPolicy(NamedTuple):
    max_attempts: int
    schedule: Sequence[Millis]  # the waits before attempts 2, 3, …; the last repeats

    def next_attempt_at(self, number: int, failure: Outcome, failed_at: Millis) -> Millis | None:
        """When to retry after attempt `number`, or None to give up. `Retry-After` can only lengthen the wait."""
        if number >= self.max_attempts or failure.error in ("invalid_url", "expired"):
            return None
        wait = self.schedule[min(number, len(self.schedule)) - 1]
        return failed_at + max(wait, min(asked_wait(failure, failed_at), MAX_RETRY_AFTER))


def asked_wait(outcome: Outcome, now: Millis) -> Millis:
    """How long the receiver asked us to wait, with `Retry-After` on a 429 or a 503. Otherwise it is not above 0."""
    if not outcome.retry_after or outcome.status_code not in (429, 503):
        return 0
    retry_after = outcome.retry_after.strip()
    if retry_after.isascii() and retry_after.isdigit():
        return int(retry_after.lstrip("0")[:10] or 0) * SECOND
    try:
        moment = parsedate_to_datetime(retry_after)
        return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()) * SECOND - now
    except (ValueError, OverflowError):
        return 0

"""How many automatic attempts a delivery gets, and how long it waits between them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from reenvio.dispatcher.outcome import Outcome
from reenvio.model.errors import Invalid
from reenvio.model.times import HOUR, MINUTE, SECOND, from_epoch, parse_time
from reenvio.model.types import LASTING_ERRORS, Millis

MAX_RETRY_AFTER = 12 * HOUR

# A number, perhaps with a unit or as in PT30S. A proxy may have joined a repeated header with commas.
_SPAN = re.compile(
    r"(?:pt|\+)?(\d++(?:\.\d++)?) *+"
    r"(ms|millis(?:econds?)?|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?)?(?: *[,;].*)?",
    re.ASCII,
)
_UNITS = {"ms": 1, "": SECOND, "s": SECOND, "m": MINUTE, "h": HOUR}


class RetryPolicy(NamedTuple):
    max_attempts: int
    schedule: Sequence[Millis]  # the waits before attempts 2, 3, …; the last repeats

    def next_attempt_at(self, number: int, failure: Outcome, failed_at: Millis) -> Millis | None:
        """Return when to retry after attempt `number`, or None to give up. `Retry-After` can only lengthen the wait."""
        if number >= self.max_attempts or failure.error in LASTING_ERRORS:
            return None
        wait = self.schedule[min(number, len(self.schedule)) - 1]
        return failed_at + max(wait, min(asked_wait(failure, failed_at), MAX_RETRY_AFTER))


def asked_wait(outcome: Outcome, now: Millis) -> Millis:
    """Return the wait that `Retry-After` asks for on a 429 or a 503. Without one, the result is 0 or less."""
    if not outcome.retry_after or outcome.status_code not in (429, 503):
        return 0
    return max(_wait(line.strip(" \t\"'").lower(), now) for line in outcome.retry_after.split("\n"))


def _wait(text: str, now: Millis) -> Millis:
    if span := _SPAN.fullmatch(text):
        number, unit = float(span[1]), span[2] or ""
        if not unit and (moment := from_epoch(number)):
            return moment - now
        return round(min(number * _UNITS["ms" if unit.startswith(("ms", "mil")) else unit[:1]], MAX_RETRY_AFTER))
    with suppress(Invalid):
        return parse_time(text, UTC, name="Retry-After") - now
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(text)
        return int(date.replace(tzinfo=date.tzinfo or UTC).timestamp()) * SECOND - now
    return 0

"""What one dispatcher remembers about recent deliveries, in memory.

The state machine keeps it and asks it before every POST. Forgetting any of it can cause a repeat, never a loss.
"""

from collections import Counter

from reenvio.model.records import CalledOff
from reenvio.model.times import HOUR
from reenvio.model.types import Millis

RECENT_SUCCESSES = 50_000  # deliveries that are remembered at least; at most twice as many are
POSTBACK_NOTICES = 100  # of one type, for one account in an hour, since it can have any number of hosts


class KnownDeliveries:
    def __init__(self) -> None:
        self._called_off_until: dict[str, Millis] = {}  # this process's copy of the `called-off` topic
        self._successes: set[str] = set()
        self._older_successes: set[str] = set()
        self._posts: dict[str, int] = {}  # in progress, by delivery code
        self._notices: Counter[tuple[str, str]] = Counter()  # in this hour, by account and type
        self._hour = 0

    def call_off(self, entry: CalledOff) -> None:
        self._called_off_until[entry.subject] = entry.until

    def lift(self, subject: str) -> Millis | None:
        """Stop calling off a subject, and return until when it was called off, or None."""
        return self._called_off_until.pop(subject, None)

    def is_called_off(self, subject: str, now: Millis) -> bool:
        return self._called_off_until.get(subject, now) > now

    def forget_expired(self, now: Millis) -> None:
        self._called_off_until = {subject: until for subject, until in self._called_off_until.items() if until > now}

    def add_success(self, code: str) -> None:
        if len(self._successes) >= RECENT_SUCCESSES:
            self._older_successes, self._successes = self._successes, set()
        self._successes.add(code)

    def has_succeeded(self, code: str, now: Millis) -> bool:
        """Tell whether a delivery succeeded recently in this process, or anywhere if that called off its retry."""
        return code in self._successes or code in self._older_successes or self.is_called_off(code, now)

    def begin_post(self, code: str) -> None:
        self._posts[code] = self._posts.get(code, 0) + 1

    def end_post(self, code: str) -> None:
        if others := self._posts.pop(code) - 1:
            self._posts[code] = others

    def is_being_sent(self, code: str) -> bool:
        return code in self._posts

    def count_postback_notice(self, account: str, type: str, now: Millis) -> bool:
        """Count a notice about postbacks, and return whether the account is within its hourly limit."""
        if now // HOUR != self._hour:
            self._hour, self._notices = now // HOUR, Counter()
        self._notices[account, type] += 1
        return self._notices[account, type] <= POSTBACK_NOTICES

"""What one dispatcher knows about deliveries that may have more than one attempt on its way.

The state machine keeps it and asks it before every POST. Forgetting any of it can cause a repeat, never a loss.
A first attempt adds nothing to it, so the usual delivery costs no memory here.
"""

from collections import Counter

from reenvio.model.records import CalledOff
from reenvio.model.types import Millis

RECENT_SUCCESSES = 50_000  # deliveries that are remembered at least; at most twice as many are


class KnownDeliveries:
    def __init__(self) -> None:
        self._called_off_until: dict[str, Millis] = {}  # this process's copy of the `called-off` topic
        self._successes: set[str] = set()
        self._older_successes: set[str] = set()
        self._posts: Counter[str] = Counter()  # in progress, by delivery code

    def call_off(self, entry: CalledOff) -> None:
        self._called_off_until[entry.subject] = entry.until

    def is_called_off(self, subject: str, now: Millis) -> bool:
        return self._called_off_until.get(subject, now) > now

    def forget_expired(self, now: Millis) -> None:
        self._called_off_until = {subject: until for subject, until in self._called_off_until.items() if until > now}

    def add_success(self, code: str) -> None:
        if len(self._successes) >= RECENT_SUCCESSES:
            self._older_successes, self._successes = self._successes, set()
        self._successes.add(code)

    def has_succeeded(self, code: str, now: Millis) -> bool:
        """Recently in this process, or anywhere by an attempt that called off the delivery's retry."""
        return code in self._successes or code in self._older_successes or self.is_called_off(code, now)

    def begin_post(self, code: str) -> None:
        self._posts[code] += 1

    def end_post(self, code: str) -> None:
        self._posts[code] -= 1
        if not self._posts[code]:
            del self._posts[code]

    def is_being_sent(self, code: str) -> bool:
        return code in self._posts

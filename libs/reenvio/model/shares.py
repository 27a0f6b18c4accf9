"""Each account's share of `deliveries`. Its attempts beyond that go to `bulk`, which dispatchers read last.

A partition is read in order, so without shares one seller's burst would delay the other sellers' work.
Each writer keeps its own count.
"""

from reenvio.model.limits import slots_for
from reenvio.model.times import SECOND
from reenvio.model.types import Millis

# Attempts a second. A large one counts as several.
LARGEST_SHARE, SMALLEST_SHARE = 1000, 300
SHARED_BY_BUSY_ACCOUNTS = 2000  # divided among the accounts that want more than the smallest share
_REMEMBERED_SECONDS = 20_000  # of all accounts together


class Shares:
    def __init__(self) -> None:
        self._second = 0
        self._used: dict[str, int] = {}
        self._busy = self._busy_before = 0  # accounts, in this second and in the one before

    def spend(self, account: str, size: int, now: Millis) -> bool:
        """Count an attempt of `size` bytes, and return whether it is within the account's share."""
        if (second := now // SECOND) != self._second:
            self._busy_before = self._busy if second == self._second + 1 else 0
            self._second, self._used, self._busy = second, {}, 0
        before = self._used.get(account, 0)
        after = self._used[account] = before + slots_for(size)
        if after <= SMALLEST_SHARE:
            return True
        self._busy += before <= SMALLEST_SHARE
        return after <= min(SHARED_BY_BUSY_ACCOUNTS // max(self._busy, self._busy_before), LARGEST_SHARE)


class CalmAccounts:
    """Each account's rate by publishing time, which tells a burst from events that built up during fan-out lag."""

    def __init__(self) -> None:
        self._newer: dict[tuple[str, int], int] = {}  # by account and second
        self._older: dict[tuple[str, int], int] = {}

    def spend(self, account: str, size: int, published_at: Millis) -> bool:
        """Count an attempt of `size` bytes, and return whether its second is within the smallest share."""
        if len(self._newer) >= _REMEMBERED_SECONDS:
            self._older, self._newer = self._newer, {}
        key = account, published_at // SECOND
        used = self._newer[key] = (self._newer.get(key) or self._older.get(key, 0)) + slots_for(size)
        return used <= SMALLEST_SHARE

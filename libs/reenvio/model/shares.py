"""Each account's share of the work that goes first. The rest waits where it delays only other such excess.

A partition is read in order, so without shares a burst would delay every seller behind it. Shares are counted by the
second, in slots: an attempt takes one, and more if it is large. Each process keeps its own count.
"""

from collections import OrderedDict
from operator import itemgetter

from reenvio.model.limits import slots_for
from reenvio.model.times import SECOND
from reenvio.model.types import Millis

SMALLEST_SHARE = 10  # every account has this much
# An account also has twice what it used in the second before, up to STEADY_SHARE. If the accounts used more than
# STEADY_TOTAL together, the largest go without.
STEADY_SHARE, STEADY_TOTAL = 300, 2500
POOL = 1500  # beyond those, an account may take from here for as long as it has less than is left
_REMEMBERED = 20_000  # counts, of all seconds and accounts together


class _Second:
    __slots__ = ("exceeded", "left", "own", "used")

    def __init__(self, before: "_Second | None") -> None:
        self.own = before.steady_shares() if before else {}
        self.used: dict[str, int] = {}
        self.exceeded: set[str] = set()
        self.left = POOL

    def spend(self, account: str, slots: int) -> bool:
        if account in self.exceeded:
            return False
        used = self.used[account] = self.used.get(account, 0) + slots
        if (borrowed := used - self.own.get(account, SMALLEST_SHARE)) <= 0:
            return True
        if borrowed > (left := self.left - min(borrowed, slots)):
            self.exceeded.add(account)
            return False
        self.left = left
        return True

    def steady_shares(self) -> dict[str, int]:
        shares, total = {}, 0
        for account, used in sorted(self.used.items(), key=itemgetter(1)):
            if account in self.exceeded or 2 * used <= SMALLEST_SHARE:
                continue
            if (total := total + min(used, STEADY_SHARE)) > STEADY_TOTAL:
                break
            shares[account] = min(2 * used, STEADY_SHARE)
        return shares


class Shares:
    def __init__(self) -> None:
        self._seconds: OrderedDict[int, _Second] = OrderedDict()  # several, as partitions are read at different times
        self._counts = 0

    def spend(self, account: str, size: int, moment: Millis, attempts: int = 1) -> bool:
        """Count attempts of `size` bytes each, and return whether the account is still within that second's share."""
        second = self._seconds.get(moment // SECOND) or self._begin(moment // SECOND)
        self._counts += account not in second.used
        return second.spend(account, attempts * slots_for(size))

    def _begin(self, number: int) -> _Second:
        second = _Second(self._seconds.get(number - 1))
        while self._counts > _REMEMBERED or len(self._seconds) > 600:
            self._counts -= len(self._seconds.popitem(last=False)[1].used)
        self._seconds[number] = second
        return second

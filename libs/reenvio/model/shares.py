"""Each account's share of the work that goes first. The rest waits where it delays only other such excess.

A partition is read in order, so without shares a burst would delay every seller behind it. Shares are counted by the
second, in slots: an attempt takes one, and more if it is large. Each process keeps its own count.
"""

from collections import OrderedDict
from collections.abc import Mapping
from types import MappingProxyType

from reenvio.model.limits import slots_for
from reenvio.model.times import SECOND
from reenvio.model.types import Millis

SMALLEST_SHARE = 12  # every account has this much
# An account that kept to its share has twice as much in the next second, up to STEADY_SHARE. If those accounts used
# more than STEADY_TOTAL together, the newcomers go without, and then the largest.
STEADY_SHARE, STEADY_TOTAL = 300, 2000
POOL = 1200  # beyond its own share, an account may take from here for as long as it has taken less than is left
# Of their own shares, one parent's children may use this much together. One child's burst takes little of it.
MARKETPLACE_SHARE = 1200
_REMEMBERED_SECONDS, _REMEMBERED_COUNTS = 600, 20_000


class _Counts:
    """What each account has used in one second."""

    __slots__ = ("exceeded", "left", "own", "used", "used_by_children")

    def __init__(self, before: "_Counts | None") -> None:
        self.own = before.steady_shares() if before else {}
        self.used: dict[str, int] = {}
        self.used_by_children: dict[str, int] = {}
        self.exceeded: set[str] = set()
        self.left = POOL

    def spend(self, account: str, parent: str | None, slots: int) -> bool:
        if account in self.exceeded:
            return False
        used = self.used[account] = self.used.get(account, 0) + slots
        if (borrowed := used - self.own.get(account, SMALLEST_SHARE)) <= 0:
            if parent is None:
                return True
            self.used_by_children[parent] = self.used_by_children.get(parent, 0) + slots
            return not self.is_full(parent)
        if borrowed > (left := self.left - min(borrowed, slots)):
            self.exceeded.add(account)
            return False
        self.left = left
        return True

    def is_full(self, parent: str) -> bool:
        """Tell whether the parent's children have exceeded their total."""
        return self.used_by_children.get(parent, 0) > MARKETPLACE_SHARE

    def steady_shares(self) -> dict[str, int]:
        shares, total = {}, 0
        for is_new, used, account in sorted((each not in self.own, used, each) for each, used in self.used.items()):
            if 2 * used <= SMALLEST_SHARE or (is_new and account in self.exceeded):
                continue
            if (total := total + min(used, STEADY_SHARE)) > STEADY_TOTAL:
                break
            shares[account] = min(2 * used, STEADY_SHARE)
        return shares


class Shares:
    """An event's further attempts are counted apart from its first.

    Otherwise a seller with a few events and a dozen endpoints would look like one of a crowd with hundreds of events.
    """

    def __init__(self, parents: Mapping[str, str] = MappingProxyType({})) -> None:
        self._parent_of = parents.get
        # Several seconds, since partitions are read at different times.
        self._seconds: OrderedDict[int, tuple[_Counts, _Counts]] = OrderedDict()
        self._counts = 0

    def spend(self, account: str, size: int, moment: Millis) -> bool:
        """Count an event or a retry of `size` bytes, and return whether the account is within that second's share."""
        first, further = self._seconds.get(moment // SECOND) or self._begin(moment // SECOND)
        if (parent := self._parent_of(account)) and (first.is_full(parent) or further.is_full(parent)):
            return False  # without a count for each child, since they may be very many
        self._counts += account not in first.used
        return first.spend(account, parent, slots_for(size)) and account not in further.exceeded

    def spend_on_targets(self, account: str, size: int, moment: Millis, targets: int) -> bool:
        """Do the same for the attempts of an event that has been counted."""
        first, further = self._seconds.get(moment // SECOND) or self._begin(moment // SECOND)
        if account in first.exceeded or account in further.exceeded:
            return False
        if (parent := self._parent_of(account)) and (first.is_full(parent) or further.is_full(parent)):
            return False
        return targets <= 1 or further.spend(account, parent, (targets - 1) * slots_for(size))

    def _begin(self, number: int) -> tuple[_Counts, _Counts]:
        first, further = self._seconds.get(number - 1, (None, None))
        while self._seconds and (self._counts > _REMEMBERED_COUNTS or len(self._seconds) > _REMEMBERED_SECONDS):
            self._counts -= len(self._seconds.popitem(last=False)[1][0].used)
        return self._seconds.setdefault(number, (_Counts(first), _Counts(further)))

"""The lanes of the operator's replay, which covers many sellers.

Each lane is one pass over an index, so its cost does not depend on the number of sellers. It has no window for each
receiver: a slow one's attempts wait in the backlog, and the pass goes on to the next seller.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import compress, groupby
from operator import itemgetter

from reenvio.history.rows import Listed, StoredEvent, Unsent
from reenvio.model.deliveries import replay_covers, wants
from reenvio.model.records import TOO_OLD, UNDELIVERED, Position, Sellers
from reenvio.model.types import POSTBACK, Scope, Target
from reenvio.query.operations.recovery.replay_pages import ReplayPages

_COUNTED_AT_ONCE = 5000  # rows
_MOST_SCANS = 25  # for one page, if few of their rows are covered


def lane_names(sellers: Sellers) -> list[str]:
    """Return the replay's lanes, in the order in which they run."""
    return [TOO_OLD, UNDELIVERED] if sellers.include_too_old else [UNDELIVERED]


@dataclass(frozen=True)
class OperatorLane:
    name: str
    pages: ReplayPages
    left_out: Counter[str] = field(default_factory=Counter)  # the deliveries scanned so far, by their endpoint's error

    async def count(self) -> int:
        total, after = 0, None
        while True:
            found, after = await self._scan(after, _COUNTED_AT_ONCE)
            total += len(found)
            if after is None:
                return total

    async def next_page(self, size: int) -> Listed[Unsent]:
        """Return about `size` deliveries."""
        found: list[Unsent] = []
        after = self.pages.replay.lanes[self.name]
        for _ in range(_MOST_SCANS):
            more, after = await self._scan(after, size)
            found += more
            if after is None or len(found) >= size // 2:
                break
        return Listed(await self._with_earlier(found), after)

    async def _scan(self, after: Position | None, limit: int) -> Listed[Unsent]:
        replay, unsent = self.pages.replay, self.pages.session.unsent
        if self.name == UNDELIVERED:
            found, reached = await unsent.scan_undelivered(replay, after, limit)
            found = [each for each in found if self._is_open(each.event.scope)]
            accounts = self.pages.accounts
            errors = [accounts[key.scope.account].endpoint_error(key.scope.mode, to) for key, to, *_ in found]
            self.left_out.update(filter(None, errors))
            return Listed([each for each, error in zip(found, errors, strict=True) if not error], reached)
        found, (events, reached) = [], await unsent.scan_too_old(replay, after, limit)
        for position, tied in groupby(events, itemgetter(0)):
            found += [Unsent.of(event, target) for _, event in tied for target in self._targets(event)]
            if len(found) >= limit:
                reached = position
                break
        return Listed(await self._never_sent(found), reached)

    async def _with_earlier(self, found: list[Unsent]) -> list[Unsent]:
        """Add what must go first to an ordered endpoint, and leave out what an earlier page added in that way."""
        replay, session, earlier = self.pages.replay, self.pages.session, await self.pages.earlier(found)
        if self.name == TOO_OLD:
            found += await self._never_sent(
                [each for each, event in earlier.items() if self._covers(event, each.target)]
            )
        else:
            found += await session.unsent.undelivered_among(replay, [each.code for each in earlier])
        requested = await session.replays.pending_among(replay.id, [each.code for each in self.pages.ordered(found)])
        return [each for each in found if each.code not in requested]

    async def _never_sent(self, found: list[Unsent]) -> list[Unsent]:
        """Keep the deliveries that have had no attempt, and whose event meets their endpoint's filter."""
        untried = await self.pages.session.unsent.untried([each.code for each in found])
        found = [each for each in found if each.code in untried]
        filters = [(each.event, to.filter if (to := self.pages.endpoint_of(each)) else None) for each in found]
        return list(compress(found, await self.pages.session.events.pass_filters(filters)))

    def _covers(self, event: StoredEvent, target: Target) -> bool:
        is_too_old = event.not_sent_reason == "too_old" and target in self._targets(event)
        return is_too_old and replay_covers(self.pages.replay, event.type, event.created_at)

    def _targets(self, event: StoredEvent) -> list[Target]:
        """Return the targets that a too old event would be routed to now."""
        if not self._is_open(event.scope):
            return []
        endpoints = self.pages.accounts[event.scope.account].endpoints_in(event.scope.mode)
        targets = [each.target for each in endpoints if each.enabled and wants(each, event.type, bool(event.child))]
        return [*targets, POSTBACK] if event.postback else targets

    def _is_open(self, scope: Scope) -> bool:
        account = self.pages.accounts.get(scope.account)
        return account is not None and not account.closed_at

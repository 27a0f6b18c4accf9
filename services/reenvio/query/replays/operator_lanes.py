"""The lanes of the operator's replay, which covers many sellers.

Each lane is one pass over an index, so its cost does not depend on the number of sellers. It has no window for each
receiver: a slow one's attempts wait in the backlog, and the pass goes on to the next seller.
"""

from collections.abc import Mapping
from itertools import compress
from typing import NamedTuple

from reenvio.model.accounts import Account, Endpoint
from reenvio.model.deliveries import subscribes
from reenvio.model.records import TOO_OLD, UNDELIVERED, Attempt, Position, Replay, Sellers
from reenvio.model.types import delivery_code
from reenvio.model.urls import Url
from reenvio.postgres import operator_replays, replays
from reenvio.postgres.database import Connection, Row, scope_of
from reenvio.postgres.filtering import pass_filters
from reenvio.query.replays.next_attempts import first_attempts, next_attempts

_COUNTED_AT_ONCE = 5000  # rows
_MOST_SCANS = 25  # for one page, if few of their rows are covered


class _Found(NamedTuple):
    row: Row  # of a scan
    account: Account
    endpoint: Endpoint | None
    code: str


def lane_names(sellers: Sellers) -> list[str]:
    """They run one after the other."""
    return [TOO_OLD, UNDELIVERED] if sellers.include_too_old else [UNDELIVERED]


class OperatorLane:
    def __init__(self, name: str, replay: Replay, connection: Connection, accounts: Mapping[str, Account]) -> None:
        self._name = name
        self._replay = replay
        self._connection = connection
        self._accounts = accounts

    async def count(self) -> int:
        total, after = 0, None
        while True:
            found, after = await self._scan(after, _COUNTED_AT_ONCE)
            total += len(found)
            if after is None:
                return total

    async def next_page(self, size: int, directory_offset: int) -> tuple[list[tuple[Attempt, Url]], Position | None]:
        """About `size` attempts to request, and the position after them, which is None at the end of the lane."""
        found: list[_Found] = []
        after = self._replay.lanes[self._name]
        for _ in range(_MOST_SCANS):
            more, after = await self._scan(after, size)
            found += more
            if after is None or len(found) >= size // 2:
                break
        return await self._attempts(found, directory_offset), after

    async def _scan(self, after: Position | None, limit: int) -> tuple[list[_Found], Position | None]:
        scan = operator_replays.scan_too_old if self._name == TOO_OLD else operator_replays.scan_undelivered
        rows = await scan(self._connection, self._replay, after, limit)
        found: list[_Found] = []
        reached = None
        for row in rows:
            found += self._deliveries(row) if row["is_covered"] else []
            if row["number"] == limit or len(found) >= limit:
                reached = row["at"], row["place"]
                break
        if self._name == TOO_OLD:
            untried = await replays.untried(self._connection, [each.code for each in found])
            found = [each for each in found if each.code in untried]
            passes = await pass_filters(self._connection, [(each.row, each.endpoint) for each in found])
            found = list(compress(found, passes))
        return found, reached

    def _deliveries(self, row: Row) -> list[_Found]:
        """Disabled and deleted endpoints are left out."""
        scope = scope_of(row["scope"])
        if (account := self._accounts.get(scope.account)) is None or account.closed_at:
            return []
        if self._name == UNDELIVERED:
            endpoint = account.endpoint(scope.mode, row["endpoint_id"])
            is_open = endpoint.enabled if endpoint else not row["endpoint_id"]
            return [_Found(row, account, endpoint, row["code"])] if is_open else []
        endpoints = [each for each in account.endpoints_in(scope.mode) if each.enabled]
        targets: list[Endpoint | None] = [each for each in endpoints if subscribes(each.events, row["type"])]
        return [
            _Found(row, account, each, delivery_code(*scope, row["event_id"], each.id if each else None))
            for each in ([*targets, None] if row["has_postback"] else targets)
        ]

    async def _attempts(self, found: list[_Found], directory_offset: int) -> list[tuple[Attempt, Url]]:
        connection, replay = self._connection, self._replay
        if self._name == TOO_OLD:
            return await first_attempts(
                connection, replay, [(each.row, each.account, each.endpoint) for each in found], directory_offset
            )
        targets = {each.code: (each.account, each.endpoint) for each in found}
        rows = await operator_replays.deliveries_to_send(connection, list(targets))
        return await next_attempts(connection, replay, [(row, *targets[row["code"]]) for row in rows], directory_offset)

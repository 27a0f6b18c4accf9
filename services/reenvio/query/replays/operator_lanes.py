"""The lanes of the operator's replay, which covers many sellers.

Each lane is one pass over an index, so its cost does not depend on the number of sellers. It has no window for each
receiver: a slow one's attempts wait in the backlog, and the pass goes on to the next seller.
"""

from collections.abc import Mapping
from itertools import compress, groupby
from operator import itemgetter
from typing import NamedTuple

from reenvio.model.accounts import Account, Endpoint
from reenvio.model.deliveries import subscribes
from reenvio.model.records import TOO_OLD, UNDELIVERED, Attempt, Position, Replay, Sellers
from reenvio.model.urls import Url
from reenvio.postgres import events, operator_replays, replays
from reenvio.postgres.database import Connection, Row, scope_of
from reenvio.postgres.filtering import pass_filters
from reenvio.query.replays.charge_order import earlier_events, in_charge_order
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
        found = await self._with_earlier_events(found)
        return in_charge_order(await self._attempts(found, directory_offset)), after

    async def _scan(self, after: Position | None, limit: int) -> tuple[list[_Found], Position | None]:
        scan = operator_replays.scan_too_old if self._name == TOO_OLD else operator_replays.scan_undelivered
        rows = await scan(self._connection, self._replay, after, limit)
        found: list[_Found] = []
        reached = None
        for position, tied in groupby(rows, itemgetter("at", "place")):
            for row in tied:
                found += self._deliveries(row) if row["is_covered"] else []
            if row["number"] >= limit or len(found) >= limit:
                reached = position
                break
        return await self._never_sent(found) if self._name == TOO_OLD else found, reached

    async def _never_sent(self, found: list[_Found]) -> list[_Found]:
        """Keep the deliveries of too old events that have had no attempt, and whose endpoint's filter they meet."""
        untried = await replays.untried(self._connection, [each.code for each in found])
        found = [each for each in found if each.code in untried]
        return list(
            compress(found, await pass_filters(self._connection, [(each.row, each.endpoint) for each in found]))
        )

    async def _with_earlier_events(self, found: list[_Found]) -> list[_Found]:
        """Add what must go first to an ordered endpoint, and leave out what an earlier page added in that way."""
        connection, replay = self._connection, self._replay
        earlier = [
            _Found(row, account, endpoint, events.code_of(row, endpoint.id if endpoint else None))
            for row, account, endpoint in await earlier_events(connection, [each[:3] for each in found])
        ]
        if earlier and self._name == TOO_OLD:
            found = found + await self._never_sent([each for each in earlier if self._is_too_old(each)])
        elif earlier:
            rows = await replays.undelivered_among(connection, replay, [each.code for each in earlier])
            covered = {row["code"] for row in rows}
            found = found + [each for each in earlier if each.code in covered]
        ordered = [each.code for each in found if each.endpoint and each.endpoint.ordered]
        requested = await replays.pending_among(connection, replay.id, ordered)
        return [each for each in found if each.code not in requested]

    def _is_too_old(self, found: _Found) -> bool:
        event, endpoint = found.row, found.endpoint
        is_wanted = endpoint is not None and subscribes(endpoint.events, event["type"])
        return is_wanted and event["not_sent_reason"] == "too_old" and replays.covers_event(self._replay, event)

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
            _Found(row, account, each, events.code_of(row, each.id if each else None))
            for each in ([*targets, None] if row["postback"] else targets)
        ]

    async def _attempts(self, found: list[_Found], directory_offset: int) -> list[tuple[Attempt, Url]]:
        connection, replay = self._connection, self._replay
        if self._name == TOO_OLD:
            return await first_attempts(connection, replay, [each[:3] for each in found], directory_offset)
        targets = {each.code: (each.account, each.endpoint) for each in found}
        rows = await operator_replays.deliveries_to_send(connection, list(targets))
        return await next_attempts(connection, replay, [(row, *targets[row["code"]]) for row in rows], directory_offset)

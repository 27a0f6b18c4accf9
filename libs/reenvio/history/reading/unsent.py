"""Queries on the deliveries that a replay has yet to send. A page's position is stored in its replay."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import compress, takewhile
from typing import Any, NamedTuple

from reenvio.history.reading import values
from reenvio.history.reading.events import Events, position_of
from reenvio.history.rows import EventKey, Listed, SkippedChildren, StoredDelivery, StoredEvent, Unsent
from reenvio.history.sql import replay_scans as scans
from reenvio.history.sql.columns import packed_code, scope_key, scope_of, target_column, target_in
from reenvio.history.sql.database import Connection, Queries, Row
from reenvio.history.sql.listings import EVENTS, Listing, like
from reenvio.model.accounts import Endpoint
from reenvio.model.deliveries import replay_covers, wants
from reenvio.model.records import Position, Replay
from reenvio.model.times import LAST_TIME
from reenvio.model.types import PASSED_OVER, PING, Target

BEGINNING: Position = -(2**62), ""
NOBODY = SkippedChildren()
_SCAN = 500  # events that are read in one query


class _Candidate(NamedTuple):
    unsent: Unsent
    position: Position
    being_sent: bool


class UnsentDeliveries(Queries):
    async def to_send(self, codes: Sequence[str]) -> dict[str, StoredDelivery]:
        """Look deliveries up by code, in any scope. A cancelled replay's attempts do not count as pending."""
        rows = await self._connection.fetch(scans.TO_SEND, list(map(packed_code, codes)))
        return {row["code"]: values.delivery(self._rules, row) for row in rows}

    async def untried(self, codes: list[str]) -> dict[str, bool]:
        """Return those of the deliveries that have no finished attempt, each with whether one is pending."""
        rows = await self._connection.fetch(scans.UNTRIED, codes, list(map(packed_code, codes)))
        return {row["code"]: row["is_pending"] for row in rows}

    async def count_undelivered(self, replay: Replay, target: Target) -> int:
        return await self._count(scans.COUNT_UNDELIVERED, replay, target)

    async def count_retrying(self, replay: Replay, target: Target) -> int:
        """Count those of the undelivered that also wait for an automatic retry."""
        return await self._count(scans.COUNT_RETRYING, replay, target)

    async def count_stopped(self, replay: Replay, target: Target) -> int:
        """Count the deliveries that the replay leaves out because their event is cancelled or erased."""
        return await self._count(scans.COUNT_STOPPED, replay, target)

    async def undelivered(
        self, replay: Replay, target: Target, after: Position | None, limit: int, skipped: SkippedChildren = NOBODY
    ) -> Listed[Unsent]:
        """List the deliveries to one target that have only failed, oldest event first."""
        at, code = after = after or BEGINNING
        given = *_of_target(replay, target), at, packed_code(code), limit
        rows = await self._connection.fetch(*narrowed(scans.NEXT_UNDELIVERED, given, replay, skipped.children))
        return page_of_deliveries(rows, after, limit, skipped)

    async def undelivered_among(self, replay: Replay, codes: Iterable[str]) -> list[Unsent]:
        """Return those of the deliveries that the replay has yet to send, and that have no pending attempt."""
        wanted = list(map(packed_code, codes))
        rows = await self._connection.fetch(scans.UNDELIVERED_AMONG, *_selection(replay), wanted) if wanted else []
        return list(map(unsent_in, rows))

    async def count_missed(self, replay: Replay, endpoint: Endpoint) -> int:
        total = 0
        after: Position | None = BEGINNING
        while after:
            found, after = await self._scan_missed(replay, endpoint, after)
            total += len(found)
        return total

    async def missed(
        self, replay: Replay, endpoint: Endpoint, after: Position | None, limit: int, skipped: SkippedChildren = NOBODY
    ) -> Listed[Unsent]:
        """List a backfill's deliveries, whose events are from before the endpoint existed, oldest first."""
        found, end = await self._scan_missed(replay, endpoint, after or BEGINNING)
        found = [each for each in found if each.unsent.child not in skipped.children]
        return _page(found, after or BEGINNING, end, limit, skipped)

    async def missed_among(self, replay: Replay, endpoint: Endpoint, events: list[StoredEvent]) -> list[Unsent]:
        """Return the deliveries of those events that a backfill has yet to send, if they have no pending attempt."""
        found = await self._missed(
            endpoint, [each for each in events if replay_covers(replay, each.type, each.created_at)]
        )
        return [each.unsent for each in found if not each.being_sent]

    async def latest_routed(self, replay: Replay) -> list[StoredEvent]:
        """Return the last events in a replay's window that were to be sent."""
        listing = await _in_window(self._connection, replay, newest_first=True)
        sql = scans.ROUTED.format(listing.merge(_SCAN), listing.order)
        return [values.event(self._rules, row) for row in await self._connection.fetch(sql, *listing.values)]

    async def scan_undelivered(self, replay: Replay, after: Position | None, limit: int) -> Listed[Unsent]:
        """Read `limit` undelivered deliveries, seller by seller, and list those that the operator's replay covers."""
        last_scope, scope, endpoint_id, at, code = _range(replay, after)
        start = scope, endpoint_id, at, packed_code(code)
        rows = await self._connection.fetch(scans.ALL_UNDELIVERED, *_selection(replay), last_scope, *start, limit)
        return Listed([unsent_in(row) for row in rows if row["is_covered"]], _end_of_scan(rows, limit))

    async def scan_too_old(
        self, replay: Replay, after: Position | None, limit: int
    ) -> Listed[tuple[Position, StoredEvent]]:
        """Do as `scan_undelivered` for the events that were too old to send. Several may share a position."""
        last_scope, scope, _, at, event_id = _range(replay, after)
        start = scope, at, event_id
        rows = await self._connection.fetch(scans.ALL_TOO_OLD, *_selection(replay)[:4], last_scope, *start, limit)
        found = [((row["at"], row["place"]), values.event(self._rules, row)) for row in rows if row["is_covered"]]
        return Listed(found, _end_of_scan(rows, limit))

    async def _count(self, sql: str, replay: Replay, target: Target) -> int:
        return int(await self._connection.fetchval(*narrowed(sql, _of_target(replay, target), replay)))

    async def _scan_missed(
        self, replay: Replay, endpoint: Endpoint, after: Position
    ) -> tuple[list[_Candidate], Position | None]:
        """Return what the endpoint missed among the window's next events, and where the scan stopped."""
        listing = await _in_window(self._connection, replay, newest_first=False)
        listing.after(after)
        rows = await self._connection.fetch(
            scans.MAY_BE_SENT.format(listing.merge(_SCAN), listing.order), *listing.values
        )
        found = await self._missed(endpoint, [values.event(self._rules, row) for row in rows if row["may_be_sent"]])
        return found, position_of(values.event(self._rules, rows[-1])) if len(rows) == _SCAN else None

    async def _missed(self, endpoint: Endpoint, events: list[StoredEvent]) -> list[_Candidate]:
        missed = [
            (Unsent.of(event, endpoint.target), position_of(event))
            for event in events
            if event.directory_offset <= endpoint.created_offset
            and event.not_sent_reason not in ("deliver_false", *PASSED_OVER)
            and wants(endpoint, event.type, bool(event.child))
        ]
        untried = await self.untried([each.code for each, _ in missed]) if missed else {}
        found = [_Candidate(each, at, untried[each.code]) for each, at in missed if each.code in untried]
        wanted = [(each.unsent.event, endpoint.filter) for each in found]
        return list(compress(found, await Events(self._connection, self._rules).pass_filters(wanted)))


def unsent_in(delivery: Row) -> Unsent:
    event = EventKey(scope_of(delivery["scope"]), delivery["event_id"], delivery["digest"])
    return Unsent(event, target_in(delivery), delivery["code"], delivery["child"])


def narrowed(sql: str, given: Sequence[object], replay: Replay, without: Collection[str] = ()) -> list[Any]:
    """Fill in a query's condition on `child`, and return it with its parameters. Each condition has its own plan."""
    value = f"${len(given) + 1}"
    if replay.about == replay.account:
        return [sql.format("child is null"), *given]
    if replay.about:
        return [sql.format(f"child = {value}"), *given, replay.about]
    if without:
        return [sql.format(f"coalesce(child, '') not in (select unnest({value}::text[]))"), *given, list(without)]
    return [sql.format("true"), *given]


def page_of_deliveries(rows: list[Row], start: Position, limit: int, skipped: SkippedChildren) -> Listed[Unsent]:
    found = [_Candidate(unsent_in(row), (row["event_at"], row["code"]), row["is_pending"]) for row in rows]
    return _page(found, start, found[-1].position if len(found) == limit else None, limit, skipped)


def _page(
    found: list[_Candidate], start: Position, end: Position | None, limit: int, skipped: SkippedChildren
) -> Listed[Unsent]:
    """Cut the page before the first delivery that has a pending attempt.

    Skipping that delivery would lose it if the pending attempt were then called off.
    """
    taken = list(takewhile(lambda each: not each.being_sent or skipped.is_held(each.unsent.child), found[:limit]))
    if len(taken) < len(found):
        end = taken[-1].position if taken else start
    return Listed([each.unsent for each in taken], end)


async def _in_window(connection: Connection, replay: Replay, *, newest_first: bool) -> Listing:
    listing = Listing(replace(EVENTS, newest_first=newest_first), scope_key(*replay.scope))
    listing.streams(f"type <> '{PING}'")
    listing.types("type like {}", like(replay.event_type))
    listing.about(replay.about)
    listing.within((replay.since, replay.until))
    await listing.look_for_bundles(connection)
    return listing


def _selection(replay: Replay) -> tuple[object, ...]:
    until = LAST_TIME if replay.until is None else replay.until
    return replay.since, until, replay.created_at, like(replay.event_type), replay.id


def _of_target(replay: Replay, target: Target) -> tuple[object, ...]:
    return *_selection(replay), scope_key(*replay.scope), target_column(target)


def _range(replay: Replay, after: Position | None) -> tuple[str, str, str, int, str]:
    """Return the last scope that the operator's replay scans, and the index entry to start after."""
    assert replay.sellers is not None
    first_scope = scope_key(replay.sellers.account or "", replay.sellers.mode)
    at, place = after or (BEGINNING[0], f"{first_scope}  ")
    scope, endpoint_id, last = place.split(" ")
    return first_scope if replay.sellers.account else f"{first_scope}~", scope, endpoint_id, at, last


def _end_of_scan(rows: list[Row], limit: int) -> Position | None:
    return (rows[-1]["at"], rows[-1]["place"]) if rows and rows[-1]["number"] >= limit else None

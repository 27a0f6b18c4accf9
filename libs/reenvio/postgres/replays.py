"""Queries on replays, and on the deliveries that a replay has yet to send."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress, takewhile
from typing import NamedTuple

import msgspec

from reenvio.model.accounts import Endpoint
from reenvio.model.deliveries import subscribes, type_matches
from reenvio.model.records import Position, Replay
from reenvio.model.times import LAST_TIME
from reenvio.model.types import PASSED_OVER, PING, EndpointError, Scope
from reenvio.postgres.database import Connection, Row, scope_key
from reenvio.postgres.deliveries import SCHEDULED_AT
from reenvio.postgres.events import EVENTS, IS_THE_FIRST, code_of, position_of
from reenvio.postgres.filtering import pass_filters
from reenvio.postgres.listings import Listing, like
from reenvio.postgres.rows import attempts_of_delivery, delivery_with, is_stopped, packed_code

_EVENTS_IN_ORDER = replace(EVENTS, newest_first=False)
BEGINNING: Position = -(2**62), ""
_SCAN = 500  # events that a backfill scans in one query

_WITH_COUNTS = """
select fact, coalesce(succeeded, 0) as succeeded, coalesce(failed, 0) as failed, coalesce(unsent, 0) as unsent,
       endpoint_error, exists (select from requests where replay_id = replays.id and not done offset 0) as has_pending
from (select * from replays where {} limit {}) as replays
left join lateral (select * from replay_counts where replay_id = id offset 0) as counts on true
order by created_at desc, id desc
"""

# Whether a replay covers an undelivered delivery, all of whose attempts were unsuccessful. `selection` gives the
# values. The arithmetic keeps the planner from choosing another index.
COVERS = f"""
accepted_at + 0 <= $3::bigint and event_type || '' like coalesce($4, '%')
and event_type <> '{PING}' and last_replay_id is distinct from $5
and (event_at + 0 between $1::bigint and $2::bigint or updated_at >= $1 and (updated_at <= least($2, $3) or exists (
    select from {attempts_of_delivery("delivery")} as attempts where created_at between $1 and least($2, $3)
)))
and not {is_stopped("delivery")}
"""
MAY_COVER = "not succeeded and greatest(event_at, updated_at) >= $1::bigint"  # as in `delivery_rows_undelivered`
_UNDELIVERED = f"""
from delivery_view as delivery where indexed_scope = $6 and indexed_endpoint_id = $7 and {MAY_COVER} and {COVERS}
"""

# The pending attempts of a cancelled replay will be withdrawn, so they do not count.
PENDING_NUMBER = """(
    select max(number) from requests where code = {}.code and not done
    and (select status from replays where id = replay_id) is distinct from 'cancelled'
)"""

_NEXT_UNDELIVERED = f"""
select *, {SCHEDULED_AT} as scheduled_at, {PENDING_NUMBER.format("delivery")} as pending_number
{_UNDELIVERED} and (event_at, packed_code) > ($8, $9)
order by event_at, packed_code limit $10
"""

_UNDELIVERED_AMONG = f"""
select delivery.*, {SCHEDULED_AT} as scheduled_at, null::integer as pending_number
from unnest($6::bytea[]) as wanted (packed), lateral {delivery_with("wanted.packed")} as delivery
where {MAY_COVER} and {COVERS} and {PENDING_NUMBER.format("delivery")} is null
"""

_PENDING_AMONG = """
select code from unnest($2::text[]) as wanted (code)
where exists (select from requests where code = wanted.code and not done and replay_id || '' = $1 offset 0)
"""
_PENDING = "select endpoint_id, count(*) from requests where replay_id = $1 and not done group by 1"

# Which of the given delivery codes have no finished attempt.
_UNTRIED = f"""
select code, {PENDING_NUMBER.format("wanted")} as pending_number
from unnest($1::text[], $2::bytea[]) as wanted (code, packed)
where not exists (select from {delivery_with("wanted.packed")} as delivery offset 0)
"""

Page = tuple[list[Row], Position | None]  # the rows, and the position to continue from (None at the end)


class _Candidate(NamedTuple):
    row: Row
    position: Position
    being_sent: bool


class Progress(NamedTuple):
    replay: Replay
    succeeded: int = 0
    failed: int = 0
    unsent: int = 0  # those of the failed that made no request
    endpoint_error: EndpointError | None = None  # of any of those
    has_pending: bool = False


async def _select(connection: Connection, condition: str, *values: object, limit: int) -> list[Progress]:
    rows = await connection.fetch(_WITH_COUNTS.format(condition, limit), *values)
    return [Progress(msgspec.json.decode(fact, type=Replay), *counts) for fact, *counts in rows]


async def find(connection: Connection, scope: Scope, *, after: Position | None, limit: int) -> list[Progress]:
    condition = "scope = $1 and (created_at, id) < ($2, $3)" if after else "scope = $1"
    newest_first = f"{condition} order by created_at desc, id desc"
    return await _select(connection, newest_first, scope_key(*scope), *(after or ()), limit=limit)


async def get(connection: Connection, scope: Scope, replay_id: str) -> Progress | None:
    return next(iter(await _select(connection, "scope = $1 and id = $2", scope_key(*scope), replay_id, limit=1)), None)


async def running(connection: Connection) -> list[Replay]:
    rows = await connection.fetch("select fact from replays where status = 'running' order by id")
    return [msgspec.json.decode(row["fact"], type=Replay) for row in rows]


async def count_running(connection: Connection, scope: Scope) -> int:
    sql = "select count(*) from replays where status = 'running' and scope || '' = $1"  # by the index of running ones
    return int(await connection.fetchval(sql, scope_key(*scope)))


async def pending_by_endpoint(connection: Connection, replay_id: str) -> Counter[str]:
    return Counter({row["endpoint_id"]: row["count"] for row in await connection.fetch(_PENDING, replay_id)})


async def pending_among(connection: Connection, replay_id: str, codes: list[str]) -> set[str]:
    """Return those of the deliveries for which the replay has requested an attempt that has not ended."""
    return {code for (code,) in await connection.fetch(_PENDING_AMONG, replay_id, codes)} if codes else set()


async def untried(connection: Connection, codes: list[str]) -> dict[str, int | None]:
    """Those of the deliveries that have no finished attempt, each with the number of its pending one."""
    rows = await connection.fetch(_UNTRIED, codes, list(map(packed_code, codes)))
    return {row["code"]: row["pending_number"] for row in rows}


def selection(replay: Replay) -> tuple[object, ...]:
    until = LAST_TIME if replay.until is None else replay.until
    return replay.since, until, replay.created_at, like(replay.event_type), replay.id


def _undelivered(replay: Replay, endpoint_id: str) -> tuple[object, ...]:
    return *selection(replay), scope_key(replay.account, replay.mode), endpoint_id


async def count_undelivered(connection: Connection, replay: Replay, endpoint_id: str) -> int:
    return int(await connection.fetchval(f"select count(*) {_UNDELIVERED}", *_undelivered(replay, endpoint_id)))


async def next_undelivered(
    connection: Connection, replay: Replay, endpoint_id: str, *, after: Position, limit: int
) -> Page:
    """The next page of deliveries for a replay to send, oldest event first."""
    start = after[0], packed_code(after[1])
    rows = await connection.fetch(_NEXT_UNDELIVERED, *_undelivered(replay, endpoint_id), *start, limit)
    found = [_Candidate(row, (row["event_at"], row["code"]), row["pending_number"] is not None) for row in rows]
    return _page(found, after, found[-1].position if len(found) == limit else None, limit)


async def undelivered_among(connection: Connection, replay: Replay, codes: Iterable[str]) -> list[Row]:
    """Return those of the deliveries that the replay has yet to send, and that have no pending attempt."""
    return await connection.fetch(_UNDELIVERED_AMONG, *selection(replay), list(map(packed_code, codes)))


async def missed_among(connection: Connection, replay: Replay, endpoint: Endpoint, rows: list[Row]) -> list[Row]:
    """Return those of the events that a backfill has yet to send, and that have no pending attempt."""
    found = await _missed(connection, endpoint, [row for row in rows if covers_event(replay, row)])
    return [each.row for each in found if not each.being_sent]


def covers_event(replay: Replay, event: Row) -> bool:
    since, until = replay.since, LAST_TIME if replay.until is None else replay.until
    return since <= event["created_at"] <= until and type_matches(replay.event_type or "*", event["type"])


async def count_missed(connection: Connection, replay: Replay, endpoint: Endpoint) -> int:
    total = 0
    after: Position | None = BEGINNING
    while after:
        found, after = await _scan_missed(connection, replay, endpoint, after)
        total += len(found)
    return total


async def next_missed(
    connection: Connection, replay: Replay, endpoint: Endpoint, *, after: Position, limit: int
) -> Page:
    """The next page of a backfill: the keys of events from before the endpoint existed, oldest first."""
    found, end = await _scan_missed(connection, replay, endpoint, after)
    return _page(found, after, end, limit)


def _page(found: list[_Candidate], start: Position, end: Position | None, limit: int) -> Page:
    """Cut the page before the first delivery that has a pending attempt.

    Skipping that delivery would lose it if the pending attempt were then called off.
    """
    taken = list(takewhile(lambda each: not each.being_sent, found[:limit]))
    if len(taken) < len(found):
        end = taken[-1].position if taken else start
    return [each.row for each in taken], end


async def _scan_missed(
    connection: Connection, replay: Replay, endpoint: Endpoint, after: Position
) -> tuple[list[_Candidate], Position | None]:
    """Scan the window's next events for those that the endpoint missed.

    Also returns the position at which the scan stopped, or None at the end of the window.
    """
    listing = Listing(_EVENTS_IN_ORDER, scope_key(replay.account, replay.mode))
    listing.streams(f"type <> '{PING}'")
    listing.streams("type like {}", like(replay.event_type))
    listing.within((replay.since, replay.until))
    listing.after(after)
    sql = f"""
        select id, id as event_id, scope, variant, digest, type, created_at, stamp, not_sent_reason,
               {IS_THE_FIRST} and not (cancelled or erased) as may_be_sent
        from ({listing.merge(_SCAN)}) as event_view order by {listing.order}
    """
    rows = await connection.fetch(sql, *listing.values)
    found = await _missed(connection, endpoint, [row for row in rows if row["may_be_sent"]])
    return found, position_of(rows[-1]) if len(rows) == _SCAN else None


async def _missed(connection: Connection, endpoint: Endpoint, events: list[Row]) -> list[_Candidate]:
    missed = {
        code_of(row, endpoint.id): row
        for row in events
        if row["stamp"] <= endpoint.created_offset
        and row["not_sent_reason"] not in ("deliver_false", *PASSED_OVER)
        and subscribes(endpoint.events, row["type"])
    }
    pending = await untried(connection, list(missed))
    found = [
        _Candidate(row, position_of(row), pending[code] is not None) for code, row in missed.items() if code in pending
    ]
    return list(compress(found, await pass_filters(connection, [(each.row, endpoint) for each in found])))

"""Queries on replays, and on what they have left to send."""

from typing import NamedTuple

import msgspec

from reenvio.postgres.database import Connection, Row, scope_key
from reenvio.postgres.deliveries import PENDING_NUMBER, SCHEDULED_AT
from reenvio.postgres.events import IS_THE_FIRST
from reenvio.postgres.streams import Listing, Table
from reenvio.rules.accounts import Endpoint
from reenvio.rules.records import Position, Replay
from reenvio.rules.routing import subscribes
from reenvio.rules.words import PING, Scope, delivery_code

_EVENTS_IN_ORDER = Table("events", ("type",), "id", newest_first=False)

_WITH_COUNTS = """
select fact, coalesce(succeeded, 0) as succeeded, coalesce(failed, 0) as failed
from (select * from replays where {} order by created_at desc, id desc limit {}) as replays
left join lateral (select * from replay_counts where replay_id = id offset 0) as counts on true
order by created_at desc, id desc
"""

# The deliveries to one endpoint that a replay is for, less those that it has tried already.
_UNDELIVERED = f"""
from deliveries
where scope = $1 and endpoint_id = $2 and not succeeded
and event_at >= $3 and event_at <= coalesce($4::bigint, 1e18::bigint)
and accepted_at + 0 <= $5 and event_type || '' = coalesce($6, event_type)
and event_type <> '{PING}' and last_replay_id is distinct from $7
"""

_NEXT_UNDELIVERED = f"""
select *, {SCHEDULED_AT} as scheduled_at, {PENDING_NUMBER.format("deliveries")} as pending_number
{_UNDELIVERED} and (event_at, code) > ($8, $9)
order by event_at, code limit $10
"""

_PENDING = "select endpoint_id, count(*) from requests where replay_id = $1 and not done group by 1"

_KNOWN = """
select code from unnest($1::text[]) as wanted (code)
where exists (select from deliveries where code = wanted.code offset 0)
   or exists (select from requests where code = wanted.code and not done offset 0)
"""


class Progress(NamedTuple):
    replay: Replay
    succeeded: int
    failed: int


async def _select(connection: Connection, condition: str, *values: object, limit: int) -> list[Progress]:
    rows = await connection.fetch(_WITH_COUNTS.format(condition, limit), *values)
    return [Progress(msgspec.json.decode(row["fact"], type=Replay), row["succeeded"], row["failed"]) for row in rows]


async def find(connection: Connection, scope: Scope, *, after: Position | None, limit: int) -> list[Progress]:
    condition = "scope = $1 and (created_at, id) < ($2, $3)" if after else "scope = $1"
    return await _select(connection, condition, scope_key(*scope), *(after or ()), limit=limit)


async def get(connection: Connection, scope: Scope, replay_id: str) -> Progress | None:
    return next(iter(await _select(connection, "scope = $1 and id = $2", scope_key(*scope), replay_id, limit=1)), None)


async def running(connection: Connection) -> list[Replay]:
    rows = await connection.fetch("select fact from replays where status = 'running' order by id")
    return [msgspec.json.decode(row["fact"], type=Replay) for row in rows]


async def pending_by_endpoint(connection: Connection, replay_id: str) -> dict[str, int]:
    return {row["endpoint_id"]: row["count"] for row in await connection.fetch(_PENDING, replay_id)}


def _undelivered(replay: Replay, endpoint_id: str) -> tuple[object, ...]:
    scope = scope_key(replay.account, replay.mode)
    return scope, endpoint_id, replay.since, replay.until, replay.created_at, replay.event_type, replay.id


async def count_undelivered(connection: Connection, replay: Replay, endpoint_id: str) -> int:
    return int(await connection.fetchval(f"select count(*) {_UNDELIVERED}", *_undelivered(replay, endpoint_id)))


async def next_undelivered(
    connection: Connection, replay: Replay, endpoint_id: str, *, after: Position | None, limit: int
) -> list[Row]:
    start = after or (replay.since, "")
    return await connection.fetch(_NEXT_UNDELIVERED, *_undelivered(replay, endpoint_id), *start, limit)


async def next_to_backfill(
    connection: Connection,
    replay: Replay,
    endpoint: Endpoint,
    *,
    after: Position | None,
    limit: int,
    columns: str = "*",
) -> tuple[list[Row], Position | None]:
    """Among the window's next `limit` events, those that the endpoint was made too late for.

    Also returns where to go on from, or None at the window's end.
    """
    listing = Listing(_EVENTS_IN_ORDER, scope_key(replay.account, replay.mode))
    listing.streams(f"type <> '{PING}'")
    listing.streams("type = {}", replay.event_type)
    listing.within((replay.since, replay.until))
    listing.after(after)
    window = f"({listing.merge(limit)}) as events"
    sql = f"select {columns}, {IS_THE_FIRST} as is_first from {window} order by {listing.order}"
    page = await connection.fetch(sql, *listing.values)
    missed = {
        delivery_code(replay.account, replay.mode, row["id"], endpoint.id): row
        for row in page
        if row["is_first"]
        and row["stamp"] <= endpoint.born
        and row["not_sent_reason"] not in ("deliver_false", "too_old")
        and subscribes(endpoint.events, row["type"])
    }
    for row in await connection.fetch(_KNOWN, list(missed)):
        del missed[row["code"]]
    return list(missed.values()), (page[-1]["created_at"], page[-1]["id"]) if len(page) == limit else None


async def count_to_backfill(connection: Connection, replay: Replay, endpoint: Endpoint) -> int:
    total, after = 0, None
    while True:
        columns = "id, type, created_at, stamp, not_sent_reason"
        missed, after = await next_to_backfill(connection, replay, endpoint, after=after, limit=2000, columns=columns)
        total += len(missed)
        if after is None:
            return total

"""Copying the old tables' rows to the new ones. They are turned back into facts, so a row may be copied twice."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

import msgspec
from msgspec import Raw

from reenvio.model.records import AttemptFinished, Delivery, EventAccepted
from reenvio.model.urls import Url
from reenvio.postgres import history_rows, periods, stopped_events
from reenvio.postgres.database import Connection, Row, execute_by_column, scope_of
from reenvio.postgres.events import key_of
from reenvio.postgres.periods import EventId
from reenvio.postgres.rows import packed_code

BATCH = 1000  # events

_WANTED = "unnest($1::text[], $2::text[]) as wanted (of_scope, event)"
_EVENTS = (
    f"select old.* from {_WANTED}, lateral (select * from events where id = event and scope = of_scope offset 0) as old"
)
_ATTEMPTS = f"""
select old.*, coalesce(delivery.event_at, old.accepted_at) as event_at, delivery.last_replay_id,
       coalesce(delivery.created_at, old.accepted_at) as published_at, delivery.attempts, delivery.last_number
from {_WANTED}, lateral (select * from attempts where event_id = event and scope || '' = of_scope offset 0) as old
left join lateral (select * from deliveries where code = old.code offset 0) as delivery on true
"""
# If an event was accepted twice, its delivery also counts attempts that have expired.
_ADD_EXPIRED = """
with delivery as (
    update delivery_rows set attempts = greatest(attempts, count), last_number = greatest(last_number, number),
        succeeded = succeeded or resolved,
        (indexed_scope, indexed_endpoint_id) = (select scope, endpoint_id from streams where id = stream)
    from unnest($1::bytea[], $2::integer[], $3::integer[], $4::boolean[]) as old (code, count, number, resolved)
    where packed_code = code
    returning period, event_key(indexed_scope, event_id), packed_code, succeeded
)
select period, event_key, packed_code from delivery where succeeded
"""

# An attempt is copied with its event. The second pass finds any whose event has no row.
_NEXT = """
select scope, {id}, accepted_at, {is_wanted} from (
    select * from {table} where accepted_at >= $1 order by accepted_at fetch first {batch} rows with ties
) as old
"""
_PASSES = {
    "events": ("id", "true"),
    "attempts": ("event_id", "not exists (select from events where id = event_id and scope = old.scope offset 0)"),
}
_TAKE_CHANGES = """
delete from changed_events
where number in (select number from changed_events where number <= $1 order by number limit $2)
returning scope, id
"""


async def exist(connection: Connection) -> bool:
    return bool(await connection.fetchval("select to_regclass('changed_events') is not null"))


async def is_unfinished(connection: Connection) -> bool:
    return await exist(connection) and bool(await connection.fetch("select from copy_progress"))


async def copy_all(connection: Connection, report: Callable[[int, int], None]) -> int:
    """Go on from wherever an earlier run stopped. `report` gets the rows read and their total, which is returned."""
    if not await exist(connection):
        return 0
    left = {row["name"]: row["copied_before"] for row in await connection.fetch("select * from copy_progress")}
    tables, done, total = [table for table in _PASSES if table in left], 0, 0
    for table in tables:
        total += await connection.fetchval(f"select count(*) from {table} where accepted_at >= $1", left[table])
    for table in tables:
        while count := await _copy_next(connection, table):
            done += count
            report(done, max(done, total))
    await copy_changes(connection)
    return done


async def copy_changes(connection: Connection) -> None:
    """Copy all that old processes have written so far."""
    last = await connection.fetchval("select max(number) from changed_events") if await exist(connection) else None
    while last:
        async with connection.transaction():
            await periods.exclude_writers(connection)
            changed = await connection.fetch(_TAKE_CHANGES, last, BATCH) if await exist(connection) else []
            await _copy(connection, {(scope, event_id) for scope, event_id in changed})
        if len(changed) < BATCH:
            return


async def is_behind(connection: Connection, seconds: float) -> bool:
    sql = "select changed_at < now() - make_interval(secs => $1) from changed_events order by number limit 1"
    return await exist(connection) and bool(await connection.fetchval(sql, seconds))


async def _copy_next(connection: Connection, table: str) -> int:
    """Returns how many rows it read, which is 0 at the end."""
    id_column, is_wanted = _PASSES[table]
    sql = _NEXT.format(table=table, id=id_column, is_wanted=is_wanted, batch=BATCH)
    async with connection.transaction():
        await periods.exclude_writers(connection)
        start = await connection.fetchval("select copied_before from copy_progress where name = $1", table)
        if rows := await connection.fetch(sql, start):
            await _copy(connection, {(scope, event_id): None for scope, event_id, _, wanted in rows if wanted})
            reached = max(row["accepted_at"] for row in rows) + 1
            await connection.execute("update copy_progress set copied_before = $2 where name = $1", table, reached)
        else:
            await connection.execute("delete from copy_progress where name = $1", table)
    return len(rows)


async def _copy(connection: Connection, event_ids: Collection[EventId]) -> None:
    if not event_ids:
        return
    wanted = list(zip(*event_ids, strict=True))
    events, attempts = await connection.fetch(_EVENTS, *wanted), await connection.fetch(_ATTEMPTS, *wanted)
    facts = history_rows.latest_routings(map(_event, events)), list(map(_attempt, attempts))
    await history_rows.write(connection, await periods.layout(connection), *facts)
    await _add_expired_attempts(connection, attempts)
    if erased := [key_of(row) for row in events if row["erased"]]:
        await stopped_events.erase(connection, erased)
    if cancelled := [key_of(row) for row in events if row["cancelled"]]:
        await stopped_events.cancel(connection, cancelled)


async def _add_expired_attempts(connection: Connection, attempts: Sequence[Row]) -> None:
    found = Counter(row["code"] for row in attempts)
    short = {
        row["code"]: (packed_code(row["code"]), row["attempts"], row["last_number"], row["resolved"])
        for row in attempts
        if (row["attempts"] or 0) > found[row["code"]]
    }
    if short:
        succeeded = await connection.fetch(_ADD_EXPIRED, *zip(*short.values(), strict=True))
        await execute_by_column(connection, history_rows.RESOLVE, succeeded)


def _event(row: Row) -> EventAccepted:
    same = (
        *("id", "type", "digest", "created_at", "published_at", "accepted_at", "not_sent_reason"),
        *("charge_code", "order_code", "is_charge", "sequence", "input", "charge_pointer"),
    )
    return EventAccepted(
        *scope_of(row["scope"]),
        directory_offset=row["stamp"],
        body=Raw(row["body"]),
        endpoint_ids=tuple(row["endpoint_ids"]),
        postback=msgspec.json.decode(row["postback"], type=Url) if row["postback"] else None,
        **{name: row[name] for name in same},
    )


def _attempt(row: Row) -> AttemptFinished:
    of_delivery = "event_id", "event_type", "digest", "event_at", "published_at", "accepted_at", "body_id", "format"
    same = (
        *("id", "number", "trigger", "status", "url", "host", "user_agent", "status_code", "response_ms"),
        *("excerpt", "error", "error_detail", "next_attempt_at"),
    )
    delivery = Delivery(
        row["code"],
        *scope_of(row["scope"]),
        endpoint_id=row["endpoint_id"] or None,
        **{name: row[name] for name in of_delivery},
    )
    return AttemptFinished(
        delivery,
        started_at=row["created_at"],
        masked_headers=tuple((row["masked_headers"] or "").split()),
        replay_id=row["last_replay_id"],
        **{name: row[name] for name in same},
    )

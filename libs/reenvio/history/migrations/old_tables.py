"""The one-way copy from the tables `events`, `attempts` and `deliveries` of release 0.1.0, which are then dropped.

Their rows are turned back into facts, so a row may be copied twice. Release 0.2.0 could run beside 0.1.0, and left in
`changed_events` what that had written since the copy began.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

import asyncpg
from msgspec import Raw

from reenvio.history.sql.columns import key_of_row, packed_code, postback_in, scope_of
from reenvio.history.sql.database import Connection, Row, execute_by_column
from reenvio.history.writing import destinations, history_rows, periods, stopped_events
from reenvio.model.records import AttemptFinished, Delivery, EventAccepted
from reenvio.model.types import Millis
from reenvio.runtime.errors import Fatal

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
    returning period, event_key(indexed_scope, event_id), digest, packed_code, succeeded
)
select period, event_key, digest, packed_code from delivery where succeeded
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
delete from changed_events where number in (select number from changed_events order by number limit $1)
returning scope, id
"""
# The purge of the old tables has kept the charges only of the events that it deleted.
_DROP = """
update expiry set charges_kept_before = least(charges_kept_before, (select min(accepted_at) from events));
drop table events, attempts, deliveries, changed_events, copy_progress;
drop function note_changed_event;
drop type event_fact, event_fact_2, event_fact_3, event_fact_4, attempt_fact, attempt_fact_2;
"""


async def exist(connection: Connection) -> bool:
    # Not by `to_regclass`, whose cache may not yet know that another process has dropped them.
    sql = "select from pg_class where relname = 'changed_events' and pg_table_is_visible(oid)"
    return bool(await connection.fetch(sql))


async def copy_and_drop(connection: Connection, report: Callable[[int, int], None]) -> int:
    """Copy what earlier runs have left, and return the number of rows read. `report` gets that and the total."""
    done, total = 0, None
    while True:
        async with connection.transaction():
            await periods.exclude_writers(connection)  # such as another `migrate`
            if not await exist(connection):
                return done
            if total is None:
                total = await _count_left(connection)
            if not (count := await copy_next(connection) or await _copy_changes(connection)):
                await drop(connection)
                return done
        done += count
        report(done, max(done, total))


async def drop(connection: Connection) -> None:
    try:
        await connection.execute(_DROP)
    except asyncpg.DependentObjectsStillExistError as error:
        obstacles = "; ".join(str(error.as_dict()["detail"]).splitlines())
        raise Fatal(f"Cannot drop the old tables, since {obstacles}: drop that, and migrate again") from None


async def _unfinished(connection: Connection) -> list[tuple[str, Millis]]:
    """Return each table that is not yet copied, `events` first, with the time of acceptance at which to go on."""
    return list(map(tuple, await connection.fetch("select name, copied_before from copy_progress order by name desc")))


async def _count_left(connection: Connection) -> int:
    total: int = await connection.fetchval("select count(*) from changed_events")
    for table, start in await _unfinished(connection):
        total += await connection.fetchval(f"select count(*) from {table} where accepted_at >= $1", start)
    return total


async def copy_next(connection: Connection) -> int:
    """Copy one batch, and return how many rows it read. That is 0 at the end."""
    for table, start in await _unfinished(connection):
        id_column, is_wanted = _PASSES[table]
        if rows := await connection.fetch(
            _NEXT.format(table=table, id=id_column, is_wanted=is_wanted, batch=BATCH), start
        ):
            await _copy(connection, {(scope, event_id): None for scope, event_id, _, wanted in rows if wanted})
            reached = max(row["accepted_at"] for row in rows) + 1
            await connection.execute("update copy_progress set copied_before = $2 where name = $1", table, reached)
            return len(rows)
        await connection.execute("delete from copy_progress where name = $1", table)
    return 0


async def _copy_changes(connection: Connection) -> int:
    await connection.execute("lock table events, attempts, deliveries in exclusive mode")  # nothing is added unseen
    changed = await connection.fetch(_TAKE_CHANGES, BATCH)
    await _copy(connection, {(scope, event_id) for scope, event_id in changed})
    return len(changed)


async def _copy(connection: Connection, event_ids: Collection[tuple[str, str]]) -> None:
    if not event_ids:
        return
    wanted = list(zip(*event_ids, strict=True))
    events, attempts = await connection.fetch(_EVENTS, *wanted), await connection.fetch(_ATTEMPTS, *wanted)
    facts = history_rows.latest_routings(map(_event, events)), list(map(_attempt, attempts))
    await destinations.add(connection, await history_rows.write(connection, await periods.layout(connection), *facts))
    await _add_expired_attempts(connection, attempts)
    if erased := [key_of_row(row) for row in events if row["erased"]]:
        await stopped_events.erase(connection, erased)
    await stopped_events.cancel(connection, [key_of_row(row) for row in events if row["cancelled"]])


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
        postback=postback_in(row),
        **{name: row[name] for name in same},
    )


def _attempt(row: Row) -> AttemptFinished:
    of_delivery = "event_id", "event_type", "digest", "event_at", "published_at", "accepted_at", "body_id", "format"
    same = (
        *("id", "number", "trigger", "status", "url", "host", "user_agent", "status_code", "response_ms"),
        *("excerpt", "error", "next_attempt_at"),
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
        sentence=row["error_detail"],
        **{name: row[name] for name in same},
    )

"""Periods: the stretches of time by which history is partitioned, so that it expires by dropping tables.

A period is known by its end. All rows of one event are in one period, that of its latest acceptance. So a
partition's unique indexes are enough to recognise a repeated fact. If it is accepted again later, its rows move.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from reenvio.history.sql.columns import RowKey, key_of_fact, key_of_original_fact, key_of_row
from reenvio.history.sql.database import Connection, Row, execute_by_column, fetch_by_column
from reenvio.history.sql.lookups import ITS_SCOPE, event_with, is_within, rows_of_variant
from reenvio.history.writing import indexing
from reenvio.model.records import EventAccepted
from reenvio.model.types import Millis
from reenvio.runtime.settings import Settings

PERIODS_IN_RETENTION = 10  # more would expire history sooner, but a search by id looks in each
# Each is before those that it refers to.
TABLES = {"deliveries": "delivery_rows", "attempts": "attempt_rows", "events": "event_rows"}

_LOCK = "hashtext('reenvio periods')"
_LAYOUT = f"""
select coalesce((select period_length from expiry), {Settings().retention // PERIODS_IN_RETENTION}),
       array(select ends_at from periods where not closing order by 1),
       array(select ends_at from periods where closing)
"""
_SET_LENGTH = """
insert into expiry (period_length) select $1 where not exists (select from expiry where period_length = $1)
on conflict ((true)) do update set period_length = $1
"""
_ADD = "insert into periods values ($1) on conflict (ends_at) do nothing returning 1"
_UNIQUE_INDEX = "select indexrelid::regclass::text from pg_index where indrelid = to_regclass($1) and indisunique"
_USED_IDS = """
select keys, array(select (id, scope) from event_view where event_key = any(keys) limit $3) from (
    select array(select event_key(scope, id) from unnest($1::text[], $2::text[]) as wanted (id, scope)) as keys offset 0
) as wanted
"""
_OF_EVENTS = f"""
select id, scope, variant, digest, period
from unnest($1::text[], $2::text[], $3::bigint[]) as wanted (event, of_scope, of_variant),
lateral {rows_of_variant("of_scope", "event", "of_variant")} as events
"""
_OF_BODIES = f"""
select id, scope, variant, digest, period
from unnest($1::text[], $2::text[], $3::bigint[]) as wanted (event, of_scope, of_digest),
lateral {event_with("of_scope", "event", "of_digest")} as events
"""

_MOVE = f"""
with events as (
    update event_rows set period = new
    from unnest($1::text[], $2::text[], $3::bigint[], $4::bigint[], $5::bigint[])
    as moving (event, of_scope, of_variant, old, new)
    where period = old and event_key = event_key(of_scope, event) and {is_within("of_variant")}
    and variant = of_variant and id = event and {ITS_SCOPE} = of_scope
    returning stream, event_key as key, event, of_scope, digest as of_digest, old, new
), attempts as (
    update attempt_rows set period = new from (select key, event, of_scope, of_digest, old, new from events) as moved
    where period = old and event_key = key and digest = of_digest and event_id = event and {ITS_SCOPE} = of_scope
    returning stream, packed_code as code, old, new
), deliveries as (
    update delivery_rows set period = new from (select distinct code, old, new from attempts) as moved
    where period = old and packed_code = code
)
update streams set last_period = used.period from (
    select stream, max(new) as period
    from (select stream, new from events union all select stream, new from attempts) as moved group by stream
) as used
where id = used.stream and last_period + 0 < used.period
"""


class PeriodLayout(NamedTuple):
    length: Millis  # of a new period
    open: list[Millis]  # in order
    closing: list[Millis]

    def period_of(self, accepted_at: Millis) -> Millis:
        end = (accepted_at // self.length + 1) * self.length
        while end in self.closing:
            end += 1
        return end


async def layout(connection: Connection) -> PeriodLayout:
    """Read the layout. Until this transaction ends, others can only add periods to it."""
    await connection.execute(f"select pg_advisory_xact_lock_shared({_LOCK})")
    [row] = await connection.fetch(_LAYOUT)
    return PeriodLayout(*row)


async def exclude_writers(connection: Connection) -> None:
    """Wait for every transaction that has read the layout, and keep others from reading it until this one ends."""
    await connection.execute(f"select pg_advisory_xact_lock({_LOCK})")


async def set_length(connection: Connection, retention: Millis) -> None:
    await connection.execute(_SET_LENGTH, max(retention // PERIODS_IN_RETENTION, 1))


async def look_up_ids(
    connection: Connection, events: Mapping[RowKey, EventAccepted]
) -> tuple[list[int], list[EventAccepted]]:
    """Return each event's `event_key`, and the events whose id may have rows already or occurs twice among them.

    Those are nearly always none.
    """
    if not events:
        return [], []
    ids, scopes, _ = zip(*events, strict=True)
    [(event_keys, found)] = await connection.fetch(_USED_IDS, ids, scopes, most := 4 * len(events))
    if not found and len(set(event_keys)) == len(events):
        return event_keys, []
    uses = Counter([*zip(ids, scopes, strict=True), *found])
    return event_keys, [fact for key, fact in events.items() if uses[key[:2]] > 1 or len(found) == most]


async def assign(
    connection: Connection,
    layout: PeriodLayout,
    events: Mapping[RowKey, EventAccepted],
    used: Sequence[EventAccepted],
    of_attempts: Mapping[RowKey, Millis],
    horizon: Millis,
) -> dict[RowKey, Millis]:
    """Return the period of each body, ready for its rows.

    `used` is from `look_up_ids`, in order of acceptance, and `of_attempts` has the times at which the attempts'
    events were accepted. What was accepted before `horizon` has expired, and is left out unless it still has rows.
    """
    # An event's fact precedes those of its attempts. So most attempts can only be in the last period.
    *_, last_begins, last_ends = horizon, horizon, *layout.open
    last_begins = max(last_begins, horizon)
    periods = {key: last_ends for key, at in of_attempts.items() if last_begins <= at < last_ends}
    unplaced = {key: at for key, at in of_attempts.items() if key not in periods and key not in events}
    periods |= {key: layout.period_of(at) for key, at in unplaced.items() if at >= horizon}
    periods |= {key: layout.period_of(fact.accepted_at) for key, fact in events.items() if fact.accepted_at >= horizon}
    # A copy must not outlive its body, whose period may have been given another length.
    originals = {key: key_of_original_fact(fact) for key, fact in events.items() if fact.child and key in periods}
    earlier = await _stored(connection, layout, _OF_BODIES, set(originals.values()).difference(events))
    period_of_earlier = {key_of_row(row): row["period"] for row in earlier}
    periods |= {key: period_of_earlier[own] for key, own in originals.items() if own in period_of_earlier}

    # All bodies of one event go to its stored period, or to that of its latest acceptance if that is later.
    event_of = {(key := key_of_fact(fact)): (*key[:2], fact.variant) for fact in used}
    wanted = {event: periods[key] for key, event in event_of.items() if key in periods}
    rows = await _stored(connection, layout, _OF_EVENTS, set(event_of.values()))
    rows += await _stored(connection, layout, _OF_BODIES, unplaced)
    event_of |= {key_of_row(row): (row["id"], row["scope"], row["variant"]) for row in rows}
    stored = {event_of[key_of_row(row)]: row["period"] for row in rows}
    later = {event: wanted[event] for event, old in stored.items() if wanted.get(event, old) > old}
    homes = wanted | stored | later
    periods |= {key: homes[event] for key, event in event_of.items() if event in homes}

    for period in sorted(set(periods.values()).difference(layout.open)):
        if await create(connection, period):
            await indexing.add_if_needed(connection, period)
    await execute_by_column(connection, _MOVE, [(*event, stored[event], new) for event, new in later.items()])
    return periods


async def _stored(connection: Connection, layout: PeriodLayout, sql: str, wanted: Collection[RowKey]) -> list[Row]:
    return [row for row in await fetch_by_column(connection, sql, wanted) if row["period"] not in layout.closing]


async def create(connection: Connection, period: Millis) -> bool:
    """Create a period's partitions, or return False if another transaction has. Attaching them blocks no query."""
    if is_new := bool(await connection.fetch(_ADD, period)):
        for table in TABLES.values():
            name = partition(table, period)
            if not await connection.fetchval("select to_regclass($1)", name):  # truncating `periods` leaves it
                await connection.execute(f"create table {name} (like {table} including storage)")
                await connection.execute(f"alter table {table} attach partition {name} for values in ({period})")
                key = await connection.fetchval(_UNIQUE_INDEX, name)  # a partition inherits no replica identity
                await connection.execute(f"alter table {name} replica identity using index {key}")
    return is_new


def partition(table: str, period: Millis) -> str:
    return f'"{table}_{period}"'

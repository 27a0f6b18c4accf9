"""Periods: the stretches of time by which history is partitioned, so that it expires by dropping tables.

A period is known by its end. All rows of one event id are in one period, that of its latest acceptance. So a
partition's unique indexes are enough to recognise a repeated fact. If an id is accepted again later, its rows move.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from reenvio.model.records import AttemptFinished, EventAccepted
from reenvio.model.types import Millis
from reenvio.postgres.database import Connection, scope_key
from reenvio.postgres.rows import ITS_SCOPE
from reenvio.runtime.settings import Settings

PERIODS_IN_RETENTION = 10  # more would expire history sooner, but a search by id looks in each
# Each is before those that it refers to.
TABLES = {"deliveries": "delivery_rows", "attempts": "attempt_rows", "events": "event_rows"}
EventId = tuple[str, str]  # with its scope, which comes first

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
_FOUND = """
select scope, id, period from event_view
where event_key = any(array(select event_key(scope, id) from unnest($1::text[], $2::text[]) as wanted (scope, id)))
"""

_IS_MOVING = f"period = old and event_key = event_key(of_scope, event) and {ITS_SCOPE} = of_scope"
_MOVE = f"""
with moving as (
    select * from unnest($1::text[], $2::text[], $3::bigint[], $4::bigint[]) as moving (of_scope, event, old, new)
), events as (
    update event_rows set period = new from moving where {_IS_MOVING} and id = event returning stream, new
), attempts as (
    update attempt_rows set period = new from moving where {_IS_MOVING} and event_id = event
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


class Layout(NamedTuple):
    length: Millis  # of a new period
    open: list[Millis]  # in order
    closing: list[Millis]

    def period_of(self, accepted_at: Millis) -> Millis:
        end = (accepted_at // self.length + 1) * self.length
        while end in self.closing:
            end += 1
        return end


async def layout(connection: Connection) -> Layout:
    """It holds until the transaction ends, but for periods that others add."""
    await connection.execute(f"select pg_advisory_xact_lock_shared({_LOCK})")
    [row] = await connection.fetch(_LAYOUT)
    return Layout(*row)


async def exclude_writers(connection: Connection) -> None:
    """Wait for every transaction that has read the layout, and keep others from reading it until this one ends."""
    await connection.execute(f"select pg_advisory_xact_lock({_LOCK})")


async def set_length(connection: Connection, retention: Millis) -> None:
    await connection.execute(_SET_LENGTH, max(retention // PERIODS_IN_RETENTION, 1))


def event_id_of(fact: EventAccepted | AttemptFinished) -> EventId:
    if isinstance(fact, EventAccepted):
        return scope_key(fact.account, fact.mode), fact.id
    return scope_key(fact.delivery.account, fact.delivery.mode), fact.delivery.event_id


async def assign(
    connection: Connection,
    layout: Layout,
    events: Mapping[EventId, Millis],
    of_attempts: Mapping[EventId, Millis],
    horizon: Millis,
) -> dict[EventId, Millis]:
    """The period of each id, ready for its rows. The ids come with their latest times of acceptance.

    One that was accepted before `horizon` has expired, and is left out unless it still has rows.
    """
    # An event's fact precedes those of its attempts. So most attempts can only be in the last period.
    *_, last_begins, last_ends = horizon, horizon, *layout.open
    last_begins = max(last_begins, horizon)
    in_last = {event: last_ends for event, at in of_attempts.items() if last_begins <= at < last_ends}
    unknown = {event: at for event, at in of_attempts.items() if event not in in_last} | dict(events)

    stored = await _stored_periods(connection, layout, unknown)
    wanted = {event: layout.period_of(at) for event, at in unknown.items() if at >= horizon}
    later = {event: wanted[event] for event, old in stored.items() if event in events and wanted.get(event, old) > old}
    periods = in_last | wanted | stored | later
    for period in sorted(set(periods.values()).difference(layout.open)):
        await create(connection, period)
    if later:
        moves = [(*event, stored[event], new) for event, new in later.items()]
        await connection.execute(_MOVE, *zip(*moves, strict=True))
    return periods


async def _stored_periods(connection: Connection, layout: Layout, events: Collection[EventId]) -> dict[EventId, Millis]:
    found = await connection.fetch(_FOUND, *zip(*events, strict=True)) if events else []
    return {
        (scope, id_): period for scope, id_, period in found if (scope, id_) in events and period not in layout.closing
    }


async def create(connection: Connection, period: Millis) -> None:
    """Unless another transaction does. Attaching a finished table blocks no query, as `partition of` would."""
    if await connection.fetch("insert into periods values ($1) on conflict (ends_at) do nothing returning 1", period):
        for table in TABLES.values():
            name = partition(table, period)
            if not await connection.fetchval("select to_regclass($1)", name):  # truncating `periods` leaves it
                await connection.execute(f"create table {name} (like {table} including storage)")
                await connection.execute(f"alter table {table} attach partition {name} for values in ({period})")


def partition(table: str, period: Millis) -> str:
    return f'"{table}_{period}"'

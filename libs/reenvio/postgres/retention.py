"""The SQL that removes what has expired, in steps so that each transaction is short.

Events, attempts and deliveries go a period at a time, once their charges have been kept. Other rows are deleted.
"""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

import asyncpg

from reenvio.model.audit import AUDIT_RETENTION
from reenvio.model.times import DAY, HOUR
from reenvio.model.types import Millis
from reenvio.postgres import charges, periods
from reenvio.postgres.database import Connection
from reenvio.runtime.jobs import Postponed

BATCH = 2000
LOCK_WAIT = 1  # seconds
CHARGE_RETENTION = 400 * DAY

_EXPIRED = """
delete from {table} where ctid = any(array(
    select ctid from {table} where {age} < $1 {condition} order by {age} limit {batch} for update skip locked
))
"""

_END_OF_BATCH = """
select max(accepted_at) + 1 from (
    select accepted_at from event_rows where accepted_at >= $1 and accepted_at < $2 order by accepted_at limit $3
) as batch
"""
_KEEP_CHARGES = f"""
with gone as (select * from event_view where accepted_at >= $1 and accepted_at < $2), kept as ({charges.KEEP_STATES})
select count(*) from gone
"""

_FINISHED_PERIODS = f"""
select ends_at from periods where not closing and not exists (
    select from event_rows
    where period = ends_at and accepted_at >= least({charges.KEPT_BEFORE}, $1) offset 0
)
"""
_UNUSED_STREAMS = f"""
select id from streams where last_period < (select coalesce(min(ends_at), {2**62}) from periods) limit {BATCH}
"""
_PARTITION = """
select (select inhdetachpending from pg_inherits where inhrelid = oid), greatest(reltuples, 0)::bigint
from pg_class where oid = to_regclass($1)
"""
# A table can have only one detach that was interrupted, and no other until that is finished.
_CLOSING = """
select ends_at from periods where closing order by exists (
    select from pg_inherits where inhdetachpending and inhrelid::regclass::text ~ ('_rows_' || ends_at || '"?$')
) desc, ends_at
"""
_READERS = f"""
select pid, virtualtransaction from pg_locks
where database = (select oid from pg_database where datname = current_database())
and relation = any('{{{", ".join(periods.TABLES.values())}}}'::regclass[])
"""
_DROP_LOCK = "hashtext('reenvio drop')"


class Step(NamedTuple):
    table: str
    statement: str
    before: Millis


def _step(table: str, age: str, before: Millis, condition: str = "") -> Step:
    expired = _EXPIRED.format(table=table, age=age, condition=condition, batch=BATCH)
    return Step(table, f"with gone as ({expired} returning 1) select count(*) from gone", before)


def steps(now: Millis, retention: Millis) -> list[Step]:
    horizon = now - retention
    return [
        _step("requests", "accepted_at", horizon - retention // periods.PERIODS_IN_RETENTION),
        _step("arrivals", "accepted_at", horizon),
        _step("conflicts", "noticed_at", horizon),
        _step("replays", "created_at", horizon, "and status <> 'running'"),
        _step("replay_counts", "updated_at", horizon, "and not exists (select from replays where id = replay_id)"),
        _step("activity", "hour", horizon - HOUR),
        _step("old_charges", "accepted_at", now - CHARGE_RETENTION),
        _step("audit", "created_at", now - AUDIT_RETENTION),
    ]


async def purge_batch(connection: Connection, step: Step) -> int:
    """Returns how many rows were deleted. Fewer than BATCH means that it has caught up, or another is at work."""
    async with connection.transaction():
        return int(await connection.fetchval(step.statement, step.before)) if await _is_alone(connection) else 0


async def keep_charges(connection: Connection, horizon: Millis) -> int:
    """Copy the charges of the next expired events to `old_charges`. Returns how many events, as `purge_batch` does."""
    async with connection.transaction():
        if not await _is_alone(connection):
            return 0
        start = await charges.kept_before(connection)
        if start > horizon:  # the retention was raised, or a clock was wrong
            await charges.set_kept_before(connection, horizon)
        if (end := await connection.fetchval(_END_OF_BATCH, start, horizon, BATCH)) is None:
            return 0
        await charges.set_kept_before(connection, end)
        return int(await connection.fetchval(_KEEP_CHARGES, start, end))


async def drop_periods(connection: Connection, horizon: Millis) -> Counter[str]:
    """Drop those whose events have all expired, and return Postgres's estimate of how many rows of each kind went.

    Raises Postponed if a long transaction is in the way.
    """
    if await connection.fetch(_FINISHED_PERIODS, horizon):
        async with _impatient(connection), connection.transaction():
            await periods.exclude_writers(connection)
            await connection.execute(
                f"update periods set closing = true where ends_at in ({_FINISHED_PERIODS})", horizon
            )
    dropped: Counter[str] = Counter()
    if await connection.fetchval(f"select pg_try_advisory_lock({_DROP_LOCK}) from periods where closing limit 1"):
        try:
            await _outwait_readers(connection)
            for (period,) in await connection.fetch(_CLOSING):
                async with _impatient(connection):
                    for kind, table in periods.TABLES.items():
                        dropped[kind] += await _drop_partition(connection, table, period)
                await connection.execute("delete from periods where ends_at = $1", period)
        finally:
            await connection.execute(f"select pg_advisory_unlock({_DROP_LOCK})")
    return dropped


async def delete_unused_streams(connection: Connection) -> int:
    if not await connection.fetch(_UNUSED_STREAMS):
        return 0
    async with _impatient(connection), connection.transaction():
        await periods.exclude_writers(connection)
        return len(await connection.fetch(f"delete from streams where id in ({_UNUSED_STREAMS}) returning 1"))


async def _outwait_readers(connection: Connection) -> None:
    """Wait, with no lock, for the transactions that use the tables now. Raises Postponed if one lasts, as a dump does.

    A detach would wait for them too, but with a lock that keeps the projection from adding a period.
    """
    gives_up_at, readers = time.monotonic() + LOCK_WAIT, set(await connection.fetch(_READERS))
    while readers := readers.intersection(await connection.fetch(_READERS)):
        if time.monotonic() > gives_up_at:
            pids = ", ".join(str(reader["pid"]) for reader in readers)
            raise Postponed(f"A long transaction, such as a backup's, is reading the history: pid {pids}")
        await asyncio.sleep(0.05)


@asynccontextmanager
async def _impatient(connection: Connection) -> AsyncIterator[None]:
    """Raise Postponed if a lock is not granted soon, since others queue behind whoever waits for one."""
    await connection.execute(f"set lock_timeout = '{LOCK_WAIT}s'")  # a detach cannot be in a transaction
    try:
        yield
    except asyncpg.LockNotAvailableError:
        raise Postponed("A long transaction, such as a backup's, holds a lock") from None
    finally:
        await connection.execute("reset lock_timeout")


async def _drop_partition(connection: Connection, table: str, period: Millis) -> int:
    """It goes on from wherever an earlier try stopped. Detaching waits for running queries, and blocks none."""
    name = periods.partition(table, period)
    for is_detaching, rows in await connection.fetch(_PARTITION, name):
        if is_detaching is not None:
            how = "finalize" if is_detaching else "concurrently"
            await connection.execute(f"alter table {table} detach partition {name} {how}")
        await connection.execute(f"drop table {name}")
        return int(rows)
    return 0


async def _is_alone(connection: Connection) -> bool:
    return bool(await connection.fetchval(f"select pg_try_advisory_xact_lock({charges.LOCK})"))

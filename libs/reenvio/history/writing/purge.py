"""Removes what has expired, in steps so that each transaction is short.

Events, attempts and deliveries go a period at a time, once their charges have been kept. Other rows are deleted.
"""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncpg

from reenvio.history.sql import charges
from reenvio.history.sql.database import Queries
from reenvio.history.writing import periods
from reenvio.model.audit import AUDIT_RETENTION
from reenvio.model.times import DAY, HOUR
from reenvio.model.types import Millis
from reenvio.runtime.jobs import Postponed

BATCH = 2000
LOCK_WAIT = 1  # seconds
DEFAULT_CHARGE_RETENTION = 400 * DAY

_EXPIRED = "select ctid from {table} where {age} < $1 and {condition} order by {age} limit $2"
_DELETE = """
with gone as (delete from {table} where ctid = any(array({expired} for update skip locked)) returning 1)
select count(*) from gone
"""
_AGES = {  # each table's column of time, and what else must hold of a row to delete it
    "requests": ("accepted_at", "true"),
    "arrivals": ("accepted_at", "true"),
    "conflicts": ("noticed_at", "true"),
    "replays": ("created_at", "status <> 'running'"),
    "replay_counts": ("updated_at", "not exists (select from replays where id = replay_id)"),
    "activity": ("hour", "true"),
    "destinations": ("day", "true"),
    "audit": ("created_at", "true"),
}

_UNKEPT = f"select from event_rows where accepted_at >= {charges.KEPT_BEFORE} and accepted_at < $1 limit 1"
_HAS_TO_KEEP = f"select {charges.KEPT_BEFORE} > $1 or exists ({_UNKEPT})"
_SET_KEPT_BEFORE = "update expiry set charges_kept_before = $1 where charges_kept_before <> $1"
_END_OF_BATCH = """
select max(accepted_at) + 1 from (
    select accepted_at from event_rows where accepted_at >= $1 and accepted_at < $2 order by accepted_at limit $3
) as batch
"""
_KEEP_CHARGES = f"""
with gone as (select * from event_view where accepted_at >= $1 and accepted_at < $2), kept as ({charges.KEEP_STATES})
select count(*) from gone
"""

_SET_CHARGE_RETENTION = "update expiry set charge_retention = $1 where charge_retention <> $1"
_EXPIRED_CHARGE = "select from old_charges where accepted_at < $1 order by accepted_at limit 1"

_FINISHED_PERIODS = f"""
select ends_at from periods where not closing and not exists (
    select from event_rows
    where period = ends_at and accepted_at >= least({charges.KEPT_BEFORE}, $1) offset 0
)
"""
_CLOSE_PERIODS = f"update periods set closing = true where ends_at in ({_FINISHED_PERIODS})"
_UNUSED_STREAMS = f"""
select id from streams where last_period < (select coalesce(min(ends_at), {2**62}) from periods) limit {BATCH}
"""
_DELETE_STREAMS = f"delete from streams where id in ({_UNUSED_STREAMS}) returning 1"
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


class Purge(Queries):
    """The purge's steps. Each returns how much it removed and whether there may be more. Processes take turns."""

    async def set_retention(self, retention: Millis) -> list[str]:
        """Set the length of new periods, and return the kinds of data that `delete_expired` takes."""
        await periods.set_length(self._connection, retention)
        return list(_AGES)

    async def charge_retention(self, chosen: Millis | None) -> Millis:
        """Return how long charges are kept. Choosing none keeps a longer earlier choice, since none can be rebuilt."""
        if chosen:
            await self._connection.execute(_SET_CHARGE_RETENTION, chosen)
            return chosen
        earlier: Millis = await self._connection.fetchval("select charge_retention from expiry")
        return max(earlier, DEFAULT_CHARGE_RETENTION)

    async def is_behind(self, horizon: Millis, charge_horizon: Millis, retention: Millis) -> bool:
        """Say whether an event or an old charge has been expired for a whole period, and still waits for the purge."""
        fetch, period = self._connection.fetch, retention // periods.PERIODS_IN_RETENTION
        return bool(await fetch(_UNKEPT, horizon - period) or await fetch(_EXPIRED_CHARGE, charge_horizon - period))

    async def delete_expired(self, kind: str, now: Millis, retention: Millis) -> tuple[int, bool]:
        longest = retention + retention // periods.PERIODS_IN_RETENTION  # for which an event is kept
        kept_for = {
            "requests": longest,
            "activity": retention + HOUR,
            "destinations": longest,
            "audit": AUDIT_RETENTION,
        }.get(kind, retention)
        expired = _EXPIRED.format(table=kind, age=_AGES[kind][0], condition=_AGES[kind][1])
        if not await self._connection.fetch(expired, now - kept_for, 1):
            return 0, False
        sql = _DELETE.format(table=kind, expired=expired)
        async with self._connection.transaction():
            return _counted(
                await self._connection.fetchval(sql, now - kept_for, BATCH) if await self._is_alone() else 0
            )

    async def keep_charges(self, horizon: Millis) -> tuple[int, bool]:
        """Copy the charges of the next expired events to `old_charges`, and count those events."""
        connection = self._connection
        if not await connection.fetchval(_HAS_TO_KEEP, horizon):
            return 0, False
        async with connection.transaction():
            if not await self._is_alone():
                return 0, False
            start = await connection.fetchval(f"select {charges.KEPT_BEFORE}")
            if start > horizon:  # the retention was raised, or a clock was wrong
                await connection.execute(_SET_KEPT_BEFORE, horizon)
            if (end := await connection.fetchval(_END_OF_BATCH, start, horizon, BATCH)) is None:
                return 0, False
            await connection.execute(_SET_KEPT_BEFORE, end)
            return _counted(await connection.fetchval(_KEEP_CHARGES, start, end))

    async def delete_old_charges(self, charge_horizon: Millis) -> tuple[int, bool]:
        if not await self._connection.fetch(_EXPIRED_CHARGE, charge_horizon):
            return 0, False
        async with self._connection.transaction():
            if not await self._is_alone():
                return 0, False
            [(deleted, looked_at)] = await self._connection.fetch(charges.DELETE_EXPIRED, charge_horizon, BATCH)
        return deleted, looked_at >= BATCH

    async def delete_unused_streams(self) -> tuple[int, bool]:
        if not await self._connection.fetch(_UNUSED_STREAMS):
            return 0, False
        async with self._impatient(), self._connection.transaction():
            await periods.exclude_writers(self._connection)
            return _counted(len(await self._connection.fetch(_DELETE_STREAMS)))

    async def drop_periods(self, horizon: Millis) -> Counter[str]:
        """Drop the periods whose events have all expired, and return an estimate of how many rows of each kind went.

        Raises Postponed if a long transaction is in the way.
        """
        connection, dropped = self._connection, Counter[str]()
        if await connection.fetch(_FINISHED_PERIODS, horizon):
            async with self._impatient(), connection.transaction():
                await periods.exclude_writers(connection)
                await connection.execute(_CLOSE_PERIODS, horizon)
        if await connection.fetchval(f"select pg_try_advisory_lock({_DROP_LOCK}) from periods where closing limit 1"):
            try:
                await self._outwait_readers()
                for (period,) in await connection.fetch(_CLOSING):
                    async with self._impatient():
                        for kind, table in periods.TABLES.items():
                            dropped[kind] += await self._drop_partition(table, period)
                    await connection.execute("delete from periods where ends_at = $1", period)
            finally:
                await connection.execute(f"select pg_advisory_unlock({_DROP_LOCK})")
        return dropped

    async def _outwait_readers(self) -> None:
        """Wait, with no lock, for the transactions that use the tables now. Raise Postponed if one lasts.

        A detach would wait for them too, but with a lock that keeps the projection from adding a period.
        """
        gives_up_at, readers = time.monotonic() + LOCK_WAIT, set(await self._connection.fetch(_READERS))
        while readers := readers.intersection(await self._connection.fetch(_READERS)):
            if time.monotonic() > gives_up_at:
                pids = ", ".join(str(reader["pid"]) for reader in readers)
                raise Postponed(f"A long transaction, such as a backup's, is reading the history: pid {pids}")
            await asyncio.sleep(0.05)

    @asynccontextmanager
    async def _impatient(self) -> AsyncIterator[None]:
        """Raise Postponed if a lock is not granted soon, since others queue behind whoever waits for one."""
        await self._connection.execute(f"set lock_timeout = '{LOCK_WAIT}s'")  # a detach cannot be in a transaction
        try:
            yield
        except asyncpg.LockNotAvailableError:
            raise Postponed("A long transaction, such as a backup's, holds a lock") from None
        finally:
            await self._connection.execute("reset lock_timeout")

    async def _drop_partition(self, table: str, period: Millis) -> int:
        """Detach and drop a partition, going on from wherever an earlier try stopped. This blocks no query."""
        name = periods.partition(table, period)
        for is_detaching, rows in await self._connection.fetch(_PARTITION, name):
            if is_detaching is not None:
                how = "finalize" if is_detaching else "concurrently"
                await self._connection.execute(f"alter table {table} detach partition {name} {how}")
            await self._connection.execute(f"drop table {name}")
            return int(rows)
        return 0

    async def _is_alone(self) -> bool:
        return bool(await self._connection.fetchval(f"select pg_try_advisory_xact_lock({charges.LOCK})"))


def _counted(count: int) -> tuple[int, bool]:
    return count, count >= BATCH

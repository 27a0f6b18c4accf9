"""Purging the old tables while they exist, and dropping them."""

from reenvio.model.types import Millis
from reenvio.postgres import charges, periods
from reenvio.postgres.database import Connection
from reenvio.postgres.old_tables import copying
from reenvio.postgres.retention import Step, delete_step

_NO_ATTEMPTS_LEFT = "and accepted_at < (select coalesce(min(accepted_at), $1) from attempts)"
_NOTE_PURGED = "update expiry set charges_kept_before = least($1, (select min(accepted_at) from events))"
_OLD_CONNECTIONS = """
select count(*) from pg_stat_activity where datname = current_database() and application_name = 'reenvio'
"""
_DROP = """
drop table events, attempts, deliveries, changed_events, copy_progress;
drop function note_changed_event;
drop type event_fact, event_fact_2, event_fact_3, event_fact_4, attempt_fact, attempt_fact_2;
"""


def purge_steps(horizon: Millis) -> list[Step]:
    """The charges are kept from here, since an old process cannot read a compressed body."""
    return [
        delete_step("deliveries", "accepted_at", horizon),
        delete_step("attempts", "accepted_at", horizon),
        delete_step("events", "accepted_at", horizon, _NO_ATTEMPTS_LEFT, then=charges.KEEP_STATES),
    ]


async def note_purged(connection: Connection, horizon: Millis) -> None:
    """So that the new tables' periods expire as far as the old tables have."""
    await connection.execute(_NOTE_PURGED, horizon)


async def old_connections(connection: Connection) -> int:
    return int(await connection.fetchval(_OLD_CONNECTIONS))


async def drop(connection: Connection) -> None:
    """Call it after `copying.copy_all`."""
    async with connection.transaction():
        await periods.exclude_writers(connection)
        await connection.execute("lock table events, attempts, deliveries")
        await copying.copy_changes(connection)
        await note_purged(connection, await charges.kept_before(connection))
        await connection.execute(_DROP)

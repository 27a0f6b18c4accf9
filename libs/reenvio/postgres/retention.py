"""The SQL that deletes expired rows, in batches so that each transaction is short."""

from reenvio.model.audit import AUDIT_RETENTION
from reenvio.model.times import DAY, HOUR, SECOND
from reenvio.model.types import Millis
from reenvio.postgres.charges import KEEP_STATES
from reenvio.postgres.database import Connection

BATCH = 2000
CHARGE_RETENTION = 400 * DAY
# The projector skips the attempts of an expired event, but it may be writing one just as the event expires. Events
# are purged a little later, so that such an attempt still has its payload.
_EVENT_PURGE_DELAY = 5 * SECOND

_EXPIRED = """
delete from {table} where ctid = any(array(
    select ctid from {table} where {age} < $1 {condition} order by {age} limit {batch} for update skip locked
))
"""

_DELETE = "with gone as ({expired} returning 1) select count(*) from gone"

# A charge is kept longer than its events, so purging them copies its latest state to `old_charges`.
_DELETE_EVENTS = f"with gone as ({{expired}} returning *), kept as ({KEEP_STATES}) select count(*) from gone"
_NO_ATTEMPTS_LEFT = "and accepted_at < (select coalesce(min(accepted_at), $1) from attempts)"


def _statement(table: str, age: str, condition: str = "") -> str:
    expired = _EXPIRED.format(table=table, age=age, condition=condition, batch=BATCH)
    return (_DELETE_EVENTS if table == "events" else _DELETE).format(expired=expired)


def steps(now: Millis, retention: Millis) -> list[tuple[str, str, Millis]]:
    """Each table with its delete statement and cut-off time. A row is deleted before the rows that it refers to."""
    horizon = now - retention
    ages = [
        ("requests", "accepted_at", "", horizon),
        ("deliveries", "accepted_at", "", horizon),
        ("attempts", "accepted_at", "", horizon),
        ("events", "accepted_at", _NO_ATTEMPTS_LEFT, horizon - _EVENT_PURGE_DELAY),
        ("replays", "created_at", "and status <> 'running'", horizon),
        ("replay_counts", "updated_at", "and not exists (select from replays where id = replay_id)", horizon),
        ("activity", "hour", "", horizon - HOUR),
        ("old_charges", "accepted_at", "", now - CHARGE_RETENTION),
        ("audit", "created_at", "", now - AUDIT_RETENTION),
    ]
    return [(table, _statement(table, age, condition), before) for table, age, condition, before in ages]


async def purge_batch(connection: Connection, statement: str, before: Millis) -> int:
    """Returns how many rows were deleted. Fewer than BATCH means that it has caught up, or another is at work."""
    async with connection.transaction():
        is_alone = await connection.fetchval("select pg_try_advisory_xact_lock(hashtext('reenvio purge'))")
        return int(await connection.fetchval(statement, before)) if is_alone else 0

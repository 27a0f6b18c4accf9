"""Finding the events that were not sent because they were published outside their account's window."""

from reenvio.model.accounts import Missed
from reenvio.model.times import LAST_TIME
from reenvio.model.types import MODES, Millis
from reenvio.postgres.database import Connection, Row, scope_key
from reenvio.postgres.events import IS_THE_FIRST, ROUTED

# An event that is sent after all leaves the index `event_rows_passed_over`.
_NEXT = f"""
select found.* from (select id from streams where scope = any($1::text[]) and endpoint_id is null) as each, lateral (
    select {ROUTED} from event_view
    where stream = each.id and not_sent_reason in ('too_old', 'outside_window') and published_at between $2 and $3
    and stamp <= $4 and not (cancelled or erased) and {IS_THE_FIRST}
    order by published_at fetch first $5 rows with ties
) as found
order by published_at fetch first $5 rows with ties
"""


async def next_page(connection: Connection, account: str, missed: Missed, *, since: Millis, limit: int) -> list[Row]:
    """Return the first events from `since` on that the window passed over before it was moved, without their bodies.

    The page has all the events of its last millisecond, so it may exceed `limit`.
    """
    scopes, until = [scope_key(account, mode) for mode in MODES], LAST_TIME if missed.until is None else missed.until
    return await connection.fetch(_NEXT, scopes, since, until, missed.created_offset, limit)

"""Queries on attempts, finished and pending."""

from reenvio.model import records
from reenvio.model.records import AttemptRequested, Position
from reenvio.model.times import Window
from reenvio.model.types import Millis, Scope
from reenvio.postgres import events
from reenvio.postgres.database import Connection, Row, scope_key
from reenvio.postgres.listings import Listing, Table, attempt_streams, like
from reenvio.postgres.rows import attempts_of, attempts_of_delivery, delivery_with, event_of, packed, packed_code

ATTEMPTS = Table("attempt_view", "id", True, attempt_streams("resolved"), ("stream", "resolved"))

# Adds what a list shows of each attempt's event, and what an erasure goes by.
_WITH_EVENTS = f"""
select attempt.*, published_at, charge_code, order_code, erased from ({{}}) as attempt
left join lateral {event_of("attempt")} as event on true
order by attempt.created_at desc, attempt.id desc
"""
_ACTIVITY = "select * from activity where scope = $1 and hour > $2::bigint - 3600000 order by hour"


async def find(
    connection: Connection,
    scope: Scope,
    *,
    status: str | None = None,
    event_type: str | None = None,
    event_id: str | None = None,
    endpoint_id: str | None = None,
    code: str | None = None,
    target: str | None = None,
    order_code: str | None = None,
    charge_code: str | None = None,
    any_code: str | None = None,
    resolved: bool | None = None,
    window: Window = (None, None),
    after: Position | None = None,
    limit: int,
) -> list[Row]:
    listing = Listing(ATTEMPTS, scope_key(*scope))
    listing.streams("status = {}", status)
    listing.streams("event_type like {}", like(event_type))
    listing.streams("endpoint_id = {}", endpoint_id)
    listing.streams("(endpoint_id = '') = ({} = 'postback')", target)
    listing.streams("resolved = {}", resolved)
    listing.rows("code = {}", code)
    listing.within(window)
    listing.after(after)
    codes = {"event_id": event_id, "charge_code": charge_code, "order_code": order_code, "any_code": any_code}
    if matched_events := events.matching(listing, **codes):
        listing.among(of_events(matched_events))
    elif code is not None:
        delivery = listing.bind(delivery_with("{}"), packed_code(code))
        found = f"{delivery} as delivery, lateral {attempts_of_delivery('delivery')} as attempts"
        listing.among(f"select attempts.* from {found} where attempts.scope = $1")
    return await connection.fetch(_WITH_EVENTS.format(listing.merge(limit)), *listing.values)


def of_events(matched_events: str) -> str:
    """SQL for the attempts of the events that `events.matching` selects, within the listing's scope."""
    events = f"(select distinct period, scope, id, digest from {matched_events} as events where scope = $1)"
    return f"select attempts.* from {events} as event, lateral {attempts_of('event')} as attempts"


async def get(connection: Connection, scope: Scope, attempt_id: str) -> Row | None:
    row = await connection.fetchrow("select * from attempt_view where packed_id = $1", packed("att_", attempt_id))
    return row if row and row["scope"] == scope_key(*scope) else None


async def get_pending(connection: Connection, scope: Scope, attempt_id: str) -> AttemptRequested | None:
    row = await connection.fetchrow("select * from requests where id = $1", attempt_id)
    if row is None or row["done"] or row["scope"] != scope_key(*scope):
        return None
    fact = records.facts.decode(row["fact"])
    return fact if isinstance(fact, AttemptRequested) else None


async def activity(connection: Connection, scope: Scope, since: Millis) -> list[Row]:
    """Each endpoint's hourly totals, starting with the hour that contains `since`."""
    return await connection.fetch(_ACTIVITY, scope_key(*scope), since)

"""Queries on attempts, finished and pending."""

from reenvio.model import records
from reenvio.model.records import AttemptRequested, Position
from reenvio.model.times import Window
from reenvio.model.types import Millis, Scope
from reenvio.postgres import events
from reenvio.postgres.database import Connection, Row, scope_key
from reenvio.postgres.listings import Listing, Table, like

ATTEMPTS = Table("attempts", ("endpoint_id", "event_type", "status", "resolved"), "id", newest_first=True)

_OF_EVENT = "lateral (select * from attempts where event_id = {0}.{1} and scope = {0}.scope offset 0) as attempts"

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
        delivery = listing.bind("(select * from deliveries where code = {} offset 0) as delivery", code)
        listing.among(
            f"select attempts.* from {delivery}, {_OF_EVENT.format('delivery', 'event_id')} where delivery.scope = $1"
        )
    return await connection.fetch(listing.merge(limit), *listing.values)


def of_events(matched_events: str) -> str:
    """SQL for the attempts of the events that `events.matching` selects, within the listing's scope."""
    event = f"(select distinct id, scope from {matched_events} as events where scope = $1) as event"
    return f"select attempts.* from {event}, {_OF_EVENT.format('event', 'id')}"


async def get(connection: Connection, scope: Scope, attempt_id: str) -> Row | None:
    row = await connection.fetchrow("select * from attempts where id = $1", attempt_id)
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

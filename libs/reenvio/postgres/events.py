"""Queries on events."""

from collections.abc import Mapping, Sequence

from reenvio.model.records import Position
from reenvio.model.times import Window
from reenvio.model.types import PING, Scope
from reenvio.postgres.database import Connection, Row, scope_key
from reenvio.postgres.listings import Listing, Table, like

EVENTS = Table("events", ("type",), "id", newest_first=True)

# If an id was published with several bodies, the one that was published first counts.
IS_THE_FIRST = """not exists (
    select from events as earlier where earlier.id = events.id and earlier.scope = events.scope
    and (earlier.published_at, earlier.digest) < (events.published_at, events.digest) offset 0
)"""

# All that cancellations and erasures go by.
HEAD = "scope, id, digest, type, published_at, charge_code, order_code, cancelled, erased"
Key = tuple[str, str, int]  # an event's id, scope and digest

_PUBLICATIONS = "select * from events where id = $2 and scope = $1 order by published_at, digest"

_FOR_ROWS = """
select {} from unnest($1::text[], $2::text[], $3::bigint[]) with ordinality as wanted (a, b, c, place)
left join lateral (
    select * from events where id = wanted.a and scope = wanted.b and digest = wanted.c offset 0
) as event on true
order by place
"""

_WITH_ANY_CODE = """(
    select * from events where id = {0}
    union all select * from events where charge_code = {0} and id <> {0}
    union all select * from events where order_code = {0} and id <> {0} and charge_code is distinct from {0}
) as events"""

_BEFORE = """
select id from (select * from events where charge_code = $2 offset 0) as of_any_scope
where scope = $1 and sequence < $3 and id <> $4 and $5 = any(endpoint_ids) and not (cancelled or erased)
order by sequence desc limit 1
"""


def matching(
    listing: Listing,
    *,
    event_id: str | None = None,
    charge_code: str | None = None,
    order_code: str | None = None,
    any_code: str | None = None,
) -> str | None:
    """SQL for the events, in any scope, that have all of the given codes. None if no code is given.

    `any_code` may be the id, the charge or the order.
    """
    given = {"id": event_id, "charge_code": charge_code, "order_code": order_code}
    conditions = [listing.bind(f"{column} = {{}}", value) for column, value in given.items() if value is not None]
    source = "events" if any_code is None else listing.bind(_WITH_ANY_CODE, any_code)
    # `offset 0` is an optimisation fence. Without it the planner may scan the whole scope's index for one code.
    where = " and ".join(conditions) or "true"
    return f"(select * from {source} where {where} offset 0)" if conditions or any_code is not None else None


async def feed(
    connection: Connection,
    scope: Scope,
    *,
    type: str | None,
    charge_code: str | None,
    order_code: str | None,
    window: Window,
    after: Position | None,
    limit: int,
) -> list[Row]:
    listing = Listing(EVENTS, scope_key(*scope))
    listing.streams("type like {}", like(type))
    listing.streams(f"type <> '{PING}'")  # a ping has a row only to store its body
    listing.within(window)
    listing.after(after)
    if matched_events := matching(listing, charge_code=charge_code, order_code=order_code):
        listing.among(f"select * from {matched_events} as events where scope = $1")
    listing.rows("not cancelled")
    listing.rows(IS_THE_FIRST)
    return await connection.fetch(listing.merge(limit), *listing.values)


async def search(
    connection: Connection, scope: Scope | None, codes: Mapping[str, str | None], *, after: Position | None, limit: int
) -> list[Row]:
    """Search by the codes that `matching` takes, in one scope or in all.

    An id is unique only within its scope, so ties are ordered by `key`: id and scope.
    """
    listing = Listing(Table("events", (), "key", newest_first=True))
    listing.rows("scope = {}", scope and scope_key(*scope))
    listing.after(after)
    listing.rows(f"type <> '{PING}' and {IS_THE_FIRST}")
    columns = "id, scope, digest, type, created_at, published_at, id || ' ' || scope as key"
    listing.among(f"select {columns} from {matching(listing, **codes)} as events")
    return await connection.fetch(listing.merge(limit), *listing.values)


async def publications(connection: Connection, scope: Scope, event_id: str) -> list[Row]:
    """The rows of one event id, in order of publication. Nearly always there is exactly one."""
    return await connection.fetch(_PUBLICATIONS, scope_key(*scope), event_id)


async def for_rows(connection: Connection, rows: Sequence[Row]) -> list[Row | None]:
    """The event of each given attempt or delivery row, or None where the event has just expired."""
    return await _for_keys(connection, "event.*", list(map(key_in, rows)))


def key_of(event: Row) -> Key:
    return event["id"], event["scope"], event["digest"]


def key_in(row: Row) -> Key:
    """Of the event of an attempt's or a delivery's row."""
    return row["event_id"], row["scope"], row["digest"]


async def heads(connection: Connection, keys: Sequence[Key]) -> list[Row | None]:
    """Like `for_rows`, but only the HEAD of each."""
    return await _for_keys(connection, HEAD, keys)


async def _for_keys(connection: Connection, columns: str, keys: Sequence[Key]) -> list[Row | None]:
    found = await connection.fetch(_FOR_ROWS.format(columns), *zip(*keys, strict=True)) if keys else []
    return [event if event["id"] else None for event in found]


async def id_before(connection: Connection, event: Row, endpoint_id: str) -> str | None:
    """Of the last event of the same charge that was published before this one and went to the endpoint."""
    found = await connection.fetchrow(
        _BEFORE, event["scope"], event["charge_code"], event["sequence"], event["id"], endpoint_id
    )
    return str(found["id"]) if found else None

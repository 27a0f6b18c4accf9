"""Queries on events."""

from collections.abc import Mapping, Sequence

from reenvio.model.records import Delivery, EventAccepted, Position
from reenvio.model.times import Window
from reenvio.model.types import PING, Scope, delivery_code
from reenvio.postgres.bodies import load_dictionaries
from reenvio.postgres.database import Connection, Row, scope_key, scope_of
from reenvio.postgres.listings import Listing, Table, like
from reenvio.postgres.rows import (
    ITS_SCOPE,
    event_with,
    events_with,
    has_id_in_any_scope,
    is_within,
    rows_of_variant,
    same,
)

STREAMS = "select id as stream, event_type as type from streams where scope = $1 and endpoint_id is null"
EVENTS = Table("event_view", "id || ' ' || digest", True, STREAMS, indexed_id="id")
MOST_WITH_ONE_ID = 1000  # rows that `publications` returns
_MOST_MISDATED = 1000  # of one charge's events

# If an event was published with several bodies, the one that was published first counts.
IS_THE_FIRST = f"""not exists (
    select from event_rows as earlier
    where earlier.period = event_view.period and earlier.event_key = event_view.event_key
    and {is_within("event_view.variant")} and earlier.variant = event_view.variant and earlier.id = event_view.id
    and (earlier.published_at, earlier.digest) < (event_view.published_at, event_view.digest)
    and {ITS_SCOPE} = event_view.scope offset 0
)"""

# All that cancellations, erasures and deliveries' codes go by.
HEAD = "scope, id, variant, digest, type, published_at, charge_code, order_code, cancelled, erased"
# With where it went, but without its body, which may be large.
ROUTED = f"{HEAD}, created_at, accepted_at, stamp, input, sequence, endpoint_ids, postback, not_sent_reason"
Key = tuple[str, str, int]  # an event's id, scope and digest

_PUBLICATIONS = f"select {ROUTED} from {{}} as events order by published_at, sequence, digest limit {MOST_WITH_ONE_ID}"

_KEYS = "unnest($1::text[], $2::text[], $3::bigint[]) with ordinality as wanted (a, b, c, place)"
_OF_KEY = event_with("wanted.b", "wanted.a", "wanted.c")
_FOR_ROWS = f"select {{}} from {_KEYS} left join lateral {_OF_KEY} as event on true order by place"

_WITH_ANY_CODE = f"""(
    select * from event_view where {{has_id}}
    union all select * from event_view where {same("charge_code", "{code}")} and id <> {{code}}
    union all select * from event_view
    where {same("order_code", "{code}")} and id <> {{code}} and charge_code is distinct from {{code}}
) as events"""

# As in `model/ordering.py`.
_IS_EARLIER = "case when input = {0} then sequence < {1} else published_at < {2} end"

_BEFORE = f"""
select scope, id, variant from (select * from event_view where {same("charge_code", "$2")} offset 0) as of_any_scope
where scope = $1 and {_IS_EARLIER.format("$3", "$4", "$5")} and (id, variant) <> ($6, $7) and $8 = any(endpoint_ids)
and not (cancelled or erased)
order by input <> $3, case when input = $3 then sequence else published_at end desc limit 1
"""

_MISDATED = f"""
select place, misdated.* from {_KEYS}, lateral {_OF_KEY} as event, lateral (
    select {ROUTED}, id as event_id
    from (select * from event_view where {same("charge_code", "event.charge_code")} offset 0) as event_view
    where scope = event.scope and {_IS_EARLIER.format("event.input", "event.sequence", "event.published_at")}
    and created_at >= event.created_at and not (cancelled or erased) and {IS_THE_FIRST}
    order by input, sequence limit {_MOST_MISDATED}
) as misdated
"""


def matching(
    listing: Listing,
    *,
    event_id: str | None = None,
    charge_code: str | None = None,
    order_code: str | None = None,
    any_code: str | None = None,
) -> str | None:
    """SQL for the events that have all of the given codes. Those of other scopes may be among them.

    `any_code` may be the id, the charge or the order. None if no code is given.
    """

    def has_id(value: str) -> str:
        return (
            f"event_key = event_key($1, {value}) and id = {value}" if listing.has_scope else has_id_in_any_scope(value)
        )

    given = {"charge_code": charge_code, "order_code": order_code}
    conditions = [same(column, listing.bind("{}::text", code)) for column, code in given.items() if code is not None]
    if event_id is not None:
        conditions.append(has_id(listing.bind("{}::text", event_id)))
    source = "event_view"
    if any_code is not None:
        code = listing.bind("{}::text", any_code)
        source = _WITH_ANY_CODE.format(has_id=has_id(code), code=code)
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
    return await load_dictionaries(connection, await connection.fetch(listing.merge(limit), *listing.values))


async def search(
    connection: Connection, scope: Scope | None, codes: Mapping[str, str | None], *, after: Position | None, limit: int
) -> list[Row]:
    """Search by the codes that `matching` takes, in one scope or in all.

    An id is unique only within its scope, so ties are ordered by `key`: id, scope and digest.
    """
    listing = Listing(Table("event_view", "key", newest_first=True), scope and scope_key(*scope))
    listing.rows("scope = $1" if scope else "true")
    listing.after(after)
    listing.rows(f"type <> '{PING}' and {IS_THE_FIRST}")
    columns = f"{HEAD}, period, event_key, created_at, id || ' ' || scope || ' ' || digest as key"
    listing.among(f"select {columns} from {matching(listing, **codes)} as events")
    return await connection.fetch(listing.merge(limit), *listing.values)


async def publications(connection: Connection, scope: Scope, event_id: str, variant: int | None = None) -> list[Row]:
    """Return the rows of an id, or of one of its variants, in order of publication and without their bodies."""
    if variant is None:
        return await connection.fetch(_PUBLICATIONS.format(events_with("$1", "$2")), scope_key(*scope), event_id)
    sql = _PUBLICATIONS.format(rows_of_variant("$1", "$2", "$3::bigint"))
    return await connection.fetch(sql, scope_key(*scope), event_id, variant)


async def for_rows(connection: Connection, rows: Sequence[Row]) -> list[Row | None]:
    """The event of each given attempt or delivery row, or None where the event has just expired."""
    return await with_bodies(connection, list(map(key_in, rows)))


async def with_bodies(connection: Connection, keys: Sequence[Key]) -> list[Row | None]:
    found = await _for_keys(connection, "event.*", keys)
    await load_dictionaries(connection, list(filter(None, found)))
    return found


def key_of(event: Row) -> Key:
    return event["id"], event["scope"], event["digest"]


def key_of_fact(fact: EventAccepted) -> Key:
    return fact.id, scope_key(fact.account, fact.mode), fact.digest


def key_of_delivery(delivery: Delivery) -> Key:
    return delivery.event_id, scope_key(delivery.account, delivery.mode), delivery.digest


def key_in(row: Row) -> Key:
    """Of the event of an attempt's or a delivery's row."""
    return row["event_id"], row["scope"], row["digest"]


async def heads(connection: Connection, keys: Sequence[Key]) -> list[Row | None]:
    """Like `for_rows`, but only the HEAD of each."""
    return await _for_keys(connection, HEAD, keys)


async def _for_keys(connection: Connection, columns: str, keys: Sequence[Key]) -> list[Row | None]:
    found = await connection.fetch(_FOR_ROWS.format(columns), *zip(*keys, strict=True)) if keys else []
    return [event if event["id"] else None for event in found]


def position_of(event: Row) -> Position:
    """Return the event's place in a listing of EVENTS."""
    return event["created_at"], f"{event['id']} {event['digest']}"


def code_of(event: Row, endpoint_id: str | None) -> str:
    """Return the code of the event's delivery to an endpoint or, given None, to its postback."""
    return delivery_code(*scope_of(event["scope"]), event["id"], event["variant"], endpoint_id)


async def code_before(connection: Connection, event: Row, endpoint_id: str) -> str | None:
    """Return the code of the endpoint's delivery of the charge's previous event, if it has one."""
    values = (event[name] for name in ("scope", "charge_code", "input", "sequence", "published_at", "id", "variant"))
    found = await connection.fetchrow(_BEFORE, *values, endpoint_id)
    return code_of(found, endpoint_id) if found else None


async def misdated_before(connection: Connection, keys: Sequence[Key]) -> list[Row]:
    """Find the events of each key's charge that were published before it, but whose `created_at` is no earlier.

    Each comes with the `place` of its key, counted from 1.
    """
    return await connection.fetch(_MISDATED, *zip(*keys, strict=True)) if keys else []

"""Queries on deliveries."""

from collections.abc import Collection, Sequence

from reenvio.model.records import Position
from reenvio.model.times import Window
from reenvio.model.types import PING, Scope
from reenvio.postgres import attempts, events
from reenvio.postgres.database import Connection, Row, scope_key
from reenvio.postgres.listings import Listing, Table, attempt_streams, like
from reenvio.postgres.rows import attempts_with, delivery_with, event_of, packed_code, same

DELIVERIES = Table("delivery_view", "code", False, attempt_streams("succeeded"), ("stream", "succeeded"))
LATE = 60_000  # as in the index `delivery_rows_updated_late`

SCHEDULED_AT = "case when not succeeded and planned_at > coalesce(ended_at, 0) then next_attempt_at end"
PENDING_NUMBER = "(select max(number) from requests where code = {}.code and not done)"

# Adds to each delivery its scheduled retry, its event's codes and the number of its latest pending attempt.
_IN_FULL = f"""
select delivery.*, {SCHEDULED_AT} as scheduled_at, event.order_code, event.charge_code,
       {PENDING_NUMBER.format("delivery")} as pending_number
from ({{}}) as delivery, lateral {event_of("delivery")} as event
order by delivery.created_at, delivery.code
"""
_CODES = f"""
select distinct code from unnest($1::text[], $2::text[], $3::bigint[]) as wanted (event, of_scope, of_digest),
lateral {attempts_with("of_scope", "event", "of_digest")} as attempts
"""


async def find(
    connection: Connection,
    scope: Scope,
    *,
    types: Sequence[str],
    succeeded: bool | None,
    urls: Collection[str],
    order_code: str | None,
    charge_code: str | None,
    updated: Window,
    after: Position | None,
    skip: int,
    limit: int,
) -> list[Row]:
    listing = Listing(DELIVERIES, scope_key(*scope))
    listing.streams(f"event_type <> '{PING}'")
    listing.streams("event_type like any({}::text[])", list(map(like, types)) or None)
    listing.streams("succeeded = {}", succeeded)
    listing.streams("(endpoint_id = '' or url = any({}::text[]))", list(urls) or None)
    listing.rows("url = any({}::text[])", list(urls) or None)
    listing.after(after)
    since, until = updated
    listing.rows("updated_at >= {}", since)
    listing.rows("updated_at <= {}", until)
    listing.rows(f"created_at <= {{}}::bigint + {LATE}", until)  # bounds the scan, allowing for clock skew
    if matched_events := events.matching(listing, charge_code=charge_code, order_code=order_code):
        wanted = f"select distinct packed_code, period from ({attempts.of_events(matched_events)}) as attempts"
        listing.among(_with_codes(wanted, "wanted.period"))
        parts = [listing.merge(skip + limit)]
    else:
        parts = _scans(listing, urls, since, skip + limit)
    page = (
        f"select * from (({') union all ('.join(parts)})) as page order by {listing.order} offset {skip} limit {limit}"
    )
    return await connection.fetch(_IN_FULL.format(page), *listing.values)


def _scans(listing: Listing, urls: Collection[str], since: int | None, limit: int) -> list[str]:
    """Queries that between them have the listing's first rows.

    Most deliveries get their last update within a minute of creation, so the streams are read from a minute before
    `since`. The rest are found through the index `delivery_rows_updated_late`.
    """
    floor = "true" if since is None else listing.bind("created_at >= {}", since - LATE)
    scans = [listing.merge(limit, streams="endpoint_id <> ''" if urls else "true", rows=floor)]
    for url in urls:
        is_postback = same("postback_url", listing.bind("{}::text", url))
        scans.append(listing.merge(limit, streams="endpoint_id = ''", rows=f"{floor} and {is_postback}"))
    if since is not None:
        late = listing.bind(
            f"indexed_scope = $1 and updated_at - created_at > {LATE} "
            "and length((updated_at - created_at)::text) = digits "
            "and created_at > {}::bigint - (10 ^ digits)::bigint and created_at < {}",
            *(since, since - LATE),
        )
        scans.append(f"""
            select late.* from generate_series(5, 13) as digits, lateral (
                select * from delivery_view where {late} and {listing.filters}
                order by created_at fetch first {limit} rows with ties
            ) as late
        """)
    return scans


def _with_codes(wanted: str, period: str = "period") -> str:
    return f"select found.* from ({wanted}) as wanted, lateral {delivery_with('wanted.packed_code', period)} as found"


async def get_many(connection: Connection, scope: Scope, codes: Sequence[str]) -> list[Row]:
    sql = _IN_FULL.format(_with_codes("select unnest($1::bytea[]) as packed_code"))
    rows = await connection.fetch(sql, list(map(packed_code, codes)))
    return [row for row in rows if row["scope"] == scope_key(*scope)]


async def get(connection: Connection, scope: Scope, code: str) -> Row | None:
    return next(iter(await get_many(connection, scope, [code])), None)


async def codes_of_events(connection: Connection, keys: Sequence[events.Key]) -> list[str]:
    """Return the codes of the events' deliveries that have a finished attempt."""
    return [row["code"] for row in await connection.fetch(_CODES, *zip(*keys, strict=True))]


async def lock_scope(connection: Connection, scope: Scope) -> None:
    """Take the scope's advisory lock. Until this transaction ends, no other can request an attempt in the scope."""
    await connection.execute("select pg_advisory_xact_lock(hashtextextended($1, 0))", scope_key(*scope))

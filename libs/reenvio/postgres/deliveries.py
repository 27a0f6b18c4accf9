"""Queries on deliveries."""

from collections.abc import Collection, Sequence

from reenvio.model.records import Position
from reenvio.model.times import Window
from reenvio.model.types import PING, Scope
from reenvio.postgres import attempts, events
from reenvio.postgres.database import Connection, Row, scope_key
from reenvio.postgres.listings import Listing, Table, like

DELIVERIES = Table("deliveries", ("event_type", "succeeded"), "code", newest_first=False)
_LATE = 60_000  # as in the index `deliveries_updated_late`

SCHEDULED_AT = "case when not succeeded and planned_at > coalesce(ended_at, 0) then next_attempt_at end"
PENDING_NUMBER = "(select max(number) from requests where code = {}.code and not done)"

# Adds to each delivery its scheduled retry, its event's codes and the number of its latest pending attempt.
_IN_FULL = f"""
select delivery.*, {SCHEDULED_AT} as scheduled_at, event.order_code, event.charge_code,
       {PENDING_NUMBER.format("delivery")} as pending_number
from ({{}}) as delivery, lateral (
    select order_code, charge_code from events
    where id = delivery.event_id and scope = delivery.scope and digest = delivery.digest offset 0
) as event
order by delivery.created_at, delivery.code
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
    if urls:
        listing.rows(f"url_key in ({', '.join(['hashtextextended({}, 0)'] * len(urls))})", *urls)
    listing.after(after)
    since, until = updated
    listing.rows("updated_at >= {}", since)
    listing.rows("updated_at <= {}", until)
    listing.rows(f"created_at <= {{}}::bigint + {_LATE}", until)  # bounds the scan, allowing for clock skew
    if matched_events := events.matching(listing, charge_code=charge_code, order_code=order_code):
        listing.among(_with_codes(f"select distinct code from ({attempts.of_events(matched_events)}) as attempts"))
    page = (
        listing.merge(skip + limit) if matched_events or since is None else _updated_since(listing, since, skip + limit)
    )
    page = f"select * from ({page}) as page order by {listing.order} offset {skip} limit {limit}"
    return await connection.fetch(_IN_FULL.format(page), *listing.values)


def _updated_since(listing: Listing, since: int, limit: int) -> str:
    """SQL for the deliveries updated since `since`, without scanning all older ones.

    Most deliveries get their last update within a minute of creation, so the stream scans start a minute before
    `since`. The rest are found through the index `deliveries_updated_late`.
    """
    floor = listing.bind("created_at >= {}", since - _LATE)
    late = listing.bind(
        f"scope = $1 and updated_at - created_at > {_LATE} and length((updated_at - created_at)::text) = digits "
        "and created_at > {}::bigint - (10 ^ digits)::bigint and created_at < {}",
        *(since, since - _LATE),
    )
    return f"""
        select late.* from generate_series(5, 13) as digits, lateral ({listing.first(limit, late)}) as late
        union all ({listing.merge(limit, floor=floor)})
    """


def _with_codes(codes: str) -> str:
    found = "lateral (select * from deliveries where code = wanted.code offset 0) as found"
    return f"select found.* from ({codes}) as wanted, {found}"


async def get_many(connection: Connection, scope: Scope, codes: Sequence[str]) -> list[Row]:
    rows = await connection.fetch(_IN_FULL.format(_with_codes("select unnest($1::text[]) as code")), codes)
    return [row for row in rows if row["scope"] == scope_key(*scope)]


async def get(connection: Connection, scope: Scope, code: str) -> Row | None:
    return next(iter(await get_many(connection, scope, [code])), None)


async def codes_of_event(connection: Connection, scope: Scope, event_id: str) -> list[str]:
    sql = "select distinct code from (select * from attempts where event_id = $2 offset 0) as attempts where scope = $1"
    return [row["code"] for row in await connection.fetch(sql, scope_key(*scope), event_id)]


async def lock_scope(connection: Connection, scope: Scope) -> None:
    """Take the scope's advisory lock. Until this transaction ends, no other can request an attempt in the scope."""
    await connection.execute("select pg_advisory_xact_lock(hashtextextended($1, 0))", scope_key(*scope))

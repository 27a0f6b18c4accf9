"""Queries on deliveries."""

from collections.abc import Collection, Sequence
from functools import partial
from operator import itemgetter

from reenvio.history.reading import values
from reenvio.history.rows import Codes, EventKey, Listed, StoredDelivery
from reenvio.history.sql.columns import packed_code, scope_key, stored_key
from reenvio.history.sql.database import Queries, fetch_by_column
from reenvio.history.sql.listings import DELIVERIES, Listing, like
from reenvio.history.sql.lookups import LATE, attempts_of_events, attempts_with, deliveries_in_full, delivery_with, same
from reenvio.model.records import Position
from reenvio.model.times import Window
from reenvio.model.types import PING, Scope

_PENDING_NUMBER = "(select max(number) from requests where code = delivery.code and not done)"
_WITH_CODES = f"select found.* from ({{}}) as wanted, lateral {delivery_with('wanted.packed_code', '{}')} as found"
_BY_CODE = deliveries_in_full(
    _WITH_CODES.format("select unnest($1::bytea[]) as packed_code", "period"), _PENDING_NUMBER
)
_CODES_OF_EVENTS = f"""
select distinct packed_code from unnest($1::text[], $2::text[], $3::bigint[]) as wanted (event, of_scope, of_digest),
lateral {attempts_with("of_scope", "event", "of_digest")} as attempts
"""
_OF_EVENTS = deliveries_in_full(_WITH_CODES.format(_CODES_OF_EVENTS, "period"), _PENDING_NUMBER)


class Deliveries(Queries):
    async def find(
        self,
        scope: Scope,
        codes: Codes,
        *,
        types: Sequence[str],
        succeeded: bool | None,
        urls: Collection[str],
        updated: Window,
        after: Position | None,
        skip: int,
        limit: int,
        account: str | None = None,
    ) -> Listed[StoredDelivery]:
        """List deliveries, oldest first. A delivery's position is its `created_at` and its code."""
        listing = Listing(DELIVERIES, scope_key(*scope))
        listing.streams(f"event_type <> '{PING}'")
        listing.types("event_type like any({}::text[])", list(map(like, types)) or None)
        listing.streams("succeeded = {}", succeeded)
        listing.endpoints("(endpoint_id = '' or url = any({}::text[]))", list(urls) or None)
        listing.rows("url = any({}::text[])", list(urls) or None)
        listing.about(account)
        listing.after(after)
        since, until = updated
        listing.rows("updated_at >= {}", since)
        listing.rows("updated_at <= {}", until)
        listing.rows(f"created_at <= {{}}::bigint + {LATE}", until)  # bounds the scan, allowing for clock skew
        if matched_events := listing.events_with(codes):
            wanted = f"select distinct packed_code, period from ({attempts_of_events(matched_events)}) as attempts"
            listing.among(_WITH_CODES.format(wanted, "wanted.period"))
            parts = [listing.merge(skip + limit + 1)]
        else:
            await listing.look_for_bundles(self._connection)
            parts = _scans(listing, urls, since, skip + limit + 1)
        union = ") union all (".join(parts)
        page = f"select * from (({union})) as page order by {listing.order} offset {skip} limit {limit + 1}"
        rows = await self._connection.fetch(deliveries_in_full(page, _PENDING_NUMBER), *listing.values)
        return values.listed(rows, limit, partial(values.delivery, self._rules), itemgetter("created_at", "code"))

    async def get(self, scope: Scope, code: str) -> StoredDelivery | None:
        row = await self._connection.fetchrow(_BY_CODE, [packed_code(code)])
        return values.delivery(self._rules, row) if row and row["scope"] == scope_key(*scope) else None

    async def of_events(self, keys: Sequence[EventKey]) -> list[StoredDelivery]:
        rows = await fetch_by_column(self._connection, _OF_EVENTS, list(map(stored_key, keys)))
        return [values.delivery(self._rules, row) for row in rows]


def _scans(listing: Listing, urls: Collection[str], since: int | None, limit: int) -> list[str]:
    """Return queries that between them have the listing's first rows.

    Most deliveries get their last update within a minute of creation, so the streams are read from a minute before
    `since`. The rest are found through the index `delivery_rows_updated_late`.
    """
    floor = "true" if since is None else listing.bind("created_at >= {}", since - LATE)
    scans = [listing.merge(limit, streams="endpoint_id <> ''" if urls else "true", rows=floor)]
    for url in urls:
        is_postback = same("postback_url", listing.bind("{}::text", url))
        scans.append(listing.merge_streams(limit, streams="endpoint_id = ''", rows=f"{floor} and {is_postback}"))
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

"""Queries on events."""

import asyncio
import heapq
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice
from operator import itemgetter

from reenvio.history.reading import values
from reenvio.history.rows import Codes, EventKey, EventName, Listed, StoredEvent, WholeEvent
from reenvio.history.sql.bodies import load_dictionaries
from reenvio.history.sql.columns import key_of_original, key_of_row, packed_code, scope_key, scope_of, stored_key
from reenvio.history.sql.database import Queries, Row, fetch_by_column
from reenvio.history.sql.listings import EVENTS, Listing, Table, like
from reenvio.history.sql.lookups import (
    EVENT,
    IS_THE_FIRST,
    copies_of,
    delivery_with,
    event_of,
    event_with,
    events_with,
    rows_of_variant,
    same,
)
from reenvio.model.accounts import Missed
from reenvio.model.filters import Body
from reenvio.model.records import Position
from reenvio.model.times import LAST_TIME, Window
from reenvio.model.types import MODES, PING, Millis, Scope, delivery_code

MOST_WITH_ONE_ID = 1000  # rows that `publications` returns
_MOST_MISDATED = 1000  # of one charge's events
_BODIES_AT_ONCE = 50  # a body may be 256 KiB
_CODES_PER_EVENT = 5  # on average, in a search for one

_PUBLICATIONS = f"""
select {EVENT} from {{}} as events order by child is not null, published_at, sequence, digest limit {MOST_WITH_ONE_ID}
"""
_OF_ID = _PUBLICATIONS.format(events_with("$1", "$2"))
_OF_VARIANT = _PUBLICATIONS.format(rows_of_variant("$1", "$2", "$3::bigint"))
# All of a parent's children may share an id, so one child's copies are found from its own rows.
_OF_CHILD = _PUBLICATIONS.format(f"""(
    select copy.* from {events_with("$3", "$2")} as original,
    lateral {copies_of("original.scope", "original.id", "original.digest")} as copy where copy.scope = $1
)""")
_KNOWN_IDS = f"""
select id from unnest($1::text[]) as named (scope), unnest($2::text[]) as wanted (id)
where exists (select from {events_with("named.scope", "wanted.id")} as events)
"""

_OF_DELIVERY = f"""
select event.scope, event.id, event.variant
from {delivery_with("$1")} as delivery, lateral {event_of("delivery")} as event
where event.scope = coalesce($2, event.scope)
"""
_ROUTINGS = (
    "select scope, id, variant, endpoint_ids, postback is not null and not_sent_reason is null from ({}) as events"
)
_LATEST_OF_ALL = "select * from event_view order by accepted_at desc limit {}"

_KEYS = "unnest($1::text[], $2::text[], $3::bigint[]) with ordinality as wanted (a, b, c, place)"
_OF_KEY = event_with("wanted.b", "wanted.a", "wanted.c")
_WITH_BODIES = f"select event.* from {_KEYS}, lateral {_OF_KEY} as event"
_WITHOUT_BODIES = f"select {EVENT} from {_KEYS}, lateral {_OF_KEY} as event"

# As in `model/ordering.py`.
_IS_EARLIER = "case when input = {0} then sequence < {1} else published_at < {2} end"
_PREVIOUS = f"""
select {EVENT} from (select * from event_view where {same("charge_code", "$2")} offset 0) as of_any_scope
where scope = $1 and {_IS_EARLIER.format("$3", "$4", "$5")} and (id, variant) <> ($6, $7) and $8 = any(endpoint_ids)
and child is not distinct from $9 and not (cancelled or erased)
order by input <> $3, case when input = $3 then sequence else published_at end desc limit 1
"""
_MISDATED = f"""
select place, misdated.* from {_KEYS}, lateral {_OF_KEY} as event, lateral (
    select {EVENT}
    from (select * from event_view where {same("charge_code", "event.charge_code")} offset 0) as event_view
    where scope = event.scope and {_IS_EARLIER.format("event.input", "event.sequence", "event.published_at")}
    and child is not distinct from event.child and created_at >= event.created_at
    and not (cancelled or erased) and {IS_THE_FIRST}
    order by input, sequence limit {_MOST_MISDATED}
) as misdated
"""

# An event that is sent after all leaves the index `event_rows_passed_over`.
_PASSED_OVER = f"""
select found.* from (select id from streams where scope = any($1::text[]) and endpoint_id is null) as each, lateral (
    select {EVENT} from event_view
    where stream = each.id and not_sent_reason in ('too_old', 'outside_window') and published_at between $2 and $3
    and stamp <= $4 and not (cancelled or erased) and {IS_THE_FIRST}
    order by published_at fetch first $5 rows with ties
) as found
order by published_at fetch first $5 rows with ties
"""

_ARRIVALS = """
select found.* from unnest($2::bigint[]) with ordinality as wanted (start, place), lateral (
    select * from arrivals where scope = $1 and partition = (place - 1)::integer and record_offset >= start
    order by record_offset limit $3
) as found
order by partition, record_offset
"""


class Events(Queries):
    async def feed(
        self,
        scope: Scope,
        type: str | None,
        codes: Codes,
        *,
        window: Window,
        after: Position | None,
        limit: int,
        with_cancelled: bool = False,
        account: str | None = None,
    ) -> Listed[WholeEvent]:
        """List a scope's events, newest first. A page that leaves out the cancelled ones may be short."""
        listing = Listing(EVENTS, scope_key(*scope))
        listing.types("type like {}", like(type))
        listing.streams(f"type <> '{PING}'")  # a ping has a row only to store its body
        listing.about(account)
        listing.within(window)
        listing.after(after)
        if matched_events := listing.events_with(codes):
            listing.among(f"select * from {matched_events} as events where scope = $1")
        listing.rows("true" if with_cancelled else "not cancelled")
        listing.rows(IS_THE_FIRST)
        await listing.look_for_bundles(self._connection)
        rows = await self._connection.fetch(listing.merge(limit + 1), *listing.values)
        page = Listed.first(rows, limit, lambda row: position_of(self._event(row)))
        return Listed(
            [each for each in await self._whole(page.items) if with_cancelled or not each.cancelled], page.next
        )

    async def search(
        self, scope: Scope | None, codes: Codes, *, after: Position | None, limit: int, account: str | None = None
    ) -> Listed[StoredEvent]:
        """List the events that have the codes, in one scope or in all, newest first. `account` needs a scope."""
        listing = Listing(Table("event_view", "key", newest_first=True), scope and scope_key(*scope))
        listing.rows("scope = $1" if scope else "true")
        listing.about(account)
        listing.after(after)
        listing.rows(f"type <> '{PING}' and {IS_THE_FIRST}")
        # An id is unique only within its scope, so `key` orders the events of one millisecond.
        columns = f"{EVENT}, period, event_key, of_children, id || ' ' || scope || ' ' || digest as key"
        listing.among(f"select {columns} from {listing.events_with(codes)} as events")
        rows = await self._connection.fetch(listing.merge(limit + 1), *listing.values)
        return values.listed(rows, limit, self._event, itemgetter("created_at", "key"))

    async def publications(
        self, scope: Scope, event_id: str, variant: int | None = None, account: str | None = None
    ) -> list[StoredEvent]:
        """Return each body that an id was published with, in order of publication, but children's after the others.

        `variant` narrows it to one event, and `account` to the scope's own events or to one child's.
        """
        sql, narrower = _OF_ID, list[int | str]()
        if variant is not None:
            sql, narrower = _OF_VARIANT, [variant]
        elif account and account != scope.account:
            sql, narrower = _OF_CHILD, [scope_key(account, scope.mode)]
        rows = await self._connection.fetch(sql, scope_key(*scope), event_id, *narrower)
        return [self._event(row) for row in rows if account in (None, row["child"] or scope.account)]

    async def of_delivery(self, scope: Scope | None, code: str) -> EventName | None:
        """Find the event of a delivery that has a finished attempt, in one scope or in all."""
        row = await self._connection.fetchrow(_OF_DELIVERY, packed_code(code), scope and scope_key(*scope))
        return EventName(scope_of(row["scope"]), row["id"], row["variant"]) if row else None

    async def routed_to(self, scope: Scope | None, code: str, *, among: int) -> EventName | None:
        """Find the event of any delivery, `among` the latest events of one scope or of all.

        A code is a hash that no row has until an attempt ends, so this works out the codes of each event.
        """
        latest, parameters = _LATEST_OF_ALL.format(among), []
        if scope:
            listing = Listing(EVENTS, scope_key(*scope))
            await listing.look_for_bundles(self._connection)
            latest, parameters = listing.merge(among), listing.values
        rows = await self._connection.fetch(_ROUTINGS.format(latest), *parameters)
        codes = islice(_codes(rows), among * _CODES_PER_EVENT)
        row = await asyncio.to_thread(next, (row for each, row in codes if each == code), None)
        return EventName(scope_of(row["scope"]), row["id"], row["variant"]) if row else None

    async def known_ids(self, account: str, ids: Iterable[str]) -> set[str]:
        rows = await self._connection.fetch(_KNOWN_IDS, [scope_key(account, mode) for mode in MODES], list(ids))
        return {row["id"] for row in rows}

    async def without_bodies(self, keys: Sequence[EventKey]) -> dict[EventKey, StoredEvent]:
        """Look events up. One that has expired is left out."""
        rows = await fetch_by_column(self._connection, _WITHOUT_BODIES, set(map(stored_key, keys)))
        return {event.key: event for event in map(self._event, rows)}

    async def with_bodies(self, keys: Sequence[EventKey]) -> dict[EventKey, WholeEvent]:
        """Look events up. One that has expired is left out."""
        rows = await fetch_by_column(self._connection, _WITH_BODIES, set(map(stored_key, keys)))
        return {event.key: event for event in await self._whole(rows)}

    async def get(self, key: EventKey) -> WholeEvent | None:
        return (await self.with_bodies([key])).get(key)

    async def pass_filters(self, wanted: Sequence[tuple[EventKey, str | None]]) -> list[bool]:
        """Say whether each event passes the filter that it is given with. Its body is read only if there is one."""
        passes = [filter is None for _, filter in wanted]
        to_check = [(index, key, filter) for index, (key, filter) in enumerate(wanted) if filter is not None]
        for start in range(0, len(to_check), _BODIES_AT_ONCE):
            some = to_check[start : start + _BODIES_AT_ONCE]
            found = await self.with_bodies([key for _, key, _ in some])
            for index, key, filter in some:
                passes[index] = key in found and Body(partial(bytes, found[key].body)).passes(filter)
        return passes

    async def previous(self, event: StoredEvent, endpoint_id: str) -> StoredEvent | None:
        """Find the last event of the same charge that was routed to the endpoint before this one."""
        place = event.input, event.sequence, event.published_at, event.id, event.variant
        row = await self._connection.fetchrow(
            _PREVIOUS, scope_key(*event.scope), event.charge_code, *place, endpoint_id, event.child
        )
        return self._event(row) if row else None

    async def misdated_before(self, keys: Sequence[EventKey]) -> list[tuple[int, StoredEvent]]:
        """Find the events of each key's charge that were published before it, but whose `created_at` is no earlier.

        Each comes with the index of its key.
        """
        rows = await fetch_by_column(self._connection, _MISDATED, list(map(stored_key, keys)))
        return [(row["place"] - 1, self._event(row)) for row in rows]

    async def passed_over(self, account: str, missed: Missed, *, since: Millis, limit: int) -> list[StoredEvent]:
        """Return the first events, from `since` on, that the account's window passed over before it was moved.

        The page has all the events of its last millisecond, so it may exceed `limit`.
        """
        scopes, until = (
            [scope_key(account, mode) for mode in MODES],
            LAST_TIME if missed.until is None else missed.until,
        )
        rows = await self._connection.fetch(_PASSED_OVER, scopes, since, until, missed.created_offset, limit)
        return list(map(self._event, rows))

    async def arrived(
        self, scope: Scope, offsets: Sequence[int], limit: int
    ) -> tuple[list[WholeEvent], list[int], bool]:
        """Return the test-mode events from an offset in each partition of `history` on, leaving out stopped ones.

        With them come the offsets to go on from, and whether there are more.
        """
        rows = await self._connection.fetch(_ARRIVALS, scope_key(*scope), offsets, limit + 1)
        runs = [list(run) for _, run in groupby(rows, itemgetter("partition"))]
        reached, keys = list(offsets), []
        for row in islice(heapq.merge(*runs, key=itemgetter("accepted_at", "sequence")), limit):
            reached[row["partition"]] = row["record_offset"] + 1
            keys.append(EventKey(scope, row["event_id"], row["digest"]))
        found = await self.with_bodies(keys)
        return [event for event in map(found.get, keys) if event and not event.stop_reason], reached, len(rows) > limit

    async def _whole(self, rows: list[Row]) -> list[WholeEvent]:
        """Read rows with their bodies. A parent's copy is left out if the child's event has expired."""
        wanted = {key_of_original(row) for row in rows if row["child"]}
        originals = await fetch_by_column(self._connection, _WITH_BODIES, wanted) if wanted else []
        by_key = {key_of_row(row): row for row in await load_dictionaries(self._connection, rows + originals)}
        return [
            values.whole_event(self._rules, row, with_body)
            for row in rows
            if (with_body := by_key.get(key_of_original(row)) if row["child"] else row)
        ]

    def _event(self, row: Row) -> StoredEvent:
        return values.event(self._rules, row)


def _codes(routings: list[Row]) -> Iterator[tuple[str, Row]]:
    for row in routings:
        scope, event_id, variant, endpoint_ids, has_postback = row
        for endpoint_id in [*endpoint_ids, None] if has_postback else endpoint_ids:
            yield delivery_code(*scope_of(scope), event_id, variant, endpoint_id), row


def position_of(event: StoredEvent) -> Position:
    """Return the event's place in a listing of EVENTS."""
    return event.created_at, f"{event.id} {event.digest}"

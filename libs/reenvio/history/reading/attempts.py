"""Queries on attempts, finished and pending."""

from functools import partial
from operator import itemgetter

import msgspec

from reenvio.history.reading import values
from reenvio.history.reading.events import Events
from reenvio.history.rows import AttemptFilter, AttemptOutcome, Codes, EventKey, Listed, StoredAttempt, WholeEvent
from reenvio.history.sql.columns import packed, packed_code, scope_key
from reenvio.history.sql.database import Queries
from reenvio.history.sql.listings import ATTEMPTS, Listing, like
from reenvio.history.sql.lookups import attempts_of_delivery, attempts_of_events, delivery_with, with_events
from reenvio.model.records import AttemptRequested, Position
from reenvio.model.times import Window
from reenvio.model.types import NOT_TRIED, Scope

_FINISHED = "select * from (select * from attempt_view where packed_id = $1 offset 0) as found where scope = $2"
_REQUEST = "select done, fact from requests where id = $1 and scope || '' = $2"
_OF_CODE = f"""
select attempts.* from {delivery_with("{}")} as delivery, lateral {attempts_of_delivery("delivery")} as attempts
where attempts.scope = $1
"""
_OUTCOMES: dict[AttemptOutcome | None, tuple[str, str]] = {  # each one's condition on streams, and on rows
    None: ("true", "true"),
    "success": ("status = 'success'", "true"),
    "failed": ("status <> 'success'", f"error not in {NOT_TRIED}"),
    "dead": ("status = 'dead'", f"error not in {NOT_TRIED}"),
    "not_sent": ("status <> 'success'", f"error in {NOT_TRIED}"),
}


class Attempts(Queries):
    async def find(
        self, scope: Scope, wanted: AttemptFilter, codes: Codes, *, window: Window, after: Position | None, limit: int
    ) -> Listed[StoredAttempt]:
        listing = Listing(ATTEMPTS, scope_key(*scope))
        listing.streams("status = {}", wanted.status)
        listing.types("event_type like {}", like(wanted.event_type))
        listing.endpoints("endpoint_id = {}", wanted.endpoint_id)
        listing.streams("(endpoint_id = '') = ({} = 'postback')", wanted.kind)
        listing.streams("resolved = {}", wanted.resolved)
        listing.rows("code = {}", wanted.code)
        listing.about(wanted.account)
        of_streams, of_rows = _OUTCOMES[wanted.outcome]
        listing.streams(of_streams)
        listing.rows(of_rows)
        listing.within(window)
        listing.after(after)
        if matched_events := listing.events_with(codes):
            listing.among(attempts_of_events(matched_events))
        elif wanted.code is not None:
            listing.among(listing.bind(_OF_CODE, packed_code(wanted.code)))
        await listing.look_for_bundles(self._connection)
        sql = f"{with_events(listing.merge(limit + 1))} order by attempt.created_at desc, attempt.id desc"
        rows = await self._connection.fetch(sql, *listing.values)
        return values.listed(rows, limit, partial(values.attempt, self._rules), itemgetter("created_at", "id"))

    async def finished(self, scope: Scope, attempt_id: str) -> tuple[StoredAttempt, WholeEvent] | None:
        """Look up a finished attempt, with its event."""
        if row := await self._connection.fetchrow(_FINISHED, packed("att_", attempt_id), scope_key(*scope)):
            event = await Events(self._connection, self._rules).get(EventKey(scope, row["event_id"], row["digest"]))
            return (values.attempt_of(row, event), event) if event else None
        return None

    async def get(self, scope: Scope, attempt_id: str) -> tuple[StoredAttempt, WholeEvent] | None:
        """Look up an attempt that has finished or is pending, with its event."""
        if found := await self.finished(scope, attempt_id):
            return found
        if (request := await self._connection.fetchrow(_REQUEST, attempt_id, scope_key(*scope))) is None:
            return None
        if request["done"]:  # it may have finished just now
            return await self.finished(scope, attempt_id)
        fact = msgspec.json.decode(request["fact"], type=AttemptRequested)
        event = await Events(self._connection, self._rules).get(EventKey.of(fact.delivery))
        return (values.pending_attempt(fact, event), event) if event else None

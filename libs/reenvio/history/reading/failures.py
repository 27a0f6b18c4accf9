"""Finds the latest failures that a seller still has to deal with."""

from reenvio.history.reading import values
from reenvio.history.rows import StoredAttempt
from reenvio.history.sql.columns import scope_key
from reenvio.history.sql.database import Queries
from reenvio.history.sql.listings import ATTEMPTS, Listing
from reenvio.history.sql.lookups import is_stopped, with_events
from reenvio.model.types import PING, STOP_REASONS, Scope

_MOST_READ = 200  # attempts, among which may be one delivery's retries, and events that a sweep has yet to mark


class Failures(Queries):
    async def latest(self, scope: Scope, limit: int) -> list[StoredAttempt]:
        """List the last attempt of each undelivered delivery, newest first, without pings and stopped events."""
        listing = Listing(ATTEMPTS, scope_key(*scope))
        listing.streams(f"not resolved and event_type <> '{PING}'")
        listing.rows("error <> all({}::text[])", list(STOP_REASONS))  # spares most stopped ones the next lookup
        listing.rows(f"not {is_stopped(ATTEMPTS.name)}")
        await listing.look_for_bundles(self._connection)
        sql = f"{with_events(listing.merge(_MOST_READ))} order by attempt.created_at desc, attempt.id desc"
        found: dict[str, StoredAttempt] = {}
        for row in await self._connection.fetch(sql, *listing.values):
            if not any(values.marks(self._rules, row, row["event_id"], row["event_type"])):
                found.setdefault(row["code"], values.attempt(self._rules, row))
        return list(found.values())[:limit]

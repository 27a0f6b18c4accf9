"""Counting what has not been delivered, up to a bound, so that a page costs the same however much there is."""

from collections.abc import Sequence

from reenvio.model.records import Replay
from reenvio.model.types import PING, Scope
from reenvio.postgres.database import Connection, Row, scope_key
from reenvio.postgres.events import EVENTS
from reenvio.postgres.listings import Listing, like
from reenvio.postgres.rows import is_stopped

MOST_COUNTED = 100  # for each target
_MOST_SCANNED = 1000  # of a target's deliveries, of which some are pings or were stopped
_LATEST_EVENTS = 500

_OF_TARGET = "from delivery_view where indexed_scope = $1 and indexed_endpoint_id = target.id and not succeeded"
_UNDELIVERED = f"""
select target.id as endpoint_id, (select event_at {_OF_TARGET} order by event_at limit 1) as since, (
    select count(*) from (
        select from (select * {_OF_TARGET} order by event_at desc limit {_MOST_SCANNED}) as latest
        where event_type <> '{PING}' and not {is_stopped("latest")}
        limit {MOST_COUNTED}
    ) as counted
)
from unnest($2::text[]) as target (id)
"""


async def undelivered(connection: Connection, scope: Scope, endpoint_ids: Sequence[str]) -> list[Row]:
    """For each target: the `count` that a replay could send, and a time `since` which all of their events are."""
    return await connection.fetch(_UNDELIVERED, scope_key(*scope), endpoint_ids)


async def latest_routed(connection: Connection, replay: Replay) -> list[Row]:
    """The last events in a replay's window that were to be sent, each with its targets."""
    listing = Listing(EVENTS, scope_key(replay.account, replay.mode))
    listing.streams(f"type <> '{PING}'")
    listing.streams("type like {}", like(replay.event_type))
    listing.within((replay.since, replay.until))
    sql = f"""
        select scope, id, variant, endpoint_ids, postback is not null as has_postback
        from ({listing.merge(_LATEST_EVENTS)}) as events
        where not_sent_reason is null and not (cancelled or erased) order by {listing.order}
    """
    return await connection.fetch(sql, *listing.values)

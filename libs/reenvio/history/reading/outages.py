"""Queries for automatic recovery: on destinations, and on the dead deliveries that an automatic replay covers."""

from collections.abc import Callable, Collection, Iterable

from reenvio.history.reading.replays import Replays
from reenvio.history.reading.unsent import BEGINNING, NOBODY, narrowed, page_of_deliveries, unsent_in
from reenvio.history.rows import (
    DeadDelivery,
    DestinationKey,
    FailedAttempt,
    Listed,
    SkippedChildren,
    StoredDestination,
    Unsent,
)
from reenvio.history.sql.columns import destination_columns, packed_code, scope_key, scope_of, target_in
from reenvio.history.sql.database import Queries, Row
from reenvio.history.sql.lookups import delivery_with, event_of, is_stopped
from reenvio.history.sql.replay_scans import PENDING_NUMBER, UNSENT
from reenvio.model.records import Position, Replay
from reenvio.model.times import LAST_TIME
from reenvio.model.types import NOT_TRIED, Millis, Scope, Target

_LATEST_SENT = 4000  # of a replay's deliveries: twice its largest window

_DUE = "select scope, endpoint_id, host from destinations where check_at <= $1 order by check_at limit $2"
_ONE = "select * from destinations where (scope, endpoint_id, host) = ($1, $2, $3)"
_AWAITED_HOSTS = """
select scope, endpoint_id, host
from (select * from destinations where scope = $1 and endpoint_id = '' limit 10000) as hosts
where died_at > dismissed_at and (
    check_at is not null or exists (select from replays where id = replay_id and status || '' = 'running' offset 0)
)
order by died_at desc limit $2
"""

# $1 to $3 are the destination, and $4 to $6 the replay's id, `since` and `created_at`.
_IS_DEAD = "indexed_scope = $1 and indexed_endpoint_id = $2 and dead_host = $3 and not succeeded"
_COVERS = f"""
{_IS_DEAD} and last_replay_id is distinct from $4 and ended_at >= $5 and accepted_at + 0 <= $6
and (error in {NOT_TRIED} or not exists (select from replays where id = last_replay_id and final_before > updated_at))
and not {is_stopped("delivery")}
"""
_COUNT = f"select count(*), min(ended_at) from delivery_view as delivery where {_COVERS}"
# This and `_FAILURES` take a condition on `child`.
_NEXT = f"""
select {UNSENT}, event_at, ended_at, {PENDING_NUMBER} is not null as is_pending,
       (select charge_code from {event_of("delivery")} as event limit 1)
from delivery_view as delivery where {_COVERS} and {{}} and (event_at, packed_code) > ($7, $8)
order by event_at, packed_code limit $9
"""
_AMONG = f"""
select {UNSENT} from unnest($7::bytea[]) as wanted (packed), lateral {delivery_with("wanted.packed")} as delivery
where {_COVERS} and {PENDING_NUMBER} is null
"""
_FAILURES = f"""
select error, status_code from (
    select * from delivery_rows where {_IS_DEAD} and event_at <= $5 and {{}} order by event_at desc limit {_LATEST_SENT}
) as sent
where last_replay_id = $4 and updated_at >= $6 order by updated_at desc limit $7
"""


class Destinations(Queries):
    async def due(self, moment: Millis, limit: int) -> list[DestinationKey]:
        """List those that automatic recovery has to look at. Those that a fact has changed come first."""
        return list(map(_key, await self._connection.fetch(_DUE, moment, limit)))

    async def awaited_hosts(self, scope: Scope, limit: int) -> list[DestinationKey]:
        """List the postback hosts that may be in an outage, the latest death first."""
        return list(map(_key, await self._connection.fetch(_AWAITED_HOSTS, scope_key(*scope), limit)))

    async def get(self, key: DestinationKey) -> StoredDestination | None:
        if (row := await self._connection.fetchrow(_ONE, *destination_columns(key))) is None:
            return None
        replay = row["replay_id"] and await Replays(self._connection, self._rules).get(key.scope, row["replay_id"])
        times = row["succeeded_at"], row["dismissed_at"], row["died_at"], row["probed_at"]
        return StoredDestination(key, *times, row["deaths"], row["probes"], replay, row["check_at"])


class DeadDeliveries(Queries):
    """What an automatic replay has yet to send. `undelivered` and `undelivered_among` are as for any other replay."""

    async def count(self, replay: Replay) -> tuple[int, Millis | None]:
        """Return their number, and when the first died."""
        [(count, first)] = await self._connection.fetch(_COUNT, *_selection(replay))
        return count, first

    async def oldest(
        self, replay: Replay, limit: int, is_held: Callable[[str | None], bool] = NOBODY.is_held
    ) -> list[DeadDelivery]:
        """List the first deliveries, going past those of the children that are held."""
        found: list[Row] = []
        after, held = BEGINNING, set[str]()
        while True:
            rows = await self._after(replay, after, limit, held)
            held.update(filter(is_held, {row["child"] for row in rows}))
            found += [row for row in rows if row["child"] not in held]
            if len(found) >= limit or len(rows) < limit:
                return list(map(_dead, found[:limit]))
            after = rows[-1]["event_at"], rows[-1]["code"]

    async def undelivered(
        self, replay: Replay, _target: Target, after: Position | None, limit: int, skipped: SkippedChildren = NOBODY
    ) -> Listed[Unsent]:
        after = after or BEGINNING
        return page_of_deliveries(await self._after(replay, after, limit, skipped.children), after, limit, skipped)

    async def undelivered_among(self, replay: Replay, codes: Iterable[str]) -> list[Unsent]:
        wanted = list(map(packed_code, codes))
        return list(map(unsent_in, await self._connection.fetch(_AMONG, *_selection(replay), wanted) if wanted else []))

    async def failures_since(
        self, replay: Replay, moment: Millis, limit: int, held: Collection[str] = ()
    ) -> list[FailedAttempt]:
        """List the replay's attempts that have failed since then, the latest first."""
        reached = max((position[0] for position in replay.lanes.values() if position), default=LAST_TIME)
        given = *_selection(replay)[:4], reached, moment, limit
        rows = await self._connection.fetch(*narrowed(_FAILURES, given, replay, held))
        return [FailedAttempt(*row) for row in rows]

    async def _after(self, replay: Replay, after: Position, limit: int, without: Collection[str]) -> list[Row]:
        given = *_selection(replay), after[0], packed_code(after[1]), limit
        return await self._connection.fetch(*narrowed(_NEXT, given, replay, without))


def _dead(row: Row) -> DeadDelivery:
    return DeadDelivery(unsent_in(row), row["ended_at"], row["charge_code"], row["is_pending"])


def _key(row: Row) -> DestinationKey:
    return DestinationKey(scope_of(row["scope"]), target_in(row), row["host"])


def _selection(replay: Replay) -> tuple[object, ...]:
    return *destination_columns(DestinationKey.of(replay)), replay.id, replay.since, replay.created_at

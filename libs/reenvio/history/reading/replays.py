"""Queries on replays and their progress."""

from operator import itemgetter

import msgspec

from reenvio.history.reading import values
from reenvio.history.rows import Listed, ReplayProgress
from reenvio.history.sql.columns import scope_key, scope_of, target_in
from reenvio.history.sql.database import Queries, Row
from reenvio.model.records import Position, Replay
from reenvio.model.types import Scope, Target

_WITH_COUNTS = """
select id, created_at, fact, coalesce(succeeded, 0) as succeeded, coalesce(failed, 0) as failed,
       coalesce(unsent, 0) as unsent, endpoint_error,
       exists (select from requests where replay_id = replays.id and not done offset 0) as has_pending
from (select * from replays where scope = $1 and {}) as replays
left join lateral (select * from replay_counts where replay_id = id offset 0) as counts on true
order by created_at desc, id desc
"""
_BY_ID = _WITH_COUNTS.format("id = $2")
_PAGE = _WITH_COUNTS.format("(created_at, id) < ($2, $3) order by created_at desc, id desc limit $4")
_RUNNING = "select fact from replays where status = 'running' order by id"
# The concatenation makes the planner use the index of running replays.
_COUNT_RUNNING = """
select count(*) from replays where status = 'running' and scope || '' = $1 and (final_before is not null) = $2
"""
_PENDING = "select endpoint_id, child, count(*) from requests where replay_id = $1 and not done group by 1, 2"
_PENDING_TARGETS = """
select distinct scope, endpoint_id, child
from (select scope, endpoint_id, child from requests where replay_id = $1 and not done limit 10000) as pending
"""
_PENDING_AMONG = """
select code from unnest($2::text[]) as wanted (code)
where exists (select from requests where code = wanted.code and not done and replay_id || '' = $1 offset 0)
"""

_replays = msgspec.json.Decoder(Replay)


class Replays(Queries):
    async def find(self, scope: Scope, *, after: Position | None, limit: int) -> Listed[ReplayProgress]:
        rows = await self._connection.fetch(_PAGE, scope_key(*scope), *(after or (2**62, "")), limit + 1)
        return values.listed(rows, limit, _progress, itemgetter("created_at", "id"))

    async def get(self, scope: Scope, replay_id: str) -> ReplayProgress | None:
        row = await self._connection.fetchrow(_BY_ID, scope_key(*scope), replay_id)
        return _progress(row) if row else None

    async def running(self) -> list[Replay]:
        return [_replays.decode(fact) for (fact,) in await self._connection.fetch(_RUNNING)]

    async def count_running(self, scope: Scope, *, automatic: bool = False) -> int:
        return int(await self._connection.fetchval(_COUNT_RUNNING, scope_key(*scope), automatic))

    async def pending_by_target(self, replay_id: str) -> dict[tuple[Target, str | None], int]:
        """Count the replay's pending attempts, by their target and their event's child."""
        rows = await self._connection.fetch(_PENDING, replay_id)
        return {(target_in(row), row["child"]): row["count"] for row in rows}

    async def pending_targets(self, replay_id: str) -> set[tuple[Scope, Target, str | None]]:
        """Return the scope, target and child of the replay's pending attempts, or of 10,000 if it has more."""
        rows = await self._connection.fetch(_PENDING_TARGETS, replay_id)
        return {(scope_of(row["scope"]), target_in(row), row["child"]) for row in rows}

    async def pending_among(self, replay_id: str, codes: list[str]) -> set[str]:
        """Return those of the deliveries for which the replay has requested an attempt that has not ended."""
        return {code for (code,) in await self._connection.fetch(_PENDING_AMONG, replay_id, codes)} if codes else set()


def _progress(row: Row) -> ReplayProgress:
    counts = row["succeeded"], row["failed"], row["unsent"]
    return ReplayProgress(_replays.decode(row["fact"]), *counts, row["endpoint_error"], row["has_pending"])

"""Counts of attempts and deliveries. Each is bounded or summed in advance, so its cost does not grow with them."""

from collections.abc import Sequence
from operator import itemgetter

from reenvio.history.reading import values
from reenvio.history.rows import FailingTotals, HourTotals, Listed, UndeliveredCount
from reenvio.history.sql.columns import scope_key, scope_of, target_column, target_in
from reenvio.history.sql.database import Queries, Row
from reenvio.history.sql.lookups import is_stopped
from reenvio.model.records import Position
from reenvio.model.times import HOUR
from reenvio.model.types import NOT_TRIED, PING, Millis, Scope, Target

_MOST_COUNTED = 100  # undelivered deliveries of one target
_MOST_SCANNED = 1000  # of a target's deliveries, of which some are pings or were stopped
_STILL_FAILING = 2**40  # added to the rank, and more than any count

_HOURS = f"select * from activity where scope = $1 and hour > $2::bigint - {HOUR} order by hour"

_OF_TARGET = "from delivery_view where indexed_scope = $1 and indexed_endpoint_id = target.id and not succeeded"
_UNDELIVERED = f"""
select target.id as endpoint_id, (select event_at {_OF_TARGET} order by event_at limit 1) as since, (
    select count(*) from (
        select from (select * {_OF_TARGET} order by event_at desc limit {_MOST_SCANNED}) as latest
        where event_type <> '{PING}' and not {is_stopped("latest")}
        limit {_MOST_COUNTED}
    ) as counted
)
from unnest($2::text[]) as target (id)
"""

# Whole hours come from their sums. The part of an hour from $1 to $2 is counted, and only for targets that failed.
_FAILING = f"""
select * from (
    select scope, endpoint_id, scope || ' ' || endpoint_id as key, last_error, last_failure_at, last_success_at,
           (target.failed + part.failed)::bigint as failed, (target.succeeded + part.succeeded)::bigint as succeeded,
           (target.failed + part.failed)::bigint
           + case when last_success_at >= last_failure_at then 0 else {_STILL_FAILING} end as rank
    from (
        select scope, endpoint_id, bool_or(hour < $2) as has_part,
               max(last_failure_at) as last_failure_at, max(last_success_at) as last_success_at,
               coalesce(sum(failed) filter (where hour >= $2), 0) as failed,
               coalesce(sum(succeeded) filter (where hour >= $2), 0) as succeeded,
               (array_agg(last_error order by last_failure_at desc nulls last))[1] as last_error
        from activity where hour > $1::bigint - {HOUR}
        group by scope, endpoint_id having max(last_failure_at) >= $1
    ) as target, lateral (
        select count(*) filter (where error not in {NOT_TRIED}) as failed,
               count(*) filter (where error is null) as succeeded
        from (
            select id from streams where has_part and scope = target.scope and endpoint_id = target.endpoint_id offset 0
        ) as each, lateral (
            select error from attempt_rows
            where stream = each.id and resolved in (false, true) and created_at >= $1 and created_at < $2 offset 0
        ) as attempts
    ) as part
) as ranked
where $3::bigint is null or (rank, key) < ($3, $4)
order by rank desc, key desc limit $5
"""


class Totals(Queries):
    async def by_hour(self, scope: Scope, since: Millis) -> list[HourTotals]:
        """Return each target's hourly totals, starting with the hour that contains `since`."""
        return list(map(_hour, await self._connection.fetch(_HOURS, scope_key(*scope), since)))

    async def undelivered(self, scope: Scope, targets: Sequence[Target]) -> dict[Target, UndeliveredCount]:
        """Count what a replay could send. A target that has nothing is left out."""
        rows = await self._connection.fetch(_UNDELIVERED, scope_key(*scope), list(map(target_column, targets)))
        found = (row for row in rows if row["count"])
        return {
            target_in(row): UndeliveredCount(row["count"], row["since"], row["count"] >= _MOST_COUNTED) for row in found
        }

    async def failing(self, since: Millis, *, after: Position | None, limit: int) -> Listed[FailingTotals]:
        """List every seller's targets that have failed since then: those with no success after, then most failures."""
        next_hour = -(-since // HOUR) * HOUR
        rows = await self._connection.fetch(_FAILING, since, next_hour, *(after or (None, None)), limit + 1)
        return values.listed(rows, limit, _failing, itemgetter("rank", "key"))


def _hour(row: Row) -> HourTotals:
    sums = row["succeeded"], row["failed"], row["answered"], row["response_ms"]
    return HourTotals(target_in(row), row["hour"], *sums, row["last_success_at"] or 0, row["last_failure_at"] or 0)


def _failing(row: Row) -> FailingTotals:
    latest = row["last_error"], row["last_failure_at"], row["last_success_at"] or 0
    place = row["rank"], row["key"]
    return FailingTotals(scope_of(row["scope"]), target_in(row), row["failed"], row["succeeded"], *latest, place)

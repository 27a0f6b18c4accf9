"""The query that ranks every seller's targets by their failures."""

from reenvio.model.records import Position
from reenvio.model.times import HOUR
from reenvio.model.types import NOT_TRIED, Millis
from reenvio.postgres.database import Connection, Row

# Whole hours come from their sums. The part of an hour from $1 to $2 is counted, and only for targets that failed.
_RANKED = f"""
select * from (
    select scope, endpoint_id, scope || ' ' || endpoint_id as key, last_error, last_failure_at, last_success_at,
           (target.failed + part.failed)::bigint as failed, (target.succeeded + part.succeeded)::bigint as succeeded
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
where $3::bigint is null or (failed, key) < ($3, $4)
order by failed desc, key desc limit $5
"""


async def ranked(connection: Connection, since: Millis, *, after: Position | None, limit: int) -> list[Row]:
    """A row's position is its `failed` and its `key`."""
    next_hour = -(-since // HOUR) * HOUR
    return await connection.fetch(_RANKED, since, next_hour, *(after or (None, None)), limit)

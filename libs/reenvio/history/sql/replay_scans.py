"""The SQL that finds what a replay sends. $1 to $5 are its `since`, `until`, `created_at`, type pattern and id."""

from reenvio.history.sql.lookups import (
    EVENT,
    IS_THE_FIRST,
    RETRY_AT,
    attempts_of_delivery,
    deliveries_in_full,
    delivery_with,
    is_stopped,
)
from reenvio.model.types import PING

# Whether the replay selects a delivery all of whose attempts were unsuccessful. The arithmetic keeps the planner from
# choosing another index.
_SELECTS = f"""
accepted_at + 0 <= $3::bigint and event_type || '' like coalesce($4, '%')
and event_type <> '{PING}' and last_replay_id is distinct from $5
and (event_at + 0 between $1::bigint and $2::bigint or updated_at >= $1 and (updated_at <= least($2, $3) or exists (
    select from {attempts_of_delivery("delivery")} as attempts where created_at between $1 and least($2, $3)
)))
"""
_COVERS = f"{_SELECTS} and not {is_stopped('delivery')}"
_MAY_COVER = "not succeeded and greatest(event_at, updated_at) >= $1::bigint"  # as in `delivery_rows_undelivered`
# The pending attempts of a cancelled replay will be withdrawn, so they do not count.
PENDING_NUMBER = """(
    select max(number) from requests where code = delivery.code and not done
    and (select status from replays where id = replay_id) is distinct from 'cancelled'
)"""
UNSENT = "scope, endpoint_id, code, event_id, digest, child"

# The queries of one target take a condition on `child`.
_TO_TARGET = f"""
from delivery_view as delivery where indexed_scope = $6 and indexed_endpoint_id = $7 and {_MAY_COVER} and {{}}
"""
_OF_TARGET = f"{_TO_TARGET} and {_COVERS}"
COUNT_UNDELIVERED = f"select count(*) {_OF_TARGET}"
COUNT_RETRYING = f"select count(*) {_OF_TARGET} and {RETRY_AT} is not null"
COUNT_STOPPED = f"select count(*) {_TO_TARGET} and {_SELECTS} and {is_stopped('delivery')}"
NEXT_UNDELIVERED = f"""
select {UNSENT}, event_at, {PENDING_NUMBER} is not null as is_pending
{_OF_TARGET} and (event_at, packed_code) > ($8, $9)
order by event_at, packed_code limit $10
"""
UNDELIVERED_AMONG = f"""
select {UNSENT} from unnest($6::bytea[]) as wanted (packed), lateral {delivery_with("wanted.packed")} as delivery
where {_MAY_COVER} and {_COVERS} and {PENDING_NUMBER} is null
"""
UNTRIED = f"""
select code, {PENDING_NUMBER} is not null as is_pending from unnest($1::text[], $2::bytea[]) as delivery (code, packed)
where not exists (select from {delivery_with("delivery.packed")} as found offset 0)
"""
TO_SEND = deliveries_in_full(
    f"select found.* from unnest($1::bytea[]) as wanted (packed), lateral {delivery_with('wanted.packed')} as found",
    PENDING_NUMBER,
)

# These two take a listing of events, and its order.
ROUTED = f"""
select {EVENT} from ({{}}) as events where not_sent_reason is null and not (cancelled or erased) order by {{}}
"""
MAY_BE_SENT = f"""
select {EVENT}, {IS_THE_FIRST} and not (cancelled or erased) as may_be_sent from ({{}}) as event_view order by {{}}
"""

# The operator's two scans each walk an index of only what was not delivered. A scan gives the rows that the replay
# covers, and the last row if it has read as many as its limit. `number` counts all that it has read. A row's position
# is its `at` and its `place`, which has the rest of its index entry.
_IN_INDEX = "indexed_scope, indexed_endpoint_id, event_at, packed_code"
ALL_UNDELIVERED = f"""
select *, concat_ws(' ', scope, endpoint_id, code) as place from (
    select number, {UNSENT}, event_at as at, {_COVERS} as is_covered
    from (
        select *, row_number() over (order by {_IN_INDEX} rows unbounded preceding) as number
        from delivery_view where {_MAY_COVER} and indexed_scope <= $6 and ({_IN_INDEX}) > ($7, $8, $9, $10)
        order by {_IN_INDEX} limit $11
    ) as delivery offset 0
) as scanned
where is_covered or number = $11 order by number
"""
# Events that share an id may share a position too, and the scan gives all of those or none.
ALL_TOO_OLD = f"""
select *, concat_ws(' ', scope, '', id) as place from (
    select number, {EVENT}, created_at as at,
           created_at between $1 and $2 and accepted_at <= $3 and type like coalesce($4, '%')
           and not (cancelled or erased) and {IS_THE_FIRST} as is_covered
    from (
        select *, row_number() over (order by too_old_scope, created_at, id rows unbounded preceding) as number
        from event_view where too_old_scope <= $5 and (too_old_scope, created_at, id) > ($6, $7, $8)
        order by too_old_scope, created_at, id fetch first $9 rows with ties
    ) as event_view offset 0
) as scanned
where is_covered or number >= $9 order by number
"""

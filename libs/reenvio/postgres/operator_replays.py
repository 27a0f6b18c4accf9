"""The two scans of the operator's replay. Each walks an index of only what was not delivered, seller by seller."""

from collections.abc import Sequence

from reenvio.model.records import Position, Replay
from reenvio.postgres.database import Connection, Row, scope_key
from reenvio.postgres.deliveries import SCHEDULED_AT
from reenvio.postgres.events import IS_THE_FIRST
from reenvio.postgres.replays import BEGINNING, COVERS, MAY_COVER, PENDING_NUMBER, selection
from reenvio.postgres.rows import delivery_with, packed_code

_IN_INDEX = "indexed_scope, indexed_endpoint_id, event_at, packed_code"

# A scan gives the rows that the replay covers, and the last row if it has read as many as its limit. `number` counts
# all that it has read. A row's position is its `at` and its `place`, which has the rest of its index entry.
# Events that share an id may share a position too, and a scan gives all of those or none.
_UNDELIVERED = f"""
select *, concat_ws(' ', scope, endpoint_id, code) as place from (
    select number, scope, endpoint_id, code, event_id, digest, event_at as at, {COVERS} as is_covered
    from (
        select *, row_number() over (order by {_IN_INDEX} rows unbounded preceding) as number
        from delivery_view where {MAY_COVER} and indexed_scope <= $6 and ({_IN_INDEX}) > ($7, $8, $9, $10)
        order by {_IN_INDEX} limit $11
    ) as delivery offset 0
) as scanned
where is_covered or number = $11 order by number
"""

_TOO_OLD = f"""
select *, concat_ws(' ', scope, '', event_id) as place from (
    select number, scope, id, id as event_id, variant, digest, type, postback, created_at as at,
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

_TO_SEND = f"""
select delivery.*, {SCHEDULED_AT} as scheduled_at, {PENDING_NUMBER.format("delivery")} as pending_number
from unnest($1::bytea[]) with ordinality as wanted (packed, place), lateral {delivery_with("wanted.packed")} as delivery
order by place
"""


async def scan_undelivered(connection: Connection, replay: Replay, after: Position | None, limit: int) -> list[Row]:
    last_scope, scope, endpoint_id, at, code = _range(replay, after)
    start = scope, endpoint_id, at, packed_code(code)
    return await connection.fetch(_UNDELIVERED, *selection(replay), last_scope, *start, limit)


async def scan_too_old(connection: Connection, replay: Replay, after: Position | None, limit: int) -> list[Row]:
    last_scope, scope, _, at, event_id = _range(replay, after)
    return await connection.fetch(_TOO_OLD, *selection(replay)[:4], last_scope, scope, at, event_id, limit)


async def deliveries_to_send(connection: Connection, codes: Sequence[str]) -> list[Row]:
    return await connection.fetch(_TO_SEND, list(map(packed_code, codes)))


def _range(replay: Replay, after: Position | None) -> tuple[str, str, str, int, str]:
    """The last scope to scan, and the index entry to start after."""
    assert replay.sellers is not None
    first_scope = scope_key(replay.sellers.account or "", replay.sellers.mode)
    at, place = after or (BEGINNING[0], f"{first_scope}  ")
    scope, endpoint_id, last = place.split(" ")
    return first_scope if replay.sellers.account else f"{first_scope}~", scope, endpoint_id, at, last

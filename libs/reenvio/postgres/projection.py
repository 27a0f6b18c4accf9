"""Writes batches of facts to the tables. The resulting rows are the same if facts are reordered or repeated."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from reenvio.model.encoding import encode
from reenvio.model.records import (
    AttemptFinished,
    AttemptRequested,
    AttemptWithdrawn,
    ConflictingRepeat,
    EventAccepted,
    Fact,
    Replay,
)
from reenvio.model.types import STOP_REASONS, Millis, StopReason
from reenvio.postgres import charges, conflicts, history_rows, periods, totals
from reenvio.postgres.database import Connection, execute_by_column, scope_key
from reenvio.postgres.events import Key
from reenvio.postgres.rows import delivery_with, packed_code

_SUCCEEDED = f"""
select code from unnest($1::bytea[]) as wanted (packed), lateral {delivery_with("wanted.packed")} as delivery
where succeeded
"""

_REQUESTS = """
insert into requests as old (id, scope, code, endpoint_id, accepted_at, done, replay_id, number, fact)
select * from unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::bigint[], $6::boolean[], $7::text[],
                     $8::integer[], $9::text[])
on conflict (id) do update set done = true, replay_id = null, number = null, fact = null
where excluded.done and not old.done
"""

_REPLAY = """
insert into replays as old (id, scope, created_at, revision, status, fact) values ($1, $2, $3, $4, $5, $6)
on conflict (id) do update set (revision, status, fact) = (excluded.revision, excluded.status, excluded.fact)
where (excluded.status <> 'running', excluded.revision, excluded.status)
    > (old.status <> 'running', old.revision, old.status)
"""


async def project(
    connection: Connection,
    facts: Sequence[Fact],
    *,
    horizon: Millis = 0,
    stopped: Mapping[Key, StopReason] = MappingProxyType({}),
) -> None:
    """Call this in a transaction. Events that were accepted before `horizon` have expired, and get no new rows.

    Only their charges are kept, for which `stopped` must say which events are cancelled or erased.
    """
    events = history_rows.latest_routings(fact for fact in facts if isinstance(fact, EventAccepted))
    steps = [fact for fact in facts if not isinstance(fact, (EventAccepted, ConflictingRepeat, Replay))]
    attempts = await _but_needless(connection, [step for step in steps if isinstance(step, AttemptFinished)])
    layout = await periods.layout(connection) if events or attempts else None
    await _project_requests(connection, [step for step in steps if getattr(step, "trigger", None) != "automatic"])
    if layout:
        await totals.add(connection, await history_rows.write(connection, layout, events, attempts, horizon))
        await charges.keep_late(connection, events, stopped, horizon)
    await conflicts.add(connection, [fact for fact in facts if isinstance(fact, ConflictingRepeat)])
    for replay in facts:
        if isinstance(replay, Replay):
            values = replay.id, scope_key(replay.account, replay.mode), replay.created_at, replay.revision
            await connection.execute(_REPLAY, *values, replay.status, encode(replay).decode())


async def _project_requests(
    connection: Connection, facts: Iterable[AttemptRequested | AttemptWithdrawn | AttemptFinished]
) -> None:
    rows: dict[str, tuple[Any, ...]] = {}
    for fact in facts:
        delivery = fact.delivery
        scope = scope_key(delivery.account, delivery.mode)
        known = fact.id, scope, delivery.code, delivery.endpoint_id or "", delivery.accepted_at
        if isinstance(fact, AttemptRequested):
            rows.setdefault(fact.id, (*known, False, fact.replay_id, fact.number, encode(fact).decode()))
        else:
            rows[fact.id] = (*known, True, None, None, None)
    await execute_by_column(connection, _REQUESTS, [rows[id_] for id_ in sorted(rows)])


async def _but_needless(connection: Connection, facts: list[AttemptFinished]) -> list[AttemptFinished]:
    """A stopped event that is read again has each of its deliveries ended again, even one that had succeeded.

    Leaving that out is the only step that depends on the order of facts, and one event's are always in one order.
    """
    if not (closing := {packed_code(fact.delivery.code) for fact in facts if _is_closing(fact)}):
        return facts
    succeeded, needed = {code for (code,) in await connection.fetch(_SUCCEEDED, list(closing))}, []
    for fact in facts:
        if fact.status == "success":
            succeeded.add(fact.delivery.code)
        if not (_is_closing(fact) and fact.delivery.code in succeeded):
            needed.append(fact)
    return needed


def _is_closing(fact: AttemptFinished) -> bool:
    return fact.error in STOP_REASONS and fact.trigger == "automatic"

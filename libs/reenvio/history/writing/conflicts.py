"""Notices the ids that were used again. Only the projector sees all the partitions that an id or a charge was in."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter

import structlog

from reenvio.history.sql.bodies import body_of, load_dictionaries
from reenvio.history.sql.columns import key_of_fact, scope_key
from reenvio.history.sql.database import Connection, Row, execute_by_column, fetch_by_column
from reenvio.history.sql.lookups import events_with, rows_of_variant, same
from reenvio.model.bodies import event_data
from reenvio.model.records import ConflictingRepeat, ConflictKind, EventAccepted
from reenvio.model.tracing import trace_id_of
from reenvio.model.types import BY_ID_ALONE, NOTICES, variant_of
from reenvio.runtime import metrics

log = structlog.get_logger()

KEPT = 20  # for each scope

# For each event: a row of its own variant, which is its own if it has one, and whether another event has its id.
_STORED = f"""
select own.digest, own.erased, case when own.digest <> of_digest then own.body end as body, exists (
    select from {events_with("of_scope", "event")} as other
    where child is null and (
        (type, charge_code, order_code) is distinct from (of_type, charge, "order")
        or variant not in ({BY_ID_ALONE}, of_variant)
    )
) as is_shared
from unnest($1::text[], $2::text[], $3::bigint[], $4::bigint[], $5::text[], $6::text[], $7::text[])
with ordinality as wanted (event, of_scope, of_digest, of_variant, of_type, charge, "order", place)
left join lateral (
    select * from {rows_of_variant("of_scope", "event", "of_variant")} as own
    order by digest <> of_digest, published_at limit 1
) as own on true
order by place
"""
_INPUTS = f"""
select array(
    select distinct input from (
        select scope, input, child from event_view where {same("charge_code", "wanted.code")} limit 100
    ) as of_any_scope
    where scope = of_scope and child is null
) from unnest($1::text[], $2::text[]) with ordinality as wanted (of_scope, code, place) order by place
"""
_INSERT = """
insert into conflicts (scope, noticed_at, event_id, variant, kind, event_type, charge_code, order_code)
select * from unnest($1::text[], $2::bigint[], $3::text[], $4::bigint[], $5::text[], $6::text[], $7::text[], $8::text[])
on conflict (scope, noticed_at, event_id, variant, kind) do nothing
"""
_TRIM = f"""
delete from conflicts where ctid = any(array(
    select old.ctid from unnest($1::text[]) as wanted (of_scope), lateral (
        select ctid from conflicts where scope = of_scope order by noticed_at desc, event_id desc offset {KEPT}
    ) as old
))
"""


async def notice(connection: Connection, with_used_ids: Sequence[EventAccepted]) -> None:
    """Count and keep the conflicts among these events of a batch, before they are written."""
    events = [fact for fact in with_used_ids if fact.variant != BY_ID_ALONE and fact.type not in NOTICES]
    events = [fact for fact in events if not fact.child]  # children may use the same ids
    found, earlier = [], defaultdict[tuple[str, ...], dict[int, EventAccepted]](dict)
    for fact, stored in zip(events, await _stored(connection, events), strict=True):
        of_id = earlier[fact.account, fact.mode, fact.id]
        if kind := _kind(fact, stored, of_id):
            identity = fact.account, fact.mode, fact.id, fact.type, fact.charge_code, fact.order_code
            found.append(ConflictingRepeat(*identity, kind, fact.accepted_at))
            trace_id = trace_id_of(fact.traceparent)
        of_id.setdefault(fact.variant, fact)
    if found:
        await add(connection, found)
        metrics.CONFLICTING_REPEATS.inc(len(found))
        last = found[-1]
        about = {"account": last.account, "mode": last.mode, "event_id": last.id, "trace_id": trace_id}
        log.warning("event id repeated", count=len(found), **about)


async def add(connection: Connection, conflicts: Iterable[ConflictingRepeat]) -> None:
    by_scope = defaultdict(list)
    for each in sorted(conflicts, key=attrgetter("noticed_at")):
        by_scope[scope_key(each.account, each.mode)].append(each)
    if rows := [_row(scope, each) for scope in sorted(by_scope) for each in by_scope[scope][-KEPT:]]:
        await execute_by_column(connection, _INSERT, rows)
        await connection.execute(_TRIM, sorted(by_scope))


async def inputs_of_charges(connection: Connection, events: Sequence[EventAccepted]) -> list[list[int]]:
    """Return the inputs that each event's charge came from, as far as a bounded search finds them."""
    charges = [(scope_key(fact.account, fact.mode), fact.charge_code) for fact in events]
    return [inputs for (inputs,) in await fetch_by_column(connection, _INPUTS, charges)]


def _row(scope: str, conflict: ConflictingRepeat) -> tuple[object, ...]:
    variant = conflict.type, conflict.charge_code, conflict.order_code
    return scope, conflict.noticed_at, conflict.id, variant_of(*variant), conflict.kind, *variant


async def _stored(connection: Connection, events: Sequence[EventAccepted]) -> list[Row]:
    wanted = [(*key_of_fact(fact), fact.variant, fact.type, fact.charge_code, fact.order_code) for fact in events]
    rows = await fetch_by_column(connection, _STORED, wanted)
    await load_dictionaries(connection, [row for row in rows if row["body"]])
    return rows


def _kind(fact: EventAccepted, stored: Row, earlier: Mapping[int, EventAccepted]) -> ConflictKind | None:
    """Say how an event conflicts with its row of _STORED, or with the batch's earlier events of its id, by variant."""
    if stored["digest"] == fact.digest or stored["erased"]:
        return None
    if stored["body"]:
        first_body = body_of(stored)
    elif fact.variant in earlier:
        first_body = bytes(earlier[fact.variant].body)
    else:
        return "shared_id" if stored["is_shared"] or earlier else None
    return "other_data_sent" if event_data(first_body) != event_data(bytes(fact.body)) else None

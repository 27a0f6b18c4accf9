"""Writes the rows of events, attempts and deliveries. They are the same if facts are reordered or repeated.

A batch is sent as one array of composite values. An array for each column costs the driver several times as much.
Most rows are new, and checking each for a conflict takes a third of Postgres's time. So a large batch is first tried
without the checks.
"""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

import asyncpg

from reenvio.history.sql import bodies
from reenvio.history.sql.columns import (
    detail_column,
    key_of_delivery,
    key_of_fact,
    packed,
    postback_column,
    scope_key,
    traceparent_column,
)
from reenvio.history.sql.database import Connection, execute_by_column
from reenvio.history.sql.lookups import LATE, is_within
from reenvio.history.writing import conflicts, periods, streams
from reenvio.model.bodies import OF_A_COPY
from reenvio.model.records import AttemptFinished, EventAccepted
from reenvio.model.types import LASTING_ERRORS, NOT_TRIED, Millis

MANY = 100  # rows of a large batch

_Values = tuple[Any, ...]
_Attempt = tuple[AttemptFinished, _Values]

_UNNUMBERED = streams.Numbers(0)
_ROUTING = (
    "published_at, accepted_at, stamp, sequence, input, is_charge, charge_code, order_code, endpoint_ids, postback, "
    "not_sent_reason, charge_pointer, too_old_scope, traceparent"
)

# After a crash the fan-out routes an event again. The later routing is the one that was sent, so it wins.
_EVENTS = f"""
insert into event_rows as old select * from unnest($1::event_rows[])
on conflict (event_key, digest, period, stream) do update
set ({_ROUTING}) = (excluded.{_ROUTING.replace(", ", ", excluded.")})
where (excluded.accepted_at, excluded.stamp) > (old.accepted_at, old.stamp)
"""


# These add one attempt, `excluded`, to a delivery's row, `old`.
_OF_AN_ATTEMPT = (
    "updated_at",
    "packed_last_attempt_id",
    "status_code",
    "error",
    "digest",
    "event_at",
    "stream",
    "endpoint_bundle",
    "type_bundle",
    "postback_url",
)
_IS_LATEST = "(excluded.updated_at, excluded.packed_last_attempt_id) > (old.updated_at, old.packed_last_attempt_id)"
_OF_LATEST = ", ".join(
    f"{column} = case when {_IS_LATEST} then excluded.{column} else old.{column} end" for column in _OF_AN_ATTEMPT
)
_GREATEST = ", ".join(
    f"{column} = greatest(old.{column}, excluded.{column})"
    for column in (
        "accepted_at",
        "last_number",
        "last_replay_id",
        "planned_at",
        "ended_at",
        "next_attempt_at",
        "dead_host",
    )
)
_IS_INDEXED = f"not succeeded or created_at - published_at > {LATE}"
_INSERT_ATTEMPTS = """
insert into attempt_rows (period, stream, endpoint_bundle, type_bundle, event_key, packed_id, packed_code, event_id,
                          digest, created_at, accepted_at, next_attempt_at, number, trigger, resolved, status_code,
                          response_ms, error, error_detail, postback_url, postback_host, excerpt, child)
select period, stream, endpoint_bundle, type_bundle, event_key(scope, event_id), packed_id, packed_code, event_id,
       digest, created_at, accepted_at, next_attempt_at, number, trigger, succeeded, status_code,
       response_ms, error, error_detail, postback_url, postback_host, excerpt, child
"""
# A success leaves `ended_at` empty, since no retry of a successful delivery is shown.
_INSERT_DELIVERIES = f"""
insert into delivery_rows as old (period, stream, endpoint_bundle, type_bundle, packed_code, event_id, digest, event_at,
                                  created_at, accepted_at, updated_at, packed_last_attempt_id, postback_url,
                                  status_code, error, succeeded, attempts, last_number, last_replay_id, next_attempt_at,
                                  planned_at, ended_at, indexed_scope, indexed_endpoint_id, dead_host, child)
select period, stream, endpoint_bundle, type_bundle, packed_code, event_id, digest, event_at,
       published_at, accepted_at, created_at, packed_id, postback_url,
       status_code, error, succeeded, 1, number, replay_id, next_attempt_at,
       case when next_attempt_at is not null then created_at end,
       case when next_attempt_at is null and trigger is null and not succeeded then created_at end,
       case when {_IS_INDEXED} then scope end, case when {_IS_INDEXED} then endpoint_id end,
       case when next_attempt_at is null and trigger is null and error not in {NOT_TRIED + LASTING_ERRORS}
            then coalesce(postback_host, '') end, child
"""
_FACTS = "unnest($1::attempt_fact_3[])"
_NEW_ATTEMPTS = f"with inserted as ({_INSERT_ATTEMPTS} from {_FACTS}) {_INSERT_DELIVERIES} from {_FACTS}"
_ATTEMPTS = f"""
with inserted as (
    {_INSERT_ATTEMPTS} from {_FACTS}
    on conflict (packed_id, period) do nothing
    returning packed_id
), fact as (
    select *, packed_id in (select packed_id from inserted) as is_new from {_FACTS} with ordinality
), delivered as (
    {_INSERT_DELIVERIES} from fact where is_new
    on conflict (packed_code, period) do update set
        attempts = old.attempts + 1, succeeded = old.succeeded or excluded.succeeded,
        created_at = least(old.created_at, excluded.created_at), {_GREATEST}, {_OF_LATEST},
        (indexed_scope, indexed_endpoint_id) = (select scope, endpoint_id from streams where id = old.stream)
    returning period, indexed_scope, event_id, digest, packed_code, succeeded and attempts > 1 as resolves
)
select array(select ordinality from fact where not is_new),
       array(select (period, event_key(indexed_scope, event_id), digest, packed_code) from delivered where resolves)
"""

RESOLVE = f"""
update attempt_rows set resolved = true
from unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bytea[]) as succeeded (of_period, key, of_digest, code),
lateral (
    select coalesce(min(variant), 0) as variant from event_rows
    where period = of_period and event_key = key and digest = of_digest
) as event
where period = of_period and event_key = key and {is_within("event.variant")} and packed_code = code and not resolved
"""


def latest_routings(events: Iterable[EventAccepted]) -> list[EventAccepted]:
    """Keep the last routing of each body, in order of acceptance."""
    order = attrgetter("accepted_at", "directory_offset")
    latest = {(fact.id, fact.account, fact.mode, fact.digest): fact for fact in sorted(events, key=order)}
    return sorted(latest.values(), key=order)


async def write(
    connection: Connection,
    layout: periods.PeriodLayout,
    events: Sequence[EventAccepted],
    attempts: Sequence[AttemptFinished],
    horizon: Millis = 0,
) -> list[AttemptFinished]:
    """Write the rows, and return the attempts that were new. `events` are from `latest_routings`."""
    by_key = {key_of_fact(fact): fact for fact in events}
    attempts = sorted({fact.id: fact for fact in attempts}.values(), key=attrgetter("id"))  # it fills the index's pages
    attempt_keys = [key_of_delivery(fact.delivery) for fact in attempts]
    accepted_at = {key: fact.delivery.accepted_at for key, fact in zip(attempt_keys, attempts, strict=True)}
    event_keys, with_used_ids = await periods.look_up_ids(connection, by_key)
    period_of = await periods.assign(connection, layout, by_key, with_used_ids, accepted_at, horizon)
    await conflicts.notice(connection, [fact for fact in with_used_ids if key_of_fact(fact) in period_of])

    placed_events = [
        (fact, event_key, (streams.of_event(key[1], fact), period))
        for (key, fact), event_key in zip(by_key.items(), event_keys, strict=True)
        if (period := period_of.get(key)) is not None
    ]
    placed_attempts = [
        (fact, key[1], (streams.of_attempt(key[1], fact), period))
        for key, fact in zip(attempt_keys, attempts, strict=True)
        if (period := period_of.get(key)) is not None
    ]
    numbers = iter(await streams.numbers_of(connection, [use for _, _, use in placed_events + placed_attempts]))

    if placed_events:
        compress = await bodies.compressor(connection, events)
        rows = [
            event_row(fact, OF_A_COPY if fact.child else compress(fact.body), key, use[1], next(numbers))
            for fact, key, use in placed_events
        ]
        await _write_events(connection, rows, seem_new=not with_used_ids)
    return await _write_attempts(
        connection, [(fact, _attempt_fact(fact, scope, use[1], next(numbers))) for fact, scope, use in placed_attempts]
    )


async def _write_events(connection: Connection, rows: list[_Values], *, seem_new: bool) -> None:
    copy = partial(connection.copy_records_to_table, "event_rows", records=rows)
    if not (seem_new and len(rows) >= MANY and await _unless_stored(connection, copy)):
        await connection.execute(_EVENTS, rows)


async def _write_attempts(connection: Connection, attempts: list[_Attempt]) -> list[AttemptFinished]:
    new, succeeded = [], []
    first = [row for fact, row in attempts if fact.number == 1]
    if len(first) >= MANY and await _unless_stored(connection, partial(connection.execute, _NEW_ATTEMPTS, first)):
        new = [fact for fact, _ in attempts if fact.number == 1]
        attempts = [(fact, row) for fact, row in attempts if fact.number != 1]
    for group in _in_rounds(attempts):
        [(places, resolving)] = await connection.fetch(_ATTEMPTS, [row for _, row in group])
        repeated = set(places)
        new += [fact for place, (fact, _) in enumerate(group, 1) if place not in repeated]
        succeeded += resolving
    await execute_by_column(connection, RESOLVE, succeeded)
    return new


async def _unless_stored(connection: Connection, insert: Callable[[], Awaitable[object]]) -> bool:
    """Run an insert and return True, or undo it if one of its rows was there already."""
    try:
        async with connection.transaction():
            await insert()
    except (asyncpg.UniqueViolationError, OverflowError, UnicodeError):  # `execute` makes these two a DataError
        return False
    return True


def _in_rounds(attempts: Iterable[_Attempt]) -> list[list[_Attempt]]:
    """Split attempts so that no list has two of one delivery, since an upsert may change a row only once."""
    rounds: list[list[_Attempt]] = []
    seen: dict[str, int] = {}
    for attempt in attempts:
        code = attempt[0].delivery.code
        index = seen[code] = seen.get(code, -1) + 1
        if index == len(rounds):
            rounds.append([])
        rounds[index].append(attempt)
    return rounds


def event_row(
    fact: EventAccepted,
    body: bytes,
    event_key: int = 0,
    period: Millis = 0,
    numbers: streams.Numbers = _UNNUMBERED,
    *,
    erased: bool = False,
) -> _Values:
    """Return the columns of `event_rows`, in the table's order."""
    too_old_scope = scope_key(fact.account, fact.mode) if fact.not_sent_reason == "too_old" else None
    return (
        period, event_key, fact.digest, fact.created_at, fact.published_at, fact.accepted_at,
        fact.directory_offset, fact.sequence, fact.input, numbers.stream, fact.is_charge, False, erased,
        fact.id, fact.charge_code, fact.order_code, " ".join(fact.endpoint_ids), postback_column(fact.postback),
        fact.not_sent_reason, fact.charge_pointer, too_old_scope, body, fact.variant, numbers.endpoint_bundle,
        fact.child, fact.child_digest, traceparent_column(fact.traceparent) if fact.traceparent else None,
    )  # fmt: skip


def _attempt_fact(fact: AttemptFinished, scope: str, period: Millis, numbers: streams.Numbers) -> _Values:
    """Return a value of the schema's type `attempt_fact_3`."""
    to, detail = fact.delivery, fact.error_detail
    url, host = (None, None) if to.endpoint_id else (fact.url, fact.host)
    return (
        period, numbers.stream, scope, to.endpoint_id or "",
        packed("att_", fact.id), packed("hook_", to.code), to.event_id,
        to.digest, to.event_at, to.published_at, to.accepted_at, fact.started_at,
        None if fact.number == 1 else fact.number, None if fact.trigger == "automatic" else fact.trigger,
        fact.status == "success", fact.status_code, fact.response_ms,
        fact.error, detail and detail_column(detail), fact.next_attempt_at,
        url, host, fact.excerpt, fact.replay_id, numbers.endpoint_bundle, numbers.type_bundle, to.child,
    )  # fmt: skip

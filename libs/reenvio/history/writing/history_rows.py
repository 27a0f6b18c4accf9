"""Writes the rows of events, attempts and deliveries. They are the same if facts are reordered or repeated.

A batch is sent as one array of composite values. An array for each column costs the driver several times as much.
"""

from collections.abc import Iterable, Sequence
from operator import attrgetter, itemgetter
from typing import Any

from reenvio.history.sql import bodies
from reenvio.history.sql.columns import detail_column, key_of_delivery, key_of_fact, packed, postback_column, scope_key
from reenvio.history.sql.database import Connection
from reenvio.history.sql.lookups import LATE, is_within
from reenvio.history.writing import conflicts, periods, streams
from reenvio.model.records import AttemptFinished, EventAccepted
from reenvio.model.types import Millis

_ROUTING = (
    "published_at, accepted_at, stamp, sequence, input, is_charge, charge_code, order_code, endpoint_ids, postback, "
    "not_sent_reason, charge_pointer"
)

# After a crash the fan-out routes an event again. The later routing is the one that was sent, so it wins.
_EVENTS = f"""
insert into event_rows as old (period, stream, event_key, id, variant, digest, created_at, body, {_ROUTING},
                               too_old_scope)
select period, stream, event_key(scope, id), id, variant, digest, created_at, body, {_ROUTING},
       case when not_sent_reason = 'too_old' then scope end
from unnest($1::event_fact_5[])
on conflict (event_key, digest, period, stream) do update
set ({_ROUTING}, too_old_scope) = (excluded.{_ROUTING.replace(", ", ", excluded.")}, excluded.too_old_scope)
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
    "postback_url",
)
_IS_LATEST = "(excluded.updated_at, excluded.packed_last_attempt_id) > (old.updated_at, old.packed_last_attempt_id)"
_OF_LATEST = ", ".join(
    f"{column} = case when {_IS_LATEST} then excluded.{column} else old.{column} end" for column in _OF_AN_ATTEMPT
)
_GREATEST = ", ".join(
    f"{column} = greatest(old.{column}, excluded.{column})"
    for column in ("accepted_at", "last_number", "last_replay_id", "planned_at", "ended_at", "next_attempt_at")
)
_IS_INDEXED = f"not succeeded or created_at - published_at > {LATE}"
_ATTEMPTS = f"""
with inserted as (
    insert into attempt_rows (period, stream, event_key, packed_id, packed_code, event_id, digest, created_at,
                              accepted_at, next_attempt_at, number, trigger, resolved, status_code, response_ms, error,
                              error_detail, postback_url, postback_host, excerpt)
    select period, stream, event_key(scope, event_id), packed_id, packed_code, event_id, digest, created_at,
           accepted_at, next_attempt_at, number, trigger, succeeded, status_code, response_ms, error,
           error_detail, postback_url, postback_host, excerpt
    from unnest($1::attempt_fact_3[])
    on conflict (packed_id, period) do nothing
    returning packed_id
), fact as (
    select *, packed_id in (select packed_id from inserted) as is_new from unnest($1::attempt_fact_3[]) with ordinality
), delivered as (
    insert into delivery_rows as old (period, stream, packed_code, event_id, digest, event_at, created_at, accepted_at,
                                      updated_at, packed_last_attempt_id, postback_url, status_code, error, succeeded,
                                      attempts, last_number, last_replay_id, next_attempt_at, planned_at, ended_at,
                                      indexed_scope, indexed_endpoint_id)
    select period, stream, packed_code, event_id, digest, event_at, published_at, accepted_at,
           created_at, packed_id, postback_url, status_code, error, succeeded,
           1, number, replay_id, next_attempt_at, case when next_attempt_at is not null then created_at end,
           case when next_attempt_at is null and trigger is null then created_at end,
           case when {_IS_INDEXED} then scope end, case when {_IS_INDEXED} then endpoint_id end
    from fact where is_new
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


def _in_rounds(attempts: Iterable[AttemptFinished]) -> list[list[AttemptFinished]]:
    """Split attempts so that no list has two of one delivery, since an upsert may change a row only once."""
    rounds: list[list[AttemptFinished]] = []
    seen: dict[str, int] = {}
    for fact in attempts:
        index = seen[fact.delivery.code] = seen.get(fact.delivery.code, -1) + 1
        if index == len(rounds):
            rounds.append([])
        rounds[index].append(fact)
    return rounds


async def write(
    connection: Connection,
    layout: periods.PeriodLayout,
    events: Sequence[EventAccepted],
    attempts: Sequence[AttemptFinished],
    horizon: Millis = 0,
) -> list[AttemptFinished]:
    """Write the rows, and return the attempts that were new. `events` are from `latest_routings`."""
    by_key = {key_of_fact(fact): fact for fact in events}
    attempt_keys = [key_of_delivery(fact.delivery) for fact in attempts]
    accepted_at = {key: fact.delivery.accepted_at for key, fact in zip(attempt_keys, attempts, strict=True)}
    with_used_ids = await periods.with_used_ids(connection, by_key)
    period_of = await periods.assign(connection, layout, by_key, with_used_ids, accepted_at, horizon)
    placed_events = [(fact, period_of[key], streams.of_event(fact)) for key, fact in by_key.items() if key in period_of]
    placed_attempts = {
        fact.id: (fact, period_of[key], streams.of_attempt(fact))
        for key, fact in zip(attempt_keys, attempts, strict=True)
        if key in period_of
    }
    await conflicts.notice(connection, [fact for fact in with_used_ids if key_of_fact(fact) in period_of])
    used = {(period, stream) for _, period, stream in (*placed_events, *placed_attempts.values())}
    numbers = await streams.numbers_of(connection, {stream: at for at, stream in sorted(used, key=itemgetter(0))})

    if placed_events:
        compress = await bodies.compressor(connection, events)
        rows = [event_fact(fact, at, numbers[stream], compress(fact.body)) for fact, at, stream in placed_events]
        await connection.execute(_EVENTS, rows)
    new, succeeded = [], []
    for group in _in_rounds(fact for fact, _, _ in placed_attempts.values()):
        placed = (placed_attempts[fact.id] for fact in group)
        rows = [_attempt_fact(fact, period, numbers[stream]) for fact, period, stream in placed]
        [(repeated, resolving)] = await connection.fetch(_ATTEMPTS, rows)
        new += _all_but(group, set(repeated))
        succeeded += resolving
    if succeeded:
        await connection.execute(RESOLVE, *zip(*succeeded, strict=True))
    return new


def _all_but(facts: list[AttemptFinished], places: set[int]) -> list[AttemptFinished]:
    return [fact for place, fact in enumerate(facts, 1) if place not in places] if places else facts


def event_fact(fact: EventAccepted, period: Millis, stream: int, body: bytes) -> tuple[Any, ...]:
    """Return a value of the schema's type `event_fact_5`."""
    return (
        period, stream, scope_key(fact.account, fact.mode), fact.id, fact.digest,
        fact.created_at, fact.published_at, fact.accepted_at, fact.directory_offset, fact.sequence, fact.input,
        fact.is_charge, fact.charge_code, fact.order_code, " ".join(fact.endpoint_ids),
        postback_column(fact.postback), fact.not_sent_reason, fact.charge_pointer, body,
        fact.variant,
    )  # fmt: skip


def _attempt_fact(fact: AttemptFinished, period: Millis, stream: int) -> tuple[Any, ...]:
    """Return a value of the schema's type `attempt_fact_3`."""
    to, detail = fact.delivery, fact.error_detail
    url, host = (None, None) if to.endpoint_id else (fact.url, fact.host)
    return (
        period, stream, scope_key(to.account, to.mode), to.endpoint_id or "",
        packed("att_", fact.id), packed("hook_", to.code), to.event_id,
        to.digest, to.event_at, to.published_at, to.accepted_at, fact.started_at,
        fact.number, None if fact.trigger == "automatic" else fact.trigger, fact.status == "success",
        fact.status_code, fact.response_ms, fact.error, detail and detail_column(detail), fact.next_attempt_at,
        url, host, fact.excerpt, fact.replay_id,
    )  # fmt: skip

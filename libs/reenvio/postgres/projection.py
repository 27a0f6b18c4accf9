"""Writes batches of facts to the tables. The resulting rows are the same if facts are reordered or repeated."""

from collections.abc import Iterable, Sequence
from typing import Any

from reenvio.model.encoding import encode
from reenvio.model.records import AttemptFinished, AttemptRequested, AttemptWithdrawn, EventAccepted, Fact, Replay
from reenvio.model.types import NOT_TRIED, STOP_REASONS, Millis
from reenvio.postgres.database import Connection, scope_key
from reenvio.postgres.fact_types import attempt_fact, event_fact

# After a crash the fan-out routes an event again. The later routing is the one that was sent, so it wins.
_EVENTS = """
insert into events (id, scope, digest, type, created_at, published_at, accepted_at, stamp, is_charge,
                    charge_code, order_code, endpoint_ids, postback, not_sent_reason, body, sequence, input,
                    charge_pointer)
select * from unnest($1::event_fact_4[])
on conflict (id, scope, digest) do update
set (published_at, accepted_at, stamp, is_charge, charge_code, order_code, endpoint_ids, postback, not_sent_reason,
     sequence, input, charge_pointer)
  = (excluded.published_at, excluded.accepted_at, excluded.stamp, excluded.is_charge, excluded.charge_code,
     excluded.order_code, excluded.endpoint_ids, excluded.postback, excluded.not_sent_reason, excluded.sequence,
     excluded.input, excluded.charge_pointer)
where (excluded.accepted_at, excluded.stamp) > (events.accepted_at, events.stamp)
"""

# Only newly inserted attempts are added to the totals, so a repeated fact counts once. The statement returns the
# deliveries that may have attempts to mark as resolved.
_ATTEMPTS = """
with fact as (
    select * from unnest($1::attempt_fact_2[])
), inserted as (
    insert into attempts (id, scope, code, event_id, event_type, endpoint_id, body_id, digest, accepted_at,
                          created_at, number, trigger, status, resolved, status_code, response_ms, error,
                          error_detail, next_attempt_at, url, host, user_agent, masked_headers, excerpt, format)
    select id, scope, code, event_id, event_type, endpoint_id, body_id, digest, accepted_at,
           created_at, number, trigger, status, status = 'success', status_code, response_ms, error,
           error_detail, next_attempt_at, url, host, user_agent, masked_headers, excerpt, format
    from fact
    on conflict (id) do nothing
    returning id
), new as (
    select * from fact where (id in (select id from inserted)) is true
), delivered as (
    insert into deliveries as old (code, scope, event_id, event_type, endpoint_id, body_id, digest, event_at,
                                   created_at, accepted_at, updated_at, last_attempt_id, url, url_key, status_code,
                                   error, succeeded, attempts, last_number, last_replay_id, planned_at, ended_at,
                                   next_attempt_at, format)
    select code, scope, event_id, event_type, endpoint_id, body_id, digest, event_at,
           published_at, accepted_at, created_at, id, url, hashtextextended(url, 0), status_code,
           error, status = 'success', 1, number, replay_id,
           case when next_attempt_at is not null then created_at end,
           case when next_attempt_at is null and trigger = 'automatic' then created_at end,
           next_attempt_at, format
    from new
    on conflict (code) do update set
        {latest},
        created_at = least(old.created_at, excluded.created_at),
        accepted_at = greatest(old.accepted_at, excluded.accepted_at),
        succeeded = old.succeeded or excluded.succeeded,
        attempts = old.attempts + 1,
        last_number = greatest(old.last_number, excluded.last_number),
        last_replay_id = greatest(old.last_replay_id, excluded.last_replay_id),
        planned_at = greatest(old.planned_at, excluded.planned_at),
        ended_at = greatest(old.ended_at, excluded.ended_at),
        next_attempt_at = greatest(old.next_attempt_at, excluded.next_attempt_at)
    returning event_id, scope, code, succeeded, attempts
), summed as (
    insert into activity as old (scope, hour, endpoint_id, succeeded, failed, answered, response_ms,
                                 last_success_at, last_failure_at, last_error)
    select scope, created_at / 3600000 * 3600000, endpoint_id,
           count(*) filter (where error is null), count(error), count(status_code),
           coalesce(sum(response_ms) filter (where status_code is not null), 0),
           max(created_at) filter (where error is null), max(created_at) filter (where error is not null),
           (array_agg(error order by created_at desc, error desc) filter (where error is not null))[1]
    from new where error is null or error not in {not_tried}
    group by 1, 2, 3 order by 1, 2, 3
    on conflict (scope, hour, endpoint_id) do update set
        succeeded = old.succeeded + excluded.succeeded,
        failed = old.failed + excluded.failed,
        answered = old.answered + excluded.answered,
        response_ms = old.response_ms + excluded.response_ms,
        last_success_at = greatest(old.last_success_at, excluded.last_success_at),
        last_failure_at = greatest(old.last_failure_at, excluded.last_failure_at),
        last_error = case when old.last_failure_at is null
                            or (excluded.last_failure_at, excluded.last_error) > (old.last_failure_at, old.last_error)
                          then excluded.last_error else old.last_error end
), counted as (
    insert into replay_counts as old (replay_id, succeeded, failed, unsent, endpoint_error, updated_at)
    select replay_id, count(*) filter (where error is null), count(error), count(*) filter (where error in {not_tried}),
           min(error) filter (where error in ('endpoint_deleted', 'endpoint_disabled')), max(created_at)
    from new where replay_id is not null group by 1 order by 1
    on conflict (replay_id) do update set
        succeeded = old.succeeded + excluded.succeeded,
        failed = old.failed + excluded.failed,
        unsent = old.unsent + excluded.unsent,
        endpoint_error = least(old.endpoint_error, excluded.endpoint_error),
        updated_at = greatest(old.updated_at, excluded.updated_at)
)
select event_id, scope, code from delivered where succeeded and attempts > 1
""".format(
    not_tried=NOT_TRIED,
    latest=", ".join(
        f"{column} = case when (excluded.updated_at, excluded.last_attempt_id) > (old.updated_at, old.last_attempt_id) "
        f"then excluded.{column} else old.{column} end"
        for column in (
            *("updated_at", "last_attempt_id", "url", "url_key", "status_code", "error"),
            *("digest", "event_at", "event_type", "body_id", "format"),
        )
    ),
)

_RESOLVE = """
update attempts set resolved = true
where ctid = any(array(
    select found.ctid
    from unnest($1::text[], $2::text[], $3::text[]) as succeeded (event_id, scope, code), lateral (
        select ctid from attempts
        where event_id = succeeded.event_id and (scope || code) = (succeeded.scope || succeeded.code) and not resolved
        offset 0
    ) as found
))
"""

_SUCCEEDED = """
select code from unnest($1::text[]) as wanted (code)
where (select succeeded from deliveries where code = wanted.code)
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


async def project(connection: Connection, facts: Sequence[Fact], *, horizon: Millis = 0) -> None:
    """Call this in a transaction. Attempts of events accepted before `horizon` have expired, and are skipped."""
    events = [fact for fact in facts if isinstance(fact, EventAccepted)]
    steps = [
        fact for fact in facts if not isinstance(fact, EventAccepted | Replay) and fact.delivery.accepted_at >= horizon
    ]
    await _project_events(connection, events)
    await _project_requests(connection, [step for step in steps if getattr(step, "trigger", None) != "automatic"])
    await _project_attempts(connection, [step for step in steps if isinstance(step, AttemptFinished)])
    for replay in facts:
        if isinstance(replay, Replay):
            values = replay.id, scope_key(replay.account, replay.mode), replay.created_at, replay.revision
            await connection.execute(_REPLAY, *values, replay.status, encode(replay).decode())


async def _project_events(connection: Connection, facts: list[EventAccepted]) -> None:
    facts.sort(key=lambda fact: (fact.accepted_at, fact.directory_offset))
    latest = {(fact.id, fact.account, fact.mode, fact.digest): fact for fact in facts}
    if latest:
        await connection.execute(_EVENTS, [event_fact(fact) for fact in latest.values()])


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
    await _run_by_column(connection, _REQUESTS, [rows[id_] for id_ in sorted(rows)])


async def _project_attempts(connection: Connection, facts: list[AttemptFinished]) -> None:
    # An upsert may change a row only once, so each further attempt of the same delivery goes in a further statement.
    rounds: list[list[AttemptFinished]] = []
    seen: dict[str, int] = {}
    for fact in facts:
        index = seen[fact.delivery.code] = seen.get(fact.delivery.code, -1) + 1
        if index == len(rounds):
            rounds.append([])
        rounds[index].append(fact)
    succeeded = []
    for group in rounds:
        succeeded += await connection.fetch(_ATTEMPTS, list(map(attempt_fact, await _but_needless(connection, group))))
    await _run_by_column(connection, _RESOLVE, succeeded)


async def _but_needless(connection: Connection, facts: list[AttemptFinished]) -> list[AttemptFinished]:
    """A stopped event that is read again has each of its deliveries ended again, even one that had succeeded.

    Leaving that out is the only step that depends on the order of facts, and one event's are always in one order.
    """
    closing = {fact.delivery.code for fact in facts if fact.error in STOP_REASONS and fact.trigger == "automatic"}
    needless = {row["code"] for row in await connection.fetch(_SUCCEEDED, list(closing))} if closing else ()
    return [fact for fact in facts if fact.delivery.code not in needless] if needless else facts


async def _run_by_column(connection: Connection, sql: str, rows: Sequence[Any]) -> None:
    if rows:
        await connection.execute(sql, *zip(*rows, strict=True))

"""Adds attempts to the hourly totals and to their replays' counts. Each attempt must be added once."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from reenvio.history.sql.columns import scope_key
from reenvio.history.sql.database import Connection, execute_by_column
from reenvio.model.records import AttemptFinished
from reenvio.model.times import HOUR
from reenvio.model.types import NOT_TRIED

_ACTIVITY = """
insert into activity as old (scope, hour, endpoint_id, succeeded, failed, answered, response_ms,
                             last_success_at, last_failure_at, last_error)
select * from unnest($1::text[], $2::bigint[], $3::text[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bigint[],
                     $8::bigint[], $9::bigint[], $10::text[])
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
"""

_REPLAY_COUNTS = """
insert into replay_counts as old (replay_id, succeeded, failed, unsent, endpoint_error, updated_at)
select * from unnest($1::text[], $2::bigint[], $3::bigint[], $4::bigint[], $5::text[], $6::bigint[])
on conflict (replay_id) do update set
    succeeded = old.succeeded + excluded.succeeded,
    failed = old.failed + excluded.failed,
    unsent = old.unsent + excluded.unsent,
    endpoint_error = least(old.endpoint_error, excluded.endpoint_error),
    updated_at = greatest(old.updated_at, excluded.updated_at)
"""


async def add(connection: Connection, attempts: Sequence[AttemptFinished]) -> None:
    by_hour, by_replay = defaultdict(list), defaultdict(list)
    for fact in attempts:
        to = fact.delivery
        if fact.error not in NOT_TRIED:
            by_hour[to.account, to.mode, fact.started_at // HOUR, to.endpoint_id or ""].append(fact)
        if fact.replay_id:
            by_replay[fact.replay_id].append(fact)
    hours = [
        (scope_key(account, mode), hour * HOUR, endpoint_id, *_activity(of_hour))
        for (account, mode, hour, endpoint_id), of_hour in by_hour.items()
    ]
    # In order, so that two projectors cannot deadlock.
    await execute_by_column(connection, _ACTIVITY, sorted(hours))
    await execute_by_column(connection, _REPLAY_COUNTS, [(key, *_counts(by_replay[key])) for key in sorted(by_replay)])


def _activity(attempts: Sequence[AttemptFinished]) -> tuple[Any, ...]:
    successes = [fact.started_at for fact in attempts if not fact.error]
    failures = [(fact.started_at, fact.error) for fact in attempts if fact.error]
    answers = [fact.response_ms or 0 for fact in attempts if fact.status_code is not None]
    counts = len(successes), len(failures), len(answers), sum(answers)
    return *counts, max(successes, default=None), *max(failures, default=(None, None))


def _counts(attempts: Sequence[AttemptFinished]) -> tuple[Any, ...]:
    errors = [fact.error for fact in attempts if fact.error]
    unsent = [error for error in errors if error in NOT_TRIED]
    endpoint_error = min(
        (error for error in unsent if error in ("endpoint_deleted", "endpoint_disabled")), default=None
    )
    return (
        len(attempts) - len(errors),
        len(errors),
        len(unsent),
        endpoint_error,
        max(each.started_at for each in attempts),
    )

"""Making in the old tables the changes that are made in the new ones."""

from collections.abc import Sequence

from reenvio.model.records import AttemptFinished, EventAccepted
from reenvio.postgres.database import Connection, execute_by_column
from reenvio.postgres.events import Key
from reenvio.postgres.history_rows import ROUTING, in_rounds, merged_delivery
from reenvio.postgres.old_tables.fact_types import attempt_fact, event_fact
from reenvio.postgres.rows import attempts_with, delivery_with, events_with

_EVENTS = f"""
insert into events (id, scope, digest, type, created_at, body, {ROUTING})
select id, scope, digest, type, created_at, body, {ROUTING} from unnest($1::event_fact_4[])
on conflict (id, scope, digest) do update set ({ROUTING}) = (excluded.{ROUTING.replace(", ", ", excluded.")})
where (excluded.accepted_at, excluded.stamp) > (events.accepted_at, events.stamp)
"""

_OF_ATTEMPT = """
id, scope, code, event_id, event_type, endpoint_id, body_id, digest, accepted_at, created_at, number, trigger, status,
status_code, response_ms, error, error_detail, next_attempt_at, url, host, user_agent, masked_headers, excerpt, format
"""
_OF_DELIVERY = """
code, scope, event_id, event_type, endpoint_id, body_id, digest, event_at, accepted_at, url, status_code, error,
next_attempt_at, format
"""
_ATTEMPTS = f"""
with inserted as (
    insert into attempts ({_OF_ATTEMPT}, resolved)
    select {_OF_ATTEMPT}, status = 'success' from unnest($1::attempt_fact_2[])
    on conflict (id) do nothing
    returning id
), delivered as (
    insert into deliveries as old ({_OF_DELIVERY}, created_at, updated_at, last_attempt_id, url_key, succeeded,
                                   attempts, last_number, last_replay_id, planned_at, ended_at)
    select {_OF_DELIVERY}, published_at, created_at, id, hashtextextended(url, 0), status = 'success', 1,
           number, replay_id, case when next_attempt_at is not null then created_at end,
           case when next_attempt_at is null and trigger = 'automatic' then created_at end
    from unnest($1::attempt_fact_2[]) where (id in (select id from inserted)) is true
    on conflict (code) do update
    set {merged_delivery("last_attempt_id", "url", "url_key", "event_type", "body_id", "format")}
    returning event_id, scope, code, succeeded and attempts > 1 as resolves
)
select array(select id from inserted), array(select (event_id, scope, code) from delivered where resolves)
"""
_OF_EVENT = "attempts.event_id = wanted.event and attempts.scope || '' = of_scope"  # not by the scope's index
_RESOLVE = f"""
update attempts set resolved = true from unnest($1::text[], $2::text[], $3::text[]) as wanted (event, of_scope, of_code)
where {_OF_EVENT} and code = of_code and not resolved
"""

_COPY_STOPS = f"""
with wanted as (
    select * from unnest($1::text[], $2::text[], $3::bigint[]) as wanted (event, of_scope, of_digest)
), stopped as (
    update events set cancelled = new.cancelled, erased = new.erased, postback = new.postback,
                      body = case when new.erased then new.body else events.body end
    from wanted, lateral {events_with("of_scope", "event")} as new
    where events.id = event and events.scope || '' = of_scope and events.digest = of_digest and new.digest = of_digest
), cleared as (
    update attempts set url = new.url, error_detail = new.error_detail, excerpt = new.excerpt
    from wanted, lateral {attempts_with("of_scope", "event")} as new
    where attempts.id = new.id and new.digest = of_digest
    returning new.packed_code
)
update deliveries set url = new.url, url_key = hashtextextended(new.url, 0)
from (select distinct packed_code from cleared) as cleared, lateral {delivery_with("cleared.packed_code")} as new
where deliveries.code = new.code and deliveries.url <> new.url
"""


async def write(
    connection: Connection, events: Sequence[EventAccepted], attempts: Sequence[AttemptFinished]
) -> list[AttemptFinished]:
    """As `history_rows.write` does."""
    if events:
        await connection.execute(_EVENTS, list(map(event_fact, events)))
    new, succeeded = [], []
    for group in in_rounds(attempts):
        [(inserted, resolving)] = await connection.fetch(_ATTEMPTS, list(map(attempt_fact, group)))
        by_id = {fact.id: fact for fact in group}
        new += [by_id[each] for each in inserted]
        succeeded += resolving
    await execute_by_column(connection, _RESOLVE, succeeded)
    return new


async def copy_stops(connection: Connection, keys: Sequence[Key]) -> None:
    """For events that have just been cancelled or erased in the new tables."""
    await execute_by_column(connection, _COPY_STOPS, keys)

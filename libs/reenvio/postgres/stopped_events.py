"""Marking events as cancelled or erased, and removing buyers' data from the rows. Every step is safe to repeat.

Rows are updated by their keys and not by their places, so that none is missed when another transaction changes it too.
"""

from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any

import msgspec

from reenvio.controls.stopping import erased_body, erased_detail, erased_postback, erased_request, erased_url
from reenvio.model.encoding import encode
from reenvio.model.records import AttemptRequested
from reenvio.model.types import Millis
from reenvio.model.urls import Url
from reenvio.postgres.bodies import body_of, load_dictionaries
from reenvio.postgres.database import Connection, Row, execute_by_column
from reenvio.postgres.deliveries import SCHEDULED_AT
from reenvio.postgres.events import Key, code_of, heads, key_of
from reenvio.postgres.rows import ITS_SCOPE, attempts_with, delivery_with, event_with

_BODIES_AT_ONCE = 100

_KEYS = "unnest($1::text[], $2::text[], $3::bigint[]) as wanted (event, of_scope, of_digest)"
_IS_WANTED = f"event_key = event_key(of_scope, event) and id = event and digest = of_digest and {ITS_SCOPE} = of_scope"
_ATTEMPTS = f"""
select attempts.* from {_KEYS}, lateral {attempts_with("of_scope", "event", "of_digest")} as attempts
"""

_CANCEL = f"update event_rows set cancelled = true from {_KEYS} where {_IS_WANTED} and not cancelled"
_UNERASED = f"""
select id, scope, digest, postback, body from {_KEYS}, lateral {event_with("of_scope", "event", "of_digest")} as events
where not erased
"""
_ERASE_EVENTS = f"""
update event_rows set erased = true, body = new_body, postback = new_postback
from unnest($1::text[], $2::text[], $3::bigint[], $4::bytea[], $5::text[])
as wanted (event, of_scope, of_digest, new_body, new_postback)
where {_IS_WANTED}
"""
_WITH_BUYERS_DATA = f"{_ATTEMPTS} where endpoint_id = '' or excerpt <> '' or status_code between 300 and 399"
_ERASE_ATTEMPTS = """
update attempt_rows set postback_url = url, error_detail = detail, excerpt = left(excerpt, 0)
from unnest($1::bytea[], $2::text[], $3::text[]) as wanted (id, url, detail) where packed_id = wanted.id
"""
_ERASE_DELIVERIES = """
update delivery_rows set postback_url = url
from unnest($1::bytea[], $2::text[]) as wanted (code, url) where packed_code = wanted.code and postback_url <> url
"""
_PENDING = """
select id, fact from unnest($1::text[]) as wanted (code), lateral (
    select * from requests where code = wanted.code and not done offset 0
) as requests
"""
_OLD_CHARGES = """
select old.* from unnest($1::text[], $2::text[], $3::bigint[]) as wanted (of_scope, charge, at), lateral (
    select * from old_charges where code = charge and scope = of_scope offset 0
) as old
where published_at = at
"""
_ERASE_OLD_CHARGE = """
update old_charges set erased = true, body = $4, postback = $5 where code = $1 and scope = $2 and published_at = $3
"""

_WAITING_RETRIES = f"""
select distinct on (code) * from ({_ATTEMPTS} where next_attempt_at > $4 and not resolved) as failed
where (select {SCHEDULED_AT} from {delivery_with("failed.packed_code", "failed.period")} as delivery) > $4
order by code, number desc
"""
_DEAD_POSTBACKS = f"select distinct scope, code from ({_ATTEMPTS} where endpoint_id = '' and status = 'dead') as dead"
_SAVE_COUNT = """
insert into erasures as old (id, events) values ($1, $2)
on conflict (id) do update set events = greatest(old.events, excluded.events)
"""


async def cancel(connection: Connection, keys: Sequence[Key]) -> None:
    await execute_by_column(connection, _CANCEL, keys)


async def erase(connection: Connection, keys: Sequence[Key]) -> None:
    async with connection.transaction():
        async for events in _with_bodies(connection, _UNERASED, keys):
            erased = [(*key_of(row), erased_body(body_of(row)), _postback(row)) for row in events]
            await execute_by_column(connection, _ERASE_EVENTS, erased)
        await _erase_attempts(connection, await _fetch(connection, _WITH_BUYERS_DATA, keys))
    await _erase_pending(connection, [code_of(event, None) for event in await heads(connection, keys) if event])


async def erase_old_charges(connection: Connection, charges: Sequence[Row]) -> None:
    keys = [(row["scope"], row["code"], row["published_at"]) for row in charges]
    async for rows in _with_bodies(connection, _OLD_CHARGES, keys):
        values = [
            (row["code"], row["scope"], row["published_at"], erased_body(body_of(row)), _postback(row)) for row in rows
        ]
        await connection.executemany(_ERASE_OLD_CHARGE, values)


async def waiting_retries(connection: Connection, keys: Sequence[Key], now: Millis) -> list[Row]:
    """The last attempt of each of the events' deliveries that has a retry which is not yet due."""
    return await _fetch(connection, _WAITING_RETRIES, keys, now)


async def dead_postbacks(connection: Connection, keys: Sequence[Key]) -> list[Row]:
    """The `scope` and `code` of each."""
    return await _fetch(connection, _DEAD_POSTBACKS, keys)


async def save_counts(connection: Connection, events_by_erasure: Mapping[str, int]) -> None:
    """Record that these erasures are done."""
    await connection.executemany(_SAVE_COUNT, events_by_erasure.items())


async def erased_count(connection: Connection, erasure_id: str) -> int | None:
    """None until the erasure is done."""
    count: int | None = await connection.fetchval("select events from erasures where id = $1", erasure_id)
    return count


async def _with_bodies(connection: Connection, sql: str, keys: Sequence[Any]) -> AsyncIterator[list[Row]]:
    for start in range(0, len(keys), _BODIES_AT_ONCE):
        yield await load_dictionaries(connection, await _fetch(connection, sql, keys[start : start + _BODIES_AT_ONCE]))


async def _erase_attempts(connection: Connection, rows: Sequence[Row]) -> None:
    attempts, postbacks = [], {}
    for row in rows:
        url = None if row["endpoint_id"] else erased_url(row["url"], None)
        attempts.append((row["packed_id"], url, erased_detail(row["error_detail"])))
        if url is not None:
            postbacks[row["packed_code"]] = url
    await execute_by_column(connection, _ERASE_ATTEMPTS, attempts)
    await execute_by_column(connection, _ERASE_DELIVERIES, postbacks.items())


async def _erase_pending(connection: Connection, codes: list[str]) -> None:
    pending = [
        msgspec.json.decode(row["fact"], type=AttemptRequested) for row in await connection.fetch(_PENDING, codes)
    ]
    values = [(fact.id, encode(erased_request(fact)).decode()) for fact in pending]
    await connection.executemany("update requests set fact = $2 where id = $1 and not done", values)


def _postback(row: Row) -> str | None:
    stored: str | None = row["postback"]
    return stored and encode(erased_postback(msgspec.json.decode(stored, type=Url))).decode()


async def _fetch(connection: Connection, sql: str, keys: Sequence[Key], *values: object) -> list[Row]:
    return await connection.fetch(sql, *zip(*keys, strict=True), *values) if keys else []

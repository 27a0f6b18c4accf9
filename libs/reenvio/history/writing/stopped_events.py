"""Marks events as cancelled or erased, and removes buyers' data from the rows. Every step is safe to repeat.

Rows are updated by their keys and not by their places, so that none is missed when another transaction changes it too.
"""

from collections.abc import AsyncIterator, Sequence
from typing import Any

import msgspec

from reenvio.controls.stopping import erased_body, erased_postback, erased_request, erased_url
from reenvio.history.sql.bodies import body_column, body_of, load_dictionaries
from reenvio.history.sql.columns import (
    RowKey,
    detail_column,
    detail_in,
    key_of_fact,
    key_of_original_fact,
    key_of_row,
    postback_column,
    postback_in,
    scope_of,
)
from reenvio.history.sql.database import Connection, Row, execute_by_column, fetch_by_column
from reenvio.history.sql.lookups import ITS_SCOPE, attempts_with, event_with
from reenvio.model.encoding import encode
from reenvio.model.records import AttemptRequested, EventAccepted
from reenvio.model.types import POSTBACK, delivery_code

_BODIES_AT_ONCE = 100

_KEYS = "unnest($1::text[], $2::text[], $3::bigint[]) as wanted (event, of_scope, of_digest)"
_IS_WANTED = f"event_key = event_key(of_scope, event) and id = event and digest = of_digest and {ITS_SCOPE} = of_scope"
ATTEMPTS = f"""
select attempts.* from {_KEYS}, lateral {attempts_with("of_scope", "event", "of_digest")} as attempts
"""

_CANCEL = f"update event_rows set cancelled = true from {_KEYS} where {_IS_WANTED} and not cancelled"
_UNERASED = f"""
select id, scope, digest, postback, body from {_KEYS}, lateral {event_with("of_scope", "event", "of_digest")} as events
where not erased
"""
_ERASED = f"""
select id, scope, digest from {_KEYS}, lateral {event_with("of_scope", "event", "of_digest")} as events where erased
"""
_ERASE_EVENTS = f"""
update event_rows set erased = true, body = case when child is null then new_body else body end, postback = new_postback
from unnest($1::text[], $2::text[], $3::bigint[], $4::bytea[], $5::text[])
as wanted (event, of_scope, of_digest, new_body, new_postback)
where {_IS_WANTED}
"""
_WITH_BUYERS_DATA = f"{ATTEMPTS} where endpoint_id = '' or excerpt <> '' or status_code between 300 and 399"
_ERASE_ATTEMPTS = """
update attempt_rows set postback_url = url, error_detail = detail, excerpt = left(excerpt, 0)
from unnest($1::bytea[], $2::text[], $3::text[]) as wanted (id, url, detail) where packed_id = wanted.id
"""
_ERASE_DELIVERIES = """
update delivery_rows set postback_url = url
from unnest($1::bytea[], $2::text[]) as wanted (code, url) where packed_code = wanted.code and postback_url <> url
"""
_VARIANTS = f"select scope, id, variant from {_KEYS}, lateral {event_with('of_scope', 'event', 'of_digest')} as events"
_PENDING = """
select id, fact from unnest($1::text[]) as wanted (code), lateral (
    select * from requests where code = wanted.code and not done offset 0
) as requests
"""
_ERASE_PENDING = "update requests set fact = $2 where id = $1 and not done"
_OLD_CHARGES = """
select old.* from unnest($1::text[], $2::text[], $3::bigint[]) as wanted (of_scope, charge, at), lateral (
    select * from old_charges where code = charge and scope = of_scope offset 0
) as old
where published_at = at
"""
_ERASE_OLD_CHARGE = """
update old_charges set erased = true, body = $4, postback = $5 where code = $1 and scope = $2 and published_at = $3
"""


async def cancel(connection: Connection, keys: Sequence[RowKey]) -> None:
    await execute_by_column(connection, _CANCEL, keys)


async def erase(connection: Connection, keys: Sequence[RowKey]) -> None:
    async with connection.transaction():
        async for events in _with_bodies(connection, _UNERASED, keys):
            erased = [(*key_of_row(row), _body(row), _postback(row)) for row in events]
            await execute_by_column(connection, _ERASE_EVENTS, erased)
        await _erase_attempts(connection, await fetch_by_column(connection, _WITH_BUYERS_DATA, keys))
    await _erase_pending(connection, keys)


async def erase_copies_without_body(connection: Connection, copies: Sequence[EventAccepted]) -> None:
    """Erase the copies whose child's row is erased. It stays so if the same body is published again."""
    wanted = set(map(key_of_original_fact, copies))
    erased = set(map(key_of_row, await fetch_by_column(connection, _ERASED, wanted)))
    if keys := [key_of_fact(copy) for copy in copies if key_of_original_fact(copy) in erased]:
        await erase(connection, keys)


async def erase_old_charges(connection: Connection, charges: Sequence[Row]) -> None:
    keys = [(row["scope"], row["code"], row["published_at"]) for row in charges]
    async for rows in _with_bodies(connection, _OLD_CHARGES, keys):
        values = [(row["code"], row["scope"], row["published_at"], _body(row), _postback(row)) for row in rows]
        await connection.executemany(_ERASE_OLD_CHARGE, values)


async def _with_bodies(connection: Connection, sql: str, keys: Sequence[Any]) -> AsyncIterator[list[Row]]:
    for start in range(0, len(keys), _BODIES_AT_ONCE):
        rows = await fetch_by_column(connection, sql, keys[start : start + _BODIES_AT_ONCE])
        yield await load_dictionaries(connection, rows)


async def _erase_attempts(connection: Connection, rows: Sequence[Row]) -> None:
    attempts, postbacks = [], {}
    for row in rows:
        url, detail = None if row["endpoint_id"] else erased_url(row["url"], POSTBACK), detail_in(row)
        attempts.append((row["packed_id"], url, detail and detail_column(detail.erased())))
        if url is not None:
            postbacks[row["packed_code"]] = url
    await execute_by_column(connection, _ERASE_ATTEMPTS, attempts)
    await execute_by_column(connection, _ERASE_DELIVERIES, postbacks.items())


async def _erase_pending(connection: Connection, keys: Sequence[RowKey]) -> None:
    events = await fetch_by_column(connection, _VARIANTS, keys)
    codes = [delivery_code(*scope_of(scope), id_, variant, POSTBACK.endpoint_id) for scope, id_, variant in events]
    pending = [
        msgspec.json.decode(row["fact"], type=AttemptRequested) for row in await connection.fetch(_PENDING, codes)
    ]
    values = [(fact.id, encode(erased_request(fact)).decode()) for fact in pending]
    await connection.executemany(_ERASE_PENDING, values)


def _body(row: Row) -> bytes:
    return body_column(erased_body(body_of(row)))


def _postback(row: Row) -> str | None:
    return postback_column(erased_postback(postback_in(row)))

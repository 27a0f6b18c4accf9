"""Marking events as cancelled or erased, and removing buyers' data from the rows. Every step is safe to repeat.

Rows are updated by their primary keys, one at a time, so that none is missed when another transaction changes it too.
"""

from collections.abc import Mapping, Sequence

import msgspec

from reenvio.controls.stopping import erased_body, erased_detail, erased_postback, erased_request, erased_url
from reenvio.model.encoding import encode
from reenvio.model.records import AttemptRequested
from reenvio.model.types import Millis, delivery_code
from reenvio.model.urls import Url
from reenvio.postgres.database import Connection, Row, scope_of
from reenvio.postgres.deliveries import SCHEDULED_AT
from reenvio.postgres.events import Key, key_of

_KEYS = "unnest($1::text[], $2::text[], $3::bigint[]) as wanted (event, of_scope, of_digest)"
_IS_EVENT = "id = $1 and scope = $2 and digest = $3"
_ATTEMPTS = f"""
select attempts.* from {_KEYS}, lateral (select * from attempts where event_id = wanted.event offset 0) as attempts
where scope = of_scope and digest = of_digest
"""

_UNERASED = f"""
select id, scope, digest, postback, substring(body for 512) as body from {_KEYS}, lateral (
    select * from events where id = wanted.event and scope = of_scope and digest = of_digest offset 0
) as events
where not erased
"""
_WITH_BUYERS_DATA = f"{_ATTEMPTS} and (endpoint_id = '' or excerpt <> '' or status_code between 300 and 399)"
_PENDING = """
select id, fact from unnest($1::text[]) as wanted (code), lateral (
    select * from requests where code = wanted.code and not done offset 0
) as requests
"""
_DELIVERY_URL = "update deliveries set url = $2, url_key = hashtextextended($2, 0) where code = $1 and url <> $2"
_OLD_CHARGE = """
update old_charges set erased = true, body = $4, postback = $5 where code = $1 and scope = $2 and published_at = $3
"""

_WAITING_RETRIES = f"""
select distinct on (code) * from ({_ATTEMPTS} and next_attempt_at > $4 and not resolved) as failed
where (select {SCHEDULED_AT} from deliveries where code = failed.code) > $4
order by code, number desc
"""
_DEAD_POSTBACKS = f"select distinct scope, code from ({_ATTEMPTS} and endpoint_id = '' and status = 'dead') as dead"
_SAVE_COUNT = """
insert into erasures as old (id, events) values ($1, $2)
on conflict (id) do update set events = greatest(old.events, excluded.events)
"""


async def cancel(connection: Connection, keys: Sequence[Key]) -> None:
    await connection.executemany(f"update events set cancelled = true where {_IS_EVENT} and not cancelled", keys)


async def erase(connection: Connection, keys: Sequence[Key]) -> None:
    events, attempts = await _fetch(connection, _UNERASED, keys), await _fetch(connection, _WITH_BUYERS_DATA, keys)
    await connection.executemany(
        f"update events set erased = true, body = $4, postback = $5 where {_IS_EVENT}",
        [(*key_of(row), erased_body(row["body"]), _postback(row)) for row in events],
    )
    urls = [erased_url(row["url"], row["endpoint_id"]) for row in attempts]
    await connection.executemany(
        "update attempts set url = $2, error_detail = $3, excerpt = left(excerpt, 0) where id = $1",
        [(row["id"], url, erased_detail(row["error_detail"])) for row, url in zip(attempts, urls, strict=True)],
    )
    postbacks = {row["code"]: url for row, url in zip(attempts, urls, strict=True) if not row["endpoint_id"]}
    await connection.executemany(_DELIVERY_URL, postbacks.items())
    await _erase_pending(connection, [delivery_code(*scope_of(scope), event_id, None) for event_id, scope, _ in keys])


async def erase_old_charges(connection: Connection, rows: Sequence[Row]) -> None:
    values = [
        (row["code"], row["scope"], row["published_at"], erased_body(row["body"]), _postback(row)) for row in rows
    ]
    await connection.executemany(_OLD_CHARGE, values)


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

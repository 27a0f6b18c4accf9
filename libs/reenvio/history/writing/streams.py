"""Numbers the streams. A stream is what many rows have in common, such as their scope, event type and endpoint."""

from collections.abc import Mapping
from functools import lru_cache
from hashlib import blake2b

from reenvio.history.sql.columns import scope_key
from reenvio.history.sql.database import Connection
from reenvio.model.encoding import encode
from reenvio.model.records import AttemptFinished, EventAccepted
from reenvio.model.types import Millis

Stream = tuple[str | None, ...]  # the values of _COLUMNS

_COLUMNS = "scope, event_type, endpoint_id, status, body_id, format, url, host, user_agent, masked_headers"
_KNOWN = """
select fingerprint, id from unnest($1::bytea[], $2::bigint[]) as wanted (fingerprint, period), lateral (
    select id from streams where fingerprint = wanted.fingerprint and last_period + 0 >= wanted.period offset 0
) as streams
"""
# Logical replication copies the rows to a new server, but not the sequence that numbers them.
_CATCH_UP = """
select setval('streams_id_seq', max(id)) from streams
having max(id) >= (select last_value + is_called::integer from streams_id_seq)
"""
_SAVE = f"""
insert into streams as old (fingerprint, last_period, {_COLUMNS})
select * from unnest($1::bytea[], $2::bigint[], {", ".join(f"${number}::text[]" for number in range(3, 13))})
on conflict (fingerprint) do update set last_period = greatest(old.last_period, excluded.last_period)
returning fingerprint, id
"""


def of_event(fact: EventAccepted) -> Stream:
    return scope_key(fact.account, fact.mode), fact.type, None, None, None, None, None, None, None, None


def of_attempt(fact: AttemptFinished) -> Stream:
    to = fact.delivery
    url, host = (fact.url, fact.host) if to.endpoint_id else (None, None)
    return (
        scope_key(to.account, to.mode), to.event_type, to.endpoint_id or "", fact.status, to.body_id, to.format,
        url, host, fact.user_agent, " ".join(fact.masked_headers) or None,
    )  # fmt: skip


async def numbers_of(connection: Connection, last_periods: Mapping[Stream, Millis]) -> dict[Stream, int]:
    """Return each stream's number, and keep the stream for as long as the given period."""
    wanted = {_fingerprint(stream): stream for stream in last_periods}
    found = await connection.fetch(_KNOWN, list(wanted), list(last_periods.values()))
    if missing := sorted(wanted.keys() - {fingerprint for fingerprint, _ in found}):  # in order, to avoid deadlocks
        rows = [(each, last_periods[wanted[each]], *wanted[each]) for each in missing]
        await connection.execute(_CATCH_UP)
        found += await connection.fetch(_SAVE, *zip(*rows, strict=True))
    return {wanted[fingerprint]: number for fingerprint, number in found}


@lru_cache(maxsize=2000)
def _fingerprint(stream: Stream) -> bytes:
    return blake2b(encode(stream), digest_size=16).digest()

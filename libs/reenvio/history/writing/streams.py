"""Numbers the streams. A stream is what many rows have in common, such as their scope, event type and endpoint."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from operator import itemgetter
from typing import NamedTuple

from reenvio.history.sql.database import Connection, fetch_by_column
from reenvio.model.encoding import encode
from reenvio.model.records import AttemptFinished, EventAccepted
from reenvio.model.types import Millis

Stream = tuple[str, *tuple[str | None, ...], bool]  # the values of _COLUMNS

MOST_UNBUNDLED = 128  # streams of a scope. The rows of its others have more indexes: see listings.py

_COLUMNS = "scope, event_type, endpoint_id, status, body_id, format, url, host, user_agent, masked_headers, of_children"
_STORED = "fingerprint, last_period, id, endpoint_bundle, type_bundle"
_KNOWN = f"""
select streams.* from unnest($1::bytea[]) as wanted (print),
lateral (select {_STORED} from streams where fingerprint = print offset 0) as streams
"""
# The sequence starts again at its end, and logical replication does not copy it. So its next number may be in use.
_FREE_NUMBERS = f"""
select number from (select nextval('streams_id_seq') as number from (select generate_series(1, {2**32})) as try) as next
where not exists (select from streams where id = number::integer offset 0) limit $1
"""
_UNBUNDLED = """
select of_scope, count(*) from unnest($1::text[]) as wanted (of_scope), lateral (
    select from streams where scope = of_scope and endpoint_bundle is null order by endpoint_bundle offset 0
) as unbundled group by of_scope
"""
_BUNDLED_BY = "case when of_children then scope || ' children' else scope end"
_SAVE = f"""
insert into streams as old (fingerprint, last_period, id, {_COLUMNS}, endpoint_bundle, type_bundle)
select fingerprint, last_period, id, {_COLUMNS},
       case when is_bundled then endpoint_bundle_of({_BUNDLED_BY}, event_type, endpoint_id, status, url) end,
       case when is_bundled then type_bundle_of({_BUNDLED_BY}, event_type, endpoint_id, status) end
from unnest($1::bytea[], $2::bigint[], $3::integer[], $4::boolean[],
            {", ".join(f"${number}::text[]" for number in range(5, 15))}, $15::boolean[])
as new (fingerprint, last_period, id, is_bundled, {_COLUMNS})
order by fingerprint  -- to avoid deadlocks
on conflict (fingerprint) do update set last_period = greatest(old.last_period, excluded.last_period)
returning {_STORED}
"""


class Numbers(NamedTuple):
    """What a row stores in place of its stream."""

    stream: int
    endpoint_bundle: int | None = None
    type_bundle: int | None = None


def of_event(scope: str, fact: EventAccepted) -> Stream:
    return scope, fact.type, None, None, None, None, None, None, None, None, fact.child is not None


def of_attempt(scope: str, fact: AttemptFinished) -> Stream:
    to = fact.delivery
    url, host = (fact.url, fact.host) if to.endpoint_id else (None, None)
    return (
        scope, to.event_type, to.endpoint_id or "", fact.status, to.body_id, to.format,
        url, host, fact.user_agent, " ".join(fact.masked_headers) or None, to.child is not None,
    )  # fmt: skip


async def numbers_of(connection: Connection, uses: Sequence[tuple[Stream, Millis]]) -> list[Numbers]:
    """Return the numbers of each stream, and keep the stream for as long as the period that it comes with."""
    distinct: dict[tuple[Stream, Millis], int] = {}
    places = [distinct.setdefault(use, len(distinct)) for use in uses]
    wanted = {_fingerprint(stream): (stream, period) for stream, period in sorted(distinct, key=itemgetter(1))}
    stored = {row["fingerprint"]: row for row in await connection.fetch(_KNOWN, list(wanted))}
    rows = await _new_rows(connection, {each: use for each, use in wanted.items() if each not in stored})
    for each, row in stored.items():
        stream, period = wanted[each]
        if row["last_period"] < period:
            rows.append((each, period, row["id"], False, *stream))
    stored |= {row["fingerprint"]: row for row in await fetch_by_column(connection, _SAVE, rows)}
    numbers = [Numbers(*stored[_fingerprint(stream)][2:]) for stream, _ in distinct]
    return [numbers[place] for place in places]


async def _new_rows(connection: Connection, new: Mapping[bytes, tuple[Stream, Millis]]) -> list[tuple[object, ...]]:
    if not new:
        return []
    free = await connection.fetch(_FREE_NUMBERS, len(new))
    scopes = {stream[0] for stream, _ in new.values()}
    counts = Counter[str](dict(map(tuple, await connection.fetch(_UNBUNDLED, list(scopes)))))
    rows: list[tuple[object, ...]] = []
    for (fingerprint, (stream, period)), (number,) in zip(new.items(), free, strict=True):
        counts[stream[0]] += 1
        rows.append((fingerprint, period, number, counts[stream[0]] > MOST_UNBUNDLED, *stream))
    return rows


@lru_cache(maxsize=4000)
def _fingerprint(stream: Stream) -> bytes:
    """Hash a stream. Its last value counts only if it is true, since stored streams were hashed without it."""
    return blake2b(encode(stream if stream[-1] else stream[:-1]), digest_size=16).digest()

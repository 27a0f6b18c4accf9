"""Compresses events' bodies, and reads them back. Postgres itself compresses nothing under 2 KB."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from reenvio.history.sql.database import Connection, Row
from reenvio.history.sql.dictionary import LARGEST_SAMPLED, LEVEL, SAMPLE, make_dictionary
from reenvio.model.records import EventAccepted
from reenvio.model.times import DAY
from reenvio.model.zstd import zstd

_RELEARN_AFTER = 7 * DAY
_LATEST_BODIES = f"""
select body from (select body, child from event_rows order by accepted_at desc limit {2 * SAMPLE}) as latest
where length(body) <= {LARGEST_SAMPLED} and child is null limit {SAMPLE}
"""

# An id is a checksum of its dictionary, so this holds for any database, and after a restore.
_dictionaries: dict[int, zstd.ZstdDict] = {}


def body_of(row: Row) -> bytes:
    """Decompress the body of a row that has been through `load_dictionaries`."""
    stored: bytes = row["body"]
    if stored.startswith(b"{"):
        return stored
    number = _dictionary_id(stored)
    return zstd.decompress(stored, _dictionaries[number] if number else None)


def body_column(body: bytes) -> bytes:
    """Store a short body as it is, unless it has an escape, which `charges.OLD_EVENT_ID` could not read."""
    return zstd.compress(body) if b"\\" in body else body


async def load_dictionaries(connection: Connection, rows: list[Row]) -> list[Row]:
    """Fetch the dictionaries that the rows' bodies need, and return the rows."""
    await _load(connection, {_dictionary_id(row["body"]) for row in rows})
    return rows


async def compressor(connection: Connection, events: Sequence[EventAccepted]) -> Callable[[Any], bytes]:
    """Return a compressor for these events. Call it in the transaction that stores them: it may add a dictionary."""
    latest = await connection.fetchrow("select id, learned_at from dictionaries order by learned_at desc limit 1")
    number = latest["id"] if latest else 0
    if latest is None or events[-1].accepted_at > latest["learned_at"] + _RELEARN_AFTER:
        number = await _learn(connection, events) or number
    await _load(connection, [number])
    dictionary = _dictionaries[number].as_digested_dict if number else None
    return partial(zstd.ZstdCompressor(LEVEL, zstd_dict=dictionary).compress, mode=zstd.ZstdCompressor.FLUSH_FRAME)


async def _learn(connection: Connection, events: Sequence[EventAccepted]) -> int | None:
    """Store a new dictionary and return its id, or None while there are too few bodies."""
    sample = [bytes(event.body) for event in events if len(event.body) <= LARGEST_SAMPLED and not event.child][:SAMPLE]
    stored = await connection.fetch(_LATEST_BODIES) if len(sample) < SAMPLE else []
    if len(sample) + len(stored) < SAMPLE:
        return None
    made = make_dictionary([*sample, *map(body_of, await load_dictionaries(connection, stored))][:SAMPLE])
    sql = "insert into dictionaries (id, learned_at, content) values ($1, $2, $3) on conflict (id) do nothing"
    await connection.execute(sql, made.dict_id, events[-1].accepted_at, made.dict_content)
    return made.dict_id


async def _load(connection: Connection, numbers: Iterable[int]) -> None:
    if missing := [number for number in numbers if number and number not in _dictionaries]:
        for number, content in await connection.fetch(
            "select id, content from dictionaries where id = any($1)", missing
        ):
            _dictionaries[number] = zstd.ZstdDict(content)


def _dictionary_id(stored: bytes) -> int:
    return 0 if stored.startswith(b"{") else zstd.get_frame_info(stored).dictionary_id

"""Takes in a backup of `dictionaries` and `old_charges`, the two tables that cannot be rebuilt from Kafka."""

import re
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager

import asyncpg

from reenvio.history.sql import charges
from reenvio.history.sql.database import Connection
from reenvio.runtime.errors import Fatal

TABLES = "dictionaries", "old_charges"
BATCH = 2000  # charges, for which the projection may have to wait

_COPY = re.compile(rf"COPY (?:\S+\.)?({'|'.join(TABLES)}) \(([a-z_, ]+)\) FROM stdin;\r?\n".encode())
_COPIES = """
create temporary table restored_dictionaries (like dictionaries);
create temporary table restored_old_charges (like old_charges including defaults, number bigserial primary key);
"""
_LACKS_DICTIONARIES = r"select from restored_old_charges where substring(body for 1) <> '\x7b' limit 1"
_ADD_DICTIONARIES = "insert into dictionaries select * from restored_dictionaries on conflict (id) do nothing"
_MERGE = f"""
with gone as (
    select *, code as charge_code, {charges.OLD_EVENT_ID} as id, '' as type, true as is_charge, false as cancelled
    from restored_old_charges where number > $1 and number <= $1 + $2
) {charges.KEEP_STATES}
"""
_COLUMNS = """
select string_agg(quote_ident(attname), ', ' order by attnum) from pg_attribute
where attrelid = $1::regclass and attnum > 0
"""


async def merge(connection: Connection, dump: Iterable[bytes], report: Callable[[int, int], None]) -> int:
    """Add the charges in the lines of a plain `pg_dump` to those that are there, and return how many it had.

    Of two states of one charge the later stays. Erasures must be swept again afterwards.
    """
    await _load(connection, iter(dump))
    total: int = await connection.fetchval("select count(*) from restored_old_charges")
    await connection.execute(_ADD_DICTIONARIES)
    for done in range(0, total, BATCH):
        async with connection.transaction():
            await connection.execute(f"select pg_advisory_xact_lock({charges.LOCK})")
            await connection.execute(_MERGE, done, BATCH)
        report(min(done + BATCH, total), total)
    await connection.execute("drop table restored_dictionaries, restored_old_charges")
    return total


@asynccontextmanager
async def set_aside(connection: Connection) -> AsyncIterator[None]:
    """Keep the rows of tables that were restored into an empty database, while the block creates those tables."""
    found = [table for table in TABLES if await connection.fetchval("select to_regclass($1)", table)]
    for table in found:
        await connection.execute(f"create temporary table restored_{table} on commit drop as table {table}")
        await connection.execute(f"drop table {table}")
    yield
    for table in found:
        columns = await connection.fetchval(_COLUMNS, f"restored_{table}")  # an older release had fewer
        await connection.execute(f"insert into {table} ({columns}) table restored_{table}")


async def _load(connection: Connection, lines: Iterator[bytes]) -> None:
    """Fill a temporary copy of each table. Raises Fatal unless the dump is whole."""
    await connection.execute(_COPIES)
    loaded = set()
    for line in lines:
        if start := _COPY.fullmatch(line):
            table, columns = start[1].decode(), start[2].decode().split(", ")
            try:
                await connection.copy_to_table(f"restored_{table}", columns=columns, source=_rows(table, lines))
            except (asyncpg.DataError, asyncpg.NotNullViolationError, asyncpg.UndefinedColumnError) as error:
                raise Fatal(f"The backup's {table} cannot be read: {str(error).splitlines()[0]}") from None
            loaded.add(table)
    if "old_charges" not in loaded:
        raise Fatal("The backup has no rows of old_charges in pg_dump's plain format, which is its default")
    if "dictionaries" not in loaded and await connection.fetch(_LACKS_DICTIONARIES):
        raise Fatal("The backup lacks the table dictionaries, without which its charges cannot be read")


async def _rows(table: str, lines: Iterator[bytes]) -> AsyncIterator[bytes]:
    for line in lines:
        if line.rstrip() == rb"\.":
            return
        if line.endswith(b"\n"):
            yield line
    raise Fatal(f"The backup ends in the middle of {table}")

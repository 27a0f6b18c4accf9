"""Reads and empties a whole database, whatever its partitions."""

from contextlib import asynccontextmanager

import asyncpg

from reenvio.history.migrations.schema import migrations
from reenvio.history.sql.bodies import body_of, load_dictionaries

_TABLES = """
select relname from pg_class
where relnamespace = 'public'::regnamespace and relkind in ('r', 'p') and not relispartition and relname <> 'migrations'
"""


@asynccontextmanager
async def connected(database_url):
    connection = await asyncpg.connect(database_url)
    try:
        yield connection
    finally:
        await connection.close()


async def table_names(connection):
    return {name for (name,) in await connection.fetch(_TABLES)}


async def contents(connection):
    """Return each table's rows as dicts. Bodies are decompressed, so that a search finds what is in them."""
    found = {}
    for table in await table_names(connection):
        rows = await connection.fetch(f"table {table}")
        if rows and rows[0].get("body"):
            rows = [{**row, "body": body_of(row)} for row in await load_dictionaries(connection, rows)]
        found[table] = list(map(dict, rows))
    return found


async def apply_migrations(connection, *, before):
    await connection.execute("create table migrations (name text primary key)")
    for name, script in migrations().items():
        if name < before:
            await connection.execute(script)
            await connection.execute("insert into migrations values ($1)", name)


async def empty(connection):
    tables = await table_names(connection) - {"positions"}
    await connection.execute(f"truncate positions, {', '.join(tables)}")  # the projector locks `positions` first


async def empty_database(stack):
    async with connected(stack.database_url) as connection:
        await empty(connection)

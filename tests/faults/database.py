"""Dumping, restoring and searching a stack's database."""

from tests.support.stack import run
from tests.support.tables import connected, contents


async def postgres_tool(stack, name, *arguments):
    """Run one of Postgres's own programs on the stack's database. Returns what it prints."""
    [(folder,)] = await stack.sql("select setting from pg_config where name = 'BINDIR'")
    return (await run(f"{folder}/{name}", *arguments, stack.database_url)).stdout


async def text_by_table(stack):
    """All values of each table, joined."""
    async with connected(stack.database_url) as connection:
        tables = await contents(connection)
    return {
        table: b"\n".join(
            each if isinstance(each, bytes) else str(each).encode() for row in rows for each in row.values()
        )
        for table, rows in tables.items()
    }

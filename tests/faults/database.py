"""Dumping, restoring and emptying a stack's database."""

from tests.support.stack import run


async def postgres_tool(stack, name, *arguments):
    """Run one of Postgres's own programs on the stack's database. Returns what it prints."""
    [(folder,)] = await stack.sql("select setting from pg_config where name = 'BINDIR'")
    return (await run(f"{folder}/{name}", *arguments, stack.database_url)).stdout


async def empty_database(stack):
    tables = await stack.sql("select tablename from pg_tables where schemaname = 'public'")
    names = ", ".join(name for (name,) in tables if name not in ("migrations", "positions"))
    await stack.sql(f"truncate positions, {names}")  # in the order that the projector takes its locks

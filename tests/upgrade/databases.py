"""Copies a database before an upgrade, and reads what is in it."""

from collections import Counter
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from tests.support.stack import query
from tests.support.tables import connected, contents

_ZSTD_MAGIC = bytes.fromhex("28b52ffd")


@asynccontextmanager
async def copy_of_database(stack, server_url):
    """Yield the URL of a copy of the stack's database, to which nothing may be connected."""
    name = f"{stack.prefix}_copy"
    await query(server_url, f"create database {name} template {stack.prefix}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        await query(server_url, f"drop database {name} with (force)")


async def comparable_rows(database_url):
    """Return every table's rows, sorted. A stream is named by its fingerprint, since a rollback skips numbers."""
    async with connected(database_url) as connection:
        tables = await contents(connection)
        tables["migrations"] = list(map(dict, await connection.fetch("table migrations")))
    tables["dictionaries"] = [{} for _ in tables["dictionaries"]]  # bodies are compared decompressed
    fingerprints = {row.pop("id"): row["fingerprint"] for row in tables["streams"]}
    for rows in tables.values():
        for row in rows:
            if "stream" in row:
                row["stream"] = fingerprints[row["stream"]]
    return {table: sorted(map(repr, rows)) for table, rows in tables.items()}


async def dictionaries_in_use(stack, seller):
    """Count, for each dictionary that the database has, the seller's bodies that were compressed with it."""
    bodies = await stack.sql("select body from event_view where strpos(scope, $1) > 0", seller.account)
    trained = {number for (number,) in await stack.sql("select id from dictionaries")}
    return Counter(number for (body,) in bodies if (number := _dictionary_id(body)) in trained)


def _dictionary_id(body):
    """Return the id in the header of a zstd frame, or 0 if it has none or the body is not compressed."""
    if not body.startswith(_ZSTD_MAGIC):
        return 0
    descriptor = body[4]
    start = 5 if descriptor & 0x20 else 6  # a frame of a single segment has no window descriptor
    return int.from_bytes(body[start : start + (0, 1, 2, 4)[descriptor & 3]], "little")

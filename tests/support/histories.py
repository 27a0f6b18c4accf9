"""A database that a test can use both through `reenvio.history` and with SQL of its own."""

from contextlib import asynccontextmanager

from reenvio.controls.rules import Rules
from reenvio.history.session import History, Session
from reenvio.history.sql.database import open_database


class OpenDatabase:
    def __init__(self, pool):
        self.connection = pool.connection
        self.history = History(pool, Rules())
        self.schema = self.history.schema
        self._pool = pool

    def session(self, rules=None):
        return History(self._pool, rules or Rules()).session()

    @asynccontextmanager
    async def transaction(self):
        async with self.connection() as connection, connection.transaction():
            yield connection

    async def fetch(self, sql, *values):
        async with self.connection() as connection:
            return await connection.fetch(sql, *values)


@asynccontextmanager
async def opened_database(settings, *, size, timeout):
    async with open_database(settings, size=size, timeout=timeout) as pool:
        yield OpenDatabase(pool)


def session_on(connection):
    return Session(connection, Rules())


async def index_by_child(connection):
    """Build the indexes by child, as the projector's job does."""
    while await session_on(connection).child_indexes.build_one():
        pass

"""The way into the history. A `Session` has every query and statement, grouped by subject."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncpg

from reenvio.controls.rules import Rules
from reenvio.history.migrations.schema import Schema
from reenvio.history.reading import (
    attempts,
    charges,
    deliveries,
    events,
    failures,
    incidents,
    outages,
    replays,
    totals,
    unsent,
)
from reenvio.history.sql.columns import scope_key
from reenvio.history.sql.database import Connection, Database, end_frozen_sessions, open_database
from reenvio.history.writing import destinations, indexing, positions, projection, purge, sweeps
from reenvio.model.errors import Unavailable
from reenvio.model.types import Scope
from reenvio.runtime.settings import Settings

_REFUSED_VALUES = asyncpg.DataError, asyncpg.IntegrityConstraintViolationError, asyncpg.ProgramLimitExceededError
_ANSWER_WITHIN = 2  # seconds


class Unstorable(Exception):
    """Postgres has refused a value, and would refuse it again."""


class Session:
    """The work of one task on one connection."""

    def __init__(self, connection: Connection, rules: Rules) -> None:
        self._connection = connection
        self.events = events.Events(connection, rules)
        self.attempts = attempts.Attempts(connection, rules)
        self.deliveries = deliveries.Deliveries(connection, rules)
        self.charges = charges.Charges(connection, rules)
        self.failures = failures.Failures(connection, rules)
        self.totals = totals.Totals(connection, rules)
        self.replays = replays.Replays(connection, rules)
        self.unsent = unsent.UnsentDeliveries(connection, rules)
        self.destinations = outages.Destinations(connection, rules)
        self.dead = outages.DeadDeliveries(connection, rules)
        self.incidents = incidents.Incidents(connection, rules)
        self.projection = projection.Projection(connection, rules)
        self.positions = positions.Positions(connection, rules)
        self.checks = destinations.Checks(connection, rules)
        self.sweeps = sweeps.Sweeps(connection, rules)
        self.purge = purge.Purge(connection, rules)
        self.child_indexes = indexing.ChildIndexes(connection, rules)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        async with self._connection.transaction():
            yield

    async def lock(self, scope: Scope) -> None:
        """Keep other transactions from requesting an attempt in the scope, until this one ends."""
        await self._connection.execute("select pg_advisory_xact_lock(hashtextextended($1, 0))", scope_key(*scope))


class History:
    def __init__(self, database: Database, rules: Rules) -> None:
        self.schema = Schema(database)
        self._database = database
        self._rules = rules

    @asynccontextmanager
    async def session(self) -> AsyncIterator[Session]:
        """Open a session. An outage inside the block is raised as Unavailable."""
        try:
            async with self._database.connection() as connection:
                yield Session(connection, self._rules)
        except _REFUSED_VALUES as error:
            raise Unstorable(str(error).splitlines()[0]) from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self.session() as session, session.transaction():
            yield session

    async def is_answering(self) -> bool:
        """Say whether Postgres can be read now."""

        async def read() -> bool:
            try:
                async with self.session() as session:
                    await session.positions.read("")
            except Unavailable:
                return False
            return True

        # Not `wait_for`, which would also wait for a hung server to confirm the cancellation.
        done, _ = await asyncio.wait([reading := asyncio.create_task(read())], timeout=_ANSWER_WITHIN)
        reading.cancel()
        return bool(done) and reading.result()

    async def end_frozen_sessions(self) -> None:
        """Free the locks of a process that froze where Postgres has no timeout of its own."""
        async with self._database.connection() as connection:
            await end_frozen_sessions(connection)


@asynccontextmanager
async def open_history(settings: Settings, rules: Rules, *, size: int, timeout: float | None) -> AsyncIterator[History]:
    """Open a pool of `size` connections, with a `timeout` in seconds for each query. It connects when first used."""
    async with open_database(settings, size=size, timeout=timeout) as database:
        yield History(database, rules)

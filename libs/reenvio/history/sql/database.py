"""The Postgres connection pool. Every error that indicates an outage is raised as Unavailable."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import asyncpg

from reenvio.controls.rules import Rules
from reenvio.history.sql.database_url import connect_options
from reenvio.model.errors import Unavailable
from reenvio.runtime.release import RELEASE
from reenvio.runtime.settings import Settings

Row: TypeAlias = asyncpg.Record
if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.Connection[Row]
else:
    Connection = asyncpg.Connection

_OUTAGES = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.TransactionRollbackError,
    asyncpg.InvalidTransactionStateError,  # a standby, after a failover
    asyncpg.ObjectNotInPrerequisiteStateError,
    asyncpg.InvalidAuthorizationSpecificationError,
    # These occur while a database is being dropped and restored.
    asyncpg.InvalidCatalogNameError,
    asyncpg.InvalidSchemaNameError,
    asyncpg.UndefinedTableError,
    asyncpg.UndefinedObjectError,
    asyncpg.UndefinedFunctionError,
    asyncpg.InternalServerError,
    asyncpg.InvalidColumnReferenceError,
    asyncpg.InvalidCachedStatementError,
)
FROZEN_AFTER = 15  # seconds of silence in a transaction, after which a process loses its locks
# Every query is written as index scans in nested loops, so other plans are disabled: the planner's statistics lag
# behind a table that is filling fast. A plan made while the table was small must not be cached either.
_SESSION = {
    "enable_seqscan": "off",
    "enable_bitmapscan": "off",
    "enable_hashjoin": "off",
    "enable_mergejoin": "off",
    "enable_sort": "off",
    "enable_incremental_sort": "off",
    "plan_cache_mode": "force_custom_plan",
    "jit": "off",
    "max_parallel_workers_per_gather": "0",
    "idle_in_transaction_session_timeout": f"{FROZEN_AFTER}s",
}
# That timeout does not run between preparing a statement and executing it, where a session counts as active.
_END_FROZEN = """
select pg_terminate_backend(pid) from pg_stat_activity
where (datname, usename, application_name) = (current_database(), current_user, $1)
and (state, wait_event) = ('active', 'ClientRead') and query not ilike 'copy "restored%'
and state_change < now() - make_interval(secs => $2)
"""


class Queries:
    """The base of a session's parts."""

    def __init__(self, connection: Connection, rules: Rules) -> None:
        self._connection = connection
        self._rules = rules


class Database:
    def __init__(self, pool: "asyncpg.Pool[Row]", connect_timeout: float) -> None:
        self._pool = pool
        self._connect_timeout = connect_timeout

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[Connection]:
        try:
            async with self._pool.acquire(timeout=self._connect_timeout + 2) as connection:
                yield cast(Connection, connection)
        except asyncpg.QueryCanceledError as error:
            raise Unavailable("The query took too long; narrow its filters, or try again") from error
        except _OUTAGES as error:
            # A restore gives the custom types new OIDs, and every open connection has cached the old ones.
            await self._pool.expire_connections()
            raise Unavailable("The database is not available; try again shortly") from error


@asynccontextmanager
async def open_database(settings: Settings, *, size: int, timeout: float | None) -> AsyncIterator[Database]:
    settings.require("database_url")
    session = _SESSION | {"statement_timeout": f"{timeout or 0}s"}

    async def set_up(connection: Connection) -> None:
        # Not as start-up parameters, which PgBouncer refuses.
        await connection.execute("".join(f"set {name} = '{value}';" for name, value in session.items()))

    options = connect_options(settings.database_url)
    pool = await asyncpg.create_pool(
        **options,
        min_size=0,
        max_size=size,
        command_timeout=timeout and timeout + 5,  # for a server that has stopped answering
        server_settings={"application_name": RELEASE},
        init=set_up,
        reset=_keep_session,
    )
    try:
        yield Database(pool, options["timeout"])
    finally:
        pool.terminate()
        await asyncio.sleep(0)  # lets the sockets close


async def _keep_session(_connection: object) -> None:
    """Skip the pool's reset, which would be a wasted round trip: no query changes session state."""


async def end_frozen_sessions(connection: Connection, after: float = FROZEN_AFTER) -> None:
    await connection.execute(_END_FROZEN, RELEASE, after)


async def execute_by_column(connection: Connection, sql: str, rows: Collection[Iterable[Any]]) -> None:
    """Run a statement whose parameters are the rows' columns, each as an array. With no rows, it is not run."""
    if rows:
        await connection.execute(sql, *zip(*rows, strict=True))


async def fetch_by_column(connection: Connection, sql: str, rows: Collection[Iterable[Any]], *more: Any) -> list[Row]:
    return await connection.fetch(sql, *zip(*rows, strict=True), *more) if rows else []

"""Applies the numbered SQL files, each once and in order."""

import re
import ssl
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from importlib.resources import files

import asyncpg
import structlog

from reenvio.history.migrations import charge_backups, old_tables
from reenvio.history.sql.database import Connection, Database
from reenvio.history.writing import periods
from reenvio.model.errors import Unavailable
from reenvio.model.types import Millis
from reenvio.runtime.errors import Fatal
from reenvio.runtime.release import RELEASE

log = structlog.get_logger()

_WRONG_SETTING = (
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidCatalogNameError,
    asyncpg.ClientConfigurationError,
    asyncpg.UndefinedObjectError,  # a parameter of the URL that is no setting
    ssl.SSLError,
    FileNotFoundError,
    ValueError,
)
# PgBouncer gives every error one code, so these are told from an outage by their text.
_WRONG_SETTING_TEXT = re.compile("rejected SSL upgrade|startup parameter|authentication failed|no such (user|database)")
# Release 0.1.0 calls itself `reenvio`, and 0.2.0 `Reenvio/0.2.0`.
_OLDER_CONNECTIONS = """
select count(*) from pg_stat_activity
where datname = current_database() and application_name ~* '^reenvio($|[/-][0-9])' and application_name <> $1
"""


class Schema:
    """The database's tables as a whole. A `report` gets the amount of work done and the total."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def check(self) -> None:
        """Raise Fatal if the database URL is wrong or a migration is missing. An outage is only logged: it may end."""
        try:
            async with self._database.connection() as connection:
                if await _missing(connection) or await old_tables.exist(connection):
                    raise Fatal("The database of REENVIO_DATABASE_URL is not up to date: run `reenvio migrate`")
        except (Unavailable, ValueError, asyncpg.PostgresError) as error:
            cause = error.__cause__ or error
            if cause is error or isinstance(cause, _WRONG_SETTING) or _WRONG_SETTING_TEXT.search(str(cause)):
                raise _wrong_url(error) from None
            log.warning("the database of REENVIO_DATABASE_URL is not answering; starting without it", cause=str(cause))

    async def needs_upgrade(self) -> bool:
        """Say whether an older release has used the database, and `migrate` has not yet brought it up to date."""
        async with self._or_fatal() as connection:
            return 0 < len(await _missing(connection)) < len(migrations()) or await old_tables.exist(connection)

    async def older_connections(self) -> int:
        async with self._or_fatal() as connection:
            return int(await connection.fetchval(_OLDER_CONNECTIONS, RELEASE))

    async def migrate(self) -> list[str]:
        """Apply the missing migrations, and return their names."""
        async with self._or_fatal() as connection, connection.transaction():
            await connection.execute("select pg_advisory_xact_lock(hashtext('reenvio migrate'))")
            await connection.execute("create table if not exists migrations (name text primary key)")
            missing = await _missing(connection)
            if len(missing) < len(migrations()):
                await _apply(connection, missing)
            else:  # no older release has used this database
                async with charge_backups.set_aside(connection):
                    await _apply(connection, missing)
                await old_tables.drop(connection)
            return list(missing)

    async def copy_old_tables(self, retention: Millis, report: Callable[[int, int], None]) -> int:
        """Copy and drop the tables of release 0.1.0, if they are there. Return the number of rows."""
        async with self._database.connection() as connection:
            await periods.set_length(connection, retention)
            return await old_tables.copy_and_drop(connection, report)

    async def restore_charges(self, dump: Iterable[bytes], report: Callable[[int, int], None]) -> int:
        async with self._database.connection() as connection:
            return await charge_backups.merge(connection, dump, report)

    @asynccontextmanager
    async def _or_fatal(self) -> AsyncIterator[Connection]:
        try:
            async with self._database.connection() as connection:
                yield connection
        except (Unavailable, ValueError, asyncpg.PostgresError) as error:
            raise _wrong_url(error) from None


def migrations() -> dict[str, str]:
    scripts = {each.name: each for each in files(__package__).iterdir() if each.name.endswith(".sql")}
    return {name.removesuffix(".sql"): scripts[name].read_text(encoding="utf-8") for name in sorted(scripts)}


async def _missing(connection: Connection) -> dict[str, str]:
    started = await connection.fetchval("select to_regclass('migrations') is not null")
    applied = {row["name"] for row in await connection.fetch("select name from migrations")} if started else set()
    return {name: script for name, script in migrations().items() if name not in applied}


async def _apply(connection: Connection, scripts: dict[str, str]) -> None:
    for name, script in scripts.items():
        await connection.execute(script)
        await connection.execute("insert into migrations values ($1)", name)


def _wrong_url(error: Exception) -> Fatal:
    cause = error.__cause__ or error
    return Fatal(f"Cannot use the database of REENVIO_DATABASE_URL: {str(cause).partition(chr(10))[0] or 'no answer'}")

import pytest

from reenvio.postgres.database import open_database
from reenvio.postgres.schema import migrate_tables
from reenvio.runtime.settings import Settings
from tests.support.api import unique
from tests.support.stack import query


@pytest.fixture(scope="module")
async def migrated(postgres_url):
    name = unique("storage")
    await query(postgres_url, f"create database {name}")
    settings = Settings(database_url=f"{postgres_url.rpartition('/')[0]}/{name}")
    async with open_database(settings, size=3, timeout=30) as database:
        await migrate_tables(database)
        yield database
    await query(postgres_url, f"drop database {name} with (force)")


@pytest.fixture
async def database(migrated):
    """Migrated and empty."""
    async with migrated.connection() as connection:
        tables = await connection.fetch("select relname from pg_stat_user_tables where relname <> 'migrations'")
        await connection.execute(f"truncate {', '.join(name for (name,) in tables)}")
    return migrated

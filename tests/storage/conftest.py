from contextlib import asynccontextmanager

import pytest

from reenvio.runtime.settings import Settings
from tests.storage.history_tables import start_again
from tests.support.api import unique
from tests.support.histories import opened_database
from tests.support.stack import query


@asynccontextmanager
async def _empty_database(postgres_url):
    name = unique("storage")
    await query(postgres_url, f"create database {name}")
    yield Settings(database_url=f"{postgres_url.rpartition('/')[0]}/{name}")
    await query(postgres_url, f"drop database {name} with (force)")


@pytest.fixture
def new_database(postgres_url, enter):
    """Make a database with no tables, and return the settings that name it."""
    return lambda: enter(_empty_database(postgres_url))


@pytest.fixture(scope="module")
async def migrated(postgres_url):
    async with _empty_database(postgres_url) as settings, opened_database(settings, size=3, timeout=30) as database:
        await database.schema.migrate()
        yield database


@pytest.fixture
async def database(migrated):
    """Migrated and empty."""
    await start_again(migrated)
    return migrated

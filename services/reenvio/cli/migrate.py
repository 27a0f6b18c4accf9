"""`reenvio migrate`: create or upgrade the topics and tables."""

from reenvio.cli.older_processes import require_stopped
from reenvio.cli.progress_bar import progress_bar
from reenvio.cli.retention import without_shortening_retention
from reenvio.directory.directory import Directory
from reenvio.directory.snapshot_keeper import SnapshotKeeper
from reenvio.kafka.connection import connect
from reenvio.kafka.topics import migrate_topics
from reenvio.model.urls import masked
from reenvio.model.verification import shared_urls
from reenvio.postgres import old_tables, periods
from reenvio.postgres.database import Database, open_database
from reenvio.postgres.schema import migrate_tables, needs_upgrade
from reenvio.runtime.settings import Settings


async def migrate(settings: Settings) -> None:
    settings.require("kafka_brokers", "database_url")
    settings = await without_shortening_retention(settings)
    async with open_database(settings, size=1, timeout=None) as database:
        if await needs_upgrade(database):
            await require_stopped(settings, database)
        _say(*await migrate_topics(settings))
        await _migrate_tables(settings, database)
    # After a long history this is slow once, here, and not at the start of every process.
    async with (
        connect(settings.without_inputs()) as kafka,
        Directory(kafka).following() as directory,
    ):
        await SnapshotKeeper(kafka, directory).write(if_due=True)
        _list_shared_urls(directory)
    _say("Topics and tables are up to date.")


async def prepare_tables(settings: Settings, database: Database) -> None:
    if await needs_upgrade(database):
        await require_stopped(settings, database)
    await _migrate_tables(settings, database)


async def _migrate_tables(settings: Settings, database: Database) -> None:
    _say(*await migrate_tables(database))
    async with database.connection() as connection:
        await periods.set_length(connection, settings.retention)
        with progress_bar("Rows copied to the new tables") as report:
            copied = await old_tables.copy_and_drop(connection, report)
    if copied:
        _say(f"Copied {copied:,} rows to the new tables, and dropped the old ones")


def _list_shared_urls(directory: Directory) -> None:
    accounts = directory.accounts.by_id
    if shared := shared_urls(filter(None, map(accounts.peek, accounts))):
        _say(
            "Several accounts have each of these URLs. If the platform has a client certificate, check whose each is, "
            "and set `verified` to false on the others' endpoints:"
        )
    for owners in shared.values():
        listed = ", ".join(f"{account} ({endpoint.id})" for account, endpoint in owners)
        _say(f"  {masked(owners[0][1].url.shown)}: {listed}")


def _say(*lines: str) -> None:
    for line in lines:
        print(line, flush=True)

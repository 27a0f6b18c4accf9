"""`reenvio migrate`: create or upgrade the topics and tables."""

from reenvio.cli.progress_bar import progress_bar
from reenvio.directory.directory import Directory
from reenvio.directory.snapshot_keeper import SnapshotKeeper
from reenvio.kafka.connection import connect
from reenvio.kafka.topics import migrate_topics
from reenvio.postgres import periods
from reenvio.postgres.database import Database, open_database
from reenvio.postgres.old_tables import copying, removal
from reenvio.postgres.schema import migrate_tables
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings


async def migrate(settings: Settings, *, finish: bool = False) -> None:
    settings.require("kafka_brokers", "database_url")
    _say(*await migrate_topics(settings))
    async with open_database(settings, size=1, timeout=None) as database:
        await prepare_tables(settings, database)
        await _finish_or_remind(database, finish)
    # After a long history this is slow once, here, and not at the start of every process.
    async with (
        connect(settings.without_inputs()) as kafka,
        Directory(kafka).following() as directory,
    ):
        await SnapshotKeeper(kafka, directory).write(if_due=True)
    _say("Topics and tables are up to date.")


async def prepare_tables(settings: Settings, database: Database) -> None:
    _say(*await migrate_tables(database))
    async with database.connection() as connection:
        await periods.set_length(connection, settings.retention)
        with progress_bar("Rows copied to the new tables") as report:
            copied = await copying.copy_all(connection, report)
    if copied:
        _say(f"Copied {copied:,} rows to the new tables")


async def _finish_or_remind(database: Database, finish: bool) -> None:
    async with database.connection() as connection:
        if not await copying.exist(connection):
            return
        if not finish:
            _say("The old tables are kept. Once every process is new, run `reenvio migrate --finish` to drop them.")
        elif count := await removal.old_connections(connection):
            raise Fatal(f"Processes of an older release have {count} connections to the database: replace them first")
        else:
            await removal.drop(connection)
            _say("Dropped the old tables")


def _say(*lines: str) -> None:
    for line in lines:
        print(line, flush=True)

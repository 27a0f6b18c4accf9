"""`reenvio migrate`: create or upgrade the topics and tables."""

from reenvio.directory.directory import Directory
from reenvio.directory.snapshot_keeper import SnapshotKeeper
from reenvio.kafka.connection import connect
from reenvio.kafka.topics import migrate_topics
from reenvio.postgres.database import open_database
from reenvio.postgres.schema import migrate_tables
from reenvio.runtime.settings import Settings


async def migrate(settings: Settings) -> None:
    settings.require("kafka_brokers", "database_url")
    done = await migrate_topics(settings)
    async with open_database(settings, size=1, timeout=None) as database:
        done += await migrate_tables(database)
    # After a long history this is slow once, here, and not at the start of every process.
    async with (
        connect(settings.without_inputs()) as kafka,
        Directory(kafka).following() as directory,
    ):
        await SnapshotKeeper(kafka, directory).write(if_due=True)
    print(*done, "Topics and tables are up to date.", sep="\n")

"""`reenvio migrate`, `rebuild` and `redrive`."""

from reenvio.cli.output import progress_bar
from reenvio.kafka import rejects
from reenvio.kafka.cluster import connect
from reenvio.kafka.migration import migrate_topics
from reenvio.postgres.database import open_database
from reenvio.postgres.schema import migrate_tables
from reenvio.query.projector import Projector
from reenvio.runtime.settings import Settings


async def migrate(settings: Settings) -> None:
    settings.require("kafka_brokers", "database_url")
    done = await migrate_topics(settings)
    async with open_database(settings, size=1, timeout=None) as database:
        done += await migrate_tables(database)
    print(*done, "Topics and tables are up to date.", sep="\n")


async def rebuild(settings: Settings) -> None:
    async with open_database(settings, size=1, timeout=None) as database, connect(settings) as kafka:
        await migrate_tables(database)
        with progress_bar("Facts") as report:
            await Projector(kafka, database).rebuild(report)
    print("Postgres has caught up with Kafka.")


async def redrive(settings: Settings) -> None:
    async with connect(settings) as kafka:
        with progress_bar("Rejected records") as report:
            sent, left = await rejects.redrive(kafka, lambda done: report(done, None))
    print(
        f"Published {sent:,} rejected record(s) again."
        + (f" Left {left:,} that are empty or too large." if left else "")
    )

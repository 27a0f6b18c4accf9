"""`reenvio rebuild`: refill Postgres from Kafka."""

from reenvio.cli.progress_bar import progress_bar
from reenvio.kafka.connection import connect
from reenvio.postgres.database import open_database
from reenvio.postgres.schema import migrate_tables
from reenvio.query.projector.service import Projector
from reenvio.runtime.settings import Settings


async def rebuild(settings: Settings) -> None:
    async with open_database(settings, size=1, timeout=None) as database, connect(settings) as kafka:
        await migrate_tables(database)
        with progress_bar("Facts") as report:
            await Projector(kafka, database, settings.retention).rebuild(report)
    print("Postgres has caught up with Kafka.")

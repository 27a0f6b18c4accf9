"""`reenvio rebuild`: refill Postgres from Kafka."""

from pathlib import Path

from reenvio.cli.migrate import prepare_tables
from reenvio.cli.progress_bar import progress_bar
from reenvio.cli.retention import with_migrated_retention
from reenvio.controls.follower import Controls
from reenvio.kafka.connection import connect
from reenvio.postgres import charge_backups
from reenvio.postgres.database import Database, open_database
from reenvio.query.projector.rule_sweeper import RuleSweeper
from reenvio.query.projector.service import Projector
from reenvio.runtime.settings import Settings


async def rebuild(settings: Settings, charges: Path | None = None) -> None:
    async with open_database(settings, size=2, timeout=None) as database, connect(settings) as kafka:
        settings = await with_migrated_retention(settings)
        await prepare_tables(settings, database)
        if charges:
            await _restore_charges(database, charges)
        controls = Controls(kafka)
        async with controls.following():
            projector = Projector(kafka, controls, database, settings.retention, RuleSweeper(kafka, controls, database))
            with progress_bar("Facts") as report:
                await projector.rebuild(report)
    print("Postgres has caught up with Kafka.")


async def _restore_charges(database: Database, backup: Path) -> None:
    with backup.open("rb") as lines, progress_bar("Charges") as report:
        async with database.connection() as connection:
            count = await charge_backups.merge(connection, lines, report)
    print(f"Restored {count:,} charges.")

"""`reenvio rebuild`: refill Postgres from Kafka."""

from pathlib import Path

from reenvio.cli.migrate import migrate_tables
from reenvio.cli.older_processes import require_stopped
from reenvio.cli.progress_bar import progress_bar
from reenvio.cli.retention import with_migrated_retention
from reenvio.controls.follower import Controls
from reenvio.history.session import open_history
from reenvio.kafka.connection import connect
from reenvio.query.projector.service import Projector
from reenvio.query.projector.sweeper import Sweeper
from reenvio.runtime.settings import Settings


async def rebuild(settings: Settings, charges: Path | None = None) -> None:
    settings.require("database_url")
    async with connect(settings) as kafka:
        settings, controls = await with_migrated_retention(settings), Controls(kafka)
        async with open_history(settings, controls.rules, size=2, timeout=None) as history:
            await require_stopped(settings, history)
            await migrate_tables(settings, history)
            if charges:
                with charges.open("rb") as lines, progress_bar("Charges") as report:
                    count = await history.schema.restore_charges(lines, report)
                print(f"Restored {count:,} charges.")
            projector = Projector(kafka, controls, history, settings.retention, Sweeper(kafka, controls, history))
            async with controls.following():
                with progress_bar("Facts") as report:
                    await projector.rebuild(report)
    print("Postgres has caught up with Kafka.")

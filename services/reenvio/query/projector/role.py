"""Starting the projector and its background jobs."""

from reenvio.controls.follower import Controls
from reenvio.directory.directory import Directory
from reenvio.kafka.connection import Kafka
from reenvio.postgres.database import Database, open_database
from reenvio.query.projector import rule_sweeper
from reenvio.query.projector.audit_projection import audit_job
from reenvio.query.projector.missed_events import MissedEvents
from reenvio.query.projector.purger import Purger
from reenvio.query.projector.service import Projector
from reenvio.query.replays import replayer
from reenvio.runtime.health import Health
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import background

# Seconds for a query. Finding the rows of a closed account or of a long window may take longer than any other. A
# replay's query holds its seller's lock, for which her pings and resends wait.
TIMEOUT, SWEEP_TIMEOUT, REPLAY_TIMEOUT = 60, 3600, 15
_BESIDES_PARTS = 2  # connections of a job: one for its step, and one for the parts that have failed
CONNECTIONS = 3 + _BESIDES_PARTS  # of the pool that the projection shares with the audit and the purge


async def run_projector(
    settings: Settings, kafka: Kafka, directory: Directory, controls: Controls, database: Database, health: Health
) -> None:
    async with (
        open_database(settings, size=rule_sweeper.AT_ONCE + _BESIDES_PARTS, timeout=SWEEP_TIMEOUT) as for_sweeps,
        open_database(settings, size=replayer.AT_ONCE + 1 + 2 * _BESIDES_PARTS, timeout=REPLAY_TIMEOUT) as for_sending,
    ):
        sweeper = rule_sweeper.RuleSweeper(kafka, controls, for_sweeps)
        projector = Projector(kafka, controls, database, settings.retention, sweeper)
        jobs = (
            replayer.Replayer(kafka, directory, controls.rules, for_sending).job,
            MissedEvents(kafka, directory, controls.rules, for_sending).job,
            Purger(database, settings.retention, projector.is_busy).job,
            audit_job(kafka, database),
        )
        async with background(*(job.run() for job in jobs)):
            await projector.run(health)

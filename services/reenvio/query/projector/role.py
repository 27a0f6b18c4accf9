"""Starts the projector and its background jobs."""

from functools import partial

from reenvio.controls.follower import Controls
from reenvio.directory.directory import Directory
from reenvio.history.session import History, open_history
from reenvio.kafka.connection import Kafka
from reenvio.query.operations.access.audit_copy import copy_audit
from reenvio.query.projector import replayer, sweeper
from reenvio.query.projector.auto_recovery import AutoRecovery
from reenvio.query.projector.child_indexer import ChildIndexer
from reenvio.query.projector.missed_events import MissedEvents
from reenvio.query.projector.purger import Purger
from reenvio.query.projector.service import Projector
from reenvio.query.projector.split_charges import SplitCharges
from reenvio.runtime.health import Health
from reenvio.runtime.jobs import BackgroundJob
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import background

# Seconds for a query. Finding the rows of a closed account or of a long window may take longer than any other. A
# replay's query holds its seller's lock, for which her pings and resends wait.
TIMEOUT, SWEEP_TIMEOUT, REPLAY_TIMEOUT = 60, 3600, 15
_BESIDES_PARTS = 2  # connections of a job: one for its step, and one for the parts that have failed
CONNECTIONS = 3 + _BESIDES_PARTS  # of the pool that the projection shares with the purge and the smaller jobs


async def run_projector(
    settings: Settings, kafka: Kafka, directory: Directory, controls: Controls, history: History, health: Health
) -> None:
    async def project_audit() -> None:
        async with history.session() as session:
            await copy_audit(kafka, session)

    pool = partial(open_history, settings, controls.rules)
    async with (
        pool(size=sweeper.AT_ONCE + 1 + _BESIDES_PARTS, timeout=SWEEP_TIMEOUT) as for_long_work,
        pool(size=replayer.AT_ONCE + 2 + 3 * _BESIDES_PARTS, timeout=REPLAY_TIMEOUT) as for_sending,
    ):
        projector = Projector(
            kafka, controls, history, settings.retention, sweeper.Sweeper(kafka, controls, for_long_work)
        )
        split_charges = SplitCharges(kafka, history)
        replays = replayer.Replayer(kafka, directory, controls.rules, for_sending)
        projector.on_committed += split_charges.note, replays.note
        recovery = AutoRecovery(settings, kafka, directory, controls.rules, for_sending)
        directory.on_read.append(recovery.note)
        jobs = (
            split_charges.job,
            replays.job,
            recovery.job,
            MissedEvents(settings, kafka, directory, controls.rules, for_sending).job,
            Purger(history, settings.retention, settings.charge_retention, projector.is_busy).job,
            ChildIndexer(history, for_long_work).job,
            BackgroundJob("audit", 10, project_audit),
            BackgroundJob("frozen sessions", 5, history.end_frozen_sessions),
        )
        async with background(*(job.run() for job in jobs)):
            await projector.run(health)

"""Entry points of the query service's two roles, `api` and `projector`."""

from aiohttp import web

from reenvio.controls.follower import Controls
from reenvio.directory.directory import Directory
from reenvio.kafka.connection import Kafka
from reenvio.postgres.database import Database, open_database
from reenvio.query.api.handler import ApiHandler
from reenvio.query.console import routes as console
from reenvio.query.console.context import ConsoleContext
from reenvio.query.dashboard import routes as dashboard
from reenvio.query.dashboard.context import DashboardContext
from reenvio.query.operations.backend import Backend
from reenvio.query.projector.audit_projection import keep_projecting_audit
from reenvio.query.projector.purger import keep_purging
from reenvio.query.projector.rule_sweeper import RuleSweeper
from reenvio.query.projector.service import Projector
from reenvio.query.replays.replayer import Replayer
from reenvio.query.ui.handler import PageHandler
from reenvio.runtime.health import Health
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import background

SWEEP_TIMEOUT = 3600  # seconds


def api_routes(backend: Backend, health: Health) -> list[web.AbstractRouteDef]:
    api = ApiHandler(backend)
    return [
        *health.routes(api.admit_to_metrics),
        *api.routes(),
        *PageHandler(backend, DashboardContext, dashboard.ROUTES).routes(),
        *PageHandler(backend, ConsoleContext, console.ROUTES).routes(),
    ]


async def run_projector(
    settings: Settings, kafka: Kafka, directory: Directory, controls: Controls, database: Database, health: Health
) -> None:
    replayer = Replayer(kafka, directory, controls.rules, database)
    # Finding the rows of a closed account or of a long window may take longer than any other query is allowed.
    async with open_database(settings, size=1, timeout=SWEEP_TIMEOUT) as patient:
        projector = Projector(kafka, controls, database, settings.retention, RuleSweeper(kafka, controls, patient))
        upkeep = keep_purging(database, settings.retention, projector.is_busy), keep_projecting_audit(kafka, database)
        async with background(replayer.run(), *upkeep):
            await projector.run(health)

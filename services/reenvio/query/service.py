"""Entry points of the query service's two roles, `api` and `projector`."""

from aiohttp import web

from reenvio.directory.directory import Directory
from reenvio.kafka.connection import Kafka
from reenvio.postgres.database import Database
from reenvio.query.api.handler import ApiHandler
from reenvio.query.dashboard.handler import DashboardHandler
from reenvio.query.operations.backend import Backend
from reenvio.query.projector.purger import keep_purging
from reenvio.query.projector.service import Projector
from reenvio.query.replays.replayer import Replayer
from reenvio.runtime.health import Health
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import background


def api_routes(backend: Backend) -> list[web.AbstractRouteDef]:
    return [*ApiHandler(backend).routes(), *DashboardHandler(backend).routes()]


async def run_projector(
    settings: Settings, kafka: Kafka, directory: Directory, database: Database, health: Health
) -> None:
    async with background(Replayer(kafka, directory, database).run(), keep_purging(database, settings.retention)):
        await Projector(kafka, database, settings.retention).run(health)

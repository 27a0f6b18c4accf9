"""The query service's two roles."""

from aiohttp import web

from reenvio.directory.directory import Directory
from reenvio.kafka.connection import Kafka
from reenvio.postgres.database import Database
from reenvio.query.api.handler import Door
from reenvio.query.dashboard.handler import Dashboard
from reenvio.query.operations.backend import Backend
from reenvio.query.projector.purger import keep_purging
from reenvio.query.projector.service import Projector
from reenvio.query.replays.replayer import Replayer
from reenvio.runtime.health import Health
from reenvio.runtime.tasks import background


def api_routes(backend: Backend) -> list[web.AbstractRouteDef]:
    return [*Door(backend).routes(), *Dashboard(backend).routes()]


async def run_projector(kafka: Kafka, directory: Directory, database: Database, health: Health) -> None:
    async with background(Replayer(kafka, directory, database).run(), keep_purging(database, kafka.settings.retention)):
        await Projector(kafka, database).run(health)

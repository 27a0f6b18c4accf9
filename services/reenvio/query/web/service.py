"""The routes of the `api` role."""

from aiohttp import web

from reenvio.query.operations.backend import Backend
from reenvio.query.web.api.handler import ApiHandler
from reenvio.query.web.console import routes as console
from reenvio.query.web.console.context import ConsoleContext
from reenvio.query.web.dashboard import routes as dashboard
from reenvio.query.web.dashboard.context import DashboardContext
from reenvio.query.web.ui.handler import PageHandler
from reenvio.runtime.health import Health


def api_routes(backend: Backend, health: Health) -> list[web.AbstractRouteDef]:
    api = ApiHandler(backend)
    return [
        *health.routes(api.admit_to_metrics),
        *api.routes(),
        *PageHandler(backend, DashboardContext, dashboard.ROUTES).routes(),
        *PageHandler(backend, ConsoleContext, console.ROUTES).routes(),
    ]

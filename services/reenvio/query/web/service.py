"""The routes of the `api` role."""

from aiohttp import web

from reenvio.query.operations.backend import Backend
from reenvio.query.web.api.handler import ApiHandler
from reenvio.query.web.console import routes as console
from reenvio.query.web.console.context import ConsoleContext
from reenvio.query.web.dashboard import routes as dashboard
from reenvio.query.web.dashboard.context import DashboardContext
from reenvio.query.web.ui.handler import PageHandler
from reenvio.runtime.brand import Brand
from reenvio.runtime.health import Health


def api_routes(backend: Backend, brand: Brand, health: Health) -> list[web.AbstractRouteDef]:
    api = ApiHandler(backend)
    return [
        *health.routes(api.admit_to_metrics),
        *api.routes(),
        *PageHandler(backend, DashboardContext, dashboard.ROUTES, brand, backend.settings.frame_ancestors).routes(),
        *PageHandler(backend, ConsoleContext, console.ROUTES, Brand(), panels=()).routes(),
    ]

"""The actions that pause, resume, disable and enable an endpoint."""

from aiohttp import web

from reenvio.query.operations.endpoints.endpoints import update_endpoint
from reenvio.query.operations.endpoints.fields import EndpointChanges
from reenvio.query.web.dashboard.context import DashboardContext, link
from reenvio.query.web.ui.request_context import Notice


async def switch(context: DashboardContext, *, enabled: bool) -> web.Response:
    return await _change(context, EndpointChanges(enabled=enabled), "enabled" if enabled else "disabled")


async def pause(context: DashboardContext, *, paused: bool) -> web.Response:
    return await _change(context, EndpointChanges(paused=paused), "paused" if paused else "resumed")


async def _change(context: DashboardContext, changes: EndpointChanges, done: str) -> web.Response:
    await update_endpoint(context.backend, context.actor, context.scope, context.id, changes)
    return context.redirect(link("endpoints", context.id), Notice(done))

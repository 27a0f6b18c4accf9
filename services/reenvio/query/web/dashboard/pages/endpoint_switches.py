"""The actions that pause, resume, disable and enable an endpoint, and that turn its automatic recovery on and off."""

from aiohttp import web

from reenvio.model.types import Target
from reenvio.query.operations.endpoints.endpoints import update_endpoint
from reenvio.query.operations.endpoints.fields import EndpointChanges
from reenvio.query.operations.history.outlook import Outlook, outlook_of
from reenvio.query.web.dashboard.context import DashboardContext, link
from reenvio.query.web.ui.request_context import Notice


async def switch(context: DashboardContext, *, enabled: bool) -> web.Response:
    return await _change(context, EndpointChanges(enabled=enabled), "enabled" if enabled else "disabled")


async def pause(context: DashboardContext, *, paused: bool) -> web.Response:
    return await _change(context, EndpointChanges(paused=paused), "paused" if paused else "resumed")


async def recover(context: DashboardContext, *, automatically: bool) -> web.Response:
    changes = EndpointChanges(auto_recover=automatically)
    await update_endpoint(context.backend, context.actor, context.scope, context.id, changes)
    return context.redirect(link("endpoints", context.id), Notice("recovery_on" if automatically else "recovery_off"))


async def _change(context: DashboardContext, changes: EndpointChanges, done: str) -> web.Response:
    """Change the endpoint, and say what that does to its waiting deliveries."""
    backend, scope = context.backend, context.scope
    await update_endpoint(backend, context.actor, scope, context.id, changes)
    outlook = outlook_of(backend.controls.rules, context.account, scope.mode, Target(context.id))
    name = f"{done}.{outlook.next}.{'held' if outlook.held_by else 'now'}"
    if f"notice.{name}" not in context.language.texts:  # somebody has undone the change meanwhile
        return context.redirect(link("endpoints", context.id))
    disappoints = done in ("enabled", "resumed") and outlook != Outlook("send")
    return context.redirect(link("endpoints", context.id), Notice(name, is_warning=disappoints))

"""The page of the platform's event types, and the action that sends a type's example."""

from aiohttp import web

from reenvio.model.accounts import Endpoint
from reenvio.model.deliveries import subscribes
from reenvio.query.operations.endpoints.endpoints import find_endpoint
from reenvio.query.operations.endpoints.filter_checks import check_on_examples
from reenvio.query.operations.publishing.event_types import CatalogueQuery, list_event_types
from reenvio.query.operations.publishing.publishing import Example, publish_example
from reenvio.query.operations.recovery.attempt_reports import wait_briefly
from reenvio.query.operations.recovery.manual_attempts import Ping, ping
from reenvio.query.web.dashboard.context import DashboardContext, link
from reenvio.query.web.ui.request_context import Notice

_SHOWN = 25  # types on one page


async def show(context: DashboardContext) -> web.Response:
    query = CatalogueQuery(limit=_SHOWN, cursor=context.form.get("cursor"))
    return context.page("event_types", types=await list_event_types(context.backend.catalogue, query))


async def send_example(context: DashboardContext) -> web.Response:
    """Send the example to one endpoint as a ping or, with none chosen, as a test event."""
    backend, scope = context.backend, context.scope
    if endpoint_id := context.form.get("endpoint_id"):
        requested = await ping(backend, context.actor, scope, endpoint_id, Ping(type=context.id))
        notice = _if_left_out(context, await find_endpoint(backend.accounts, scope, endpoint_id))
        return context.redirect(link("attempts", await wait_briefly(backend, scope, requested)), notice)
    await publish_example(backend, scope, Example(type=context.id))
    return context.redirect(link("event-types"), Notice("example_published"))


def _if_left_out(context: DashboardContext, endpoint: Endpoint) -> Notice | None:
    """Warn if a real event like the example would not have been sent to the endpoint, as its ping was."""
    if not subscribes(endpoint.events, context.id):
        return Notice("example_not_subscribed", is_warning=True)
    checked = check_on_examples(context.backend.catalogue, context.scope, [context.id], endpoint.filter or "{}")
    return Notice("example_filtered", is_warning=True) if checked.unmet.get(context.id) else None

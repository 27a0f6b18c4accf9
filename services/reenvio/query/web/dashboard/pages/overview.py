"""The overview page, and the page of each target."""

from aiohttp import web

from reenvio.model.accounts import Endpoint
from reenvio.model.json_input import convert
from reenvio.model.types import POSTBACK
from reenvio.model.verification import verification_token
from reenvio.query.operations.endpoints.endpoints import find_endpoint, header_clashes
from reenvio.query.operations.endpoints.filter_checks import account_mistake, unknown_paths
from reenvio.query.operations.endpoints.secrets import retiring
from reenvio.query.operations.history.attempts import AttemptQuery, list_attempts
from reenvio.query.operations.history.recovery_states import recovery_states
from reenvio.query.operations.history.target_states import target_states
from reenvio.query.operations.publishing.event_types import unknown_patterns
from reenvio.query.web.dashboard.activity_chart import Chart
from reenvio.query.web.dashboard.children import has_children
from reenvio.query.web.dashboard.context import DashboardContext
from reenvio.query.web.ui.request_context import if_available
from reenvio.runtime.clock import now
from reenvio.runtime.platform_certificates import platform_certificates

_LATEST = 10  # attempts on a target's page


async def show(context: DashboardContext) -> web.Response:
    chart = _chart(context)
    overall, targets = await target_states(context.backend, context.scope, chart.since)
    return context.page("overview", chart=chart, overall=overall, targets=targets, has_children=has_children(context))


async def show_endpoint(context: DashboardContext) -> web.Response:
    if deleted := context.account.deleted_url(context.scope.mode, context.id):
        return context.page("deleted_endpoint", url=deleted.shown)
    return await _target_page(
        context, "endpoint", await find_endpoint(context.backend.accounts, context.scope, context.id)
    )


async def show_postbacks(context: DashboardContext) -> web.Response:
    return await _target_page(context, "postbacks", None)


async def _target_page(context: DashboardContext, template: str, endpoint: Endpoint | None) -> web.Response:
    backend, scope, chart = context.backend, context.scope, _chart(context)
    to = endpoint.target if endpoint else POSTBACK
    _, [target] = await target_states(backend, scope, chart.since, to)
    query = convert({"limit": _LATEST, **target.filters}, AttemptQuery)
    latest = await if_available(list_attempts(backend, scope, query)) if target.activity else None
    return context.page(
        template,
        chart=chart,
        target=target,
        latest=latest,
        has_children=has_children(context),
        recoveries=await if_available(recovery_states(backend, scope, to)) if target.activity else None,
        retiring=retiring(backend.accounts, scope, endpoint),
        unknown_events=unknown_patterns(backend.catalogue, endpoint.events if endpoint else ()),
        verification_token=endpoint and verification_token(scope.account, endpoint),
        certificates=platform_certificates(backend.settings),
        header_clashes=header_clashes(backend.accounts, scope, endpoint) if endpoint else [],
        account_mistake=endpoint and account_mistake(scope.account, endpoint),
        unknown_paths=unknown_paths(backend.catalogue, endpoint.events, endpoint.filter) if endpoint else {},
    )


def _chart(context: DashboardContext) -> Chart:
    return Chart("7d" if context.form.get("span") == "7d" else "24h", context.time, now())

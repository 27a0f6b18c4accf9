"""A seller's page, and what an operator can do from it."""

from urllib.parse import urlencode

from aiohttp import web

from reenvio.model.times import DAY
from reenvio.query.operations.access.portal_links import console_link
from reenvio.query.operations.accounts.accounts import AccountChanges, update_account
from reenvio.query.operations.accounts.delivery_windows import not_sending
from reenvio.query.operations.history.attempts import AttemptQuery, list_attempts
from reenvio.query.operations.history.target_states import target_states
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.dashboard.context import link as dashboard_link
from reenvio.query.web.ui.request_context import Notice, if_available
from reenvio.runtime.clock import now

_LATEST = 10  # attempts


async def show(context: ConsoleContext) -> web.Response:
    backend, scope = context.backend, await context.scope()
    overall, targets = await target_states(backend, scope, now() - DAY)
    query = AttemptQuery(resolved=False, limit=_LATEST)
    failures = await if_available(list_attempts(backend, scope, query)) if overall else None
    idle = not_sending(backend.accounts[scope.account], backend.settings)
    return context.seller_page("seller", scope, targets=targets, failures=failures, not_sending=idle)


async def open_dashboard(context: ConsoleContext) -> web.Response:
    path = await console_link(context.backend, context.actor, await context.scope())
    event_id = context.form.get("event_id")
    wanted = dashboard_link("events", event_id, variant=context.form.get("variant")) if event_id else dashboard_link()
    return context.redirect(f"{path}?{urlencode({'next': wanted})}")


async def suspend(context: ConsoleContext, *, suspended: bool) -> web.Response:
    scope = await context.scope()
    await update_account(context.backend.accounts, context.actor, scope.account, AccountChanges(suspended=suspended))
    return context.redirect(link("sellers", *scope), Notice("suspended" if suspended else "reinstated"))

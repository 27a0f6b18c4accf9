"""A seller's page, and what an operator can do from it."""

from urllib.parse import urlencode

from aiohttp import web

from reenvio.model.times import DAY
from reenvio.query.operations.access.portal_links import console_link
from reenvio.query.operations.accounts.accounts import AccountChanges, update_account
from reenvio.query.operations.accounts.delivery_windows import not_sending
from reenvio.query.operations.history.failing import latest_failures
from reenvio.query.operations.history.target_states import target_states
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.dashboard.context import link as dashboard_link
from reenvio.query.web.ui.request_context import Notice, if_available
from reenvio.runtime.clock import now


async def show(context: ConsoleContext) -> web.Response:
    backend, scope = context.backend, await context.scope()
    overall, targets = await target_states(backend, scope, now() - DAY)
    failures = await if_available(latest_failures(backend, scope)) if overall else None
    idle = not_sending(backend.accounts[scope.account], backend.settings)
    return context.seller_page("seller", scope, targets=targets, failures=failures, not_sending=idle)


async def open_dashboard(context: ConsoleContext) -> web.Response:
    assert context.sign_in is not None
    path = await console_link(context.backend, context.actor, await context.scope(), context.sign_in)
    return context.redirect(f"{path}?{urlencode({'next': _wanted_page(context.form)})}")


def _wanted_page(form: dict[str, str]) -> str:
    if event_id := form.get("event_id"):
        return dashboard_link("events", event_id, variant=form.get("variant"))
    if replay_id := form.get("replay_id"):
        return dashboard_link("recover", replay_id)
    return dashboard_link()


async def suspend(context: ConsoleContext, *, suspended: bool) -> web.Response:
    scope = await context.scope()
    await update_account(context.backend.accounts, context.actor, scope.account, AccountChanges(suspended=suspended))
    return context.redirect(link("sellers", *scope), Notice("suspended" if suspended else "reinstated"))

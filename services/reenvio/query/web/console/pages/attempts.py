"""The page of one of a seller's attempts, and the resend and ping actions."""

from aiohttp import web

from reenvio.model.errors import Conflict, Undelivered
from reenvio.query.operations.history.attempts import get_attempt
from reenvio.query.operations.recovery import manual_attempts
from reenvio.query.operations.recovery.attempt_reports import report_attempt, wait_briefly
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.ui.request_context import Notice


async def show(context: ConsoleContext) -> web.Response:
    scope = await context.scope()
    return context.seller_page("attempt", scope, report=await report_attempt(context.backend, scope, context.id))


async def resend(context: ConsoleContext) -> web.Response:
    backend, scope = context.backend, await context.scope()
    attempt = await get_attempt(backend, scope, context.id)
    try:
        requested = await manual_attempts.request_resend(backend, context.actor, scope, attempt.code)
    except (Conflict, Undelivered):  # the page was stale, and a fresh one says why
        return context.redirect(link("sellers", *scope, "attempts", context.id), Notice("not_retried", is_warning=True))
    return context.redirect(link("sellers", *scope, "attempts", await wait_briefly(backend, scope, requested)))


async def ping(context: ConsoleContext) -> web.Response:
    backend, scope = context.backend, await context.scope()
    requested = await manual_attempts.ping(backend, context.actor, scope, context.id, manual_attempts.Ping())
    return context.redirect(link("sellers", *scope, "attempts", await wait_briefly(backend, scope, requested)))

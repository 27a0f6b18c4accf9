"""The page of one of a seller's attempts, and the resend and ping actions."""

from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web

from reenvio.model.errors import Conflict, NotFound, Undelivered
from reenvio.query.operations.history.attempts import get_attempt
from reenvio.query.operations.recovery import manual_attempts
from reenvio.query.operations.recovery.attempt_reports import report_attempt, wait_briefly
from reenvio.query.operations.recovery.delivery_marks import OVERTAKEN, current_mark
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.ui.request_context import Notice


async def show(context: ConsoleContext) -> web.Response:
    backend, scope = context.backend, await context.scope()
    mark = await current_mark(backend.history, scope, context.id)
    with _explaining_absence(context):
        report = await report_attempt(backend, scope, context.id)
    return context.seller_page("attempt", scope, report=report, mark=mark, is_overtaken=OVERTAKEN in context.form)


async def resend(context: ConsoleContext) -> web.Response:
    backend, scope, mark = context.backend, await context.scope(), context.form.get("mark", "")
    page = link("sellers", *scope, "attempts", context.id)
    try:
        with _explaining_absence(context):
            attempt = await get_attempt(backend, scope, context.id)
            requested = await manual_attempts.request_resend(backend, context.actor, scope, attempt.code, mark)
    except (Conflict, Undelivered) as refusal:  # the page was stale, and a fresh one says why
        if refusal.reason == OVERTAKEN:
            return context.redirect(f"{page}?{OVERTAKEN}")
        return context.redirect(page, Notice("not_retried", is_warning=True))
    return context.redirect(link("sellers", *scope, "attempts", await wait_briefly(backend, scope, requested)))


async def ping(context: ConsoleContext) -> web.Response:
    backend, scope = context.backend, await context.scope()
    try:
        requested = await manual_attempts.ping(backend, context.actor, scope, context.id, manual_attempts.Ping())
    except NotFound:
        return context.redirect(link("sellers", *scope), Notice("not_pinged", is_warning=True))
    return context.redirect(link("sellers", *scope, "attempts", await wait_briefly(backend, scope, requested)))


@contextmanager
def _explaining_absence(context: ConsoleContext) -> Iterator[None]:
    """Give the retention with a 404, since the audit links to attempts for longer than that."""
    try:
        yield
    except NotFound as unknown:
        kept = context.time.length(context.backend.settings.retention)
        raise NotFound(str(unknown), reason="attempt_expired", kept=kept) from None

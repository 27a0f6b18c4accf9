"""The page of one attempt, with its request and response, and the retry and ping actions."""

from aiohttp import web

from reenvio.model.errors import Conflict
from reenvio.query.operations.history.attempts import get_attempt
from reenvio.query.operations.recovery import manual_attempts
from reenvio.query.operations.recovery.attempt_reports import report_attempt, wait_briefly
from reenvio.query.operations.recovery.delivery_marks import current_mark
from reenvio.query.web.dashboard.context import DashboardContext, link
from reenvio.query.web.ui.request_context import Notice


async def show(context: DashboardContext) -> web.Response:
    mark = await current_mark(context.backend.history, context.scope, context.id)
    return context.page("attempt", report=await report_attempt(context.backend, context.scope, context.id), mark=mark)


async def download(context: DashboardContext) -> web.Response:
    attempt = context.shown(await get_attempt(context.backend, context.scope, context.id))
    extension, content_type = ("txt", "text/plain") if attempt.is_form else ("json", "application/json")
    headers = {"Content-Disposition": f'attachment; filename="{attempt.code}.{extension}"'}
    return web.Response(body=attempt.payload_raw.encode(), content_type=content_type, headers=headers)


async def retry(context: DashboardContext) -> web.Response:
    mark = context.form.get("mark", "")
    try:
        requested = await manual_attempts.retry_now(context.backend, context.actor, context.scope, context.id, mark)
    except Conflict:  # the page was stale, and a fresh one says why
        return context.redirect(link("attempts", context.id), Notice("not_retried", is_warning=True))
    return context.redirect(link("attempts", await wait_briefly(context.backend, context.scope, requested)))


async def ping(context: DashboardContext) -> web.Response:
    requested = await manual_attempts.ping(
        context.backend, context.actor, context.scope, context.id, manual_attempts.Ping()
    )
    return context.redirect(link("attempts", await wait_briefly(context.backend, context.scope, requested)))

"""The page of one attempt, with its request and response, and the retry and ping actions."""

import asyncio
from contextlib import suppress

from aiohttp import web

from reenvio.model.errors import Conflict
from reenvio.query.dashboard.rendering import link
from reenvio.query.dashboard.request_context import Notice, RequestContext, if_found
from reenvio.query.operations import manual_attempts
from reenvio.query.operations.attempts import AttemptDetail, AttemptQuery, get_attempt, list_attempts
from reenvio.query.operations.events import get_event
from reenvio.query.operations.schemas import MAX_LIMIT

_BRIEF_WAIT = 2  # seconds; a slower receiver's attempt is shown as pending, on a page that updates itself
_HINTED_STATUSES = {401: "auth", 403: "auth", 404: "path", 405: "path", 410: "path", 429: "busy"}
_HINTED_CLASSES = {3: "redirect", 4: "rejected"}


async def show(context: RequestContext) -> web.Response:
    backend, scope = context.backend, context.scope
    # Read this first. It decides whether the page keeps polling, so it must not be newer than the data shown.
    retry_refusal = await _retry_refusal(context)
    attempt = await get_attempt(backend, scope, context.id)
    siblings = await list_attempts(backend, scope, AttemptQuery(code=attempt.code, limit=MAX_LIMIT))
    timeline = {each.id: each for each in [*reversed(siblings.data), attempt]}
    event = await if_found(get_event(backend, scope, attempt.event_id))  # a ping has none
    due = [each.next_attempt_at for each in event.deliveries if each.code == attempt.code] if event else []
    return context.page(
        "attempt",
        attempt=attempt,
        event=event,
        timeline=sorted(timeline.values(), key=lambda each: each.created_at),
        next_attempt_at=next(iter(due), None),
        retry_refusal=retry_refusal,
        hint=_hint(attempt),
    )


async def download(context: RequestContext) -> web.Response:
    attempt = await get_attempt(context.backend, context.scope, context.id)
    headers = {"Content-Disposition": f'attachment; filename="{attempt.code}.json"'}
    return web.Response(body=attempt.payload_raw.encode(), content_type="application/json", headers=headers)


async def retry(context: RequestContext) -> web.Response:
    try:
        return await _redirect_to_outcome(
            context, await manual_attempts.retry(context.backend, context.scope, context.id)
        )
    except Conflict:  # the page was stale, and a fresh one says why
        return context.redirect(link("attempts", context.id), Notice("not_retried"))


async def ping(context: RequestContext) -> web.Response:
    return await _redirect_to_outcome(context, await manual_attempts.ping(context.backend, context.scope, context.id))


async def _redirect_to_outcome(context: RequestContext, requested: manual_attempts.Requested) -> web.Response:
    with suppress(TimeoutError):
        await asyncio.wait_for(
            manual_attempts.wait_for_attempt(context.backend, context.scope, requested.delivery_id), _BRIEF_WAIT
        )
    return context.redirect(link("attempts", requested.delivery_id))


async def _retry_refusal(context: RequestContext) -> str | None:
    """The reason why a retry would be refused, or None if it is allowed."""
    try:
        await manual_attempts.check_retry(context.backend, context.scope, context.id)
    except Conflict as conflict:
        return conflict.reason
    return None


def _hint(attempt: AttemptDetail) -> str | None:
    """The key of the text that tells the seller what to check."""
    if attempt.error != "http_error" or attempt.status_code is None:
        return attempt.error
    return _HINTED_STATUSES.get(attempt.status_code) or _HINTED_CLASSES.get(attempt.status_code // 100, "server")

"""The list of attempts: the API's filters, and one search box for any id."""

from aiohttp import web
from msgspec.structs import replace

from reenvio.model.errors import Invalid
from reenvio.model.types import CONTROL
from reenvio.query.dashboard.list_filters import in_use, read_filters
from reenvio.query.dashboard.rendering import link
from reenvio.query.dashboard.request_context import RequestContext, if_found
from reenvio.query.operations.attempts import AttemptQuery, get_attempt, list_attempts
from reenvio.query.operations.events import EventDetail, FeedQuery, get_event, list_events

_PASTED_ALONG = " \xa0\u200b\u200e\ufeff"  # with an id from a chat or a spreadsheet
_EVENTS_SHOWN = 5


async def show(context: RequestContext) -> web.Response:
    sought = CONTROL.sub("", context.form.get("q", "")).strip(_PASTED_ALONG)
    if sought and (attempt := await if_found(get_attempt(context.backend, context.scope, sought))):
        return context.redirect(link("attempts", attempt.id))
    events: list[EventDetail] = []
    try:
        query = read_filters(context, AttemptQuery)
        filtered = in_use(query)
        if sought:
            query, events = await _search(context, query, sought)
        attempts = await list_attempts(context.backend, context.scope, query)
    except Invalid as refusal:
        return context.page("attempts", refusal=refusal, query=AttemptQuery(), filtered={}, events=[], attempts=None)
    return context.page("attempts", query=query, filtered=filtered, events=events, attempts=attempts)


async def _search(context: RequestContext, query: AttemptQuery, sought: str) -> tuple[AttemptQuery, list[EventDetail]]:
    """Producers choose their own ids, so only a look-up tells what an id names.

    The events come too, since one that went nowhere has no attempt to show for it.
    """
    backend, scope = context.backend, context.scope
    if event := await if_found(get_event(backend, scope, sought)):
        return replace(query, event_id=sought), [event]
    for name in ("charge_code", "order_code"):
        feed = await list_events(backend, scope, replace(FeedQuery(limit=_EVENTS_SHOWN), **{name: sought}))
        if feed.data:
            return replace(query, **{name: sought}), [await get_event(backend, scope, each.id) for each in feed.data]
    if sought.startswith("hook_"):
        return replace(query, code=sought), []
    return replace(query, event_id=sought), []  # a ping's, which is not in the feed

"""The page that lists attempts, with the API's filters and a search box for any id."""

from aiohttp import web
from msgspec.structs import replace

from reenvio.model.errors import Invalid
from reenvio.model.types import CONTROL
from reenvio.query.dashboard.list_filters import in_use, read_filters
from reenvio.query.dashboard.rendering import link
from reenvio.query.dashboard.request_context import RequestContext, if_found
from reenvio.query.operations.attempts import AttemptQuery, get_attempt, list_attempts
from reenvio.query.operations.events import EventDetail, FeedQuery, get_event, list_events

_INVISIBLE_CHARACTERS = " \xa0\u200b\u200e\ufeff"  # pasted with an id from a chat or a spreadsheet
_EVENTS_SHOWN = 5


async def show(context: RequestContext) -> web.Response:
    search_term = CONTROL.sub("", context.form.get("q", "")).strip(_INVISIBLE_CHARACTERS)
    if search_term and (attempt := await if_found(get_attempt(context.backend, context.scope, search_term))):
        return context.redirect(link("attempts", attempt.id))
    events: list[EventDetail] = []
    try:
        query = read_filters(context, AttemptQuery)
        filtered = in_use(query)
        if search_term:
            query, events = await _search(context, query, search_term)
        attempts = await list_attempts(context.backend, context.scope, query)
    except Invalid as refusal:
        return context.page("attempts", refusal=refusal, query=AttemptQuery(), filtered={}, events=[], attempts=None)
    return context.page("attempts", query=query, filtered=filtered, events=events, attempts=attempts)


async def _search(
    context: RequestContext, query: AttemptQuery, search_term: str
) -> tuple[AttemptQuery, list[EventDetail]]:
    """Find out what kind of id `search_term` is, and narrow the query to it.

    Producers choose their own ids, so this takes a lookup. The matching events are returned too, because an event
    that was sent nowhere has no attempts to list.
    """
    backend, scope = context.backend, context.scope
    if event := await if_found(get_event(backend, scope, search_term)):
        return replace(query, event_id=search_term), [event]
    for name in ("charge_code", "order_code"):
        feed = await list_events(backend, scope, replace(FeedQuery(limit=_EVENTS_SHOWN), **{name: search_term}))
        if feed.data:
            return replace(query, **{name: search_term}), [
                await get_event(backend, scope, each.id) for each in feed.data
            ]
    if search_term.startswith("hook_"):
        return replace(query, code=search_term), []
    return replace(query, event_id=search_term), []  # perhaps a ping's event, which is not in the feed

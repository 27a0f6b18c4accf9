"""The page that lists attempts, with the API's filters and a search box for any id."""

from contextlib import suppress

from aiohttp import web
from msgspec.structs import replace

from reenvio.model.errors import Invalid, NotFound
from reenvio.query.dashboard.context import DashboardContext, link
from reenvio.query.operations.attempts import AttemptQuery, find_attempts, get_attempt
from reenvio.query.operations.events import find_events
from reenvio.query.operations.schemas import PageQuery
from reenvio.query.ui.list_filters import in_use, pasted, read_filters

_EVENTS_SHOWN = 10


async def show(context: DashboardContext) -> web.Response:
    """A search also shows the matching events, because one that was sent nowhere has no attempts to list."""
    backend, scope, term = context.backend, context.scope, pasted(context.form.get("q", "")) or None
    events = await find_events(backend, scope, term, PageQuery(limit=_EVENTS_SHOWN)) if term else None
    names_events = events and events.data
    if term and not names_events:
        with suppress(NotFound):
            return context.redirect(link("attempts", (await get_attempt(backend, scope, term)).id))
    try:
        query = read_filters(context, AttemptQuery)
        if term and term.startswith("hook_") and not names_events:
            attempts = await find_attempts(backend, scope, None, replace(query, code=term))
        else:
            attempts = await find_attempts(backend, scope, term, query)
    except Invalid as refusal:
        return context.page("attempts", refusals=[refusal], term=term, filtered={}, events=events, attempts=None)
    return context.page("attempts", term=term, filtered=in_use(query), events=events, attempts=attempts)

"""The search of all accounts, by order, charge, event or seller."""

from aiohttp import web

from reenvio.query.operations.accounts.accounts import search_accounts
from reenvio.query.operations.history.events import find_events
from reenvio.query.operations.paging import PageQuery
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.ui.list_filters import pasted, read_filters
from reenvio.query.web.ui.request_context import if_available

_SHOWN = 10  # sellers, and events on a page


async def show(context: ConsoleContext) -> web.Response:
    if not (term := pasted(context.form.get("q", ""))):
        return context.redirect(link())
    query = PageQuery(limit=_SHOWN, cursor=read_filters(context, PageQuery).cursor)
    sellers = [] if query.cursor else await search_accounts(context.backend.accounts, term, _SHOWN + 1)
    events = await if_available(find_events(context.backend, None, term, query))
    behind = await context.backend.history_lag.for_listing(is_empty=not (events.data or sellers)) if events else 0
    shown, has_more = sellers[:_SHOWN], len(sellers) > _SHOWN
    return context.page("search", term=term, sellers=shown, has_more=has_more, events=events, behind=behind)

"""The page that lists attempts, with the API's filters and a search box for any id, and its export."""

from contextlib import suppress
from functools import partial
from typing import TypeVar

from aiohttp import web
from msgspec.structs import replace

from reenvio.model.errors import Invalid, NotFound
from reenvio.query.operations.history.attempts import AttemptQuery, find_attempts, get_attempt
from reenvio.query.operations.history.events import FoundEvent, find_events
from reenvio.query.operations.history.exports import ExportQuery, export_found
from reenvio.query.operations.paging import PageQuery
from reenvio.query.web.dashboard.children import chosen_account, is_about_children, is_child
from reenvio.query.web.dashboard.context import DashboardContext, link
from reenvio.query.web.downloads import Download
from reenvio.query.web.ui.list_filters import in_use, pasted, read_filters

_EVENTS_SHOWN = 10

Q = TypeVar("Q", bound=AttemptQuery)


async def show(context: DashboardContext) -> web.Response:
    """List attempts. A search also shows the matching events, since one that was sent nowhere has no attempts.

    A search for an attempt's id, or for a child's, leads to that attempt or to her attempts.
    """
    backend, scope, term = context.backend, context.scope, pasted(context.form.get("q", "")) or None
    account = chosen_account(context)
    events = await find_events(backend, scope, term, PageQuery(limit=_EVENTS_SHOWN), account) if term else None
    found = events.data if events else []
    names_child = term is not None and await is_child(context, term)
    if term and not found:
        with suppress(NotFound):
            return context.redirect(link("attempts", (await get_attempt(backend, scope, term)).id))
        if names_child and not account:
            return context.redirect(link("attempts", account=term))
    page = partial(context.page, "attempts", term=term, events=events, names_child=names_child)
    try:
        query = _filters(context, AttemptQuery)
        attempts = await find_attempts(backend, scope, *_search(term, query, found))
    except Invalid as refusal:
        return page(refusals=[refusal], filtered={}, attempts=None, about_children=is_about_children(context, ()))
    filtered = {"status" if name == "outcome" else name: value for name, value in in_use(query).items()}
    behind = await backend.history_lag.for_listing(is_empty=not (attempts.data or found))
    children = [*(each.account for each in attempts.data), *(each.child for each in found)]
    return page(
        filtered=filtered, attempts=attempts, behind=behind, about_children=is_about_children(context, children)
    )


async def export(context: DashboardContext) -> Download:
    backend, scope, term = context.backend, context.scope, pasted(context.form.get("q", "")) or None
    found = (await find_events(backend, scope, term, PageQuery(limit=1), chosen_account(context))).data if term else []
    sought = _search(term, _filters(context, ExportQuery), found)
    return Download(await export_found(backend, context.actor, scope, *sought, context.time.zone))


def _filters(context: DashboardContext, shape: type[Q]) -> Q:
    """Read the filters, so that the status Failed lists the attempts that the charts count as failed."""
    return read_filters(context, shape, status="outcome")


def _search(term: str | None, query: Q, found: list[FoundEvent]) -> tuple[str | None, Q]:
    """Take a term that is no event's id, charge or order as a delivery's code, if it looks like one."""
    names_events = any(term in (each.id, each.charge_code, each.order_code) for each in found)
    is_code = term and term.startswith("hook_") and not names_events
    return (None, replace(query, code=term)) if is_code else (term, query)

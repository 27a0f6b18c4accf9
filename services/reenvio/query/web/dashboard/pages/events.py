"""The pages that list events and show one event's deliveries."""

from aiohttp import web
from msgspec import json
from msgspec.structs import replace

from reenvio.model.errors import Invalid
from reenvio.query.operations.history import events
from reenvio.query.operations.paging import PageQuery
from reenvio.query.web.dashboard.children import chosen_account, is_about_children
from reenvio.query.web.dashboard.context import DashboardContext
from reenvio.query.web.ui.list_filters import in_use, pasted, read_filters


async def show_feed(context: DashboardContext) -> web.Response:
    if term := pasted(context.form.get("q", "")):
        return await _show_found(context, term)
    try:
        query = read_filters(context, events.FeedQuery)
        wanted = replace(query, include_cancelled=bool(query.charge_code or query.order_code))
        feed = await events.list_with_variants(context.backend, context.scope, wanted)
    except Invalid as refusal:
        return context.page(
            "events", refusals=[refusal], filtered={}, feed=None, about_children=is_about_children(context, ())
        )
    behind = await context.backend.history_lag.for_listing(is_empty=not feed.data)
    return context.page(
        "events",
        filtered=in_use(replace(query, include_cancelled=None)),
        feed=feed,
        behind=behind,
        about_children=is_about_children(context, (each.event.account for each in feed.data)),
    )


async def _show_found(context: DashboardContext, term: str) -> web.Response:
    account = chosen_account(context)
    found = await events.find_events(context.backend, context.scope, term, read_filters(context, PageQuery), account)
    return context.page(
        "found_events",
        term=term,
        events=found,
        filtered={"account": account} if account else {},
        behind=await context.backend.history_lag.for_listing(is_empty=not found.data),
        about_children=is_about_children(context, (each.child for each in found.data)),
    )


async def show(context: DashboardContext) -> web.Response:
    event = await events.get_event(context.backend, context.scope, context.id, read_filters(context, events.EventQuery))
    body = events.EventBody(**{name: getattr(event, name) for name in events.EventBody.__struct_fields__})
    return context.page("event", event=event, payload=json.encode(body).decode())

"""The pages that list events and show one event's deliveries."""

from aiohttp import web
from msgspec import json

from reenvio.model.errors import Invalid
from reenvio.query.dashboard.list_filters import in_use, read_filters
from reenvio.query.dashboard.request_context import RequestContext
from reenvio.query.operations.events import EventBody, FeedQuery, get_event, list_events


async def show_feed(context: RequestContext) -> web.Response:
    try:
        query = read_filters(context, FeedQuery)
        feed = await list_events(context.backend, context.scope, query)
    except Invalid as refusal:
        return context.page("events", refusal=refusal, query=FeedQuery(), filtered={}, feed=None)
    return context.page("events", query=query, filtered=in_use(query), feed=feed)


async def show(context: RequestContext) -> web.Response:
    event = await get_event(context.backend, context.scope, context.id)
    body = {name: getattr(event, name) for name in EventBody.__struct_fields__}
    return context.page("event", event=event, payload=json.encode(body).decode())

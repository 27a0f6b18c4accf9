"""The feed, and where each event went."""

from aiohttp import web
from msgspec import json

from reenvio.model.errors import Invalid
from reenvio.query.dashboard.list_filters import in_use, read_filters
from reenvio.query.dashboard.request_context import Visit
from reenvio.query.operations.events import EventBody, FeedQuery, get_event, list_events


async def show_feed(visit: Visit) -> web.Response:
    try:
        query = read_filters(visit, FeedQuery)
        feed = await list_events(visit.backend, visit.scope, query)
    except Invalid as refusal:
        return visit.page("events", refusal=refusal, query=FeedQuery(), filtered={}, feed=None)
    return visit.page("events", query=query, filtered=in_use(query), feed=feed)


async def show(visit: Visit) -> web.Response:
    event = await get_event(visit.backend, visit.scope, visit.id)
    body = {name: getattr(event, name) for name in EventBody.__struct_fields__}
    return visit.page("event", event=event, payload=json.encode(body).decode())

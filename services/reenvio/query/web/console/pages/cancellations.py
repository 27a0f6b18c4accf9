"""The pages that list cancellations, and that count and then cancel events."""

from aiohttp import web

from reenvio.model.json_input import convert
from reenvio.query.operations.controls import cancellations
from reenvio.query.operations.controls.cancellations import NewCancellation
from reenvio.query.operations.paging import PageQuery
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.console.forms import chosen_account, fixed_window, given, if_countable
from reenvio.query.web.console.typed_ids import event_ids
from reenvio.query.web.ui.list_filters import read_filters
from reenvio.query.web.ui.request_context import Notice


async def show_list(context: ConsoleContext) -> web.Response:
    found = await cancellations.list_uncounted(context.backend, read_filters(context, PageQuery))
    return context.page("cancellations", cancellations=found)


async def show(context: ConsoleContext) -> web.Response:
    return context.page("cancellation", cancellation=await cancellations.get_cancellation(context.backend, context.id))


async def count(context: ConsoleContext) -> web.Response:
    body = await _from_form(context)
    counts = await if_countable(cancellations.count_cancellation(context.backend, body))
    return context.page("cancellation_form", body=body, counts=counts)


async def create(context: ConsoleContext) -> web.Response:
    made = await cancellations.create_cancellation(context.backend, context.actor, await _from_form(context))
    return context.redirect(link("cancellations", made.id), Notice("cancelled"))


async def _from_form(context: ConsoleContext) -> NewCancellation:
    fields = {"account": chosen_account(context), "event_ids": await event_ids(context) or None}
    return convert(fields | fixed_window(context) | given(context, "reason", "mode", "event_type"), NewCancellation)

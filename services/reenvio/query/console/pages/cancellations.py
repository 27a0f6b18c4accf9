"""The pages that list cancellations, and that count and then cancel events."""

from aiohttp import web

from reenvio.model.errors import Invalid, Unavailable
from reenvio.model.json_input import convert
from reenvio.query.console.context import ConsoleContext, link
from reenvio.query.console.forms import chosen_account, event_ids, fixed_window, given, if_countable
from reenvio.query.operations import cancellations
from reenvio.query.operations.cancellations import CancellationView, NewCancellation, create_cancellation
from reenvio.query.operations.schemas import PageQuery
from reenvio.query.ui.list_filters import read_filters
from reenvio.query.ui.request_context import Notice


async def show_list(context: ConsoleContext) -> web.Response:
    found = await cancellations.list_uncounted(context.backend, read_filters(context, PageQuery))
    return context.page("cancellations", cancellations=found)


async def show(context: ConsoleContext) -> web.Response:
    return context.page("cancellation", cancellation=await cancellations.get_cancellation(context.backend, context.id))


async def show_form(context: ConsoleContext) -> web.Response:
    return context.page("cancellation_form")


async def count(context: ConsoleContext) -> web.Response:
    try:
        body = _from_form(context, dry_run=True)
        counts = await if_countable(create_cancellation(context.backend, context.actor, body))
    except Invalid as refusal:
        return context.page("cancellation_form", refusals=[refusal])
    return context.page("cancellation_form", body=body, counts=counts)


async def create(context: ConsoleContext) -> web.Response:
    try:
        made = await create_cancellation(context.backend, context.actor, _from_form(context, dry_run=False))
    except (Invalid, Unavailable) as refusal:
        return context.page("cancellation_form", refusals=[refusal])
    assert isinstance(made, CancellationView)
    return context.redirect(link("cancellations", made.id), Notice("cancelled"))


def _from_form(context: ConsoleContext, *, dry_run: bool) -> NewCancellation:
    fields = {
        "account": chosen_account(context),
        "event_ids": event_ids(context.form.get("event_ids", "")) or None,
        "dry_run": dry_run,
    }
    return convert(fields | fixed_window(context) | given(context, "reason", "mode", "event_type"), NewCancellation)

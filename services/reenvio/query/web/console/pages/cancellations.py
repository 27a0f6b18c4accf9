"""The pages that list cancellations, and that count and then cancel events."""

from aiohttp import web

from reenvio.model.errors import Mistakes
from reenvio.model.json_input import convert_each
from reenvio.query.operations.controls import cancellations
from reenvio.query.operations.controls.cancellations import NewCancellation
from reenvio.query.operations.paging import PageQuery
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.console.forms import given, note_account, typed_codes
from reenvio.query.web.console.typed_codes import TypedCodes
from reenvio.query.web.ui.counts import counted_window, if_countable, if_grown
from reenvio.query.web.ui.list_filters import read_filters
from reenvio.query.web.ui.request_context import Notice


async def show_list(context: ConsoleContext) -> web.Response:
    found = await cancellations.list_uncounted(context.backend, read_filters(context, PageQuery))
    return context.page("cancellations", cancellations=found)


async def show(context: ConsoleContext) -> web.Response:
    return context.page("cancellation", cancellation=await cancellations.get_cancellation(context.backend, context.id))


async def count(context: ConsoleContext) -> web.Response:
    body, typed = await _from_form(context, may_guess=True)
    counted = await if_countable(cancellations.count_cancellation(context.backend, body))
    return context.page("cancellation_form", body=body, typed=typed, count=counted)


async def create(context: ConsoleContext) -> web.Response:
    body, typed = await _from_form(context, may_guess=False)
    if grown := await if_grown(context, lambda: cancellations.count_cancellation(context.backend, body)):
        return context.page("cancellation_form", body=body, typed=typed, **grown)
    made = await cancellations.create_cancellation(context.backend, context.actor, body)
    return context.redirect(link("cancellations", made.id), Notice("cancelled"))


async def _from_form(context: ConsoleContext, *, may_guess: bool) -> tuple[NewCancellation, TypedCodes]:
    with Mistakes() as mistakes:
        note_account(context, mistakes)
        typed = await typed_codes(context, "event_ids", may_guess=may_guess)
        fields = given(context, "account", "reason", "mode", "event_type") | counted_window(context, mistakes)
        body = convert_each(fields | typed.by_field, NewCancellation, mistakes)
        await cancellations.validated(context.backend.accounts, body)
    return body, typed

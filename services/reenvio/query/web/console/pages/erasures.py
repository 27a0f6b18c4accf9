"""The pages that list erasures, and that count and then erase a buyer's data, or close an account."""

from aiohttp import web

from reenvio.model.errors import Mistakes
from reenvio.model.json_input import convert_each
from reenvio.query.operations.controls import erasures, past_erasures
from reenvio.query.operations.controls.erasures import NewErasure
from reenvio.query.operations.paging import PageQuery
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.console.forms import given, typed_codes
from reenvio.query.web.console.typed_codes import FIELDS, TypedCodes
from reenvio.query.web.ui.counts import if_countable, if_grown
from reenvio.query.web.ui.list_filters import pasted, read_filters
from reenvio.query.web.ui.request_context import if_available

_MOST_COUNTED = 100_000  # of an account's events; counting all of a large one's could time out


async def show_list(context: ConsoleContext) -> web.Response:
    backend, term, query = context.backend, pasted(context.form.get("about", "")), read_filters(context, PageQuery)
    return context.page(
        "erasures", erasures=await past_erasures.list_erasures(backend.kafka, backend.accounts, term, query)
    )


async def show(context: ConsoleContext) -> web.Response:
    """Show an erasure and, once it is done, which of its codes match nothing."""
    backend, counted = context.backend, None
    erasure = await if_available(erasures.get_erasure(backend, context.id))
    rule = await if_available(past_erasures.find_erasure(backend.kafka, context.id))
    if erasure and erasure.status == "done" and rule and rule.codes:
        counted = await if_countable(erasures.count_covered(backend, rule))
    return context.page("erasure", erasure=erasure, rule=rule, count=counted)


async def count(context: ConsoleContext) -> web.Response:
    body, typed = await _from_form(context, may_guess=True)
    counted = await if_countable(erasures.count_erasure(context.backend, body))
    return context.page("erasure_form", body=body, typed=typed, count=counted)


async def create(context: ConsoleContext) -> web.Response:
    body, typed = await _from_form(context, may_guess=False)
    if grown := await if_grown(context, lambda: erasures.count_erasure(context.backend, body)):
        return context.page("erasure_form", body=body, typed=typed, **grown)
    started = await erasures.create_erasure(context.backend, context.actor, body)
    return context.redirect(link("erasures", started.id))


async def count_account(context: ConsoleContext) -> web.Response:
    scope = await context.scope()
    counted = await if_countable(erasures.count_account(context.backend, scope.account, most=_MOST_COUNTED))
    return context.seller_page("close_account", scope, count=counted, most=_MOST_COUNTED)


async def close_account(context: ConsoleContext) -> web.Response:
    """Close the account without looking it up, so that this can be repeated after a failure half way."""
    started = await erasures.close_account(context.backend, context.actor, context.request.match_info["account"])
    return context.redirect(link("erasures", started.id))


async def _from_form(context: ConsoleContext, *, may_guess: bool) -> tuple[NewErasure, TypedCodes]:
    with Mistakes() as mistakes:
        typed = await typed_codes(context, *FIELDS, may_guess=may_guess)
        body = convert_each(given(context, "account", "mode") | typed.by_field, NewErasure, mistakes)
        await erasures.validated(context.backend.accounts, body)
    return body, typed

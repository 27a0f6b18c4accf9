"""The pages that list erasures, and that count and then erase a buyer's data, or close an account."""

from aiohttp import web

from reenvio.model.json_input import convert
from reenvio.query.operations.controls import erasures, past_erasures
from reenvio.query.operations.controls.erasures import NewErasure
from reenvio.query.operations.paging import PageQuery
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.console.forms import given, if_countable, lines
from reenvio.query.web.console.typed_ids import event_ids
from reenvio.query.web.ui.list_filters import pasted, read_filters
from reenvio.query.web.ui.request_context import if_available

_MOST_COUNTED = 100_000  # of an account's events; counting all of a large one's could time out


async def show_list(context: ConsoleContext) -> web.Response:
    backend, term, query = context.backend, pasted(context.form.get("about", "")), read_filters(context, PageQuery)
    return context.page(
        "erasures", erasures=await past_erasures.list_erasures(backend.kafka, backend.accounts, term, query)
    )


async def show(context: ConsoleContext) -> web.Response:
    erasure = await if_available(erasures.get_erasure(context.backend, context.id))
    return context.page("erasure", erasure=erasure)


async def count(context: ConsoleContext) -> web.Response:
    body = await _from_form(context)
    counts = await if_countable(erasures.count_erasure(context.backend, body))
    return context.page("erasure_form", body=body, counts=counts)


async def create(context: ConsoleContext) -> web.Response:
    started = await erasures.create_erasure(context.backend, context.actor, await _from_form(context))
    return context.redirect(link("erasures", started.id))


async def count_account(context: ConsoleContext) -> web.Response:
    scope = await context.scope()
    counts = await if_countable(erasures.count_account(context.backend, scope.account, most=_MOST_COUNTED))
    return context.seller_page("close_account", scope, counts=counts, most=_MOST_COUNTED)


async def close_account(context: ConsoleContext) -> web.Response:
    """Close the account without looking it up, so that this can be repeated after a failure half way."""
    started = await erasures.close_account(context.backend, context.actor, context.request.match_info["account"])
    return context.redirect(link("erasures", started.id))


async def _from_form(context: ConsoleContext) -> NewErasure:
    fields = {
        **{name: lines(context.form.get(name, "")) for name in ("order_codes", "charge_codes")},
        "event_ids": await event_ids(context),
    }
    return convert(fields | given(context, "account", "mode"), NewErasure)

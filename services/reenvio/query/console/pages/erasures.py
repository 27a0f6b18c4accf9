"""The pages that count and then erase a buyer's data, or close an account."""

from aiohttp import web

from reenvio.model.errors import Invalid, Unavailable
from reenvio.model.json_input import convert
from reenvio.query.console.context import ConsoleContext, link
from reenvio.query.console.forms import event_ids, given, if_countable, lines
from reenvio.query.operations import erasures
from reenvio.query.operations.erasures import ErasureView, NewErasure, create_erasure
from reenvio.query.ui.request_context import if_available

_MOST_COUNTED = 100_000  # of an account's events; counting all of a large one's could time out


async def show(context: ConsoleContext) -> web.Response:
    erasure = await if_available(erasures.get_erasure(context.backend, context.id))
    return context.page("erasure", erasure=erasure)


async def show_form(context: ConsoleContext) -> web.Response:
    return context.page("erasure_form")


async def count(context: ConsoleContext) -> web.Response:
    try:
        body = _from_form(context, dry_run=True)
        counts = await if_countable(create_erasure(context.backend, context.actor, body))
    except Invalid as refusal:
        return context.page("erasure_form", refusals=[refusal])
    return context.page("erasure_form", body=body, counts=counts)


async def create(context: ConsoleContext) -> web.Response:
    try:
        started = await create_erasure(context.backend, context.actor, _from_form(context, dry_run=False))
    except (Invalid, Unavailable) as refusal:
        return context.page("erasure_form", refusals=[refusal])
    assert isinstance(started, ErasureView)
    return context.redirect(link("erasures", started.id))


async def count_account(context: ConsoleContext) -> web.Response:
    scope = await context.scope()
    counts = await if_countable(erasures.count_account(context.backend, scope.account, most=_MOST_COUNTED))
    return context.seller_page("close_account", scope, counts=counts, most=_MOST_COUNTED)


async def close_account(context: ConsoleContext) -> web.Response:
    """It does not look the account up, so that it can be repeated after a failure half way."""
    started = await erasures.close_account(context.backend, context.actor, context.request.match_info["account"])
    return context.redirect(link("erasures", started.id))


def _from_form(context: ConsoleContext, *, dry_run: bool) -> NewErasure:
    fields = {
        **{name: lines(context.form.get(name, "")) for name in ("order_codes", "charge_codes")},
        "event_ids": event_ids(context.form.get("event_ids", "")),
        "dry_run": dry_run,
    }
    return convert(fields | given(context, "account", "mode"), NewErasure)

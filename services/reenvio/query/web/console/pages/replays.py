"""The pages that list, count, start and follow the operator's replays."""

from aiohttp import web

from reenvio.model.json_input import convert
from reenvio.query.operations.paging import PageQuery
from reenvio.query.operations.recovery import operator_replays
from reenvio.query.operations.recovery.operator_replays import NewOperatorReplay
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.console.forms import chosen_account, fixed_window, given
from reenvio.query.web.ui.list_filters import read_filters


async def show_list(context: ConsoleContext) -> web.Response:
    found = await operator_replays.list_operator_replays(context.backend, read_filters(context, PageQuery))
    return context.page("replays", replays=found)


async def show(context: ConsoleContext) -> web.Response:
    return context.page("replay", replay=await operator_replays.get_operator_replay(context.backend, context.id))


async def count(context: ConsoleContext) -> web.Response:
    counted = await operator_replays.count_operator_replay(context.backend, context.actor, body := _from_form(context))
    return context.page("replay_form", body=body, total=counted.total)


async def create(context: ConsoleContext) -> web.Response:
    started = await operator_replays.create_operator_replay(context.backend, context.actor, _from_form(context))
    return context.redirect(link("replays", started.id))


def _from_form(context: ConsoleContext) -> NewOperatorReplay:
    fields = {"account": chosen_account(context), "include_too_old": bool(context.form.get("include_too_old"))}
    return convert(fields | fixed_window(context) | given(context, "mode", "event_type"), NewOperatorReplay)


async def cancel(context: ConsoleContext) -> web.Response:
    await operator_replays.cancel_operator_replay(context.backend, context.actor, context.id)
    return context.redirect(link("replays", context.id))

"""The pages that list, count, start and follow the operator's replays."""

from aiohttp import web

from reenvio.model.errors import Conflict, Invalid, Unavailable
from reenvio.model.json_input import convert
from reenvio.query.console.context import ConsoleContext, link
from reenvio.query.console.forms import chosen_account, fixed_window, given
from reenvio.query.operations import operator_replays
from reenvio.query.operations.operator_replays import NewOperatorReplay, OperatorReplayView, create_operator_replay
from reenvio.query.operations.schemas import PageQuery
from reenvio.query.ui.list_filters import read_filters


async def show_list(context: ConsoleContext) -> web.Response:
    found = await operator_replays.list_operator_replays(context.backend, read_filters(context, PageQuery))
    return context.page("replays", replays=found)


async def show(context: ConsoleContext) -> web.Response:
    return context.page("replay", replay=await operator_replays.get_operator_replay(context.backend, context.id))


async def show_form(context: ConsoleContext) -> web.Response:
    return context.page("replay_form")


async def submit(context: ConsoleContext, *, dry_run: bool) -> web.Response:
    try:
        fields = {
            "account": chosen_account(context),
            "include_too_old": bool(context.form.get("include_too_old")),
            "dry_run": dry_run,
        }
        body = convert(fields | fixed_window(context) | given(context, "mode", "event_type"), NewOperatorReplay)
        answer = await create_operator_replay(context.backend, context.actor, body)
    except (Invalid, Conflict, Unavailable) as refusal:
        return context.page("replay_form", refusals=[refusal])
    if isinstance(answer, OperatorReplayView):
        return context.redirect(link("replays", answer.id))
    return context.page("replay_form", body=body, total=answer.total)


async def cancel(context: ConsoleContext) -> web.Response:
    await operator_replays.cancel_operator_replay(context.backend, context.actor, context.id)
    return context.redirect(link("replays", context.id))

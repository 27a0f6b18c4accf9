"""The pages that list, count, start and follow the operator's replays."""

from aiohttp import web

from reenvio.model.errors import Mistakes
from reenvio.model.json_input import convert_each
from reenvio.query.operations.paging import PageQuery
from reenvio.query.operations.recovery import operator_replays
from reenvio.query.operations.recovery.operator_replays import NewOperatorReplay
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.console.forms import given, note_account
from reenvio.query.web.ui.counts import counted_window, if_grown
from reenvio.query.web.ui.list_filters import read_filters


async def show_list(context: ConsoleContext) -> web.Response:
    found = await operator_replays.list_operator_replays(context.backend, read_filters(context, PageQuery))
    return context.page("replays", replays=found)


async def show(context: ConsoleContext) -> web.Response:
    return context.page("replay", replay=await operator_replays.get_operator_replay(context.backend, context.id))


async def count(context: ConsoleContext) -> web.Response:
    body = await _from_form(context)
    counted = await operator_replays.count_operator_replay(context.backend, context.actor, body)
    return context.page("replay_form", body=body, count=counted)


async def create(context: ConsoleContext) -> web.Response:
    backend, body = context.backend, await _from_form(context)
    if grown := await if_grown(context, lambda: operator_replays.count_operator_replay(backend, context.actor, body)):
        return context.page("replay_form", body=body, **grown)
    started = await operator_replays.create_operator_replay(backend, context.actor, body)
    return context.redirect(link("replays", started.id))


async def _from_form(context: ConsoleContext) -> NewOperatorReplay:
    with Mistakes() as mistakes:
        note_account(context, mistakes)
        fields = given(context, "account", "mode", "event_type") | counted_window(context, mistakes)
        too_old = {"include_too_old": bool(context.form.get("include_too_old"))}
        body = convert_each(fields | too_old, NewOperatorReplay, mistakes)
        await operator_replays.checked(context.backend.accounts, body)
    return body


async def cancel(context: ConsoleContext) -> web.Response:
    await operator_replays.cancel_operator_replay(context.backend, context.actor, context.id)
    return context.redirect(link("replays", context.id))

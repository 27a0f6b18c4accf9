"""Pausing and resuming. The pauses in force are on the status page."""

from aiohttp import web

from reenvio.model.errors import Invalid, Unavailable
from reenvio.model.json_input import convert
from reenvio.query.console.context import ConsoleContext, link
from reenvio.query.console.forms import chosen_account, given
from reenvio.query.operations import pauses
from reenvio.query.ui.request_context import Notice


async def show_form(context: ConsoleContext) -> web.Response:
    return context.page("pause_form")


async def create(context: ConsoleContext) -> web.Response:
    try:
        body = convert({"account": chosen_account(context), **given(context, "reason")}, pauses.NewPause)
        await pauses.create_pause(context.backend, context.actor, body)
    except (Invalid, Unavailable) as refusal:
        return context.page("pause_form", refusals=[refusal])
    return context.redirect(link(), Notice("pause_began"))


async def resume(context: ConsoleContext) -> web.Response:
    await pauses.resume(context.backend, context.actor, context.id)
    return context.redirect(link(), Notice("pause_ended"))

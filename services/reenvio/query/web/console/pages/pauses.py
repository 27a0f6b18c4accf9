"""The actions that pause and resume. The pauses in force are on the status page."""

from aiohttp import web

from reenvio.model.json_input import convert
from reenvio.query.operations.controls import pauses
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.console.forms import chosen_account, given
from reenvio.query.web.ui.request_context import Notice


async def create(context: ConsoleContext) -> web.Response:
    body = convert({"account": chosen_account(context), **given(context, "reason")}, pauses.NewPause)
    await pauses.create_pause(context.backend, context.actor, body)
    return context.redirect(link(), Notice("pause_began"))


async def resume(context: ConsoleContext) -> web.Response:
    await pauses.resume(context.backend.controls, context.backend.audit, context.actor, context.id)
    return context.redirect(link(), Notice("pause_ended"))

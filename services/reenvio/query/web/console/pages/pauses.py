"""The actions that pause and resume. The pauses in force are on the status page."""

from aiohttp import web
from msgspec.structs import replace

from reenvio.model.errors import Mistakes, NotFound
from reenvio.model.json_input import convert_each
from reenvio.query.operations.controls import pauses
from reenvio.query.operations.schemas import checked_reason
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.console.forms import chosen_account, given
from reenvio.query.web.ui.request_context import Notice


async def create(context: ConsoleContext) -> web.Response:
    with Mistakes() as mistakes:
        with mistakes.noted():
            if account := chosen_account(context):
                await context.backend.accounts.named(account)
        body = convert_each(given(context, "reason"), pauses.NewPause, mistakes)
        checked_reason(body.reason)
    await pauses.create_pause(context.backend, context.actor, replace(body, account=account))
    return context.redirect(link(), Notice("pause_began"))


async def resume(context: ConsoleContext) -> web.Response:
    try:
        await pauses.resume(context.backend.controls, context.backend.audit, context.actor, context.id)
    except NotFound:
        return context.redirect(link(), Notice("pause_already_ended", is_warning=True))
    return context.redirect(link(), Notice("pause_ended"))

"""The page that lists, issues and revokes tokens."""

from aiohttp import web

from reenvio.model.errors import Invalid, Refusal
from reenvio.model.json_input import convert
from reenvio.query.console.context import ConsoleContext, link
from reenvio.query.console.forms import given
from reenvio.query.operations import tokens
from reenvio.query.operations.schemas import PageQuery
from reenvio.query.ui.list_filters import read_filters
from reenvio.query.ui.request_context import Notice


async def show(context: ConsoleContext, *refusals: Refusal) -> web.Response:
    found = await tokens.list_tokens(context.backend, read_filters(context, PageQuery))
    return context.page("tokens", refusals=refusals, tokens=found)


async def issue(context: ConsoleContext) -> web.Response:
    try:
        body = convert(given(context, "name", "role"), tokens.NewToken)
        issued = await tokens.issue_token(context.backend, context.actor, body)
    except Invalid as refusal:
        return await show(context, refusal)
    return context.redirect(link("tokens"), Notice("token_issued", issued.token))


async def revoke(context: ConsoleContext) -> web.Response:
    await tokens.revoke_token(context.backend, context.actor, context.id)
    return context.redirect(link("tokens"), Notice("token_revoked"))

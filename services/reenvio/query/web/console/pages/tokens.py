"""The page that lists, issues and revokes tokens."""

from aiohttp import web

from reenvio.model.errors import Invalid, Refusal
from reenvio.model.json_input import convert
from reenvio.query.operations.access import tokens
from reenvio.query.operations.paging import PageQuery
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.console.forms import given
from reenvio.query.web.ui.list_filters import read_filters
from reenvio.query.web.ui.request_context import Notice


async def show(context: ConsoleContext, *refusals: Refusal) -> web.Response:
    found = await tokens.list_tokens(context.backend.tokens, read_filters(context, PageQuery))
    return context.page("tokens", refusals=refusals, tokens=found)


async def issue(context: ConsoleContext) -> web.Response:
    try:
        body = convert(given(context, "name", "role"), tokens.NewToken)
        issued = await tokens.issue_token(context.backend.tokens, context.backend.audit, context.actor, body)
    except Invalid as refusal:
        return await show(context, refusal)
    return context.redirect(link("tokens"), Notice("token_issued", issued.token))


async def revoke(context: ConsoleContext) -> web.Response:
    await tokens.revoke_token(context.backend.tokens, context.backend.audit, context.actor, context.id)
    return context.redirect(link("tokens"), Notice("token_revoked"))

"""The page that lists, issues and revokes tokens."""

from aiohttp import web

from reenvio.model.errors import Mistakes, NotFound, Refusal
from reenvio.model.json_input import convert_each
from reenvio.query.operations.access import tokens
from reenvio.query.operations.access.reserved_names import is_reserved
from reenvio.query.operations.paging import PageQuery
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.console.forms import given
from reenvio.query.web.ui.error_messages import FORM_REFUSALS
from reenvio.query.web.ui.list_filters import read_filters
from reenvio.query.web.ui.request_context import Notice


async def show(context: ConsoleContext, *refusals: Refusal) -> web.Response:
    known, query = context.backend.tokens, read_filters(context, PageQuery)
    found = tokens.known_tokens(known, query) if refusals else await tokens.list_tokens(known, query)
    return context.page("tokens", refusals=refusals, tokens=found, is_reserved=is_reserved)


async def issue(context: ConsoleContext) -> web.Response:
    try:
        with Mistakes() as mistakes:
            body = convert_each(given(context, "name", "role"), tokens.NewToken, mistakes)
            tokens.checked_token_name(body.name)
        issued = await tokens.issue_token(context.backend.tokens, context.backend.audit, context.actor, body)
    except FORM_REFUSALS as refusal:
        return await show(context, refusal)
    return context.redirect(link("tokens"), Notice("token_issued", issued.token))


async def revoke(context: ConsoleContext) -> web.Response:
    try:
        await tokens.revoke_token(context.backend.tokens, context.backend.audit, context.actor, context.id)
    except NotFound:
        return context.redirect(link("tokens"), Notice("token_already_revoked", is_warning=True))
    return context.redirect(link("tokens"), Notice("token_revoked"))

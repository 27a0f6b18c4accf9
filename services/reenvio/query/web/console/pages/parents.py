"""The list of a parent's children, and the page that sets or removes a seller's parent."""

from aiohttp import web

from reenvio.query.operations.accounts.accounts import AccountChanges, AccountQuery, list_accounts, update_account
from reenvio.query.operations.paging import PageQuery
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.ui.error_messages import FORM_REFUSALS
from reenvio.query.web.ui.list_filters import pasted, read_filters
from reenvio.query.web.ui.request_context import Notice


async def show_children(context: ConsoleContext) -> web.Response:
    """List the children even of a closed account, since they may need another parent."""
    query = AccountQuery(parent=context.id, cursor=read_filters(context, PageQuery).cursor)
    return context.page("children", parent=context.id, children=await list_accounts(context.backend.accounts, query))


async def show_form(context: ConsoleContext) -> web.Response:
    return context.seller_page("parent_form", await context.scope())


async def set_parent(context: ConsoleContext) -> web.Response:
    return await _change(context, pasted(context.form.get("parent", "")))


async def remove_parent(context: ConsoleContext) -> web.Response:
    return await _change(context, None)


async def _change(context: ConsoleContext, parent: str | None) -> web.Response:
    scope = await context.scope()
    try:
        await update_account(context.backend.accounts, context.actor, scope.account, AccountChanges(parent=parent))
    except FORM_REFUSALS as refusal:
        return context.seller_page("parent_form", scope, refusals=[refusal])
    return context.redirect(link("sellers", *scope), Notice("parent_set" if parent else "parent_removed"))

"""Shows that an account was closed, in place of any of its pages. Other pages may still link to them."""

from collections.abc import Awaitable, Callable
from functools import wraps

from aiohttp import web

from reenvio.model.errors import NotFound
from reenvio.query.operations.controls.erasures import closing_id
from reenvio.query.web.console.context import ConsoleContext, link
from reenvio.query.web.ui.request_context import Notice

SellerPage = Callable[[ConsoleContext], Awaitable[web.StreamResponse]]


def unless_closed(page: SellerPage) -> SellerPage:
    @wraps(page)
    async def serve(context: ConsoleContext) -> web.StreamResponse:
        try:
            return await page(context)
        except NotFound:
            account = context.backend.accounts.get(context.request.match_info["account"])
            if not (account and account.closed_at):
                raise
        if context.request.method == "POST":
            return context.redirect(link("sellers", account.id, "live"), Notice("account_closed", is_warning=True))
        erasure_id = closing_id(account.id)
        is_erased = erasure_id in context.backend.controls.rules.kafka_clear_at  # closing may have failed half way
        return context.page("closed_account", account=account, erasure_id=erasure_id if is_erased else None)

    return serve

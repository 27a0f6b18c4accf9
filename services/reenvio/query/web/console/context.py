"""The context of a console request, whose sign-in stands for an operator's token."""

from functools import partial
from typing import Any

from aiohttp import web

from reenvio.model.accounts import Endpoint
from reenvio.model.errors import NotFound, Unauthorized
from reenvio.model.types import MODES, Mode, Scope
from reenvio.query.operations.access.sealed_claims import Claims, open_claims
from reenvio.query.web.ui.request_context import RequestContext
from reenvio.query.web.ui.site import Site

PURPOSE = "sign-in to the console"
SITE = Site("console", cookie="reenvio_console")
link = SITE.link


class ConsoleContext(RequestContext):
    site = SITE

    async def authenticate(self, cookie: str) -> None:
        claims = await open_claims(self.backend, cookie, PURPOSE, Claims)
        if (actor := self.backend.tokens.actor(claims.token_hash or "")) is None:
            raise Unauthorized("This sign-in has no token")
        self.sign_in, self.actor = claims, actor

    def shared_values(self) -> dict[str, object]:
        return {"owner": self.actor.name if self.sign_in else ""}

    async def scope(self) -> Scope:
        """Return the scope that the path names."""
        account, mode = (self.request.match_info[name] for name in ("account", "mode"))
        if mode not in MODES:
            raise NotFound("Unknown mode")
        return Scope((await self.backend.accounts.find(account)).id, "live" if mode == "live" else "test")

    def seller_page(self, template: str, scope: Scope, **values: Any) -> web.Response:
        """Render a page with the values that a dashboard's has, for the macros that both sites use."""
        return self.page(
            template,
            scope=scope,
            account=self.backend.accounts[scope.account],
            endpoints=self.endpoints_of(*scope),
            is_paused=self.backend.accounts.is_paused(scope.account),
            scoped_link=partial(link, "sellers", *scope),
            **values,
        )

    def name_of(self, account_id: str) -> str | None:
        """Return an account's name, or None if it is closed."""
        account = self.backend.accounts.get(account_id)
        return account.name if account and not account.closed_at else None

    def endpoints_of(self, account_id: str, mode: Mode) -> dict[str, Endpoint]:
        account = self.backend.accounts.get(account_id)
        return self.shown({each.id: each for each in account.endpoints_in(mode)}) if account else {}

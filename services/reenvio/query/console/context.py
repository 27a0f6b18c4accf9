"""The context of a console request, whose sign-in stands for an operator's token."""

from functools import partial
from typing import Any

from aiohttp import web

from reenvio.model.accounts import Endpoint
from reenvio.model.errors import NotFound, Unauthorized
from reenvio.model.types import MODES, Mode, Scope
from reenvio.query.operations.sealed_claims import Claims, open_claims
from reenvio.query.ui.request_context import RequestContext
from reenvio.query.ui.site import Site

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
        """The one that the path names."""
        account, mode = (self.request.match_info[name] for name in ("account", "mode"))
        if mode not in MODES:
            raise NotFound("Unknown mode")
        return Scope((await self.backend.find_account(account)).id, "live" if mode == "live" else "test")

    def seller_page(self, template: str, scope: Scope, **values: Any) -> web.Response:
        """With the values that a dashboard's page has, for the macros that both sites use."""
        return self.page(
            template,
            scope=scope,
            account=self.backend.account(scope.account),
            endpoints=self.endpoints_of(*scope),
            is_paused=self.is_paused(scope.account),
            scoped_link=partial(link, "sellers", *scope),
            **values,
        )

    def name_of(self, account_id: str) -> str | None:
        """None for an account that is closed."""
        account = self.backend.directory.accounts.by_id.get(account_id)
        return account.name if account and not account.closed_at else None

    def is_paused(self, account_id: str) -> bool:
        return self.backend.rules.is_paused(self.backend.directory.accounts.by_id.get(account_id))

    def endpoints_of(self, account_id: str, mode: Mode) -> dict[str, Endpoint]:
        account = self.backend.directory.accounts.by_id.get(account_id)
        return self.shown({each.id: each for each in account.endpoints_in(mode)}) if account else {}

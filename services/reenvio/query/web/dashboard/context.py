"""The context of a dashboard request, whose sign-in grants one account in one mode."""

from reenvio.model.accounts import Account, Endpoint
from reenvio.model.types import Scope
from reenvio.query.operations.access.portal_links import open_grant
from reenvio.query.operations.accounts.delivery_windows import not_sending
from reenvio.query.web.ui.request_context import RequestContext
from reenvio.query.web.ui.site import Site

PURPOSE = "sign-in"
SITE = Site("dashboard", cookie="reenvio_session")
link = SITE.link


class DashboardContext(RequestContext):
    site = SITE
    scope: Scope  # once there is a sign-in

    async def authenticate(self, cookie: str) -> None:
        grant = await open_grant(self.backend, cookie, PURPOSE)
        self.sign_in, self.actor, self.scope = grant, grant.actor, grant.scope

    @property
    def owner(self) -> str:
        return " ".join(self.scope)

    @property
    def account(self) -> Account:
        return self.backend.accounts[self.scope.account]

    @property
    def endpoints(self) -> dict[str, Endpoint]:
        return {each.id: each for each in self.account.endpoints_in(self.scope.mode)}

    def shared_values(self) -> dict[str, object]:
        if self.sign_in is None:
            return {"owner": "", "account": None, "is_paused": False}
        return {
            "owner": self.owner,
            "account": self.account,
            "endpoints": self.endpoints,
            "is_paused": self.backend.accounts.is_paused(self.scope.account),  # by the operator
            "not_sending": not_sending(self.account, self.backend.settings),
            "scoped_link": link,
        }

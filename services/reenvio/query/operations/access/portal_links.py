"""Portal links, and the grant of access to a dashboard that a link or a sign-in holds."""

from typing import Annotated

from msgspec import Meta, Struct

from reenvio.model.accounts import Account
from reenvio.model.audit import Actor, Role, Step
from reenvio.model.errors import Unauthorized
from reenvio.model.times import HOUR, format_time
from reenvio.model.types import Mode, Scope
from reenvio.query.operations.access.authentication import key_actor, refuse_if_suspended
from reenvio.query.operations.access.reserved_names import UNNAMED_LINK_NAME
from reenvio.query.operations.access.roles import ADMIN, require_role
from reenvio.query.operations.access.sealed_claims import Claims, Parent, open_claims, seal_claims, spend_claims
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import ActorName, RequestSchema, Time, checked_name
from reenvio.runtime.clock import new_id, now

LINK_LIFE = HOUR
PORTAL_PATH = "/dashboard/portal"  # followed by /<token>


class Grant(Claims, frozen=True, kw_only=True):
    account: str
    mode: Mode
    key_id: str | None = None  # of a sign-in by key
    # The rest are of a link, and of the sign-in that it gives.
    link_id: str | None = None
    name: str = UNNAMED_LINK_NAME
    read_only: bool = False
    from_console: bool = False
    # How many keys the mode had, and the last one's id. Keys keep their order, so revoking any of them shows.
    keys: tuple[int, str] | None = None

    @property
    def scope(self) -> Scope:
        return Scope(self.account, self.mode)

    @property
    def actor(self) -> Actor:
        role: Role = "reader" if self.read_only else "admin" if self.from_console else "seller"
        return key_actor(self.key_id) if self.key_id else Actor(self.name, role, self.link_id)

    def holds_for(self, account: Account | None) -> bool:
        if account is None or account.closed_at:
            return False
        ids = _key_ids(account, self.mode)
        if self.keys:
            count, last = self.keys
            return ids[count - 1 : count] == [last]
        return self.key_id is None or self.key_id in ids


class NewLink(RequestSchema, kw_only=True):
    mode: Mode = "live"
    read_only: Annotated[bool, Meta(description="It can change nothing, send nothing and see no secret.")] = False
    actor: ActorName | None = None


class Link(Struct):
    url: str
    expires_at: Time


async def create_portal_link(backend: Backend, actor: Actor, account_id: str, origin: str, body: NewLink) -> Link:
    """Make a link that signs in to the dashboard once, within the hour. Support may make only read-only ones."""
    return await _link(backend, actor, account_id, origin, body, parent=None)


async def console_link(backend: Backend, actor: Actor, scope: Scope, sign_in: Claims) -> str:
    """Return a path that signs an operator in to a seller's dashboard, for as long as her `sign_in` lasts."""
    body = NewLink(mode=scope.mode, read_only=actor.role not in ADMIN, actor=actor.name)
    return (await _link(backend, actor, scope.account, "", body, parent=Parent(sign_in.id, sign_in.expires_at))).url


async def open_portal_link(backend: Backend, sealed: str) -> Grant:
    """Check a link without spending it."""
    return await open_grant(backend, sealed, "link")


async def use_portal_link(backend: Backend, sealed: str) -> Grant:
    grant = await open_portal_link(backend, sealed)
    await spend_claims(backend, grant)
    return grant


async def open_grant(backend: Backend, sealed: str, purpose: str) -> Grant:
    """Open a link or a sign-in. Raises Unauthorized, or Forbidden while the account is suspended."""
    grant, accounts = await open_claims(backend, sealed, purpose, Grant), backend.accounts.directory.accounts.by_id
    if not grant.holds_for(accounts.get(grant.account)):
        await backend.accounts.directory.catch_up()  # another process may just have made the account or the key
        if not grant.holds_for(accounts.get(grant.account)):
            raise Unauthorized(f"This {purpose} has ended: a key was revoked, or the account closed")
    if not grant.from_console:
        refuse_if_suspended(accounts[grant.account])
    return grant


async def _link(
    backend: Backend, actor: Actor, account_id: str, origin: str, body: NewLink, *, parent: Parent | None
) -> Link:
    if not body.read_only:
        require_role(actor, ADMIN, "A link that is not `read_only`")
    name = UNNAMED_LINK_NAME if body.actor is None else checked_name(body.actor, "actor")
    await backend.accounts.directory.catch_up()  # or a key that was just revoked would end the link
    ids, link_id = _key_ids(await backend.accounts.find(account_id), body.mode), new_id("link")
    grant = Grant(
        id=link_id,
        expires_at=now() + LINK_LIFE,
        token_hash=actor.token_hash,
        parent=parent,
        account=account_id,
        mode=body.mode,
        link_id=link_id,
        name=name,
        read_only=body.read_only,
        from_console=parent is not None,
        keys=(len(ids), ids[-1]) if ids else None,
    )
    detail = "read_only" if body.read_only else None
    await backend.audit.write(actor, Step("portal_link.create", account_id, body.mode, link_id, detail))
    return Link(f"{origin}{PORTAL_PATH}/{seal_claims(backend, grant, 'link')}", format_time(grant.expires_at))


def _key_ids(account: Account, mode: Mode) -> list[str]:
    return [key.id for key in account.keys if key.mode == mode]

"""Authentication: API keys, the operator's token, and the tokens behind dashboard sessions and portal links."""

import hmac
from typing import TypeVar

import msgspec
from msgspec import Struct

from reenvio.directory.vault import Unreadable
from reenvio.model.accounts import Account, Key, hash_key
from reenvio.model.errors import Forbidden, NotFound, Unauthorized
from reenvio.model.times import HOUR, format_time
from reenvio.model.types import Millis, Mode, Scope
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import RequestSchema, Time
from reenvio.runtime.clock import new_id, now

LINK_LIFE = HOUR
PORTAL_PATH = "/dashboard/portal"  # followed by /<token>


class SessionToken(Struct, frozen=True):
    """Grants access to a scope until it expires or is spent. The user holds it in encrypted form (`seal_token`)."""

    id: str
    account: str
    mode: Mode
    expires_at: Millis

    @property
    def scope(self) -> Scope:
        return Scope(self.account, self.mode)


P = TypeVar("P", bound=SessionToken)


class NewLink(RequestSchema, kw_only=True):
    mode: Mode = "live"


class Link(Struct):
    url: str
    expires_at: Time


def is_operator(backend: Backend, token: str) -> bool:
    return hmac.compare_digest(hash_key(token), hash_key(backend.settings.admin_token))


async def identify(backend: Backend, api_key: str) -> tuple[Scope, Key]:
    accounts, key_hash = backend.directory.accounts, hash_key(api_key)
    if accounts.by_key(key_hash) is None:
        await backend.directory.catch_up()
    if (found := accounts.by_key(key_hash)) is None:
        raise Unauthorized("The API key is unknown or has been revoked")
    account, key = found
    refuse_if_suspended(account)
    return Scope(account.id, key.mode), key


def refuse_if_suspended(account: Account) -> None:
    if account.suspended:
        raise Forbidden("The account is suspended", reason="suspended")


def seal_token(backend: Backend, claims: SessionToken, purpose: str) -> str:
    return backend.vault.seal(msgspec.json.encode(claims).decode(), purpose)


async def open_token(backend: Backend, token: str, purpose: str, kind: type[P]) -> P:
    """Decrypt a token. Raises Unauthorized if it is forged, made for another purpose, expired or spent."""
    try:
        claims = msgspec.json.decode(backend.vault.open(token, purpose), type=kind)
    except Unreadable:
        raise Unauthorized(f"This {purpose} is not valid") from None
    try:
        await backend.find_account(claims.account)
    except NotFound:
        raise Unauthorized(f"The account of this {purpose} is closed") from None
    if claims.expires_at <= now() or claims.id in backend.spent_tokens:
        raise Unauthorized(f"This {purpose} has expired or has been used")
    return claims


async def spend_token(backend: Backend, claims: SessionToken) -> None:
    """Invalidate a token in every process. Of concurrent calls one succeeds, and the rest raise Unauthorized."""
    if not await backend.spent_tokens.spend(claims.id, claims.expires_at):
        raise Unauthorized("This has been used already")


async def create_portal_link(backend: Backend, account_id: str, origin: str, body: NewLink) -> Link:
    """Make a link that signs in to the dashboard once, within the hour."""
    await backend.find_account(account_id)
    claims = SessionToken(new_id("link"), account_id, body.mode, now() + LINK_LIFE)
    return Link(f"{origin}{PORTAL_PATH}/{seal_token(backend, claims, 'link')}", format_time(claims.expires_at))


async def use_portal_link(backend: Backend, token: str) -> Scope:
    claims = await open_token(backend, token, "link", SessionToken)
    refuse_if_suspended(backend.account(claims.account))
    await spend_token(backend, claims)
    return claims.scope

"""Who is calling: API keys, the operator's token, and one-time links to the dashboard."""

import hmac
from typing import TypeVar

import msgspec
from msgspec import Struct

from reenvio.directory.changes import SpendToken
from reenvio.directory.vault import Unreadable
from reenvio.model.accounts import Key, hash_key
from reenvio.model.errors import Unauthorized
from reenvio.model.times import HOUR, format_time
from reenvio.model.types import Millis, Mode, Scope
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import RequestSchema, Time
from reenvio.runtime.clock import new_id, now

LINK_LIFE = HOUR
PORTAL_PATH = "/dashboard/portal"  # followed by /<token>


class SessionToken(Struct, frozen=True):
    """The right to see a scope until it expires or is spent. Sealed, it is a token."""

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
    return Scope(account.id, key.mode), key


def seal_token(backend: Backend, granted: SessionToken, purpose: str) -> str:
    return backend.vault.seal(msgspec.json.encode(granted).decode(), purpose)


async def open_token(backend: Backend, token: str, purpose: str, kind: type[P]) -> P:
    """Raises Unauthorized unless the token is ours, for this purpose, and still good."""
    try:
        granted = msgspec.json.decode(backend.vault.open(token, purpose), type=kind)
    except Unreadable:
        raise Unauthorized(f"This {purpose} is not valid") from None
    if granted.expires_at <= now() or (await backend.find_account(granted.account)).has_spent(granted.id):
        raise Unauthorized(f"This {purpose} has expired or has been used")
    return granted


async def spend_token(backend: Backend, granted: SessionToken) -> None:
    """End a pass in every process. Of simultaneous calls one wins, and the rest raise Unauthorized."""

    def decide() -> list[SpendToken]:
        if backend.account(granted.account).has_spent(granted.id):
            raise Unauthorized("This has been used already")
        return [SpendToken(granted.id, granted.expires_at)]

    await backend.directory.change(granted.account, decide)


async def create_portal_link(backend: Backend, account_id: str, origin: str, body: NewLink) -> Link:
    """Make a link that signs in to the dashboard once, within the hour."""
    await backend.find_account(account_id)
    granted = SessionToken(new_id("link"), account_id, body.mode, now() + LINK_LIFE)
    return Link(f"{origin}{PORTAL_PATH}/{seal_token(backend, granted, 'link')}", format_time(granted.expires_at))


async def use_portal_link(backend: Backend, token: str) -> Scope:
    granted = await open_token(backend, token, "link", SessionToken)
    await spend_token(backend, granted)
    return granted.scope

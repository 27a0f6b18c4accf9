"""The claims behind portal links and sign-ins. Their holder has them encrypted, so any API process can check them."""

from typing import TypeVar

import msgspec
from msgspec import Struct

from reenvio.directory.vault import Unreadable
from reenvio.model.errors import Unauthorized
from reenvio.model.types import Millis
from reenvio.query.operations.backend import Backend
from reenvio.runtime.clock import now


class Claims(Struct, frozen=True, kw_only=True):
    """A right that holds until it expires or is spent, or the operator's token that it came from is revoked."""

    id: str
    expires_at: Millis
    token_hash: str | None = None
    csrf: str = ""  # only a sign-in has one


C = TypeVar("C", bound=Claims)


def seal_claims(backend: Backend, claims: Claims, purpose: str) -> str:
    return backend.accounts.vault.seal(msgspec.json.encode(claims).decode(), purpose)


async def open_claims(backend: Backend, sealed: str, purpose: str, kind: type[C]) -> C:
    """Open claims, or raise Unauthorized if they are forged, were made for another purpose, or no longer hold."""
    try:
        claims = msgspec.json.decode(backend.accounts.vault.open(sealed, purpose), type=kind)
    except Unreadable:
        raise Unauthorized(f"This {purpose} is not valid") from None
    if claims.expires_at <= now() or claims.id in backend.spent_tokens:
        raise Unauthorized(f"This {purpose} has expired or has been used")
    if claims.token_hash and not backend.tokens.actor(claims.token_hash):
        await backend.tokens.tail.catch_up()  # another process may just have issued it
        if not backend.tokens.actor(claims.token_hash):
            raise Unauthorized(f"The token behind this {purpose} has been revoked")
    return claims


async def spend_claims(backend: Backend, claims: Claims) -> None:
    """End claims in every process. Of concurrent calls one succeeds, and the rest raise Unauthorized."""
    if not await backend.spent_tokens.spend(claims.id, claims.expires_at):
        raise Unauthorized("This has been used already")

"""The claims behind portal links and sign-ins. Their holder has them encrypted, so any API process can check them."""

from contextlib import suppress
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from reenvio.directory.vault import Unreadable
from reenvio.kafka.tail import catch_up_together
from reenvio.model.errors import Unauthorized, Unavailable
from reenvio.model.types import Millis
from reenvio.query.operations.backend import Backend
from reenvio.runtime.clock import now


class Parent(NamedTuple):
    id: str
    expires_at: Millis


class Claims(Struct, frozen=True, kw_only=True):
    """A right that holds until it expires or is spent, or the token or the sign-in that it came from has ended."""

    id: str
    expires_at: Millis
    token_hash: str | None = None
    parent: Parent | None = None  # the sign-in to the console that opened this dashboard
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
    if claims.parent and not backend.kafka.trouble():
        with suppress(Unavailable):  # a sign-out through another process then counts at once
            await catch_up_together(backend.kafka, backend.spent_tokens.tail, backend.tokens.tail)
    if any(each.expires_at <= now() or each.id in backend.spent_tokens for each in (claims, claims.parent) if each):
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

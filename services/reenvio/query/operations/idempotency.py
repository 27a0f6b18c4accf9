"""The `Idempotency-Key` header.

A creation has two steps. It is planned, which chooses its id, and then the plan is carried out, which is safe to
repeat. A key's first plan is stored between the two. So a repeat makes the same thing, whether it comes at the same
moment, to another process, or after a crash.

Publishing is too frequent to store its keys. There a key gives the event its id: see `input_records`.
"""

from collections.abc import Awaitable, Callable
from hashlib import sha256
from typing import TypeVar

import msgspec

from reenvio.directory.vault import Unreadable
from reenvio.model.accounts import hash_key
from reenvio.model.encoding import encode
from reenvio.model.errors import Conflict, Invalid, RateLimited
from reenvio.model.filter_values import canonical
from reenvio.model.types import Scope
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import RequestSchema

MAX_KEY_LENGTH = 255
MAX_BYTES_KEPT = 4 * 1024 * 1024  # for one account; an ordinary plan takes half a kilobyte

_PURPOSE = "idempotency key"

Plan = TypeVar("Plan")


def checked_key(header: str) -> str:
    if len(key := header.strip()) > MAX_KEY_LENGTH or not key.isprintable():
        raise Invalid(f"The `Idempotency-Key` header must be at most {MAX_KEY_LENGTH} printable characters")
    return key


async def first_plan(
    backend: Backend,
    scope: Scope,
    key: str,
    body: RequestSchema,
    shape: type[Plan],
    plan: Callable[[], Awaitable[Plan]],
) -> Plan:
    """Return the plan of the first request that had this key, or a new one. A refusal by `plan` spends no key."""
    if not key:
        return await plan()
    keys, key_hash, (request, as_in_0_2_0) = backend.idempotency_keys, hash_key(key), _fingerprints(body)
    if (used := await keys.find(scope, key_hash)) is None:
        if keys.bytes_kept(scope.account) >= MAX_BYTES_KEPT:
            raise RateLimited("The account has used too many idempotency keys in the last 24 hours")
        sealed = backend.accounts.vault.seal(f"{request} {encode(await plan()).decode()}", _PURPOSE)
        used = await keys.use(scope, key_hash, sealed)
    try:
        first_request, _, planned = backend.accounts.vault.open(used.plan, _PURPOSE).partition(" ")
    except Unreadable:  # its encryption key has been dropped
        raise _conflict("a request whose answer can no longer be read") from None
    if first_request not in (request, as_in_0_2_0):
        raise _conflict("another request")
    return msgspec.json.decode(planned, type=shape)


def _fingerprints(body: RequestSchema) -> list[str]:
    """Hash a request however it is spaced, ordered and escaped, and also as release 0.2.0 stored its hash."""
    fields = msgspec.json.encode(body, order="sorted")
    spellings = canonical(fields.decode()).encode(), msgspec.json.format(fields, indent=-1)
    return [sha256(type(body).__name__.encode() + each).hexdigest() for each in spellings]


def _conflict(other: str) -> Conflict:
    return Conflict(f"This `Idempotency-Key` was used in the last 24 hours for {other}", reason="key_reused")

"""The `Idempotency-Key` header.

A creation has two steps. It is planned, which chooses its id, and then the plan is carried out, which is safe to
repeat. A key's first plan is stored between the two. So a repeat makes the same thing, whether it comes at the same
moment, to another process, or after a crash.
"""

from collections.abc import Awaitable, Callable
from hashlib import sha256
from typing import TypeVar

import msgspec

from reenvio.directory.vault import Unreadable
from reenvio.model.accounts import hash_key
from reenvio.model.encoding import encode
from reenvio.model.errors import Conflict, Invalid, RateLimited
from reenvio.model.types import Scope
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import RequestSchema

MAX_KEY_LENGTH = 255
MAX_BYTES_KEPT = 4 * 1024 * 1024  # for one account; an ordinary plan takes half a kilobyte

_PURPOSE = "idempotency key"

Plan = TypeVar("Plan")


async def first_plan(
    backend: Backend,
    scope: Scope,
    key: str,
    body: RequestSchema,
    shape: type[Plan],
    plan: Callable[[], Awaitable[Plan]],
) -> Plan:
    """The plan of the first request that had this key, or a new one. A request that `plan` refuses spends no key."""
    if not key:
        return await plan()
    if len(key) > MAX_KEY_LENGTH or not key.isprintable():
        raise Invalid(f"The `Idempotency-Key` header must be at most {MAX_KEY_LENGTH} printable characters")
    keys, key_hash, request = backend.idempotency_keys, hash_key(key), _fingerprint(body)
    if (used := await keys.find(scope, key_hash)) is None:
        if keys.bytes_kept(scope.account) >= MAX_BYTES_KEPT:
            raise RateLimited("The account has used too many idempotency keys in the last 24 hours")
        sealed = backend.vault.seal(f"{request} {encode(await plan()).decode()}", _PURPOSE)
        used = await keys.use(scope, key_hash, sealed)
    try:
        first_request, _, planned = backend.vault.open(used.plan, _PURPOSE).partition(" ")
    except Unreadable:  # its encryption key has been dropped
        raise _conflict("a request whose answer can no longer be read") from None
    if first_request != request:
        raise _conflict("another request")
    return msgspec.json.decode(planned, type=shape)


def _fingerprint(body: RequestSchema) -> str:
    """It is the same however the JSON is spaced and ordered."""
    fields = msgspec.json.encode(body, order="sorted")
    return sha256(type(body).__name__.encode() + msgspec.json.format(fields, indent=-1)).hexdigest()


def _conflict(other: str) -> Conflict:
    return Conflict(f"This `Idempotency-Key` was used in the last 24 hours for {other}", reason="key_reused")

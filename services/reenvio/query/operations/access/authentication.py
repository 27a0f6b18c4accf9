"""Finds out who a bearer token is: an operator's token, or a seller's API key."""

from reenvio.kafka.tail import catch_up_together
from reenvio.model.accounts import Account, hash_key
from reenvio.model.audit import Actor
from reenvio.model.errors import Forbidden, Unauthorized
from reenvio.model.types import Scope
from reenvio.query.operations.backend import Backend

Caller = tuple[Actor, Scope | None]  # only a key has a scope


async def identify(backend: Backend, token: str) -> Caller:
    token_hash = hash_key(token)
    if (caller := _known(backend, token_hash)) is None:  # another process may just have issued it
        await catch_up_together(backend.kafka, backend.accounts.directory.tail, backend.tokens.tail)
        caller = _known(backend, token_hash)
    if caller is None:
        raise Unauthorized("The API key is unknown or has been revoked")
    return caller


def key_actor(key_id: str) -> Actor:
    return Actor(key_id, "seller", key_id)


def refuse_if_suspended(account: Account) -> None:
    if account.suspended:
        raise Forbidden("The account is suspended", reason="suspended")


def _known(backend: Backend, token_hash: str) -> Caller | None:
    if operator := backend.tokens.actor(token_hash):
        return operator, None
    if (found := backend.accounts.directory.accounts.by_key(token_hash)) is None:
        return None
    account, key = found
    refuse_if_suspended(account)
    return key_actor(key.id), Scope(account.id, key.mode)

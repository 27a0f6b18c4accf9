"""The operator's operations on an account's API keys."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from reenvio.directory.changes import Edit, IssueKey, RevokeKey
from reenvio.directory.fold import Accounts
from reenvio.model.accounts import Key, hash_key
from reenvio.model.audit import Actor
from reenvio.model.errors import Conflict, Invalid, NotFound
from reenvio.model.times import format_time
from reenvio.model.types import Mode
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.paging import Page, PageQuery, page_in_memory
from reenvio.query.operations.schemas import RequestSchema, Time
from reenvio.runtime.clock import new_api_key, new_id, now

MAX_KEYS = 100  # per account

_API_KEY = re.compile(r"[!-~]{16,256}")


class NewKey(RequestSchema, kw_only=True):
    mode: Mode
    key: Annotated[str, Meta(description="An existing key, if one is not to be made for you.")] | None = None


class KeyView(Struct):
    id: str
    mode: Mode
    hint: str
    created_at: Time


class IssuedKey(KeyView):
    key: str


async def issue_key(accounts: AccountStore, actor: Actor, account_id: str, body: NewKey) -> IssuedKey:
    """Issue an API key. It is shown this once."""
    await accounts.find(account_id)
    text = key_text(body.key, body.mode, "key")
    key = key_of(text, body.mode)

    def decide() -> list[Edit]:
        if len(accounts[account_id].keys) >= MAX_KEYS:
            raise Invalid(f"An account may have {MAX_KEYS} keys; revoke one first")
        refuse_taken_keys(accounts.directory.accounts, [IssueKey(key)])
        return [IssueKey(key)]

    await accounts.directory.change(actor, account_id, decide)
    return IssuedKey(key.id, key.mode, key.hint, format_time(key.created_at), text)


async def list_keys(accounts: AccountStore, account_id: str, query: PageQuery) -> Page[KeyView]:
    """List an account's API keys."""
    keys = (await accounts.find(account_id)).keys
    return page_in_memory(keys, query, lambda key: KeyView(key.id, key.mode, key.hint, format_time(key.created_at)))


async def revoke_key(accounts: AccountStore, actor: Actor, account_id: str, key_id: str) -> None:
    """Revoke an API key, and end the dashboard sign-ins made with it or with a portal link of its mode."""
    await accounts.find(account_id)

    def decide() -> list[Edit]:
        if not any(key.id == key_id for key in accounts[account_id].keys):
            raise NotFound("Unknown key")
        return [RevokeKey(key_id)]

    await accounts.directory.change(actor, account_id, decide)


def key_text(given: str | None, mode: Mode, name: str) -> str:
    if given is None:
        return new_api_key(mode)
    if not _API_KEY.fullmatch(given):
        raise Invalid(f"`{name}` must be 16 to 256 printable ASCII characters, without spaces", field=name)
    if given.startswith("sk_test_" if mode == "live" else "sk_live_"):
        raise Invalid(f"`{name}` begins with {given[:8]}, but is given for {mode} mode", field=name)
    return given


def key_of(text: str, mode: Mode) -> Key:
    return Key(new_id("key"), mode, hash_key(text), text[-4:], now())


def refuse_taken_keys(accounts: Accounts, edits: list[Edit]) -> None:
    if any(isinstance(edit, IssueKey) and accounts.by_key(edit.key.hash) for edit in edits):
        raise Conflict("That API key is already in use")

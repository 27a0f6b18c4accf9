"""The operator's operations on accounts and their API keys."""

import heapq
import re
from itertools import chain
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from reenvio.directory.changes import Edit, IssueKey, OpenAccount, RevokeKey, UpdateAccount
from reenvio.directory.fold import Accounts
from reenvio.history.rows import Listed
from reenvio.model.accounts import Account, Key, LanguageTag, Secrets, hash_key
from reenvio.model.audit import Actor
from reenvio.model.errors import Conflict, Invalid, NotFound
from reenvio.model.formats import known_name
from reenvio.model.times import format_time, parse_time
from reenvio.model.types import MODES, Mode
from reenvio.query.operations.accounts.addresses import checked_addresses
from reenvio.query.operations.accounts.delivery_windows import missed_edits, window_warnings
from reenvio.query.operations.accounts.store import AccountStore, FieldContext
from reenvio.query.operations.endpoints.secrets import SHORTEST_SECRET, given_or_new, postback_warnings, require_keys
from reenvio.query.operations.paging import Page, PageQuery, page_in_memory, page_of, position_of
from reenvio.query.operations.schemas import GivenTime, RequestSchema, Time, optional_time
from reenvio.runtime.clock import new_api_key, new_id, now

MAX_KEYS = 100  # per account

GIVEN_ID = re.compile(r"(?!\.\.?\Z)[A-Za-z0-9_:.@-]{1,128}")  # of an account, or of an imported endpoint
_API_KEY = re.compile(r"[!-~]{16,256}")
Name = Annotated[str, Meta(min_length=1, max_length=256)]
_Email = Annotated[str, Meta(max_length=320, examples=["ana@example.com"])]
_SendMissed = Annotated[
    bool, Meta(description="Whether to send what was passed over. Required if the window takes in a time that is past.")
]


class ByMode(RequestSchema, kw_only=True):
    live: str | None = None
    test: str | None = None


class MailSettings(RequestSchema, kw_only=True):
    """Where an account's mail goes. What is left out stays as it is, and null brings back the default."""

    notify_emails: Annotated[list[_Email], Meta(max_length=100, description="At most 5.")] | UnsetType | None = UNSET
    language: LanguageTag | UnsetType | None = UNSET


class DeliverySettings(MailSettings, kw_only=True):
    """How an account's events are sent. Null brings back the default."""

    format: Annotated[str, Meta(description="Of its postbacks and endpoints.")] | UnsetType | None = UNSET
    deliver_from: GivenTime | UnsetType | None = UNSET
    deliver_until: GivenTime | UnsetType | None = UNSET
    parent: Annotated[str, Meta(description="The marketplace that may get its events.")] | UnsetType | None = UNSET


class NewAccount(DeliverySettings, kw_only=True):
    id: Annotated[str, Meta(description="1 to 128 of `A-Za-z0-9_:.@-`.")] | None = None
    name: Name
    api_keys: ByMode | None = None
    postback_secrets: ByMode | None = None


class AccountChanges(DeliverySettings, kw_only=True):
    """Changes to an account. What is left out stays as it is."""

    name: Name | UnsetType = UNSET
    suspended: Annotated[bool, Meta(description="Its keys answer 403, and its deliveries are held.")] | UnsetType = (
        UNSET
    )
    send_missed: _SendMissed | None = None


class NewKey(RequestSchema, kw_only=True):
    mode: Mode
    key: Annotated[str, Meta(description="An existing key, if one is not to be made for you.")] | None = None


class AccountView(Struct):
    id: str
    name: str
    created_at: Time
    suspended: bool
    format: str | None
    deliver_from: Time | None
    deliver_until: Time | None
    notify_emails: tuple[str, ...]
    language: LanguageTag
    parent: str | None


class SavedAccount(AccountView, kw_only=True):
    warnings: Annotated[list[str], Meta(description="About which of its events are sent.")] | UnsetType = UNSET


class OpenedAccount(SavedAccount, kw_only=True):
    api_keys: dict[Mode, str]


class KeyView(Struct):
    id: str
    mode: Mode
    hint: str
    created_at: Time


class IssuedKey(KeyView):
    key: str


def account_edits(
    given: NewAccount, context: FieldContext, *, shortest_secret: int = SHORTEST_SECRET
) -> tuple[str, dict[Mode, str], list[Edit]]:
    """Validate a new account, and return its id, its API keys and the edits that create it. Raises Invalid."""
    if given.id is not None and not GIVEN_ID.fullmatch(given.id):
        raise Invalid("`id` must be 1 to 128 characters of A-Z a-z 0-9 _ : . @ -", field="id")
    keys = {mode: _key_text(getattr(given.api_keys, mode, None), mode, f"api_keys.{mode}") for mode in MODES}
    if keys["live"] == keys["test"]:
        raise Invalid("`api_keys.live` and `api_keys.test` must differ", field="api_keys.live")
    format = context.format_of(given.format)
    secrets = (
        given_or_new(getattr(given.postback_secrets, mode, None), format, f"postback_secrets.{mode}", shortest_secret)
        for mode in MODES
    )
    live, test = (Secrets(context.vault.seal(secret)) for secret in secrets)
    edits: list[Edit] = [OpenAccount(given.name, live, test), *(IssueKey(_key(keys[mode], mode)) for mode in MODES)]
    if update := account_update(Account("", given.name, 0, live, test), given, context):
        edits.append(update)
    return given.id or new_id("acct"), keys, edits


def account_update(account: Account, given: MailSettings, context: FieldContext) -> UpdateAccount | None:
    """Return the edit that applies the given fields, or None if they change nothing. Raises Invalid."""
    present = UpdateAccount(**{name: getattr(account, name) for name in UpdateAccount.__struct_fields__})
    fields = {name: value for name in asdict(present) if (value := getattr(given, name, UNSET)) is not UNSET}
    known_name(fields.get("format"), context.formats)
    for name, is_end in (("deliver_from", False), ("deliver_until", True)):
        if fields.get(name) is not None:
            fields[name] = parse_time(fields[name], context.settings.timezone, name=name, end_of_day=is_end)
    if "notify_emails" in fields:
        fields["notify_emails"] = checked_addresses(fields["notify_emails"] or ())
    if "language" in fields:
        fields["language"] = fields["language"] or "en"
    update = replace(present, **fields)
    since, until = update.deliver_from, update.deliver_until
    if since is not None and until is not None and until < since:
        raise Invalid(
            "`deliver_until` is before `deliver_from`; give null for the one that no longer applies",
            field="deliver_until",
        )
    return None if update == present else update


def refuse_wrong_parent(accounts: Accounts, account_id: str, edits: list[Edit]) -> None:
    for edit in edits:
        parent = edit.parent if isinstance(edit, UpdateAccount) else None
        is_new = parent != accounts.by_id.parents.get(account_id)
        if parent is not None and is_new and (refusal := accounts.parent_refusal(account_id, parent)):
            raise refusal


def refuse_taken_keys(accounts: Accounts, edits: list[Edit]) -> None:
    if any(isinstance(edit, IssueKey) and accounts.by_key(edit.key.hash) for edit in edits):
        raise Conflict("That API key is already in use")


async def create_account(accounts: AccountStore, actor: Actor, body: NewAccount) -> OpenedAccount:
    """Open an account. Its keys are shown this once."""
    await accounts.learn_format(body.format)
    account_id, keys, edits = account_edits(body, accounts.field_context)

    def decide() -> list[Edit]:
        if account_id in accounts.directory.accounts.by_id:
            raise Conflict(f"The account id {account_id!r} is taken")
        refuse_taken_keys(accounts.directory.accounts, edits)
        refuse_wrong_parent(accounts.directory.accounts, account_id, edits)
        return edits

    await accounts.directory.change(actor, account_id, decide)
    account = accounts[account_id]
    warnings = window_warnings(None, account, accounts.settings)
    return OpenedAccount(**asdict(_account_view(account)), warnings=warnings or UNSET, api_keys=keys)


async def list_accounts(accounts: AccountStore, query: PageQuery) -> Page[AccountView]:
    """List accounts."""
    by_id, after = accounts.directory.accounts.by_id, query.after
    found = heapq.nlargest(query.size + 1, (each for each in by_id.positions() if after is None or each < after))
    return page_of(Listed.first([by_id[account_id] for _, account_id in found], query.size, position_of), _account_view)


async def search_accounts(accounts: AccountStore, term: str, limit: int) -> list[AccountView]:
    """Find the open account with this id, and then those with it in their name, the closest first."""
    known, found = accounts.directory.accounts, dict[str, AccountView]()
    for account_id in chain([term] if term in known.by_id else [], known.names.matching(term)):
        if len(found) == limit:
            break
        if account_id not in known.by_id.closed:
            found[account_id] = _account_view(known.by_id[account_id])
    return list(found.values())


async def get_account(accounts: AccountStore, account_id: str) -> AccountView:
    """Show an account."""
    return _account_view(await accounts.find(account_id))


async def update_account(accounts: AccountStore, actor: Actor, account_id: str, body: AccountChanges) -> SavedAccount:
    """Rename, suspend or reinstate an account, or choose its format, its mail or which of its events are sent.

    A 409's `reason` is `in_the_past`.
    """
    asked_at, before = now(), await accounts.find(account_id)

    def decide() -> list[Edit]:
        nonlocal before
        if (before := accounts[account_id]).closed_at:
            raise NotFound(f"The account {account_id!r} is closed")
        if (update := account_update(before, body, accounts.field_context)) is None:
            return []
        refuse_wrong_parent(accounts.directory.accounts, account_id, [update])
        if update.format != before.format:
            require_keys(update.format, before.endpoints, accounts.field_context)
        return [
            update,
            *missed_edits(before, update, accounts.settings, send_missed=body.send_missed, asked_at=asked_at),
        ]

    await accounts.directory.change(actor, account_id, decide)
    account = accounts[account_id]
    warnings = window_warnings(before, account, accounts.settings) + postback_warnings(account, accounts.field_context)
    return SavedAccount(**asdict(_account_view(account)), warnings=warnings or UNSET)


async def issue_key(accounts: AccountStore, actor: Actor, account_id: str, body: NewKey) -> IssuedKey:
    """Issue an API key. It is shown this once."""
    await accounts.find(account_id)
    text = _key_text(body.key, body.mode, "key")
    key = _key(text, body.mode)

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


def _key_text(given: str | None, mode: Mode, name: str) -> str:
    if given is None:
        return new_api_key(mode)
    if not _API_KEY.fullmatch(given):
        raise Invalid(f"`{name}` must be 16 to 256 printable ASCII characters, without spaces", field=name)
    if given.startswith("sk_test_" if mode == "live" else "sk_live_"):
        raise Invalid(f"`{name}` begins with {given[:8]}, but is given for {mode} mode", field=name)
    return given


def _key(text: str, mode: Mode) -> Key:
    return Key(new_id("key"), mode, hash_key(text), text[-4:], now())


def _account_view(account: Account) -> AccountView:
    window = optional_time(account.deliver_from), optional_time(account.deliver_until)
    mail, created_at = (account.notify_emails, account.language), format_time(account.created_at)
    return AccountView(
        account.id, account.name, created_at, account.suspended, account.format, *window, *mail, account.parent
    )

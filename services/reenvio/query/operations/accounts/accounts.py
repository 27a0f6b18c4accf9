"""The operator's operations on accounts."""

import re
from itertools import chain
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from reenvio.directory.changes import Edit, IssueKey, OpenAccount, UpdateAccount
from reenvio.history.rows import Listed
from reenvio.model.accounts import Account, LanguageTag, Secrets
from reenvio.model.audit import Actor
from reenvio.model.errors import Conflict, Invalid, NotFound
from reenvio.model.formats import known_name
from reenvio.model.times import format_time, parse_time
from reenvio.model.types import MODES, Mode
from reenvio.query.operations.accounts.addresses import checked_addresses
from reenvio.query.operations.accounts.delivery_windows import missed_edits, window_warnings
from reenvio.query.operations.accounts.keys import key_of, key_text, refuse_taken_keys
from reenvio.query.operations.accounts.parents import checked_parent, refuse_wrong_parent
from reenvio.query.operations.accounts.store import AccountStore, FieldContext
from reenvio.query.operations.endpoints.secrets import SHORTEST_SECRET, given_or_new, postback_warnings, require_keys
from reenvio.query.operations.paging import Page, PageQuery, page_of, position_of
from reenvio.query.operations.schemas import GivenTime, RequestSchema, Time, optional_time
from reenvio.runtime.clock import new_id, now

GIVEN_ID = re.compile(r"(?!\.\.?\Z)[A-Za-z0-9_:.@-]{1,128}")  # of an account, or of an imported endpoint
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


class AccountQuery(PageQuery, kw_only=True):
    parent: Annotated[str, Meta(description="Only the children of this account, which may be closed.")] | None = None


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


def account_edits(
    given: NewAccount, context: FieldContext, *, shortest_secret: int = SHORTEST_SECRET
) -> tuple[str, dict[Mode, str], list[Edit]]:
    """Validate a new account, and return its id, its API keys and the edits that create it. Raises Invalid."""
    if given.id is not None and not GIVEN_ID.fullmatch(given.id):
        raise Invalid("`id` must be 1 to 128 characters of A-Z a-z 0-9 _ : . @ -", field="id")
    keys = {mode: key_text(getattr(given.api_keys, mode, None), mode, f"api_keys.{mode}") for mode in MODES}
    if keys["live"] == keys["test"]:
        raise Invalid("`api_keys.live` and `api_keys.test` must differ", field="api_keys.live")
    format = context.format_of(given.format)
    secrets = (
        given_or_new(getattr(given.postback_secrets, mode, None), format, f"postback_secrets.{mode}", shortest_secret)
        for mode in MODES
    )
    live, test = (Secrets(context.vault.seal(secret)) for secret in secrets)
    edits: list[Edit] = [OpenAccount(given.name, live, test), *(IssueKey(key_of(keys[mode], mode)) for mode in MODES)]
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
    if fields.get("parent") is not None:
        fields["parent"] = checked_parent(fields["parent"])
    update = replace(present, **fields)
    since, until = update.deliver_from, update.deliver_until
    if since is not None and until is not None and until < since:
        raise Invalid(
            "`deliver_until` is before `deliver_from`; give null for the one that no longer applies",
            field="deliver_until",
        )
    return None if update == present else update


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


async def list_accounts(accounts: AccountStore, query: AccountQuery) -> Page[AccountView]:
    """List the open accounts, or one parent's children."""
    by_id = accounts.directory.accounts.by_id
    if query.parent is not None:
        await accounts.directory.catch_up()
        if query.parent not in by_id:
            raise Invalid(f"`parent` is no account: {query.parent[:128]!r}", field="parent", reason="unknown")
    order = by_id.open if query.parent is None else by_id.children_of(query.parent)
    found = [by_id[account_id] for account_id in order.newest(query.size + 1, query.after)]
    return page_of(Listed.first(found, query.size, position_of), _account_view)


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
    """Rename, suspend or reinstate an account, or choose its parent, format, mail or which of its events are sent.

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


def _account_view(account: Account) -> AccountView:
    window = optional_time(account.deliver_from), optional_time(account.deliver_until)
    mail, created_at = (account.notify_emails, account.language), format_time(account.created_at)
    return AccountView(
        account.id, account.name, created_at, account.suspended, account.format, *window, *mail, account.parent
    )

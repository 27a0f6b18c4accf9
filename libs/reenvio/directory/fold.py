"""Folding the directory's changes into the current accounts."""

from typing import assert_never

from msgspec.structs import asdict, replace

from reenvio.directory.account_names import AccountNames
from reenvio.directory.changes import (
    Change,
    CloseAccount,
    DeleteEndpoint,
    Edit,
    IssueKey,
    OpenAccount,
    RevokeKey,
    SaveEndpoint,
    SaveFormat,
    SavePostbackSecrets,
    SendMissed,
    SpendToken,
    UpdateAccount,
)
from reenvio.directory.key_owners import KeyOwners
from reenvio.directory.packed_accounts import PackedAccounts
from reenvio.model.accounts import MAX_ENDPOINTS, MAX_MISSED, MAX_REVOKED, Account, Key
from reenvio.model.errors import Invalid
from reenvio.model.formats import Format
from reenvio.model.types import Millis
from reenvio.model.urls import Url, masked


class Accounts:
    """Every account and format, as of some offset in the directory."""

    def __init__(self, now: Millis = 0) -> None:
        self.by_id = PackedAccounts()
        self.names = AccountNames()
        self.formats: dict[str, Format] = {}
        self.spent: dict[str, Millis] = {}  # the tokens that release 0.1.0 spent, if they had not expired by `now`
        self._now = now
        self._key_owners = KeyOwners()

    def by_key(self, key_hash: str) -> tuple[Account, Key] | None:
        if (owner := self._key_owners.get(key_hash)) is None:
            return None
        account = self.by_id[owner]
        return next(((account, key) for key in account.keys if key.hash == key_hash), None)

    def parent_refusal(self, account_id: str, parent: str) -> Invalid | None:
        """Return why the account cannot be given that parent, or None."""
        known = self.by_id
        if parent == account_id:
            reason, message = "itself", "An account cannot be its own parent"
        elif parent not in known or parent in known.closed:
            reason, message = "unknown", f"`parent` is no open account: {parent[:128]!r}"
        elif parent in known.parents:
            reason, message = "has_parent", f"{parent!r} has a parent itself, so it cannot be one"
        elif known.children_of(account_id):
            reason, message = "has_children", f"{account_id!r} has children, so it cannot have a parent"
        else:
            return None
        return Invalid(message, field="parent", reason=reason)

    def restore(self, account: Account) -> None:
        self.by_id.put(account)
        self.names.add(account.id, account.name)
        for key in account.keys:
            self._key_owners.add(key.hash, account.id)

    def apply(self, change: Change, offset: int) -> bool:
        """Apply the change at `offset`. Return False if it is void."""
        if change.edits and isinstance(first := change.edits[0], SaveFormat):
            return self.formats.setdefault(first.format.name, first.format) is first.format
        before = account = self.by_id.peek(change.account)
        if change.expects != (before.version if before else 0):
            return False
        for edit in change.edits:
            account = _edited(account, edit, change, offset)
        if account is None:
            return False
        # Versions cannot settle this race, since the other change is to another account.
        new_parent = None if before and before.parent == account.parent else account.parent
        if new_parent and self.parent_refusal(account.id, new_parent):
            return False
        if not self._move_keys(before.keys if before else (), account):
            return False
        self.by_id.put(replace(account, version=change.expects + 1))
        if before is None:
            self.names.add(account.id, account.name)
        elif account.name != before.name:
            self.names.rename(account.id, account.name)
        for edit in change.edits:
            if isinstance(edit, SpendToken) and edit.expires_at > self._now:
                self.spent[edit.id] = edit.expires_at
        return True

    def _move_keys(self, before: tuple[Key, ...], account: Account) -> bool:
        """Update the index of keys. Return False if a key would be issued twice: it names one account and mode."""
        if account.keys is before:
            return True
        old, new = {key.hash for key in before}, {key.hash for key in account.keys}
        if len(new) < len(account.keys) or any(map(self._key_owners.get, new - old)):
            return False
        for key_hash in old - new:
            self._key_owners.remove(key_hash)
        for key_hash in new - old:
            self._key_owners.add(key_hash, account.id)
        return True


def _edited(account: Account | None, edit: Edit, change: Change, offset: int) -> Account | None:
    if isinstance(edit, OpenAccount):
        return account or Account(change.account, edit.name, change.at, edit.live_postback, edit.test_postback)
    if account is None or account.closed_at:
        return None
    match edit:
        case UpdateAccount():
            if change.expects and edit.parent != account.parent:
                account = account.with_parent(edit.parent, since=change.at)
            return replace(account, **asdict(edit))
        case SendMissed():
            missed = replace(edit.missed, created_offset=offset)
            return replace(account, missed=(*account.missed, missed)[-MAX_MISSED:])
        case CloseAccount():
            emptied = replace(account, name="", keys=(), endpoints=(), deleted=(), missed=())
            return replace(emptied, notify_emails=(), language="en", closed_at=change.at)
        case IssueKey():
            return replace(account, keys=(*account.keys, edit.key))
        case RevokeKey():
            keys = tuple(key for key in account.keys if key.id != edit.id)
            revoked = (*account.revoked, *(key.hash for key in account.keys if key.id == edit.id))
            return replace(account, keys=keys, revoked=revoked[-MAX_REVOKED:])
        case SaveEndpoint():
            endpoints = {endpoint.id: endpoint for endpoint in account.endpoints}
            earlier = endpoints.get(edit.endpoint.id)
            endpoints[edit.endpoint.id] = replace(
                edit.endpoint, created_offset=earlier.created_offset if earlier else offset
            )
            return replace(account, endpoints=tuple(endpoints.values()))
        case DeleteEndpoint():
            kept = tuple(each for each in account.endpoints if each.id != edit.id)
            gone = [
                (each.mode, each.id, Url(masked(each.url.shown))) for each in account.endpoints if each.id == edit.id
            ]
            return replace(account, endpoints=kept, deleted=(*gone, *account.deleted)[: 2 * MAX_ENDPOINTS])
        case SavePostbackSecrets():
            return replace(account, **{f"{edit.mode}_postback": edit.secrets})
        case SaveFormat() | SpendToken():
            return account
        case _:
            assert_never(edit)

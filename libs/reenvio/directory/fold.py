"""Folding the directory's changes into the current accounts."""

from typing import assert_never

from msgspec.structs import replace

from reenvio.directory.changes import (
    Change,
    DeleteEndpoint,
    Edit,
    IssueKey,
    OpenAccount,
    RevokeKey,
    SaveEndpoint,
    SavePostbackSecrets,
    SpendToken,
)
from reenvio.model.accounts import MAX_ENDPOINTS, Account, Key
from reenvio.model.urls import Url


class Accounts:
    """Every account, as of some offset in the directory."""

    def __init__(self) -> None:
        self.by_id: dict[str, Account] = {}
        self._key_owners: dict[str, str] = {}

    def by_key(self, key_hash: str) -> tuple[Account, Key] | None:
        if (owner := self._key_owners.get(key_hash)) is None:
            return None
        account = self.by_id[owner]
        return account, next(key for key in account.keys if key.hash == key_hash)

    def apply(self, change: Change, offset: int) -> bool:
        """Fold in the change at `offset`. False if it is void."""
        before = account = self.by_id.get(change.account)
        if change.expects != (before.version if before else 0):
            return False
        for edit in change.edits:
            account = _edited(account, edit, change, offset)
        if account is None or not self._has_own_keys(account):
            return False
        for key in before.keys if before else ():
            self._key_owners.pop(key.hash, None)
        for key in account.keys:
            self._key_owners[key.hash] = account.id
        self.by_id[account.id] = replace(account, version=change.expects + 1)
        return True

    def _has_own_keys(self, account: Account) -> bool:
        """A key identifies one account and one mode, so it can be issued only once."""
        hashes = {key.hash for key in account.keys}
        owners = {self._key_owners.get(each, account.id) for each in hashes}
        return len(hashes) == len(account.keys) and owners <= {account.id}


def _edited(account: Account | None, edit: Edit, change: Change, offset: int) -> Account | None:
    if isinstance(edit, OpenAccount):
        return account or Account(change.account, edit.name, change.at, edit.live_postback, edit.test_postback)
    if account is None:
        return None
    match edit:
        case IssueKey():
            return replace(account, keys=(*account.keys, edit.key))
        case RevokeKey():
            return replace(account, keys=tuple(key for key in account.keys if key.id != edit.id))
        case SaveEndpoint():
            endpoints = {endpoint.id: endpoint for endpoint in account.endpoints}
            earlier = endpoints.get(edit.endpoint.id)
            endpoints[edit.endpoint.id] = replace(
                edit.endpoint, created_offset=earlier.created_offset if earlier else offset
            )
            return replace(account, endpoints=tuple(endpoints.values()))
        case DeleteEndpoint():
            kept = tuple(each for each in account.endpoints if each.id != edit.id)
            gone = [(each.mode, each.id, Url(each.url.shown)) for each in account.endpoints if each.id == edit.id]
            return replace(account, endpoints=kept, deleted=(*gone, *account.deleted)[: 2 * MAX_ENDPOINTS])
        case SavePostbackSecrets():
            return replace(account, **{f"{edit.mode}_postback": edit.secrets})
        case SpendToken():
            unexpired = (token for token in account.spent if token[1] > change.at)
            return replace(account, spent=(*unexpired, (edit.id, edit.expires_at)))
        case _:
            assert_never(edit)

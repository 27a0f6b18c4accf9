"""Checks of the parent that an operator gives to an account."""

from reenvio.directory.changes import Edit, UpdateAccount
from reenvio.directory.fold import Accounts
from reenvio.model.errors import Invalid


def checked_parent(given: str) -> str:
    if not given.strip():
        raise Invalid("`parent` is empty; give an account's id, or null for none", field="parent", reason="empty")
    return given.strip()


def refuse_wrong_parent(accounts: Accounts, account_id: str, edits: list[Edit]) -> None:
    """Raise Invalid if the edits give the account a new parent that it cannot have."""
    for edit in edits:
        parent = edit.parent if isinstance(edit, UpdateAccount) else None
        is_new = parent != accounts.by_id.parents.get(account_id)
        if parent is not None and is_new and (refusal := accounts.parent_refusal(account_id, parent)):
            raise refusal

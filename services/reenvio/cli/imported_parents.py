"""The changes of parent in a file for `reenvio import`: whether they fit together, and the order to write them in."""

import sys
from collections import Counter
from collections.abc import Container, Iterator
from typing import NamedTuple

from msgspec import UnsetType

from reenvio.directory.packed_accounts import PackedAccounts
from reenvio.model.errors import Invalid

# Each change must be valid when it is written, whatever the order of the file. So the parents are written first, with
# every seller who gets no new parent. Then come their children, and last the accounts that those children have left.
FIRST, CHILDREN, FORMER_PARENTS = range(3)


class _Move(NamedTuple):
    parent: str | None
    line: int


class ParentPlan:
    """The parents that accounts will have once the whole file is imported."""

    def __init__(self, accounts: PackedAccounts, in_file: Container[str]) -> None:
        self._accounts = accounts
        self._in_file = in_file
        self._moves: dict[str, _Move] = {}
        self._leaving = Counter[str]()  # children, by their present parent

    def add(self, account_id: str, parent: str | UnsetType | None, line: int) -> None:
        present = self._accounts.parents.get(account_id)
        if isinstance(parent, UnsetType) or parent == present or account_id in self._accounts.closed:
            return
        self._moves[account_id] = _Move(parent and sys.intern(parent), line)
        if present:
            self._leaving[present] += 1

    def refusals(self) -> Iterator[tuple[int, Invalid]]:
        """Yield the line and the cause of each change that cannot be made."""
        for account_id, move in self._moves.items():
            if refusal := self.refusal(account_id):
                yield move.line, refusal

    def refusal(self, account_id: str) -> Invalid | None:
        if (move := self._moves.get(account_id)) is None or (parent := move.parent) is None:
            return None
        above = self._moves.get(parent)
        grandparent = above.parent if above else self._accounts.parents.get(parent)
        where = f"at line {above.line}" if above else "already"
        if parent == account_id:
            cause = "an account cannot be its own parent"
        elif parent in self._accounts.closed:
            cause = "that account is closed"
        elif parent not in self._accounts and parent not in self._in_file:
            cause = "no account has that id, in Reenvio or in the file"
        elif grandparent:
            cause = f"that account has the parent {grandparent!r} {where}, and a parent cannot have one"
        elif (staying := len(self._accounts.children_of(account_id)) - self._leaving[account_id]) > 0:
            cause = f"it would still have {staying:,} child(ren), and a parent cannot have one"
        else:
            return None
        return Invalid(f"{account_id!r} cannot have the `parent` {parent[:128]!r}: {cause}")

    def rounds(self) -> dict[str, int]:
        """Return when to write each seller who cannot be among the FIRST."""
        return {
            account_id: FORMER_PARENTS if self._leaving[account_id] else CHILDREN
            for account_id, move in self._moves.items()
            if move.parent
        }

"""What `reenvio import` tells the operator: how many sellers it changed, and what needs a second look."""

import sys
from collections import Counter
from itertools import islice

from reenvio.cli.imported_sellers import Difference, Seller
from reenvio.directory.changes import Edit, UpdateAccount
from reenvio.model.accounts import Account
from reenvio.query.operations.accounts.delivery_windows import window_warnings
from reenvio.query.operations.publishing.catalogue import Catalogue
from reenvio.runtime.settings import Settings

_MOST_WINDOW_WARNINGS = 10
_DEFAULTS = UpdateAccount(name="", suspended=False)


class Report:
    def __init__(self, settings: Settings, catalogue: Catalogue) -> None:
        self._settings = settings
        self._catalogue = catalogue
        self._new = self._same = self._different = self._secrets_made = 0
        # During a move, every seller in the file may have the same warning about her window.
        self._window_warnings: Counter[str] = Counter()
        self._first_with: dict[str, str] = {}

    def add(
        self, seller: Seller, before: Account | None, differences: list[Difference] | None, edits: list[Edit]
    ) -> None:
        """Count a seller, and print its warnings. `before` and `differences` are None for a new seller."""
        self._new += differences is None
        self._same += differences == []
        self._different += bool(differences)
        self._secrets_made += seller.secrets_made(edits)
        for text in [*(seller.left_out(before) if before else ()), *seller.filter_warnings(self._catalogue)]:
            print(f"{seller.id}: {text}", file=sys.stderr)
        if after := next((edit for edit in edits if isinstance(edit, UpdateAccount)), None if before else _DEFAULTS):
            for warning in window_warnings(before, after, self._settings):
                self._window_warnings[warning] += 1
                self._first_with.setdefault(warning, seller.id)

    def print(self, *, update: bool, dry_run: bool) -> None:
        imported, updated = ("Would import", "Would update") if dry_run else ("Imported", "Updated")
        print(f"{imported} {self._new:,} seller(s).")
        if update:
            print(f"{updated} {self._different:,} seller(s). {self._same:,} needed no change.")
        elif self._same or self._different:
            print(f"{self._same + self._different:,} existed already, and were left as they are.")
        if self._different and not update:
            print(
                f"{self._different:,} differ(s) from the file: --dry-run shows how, and --update applies it.",
                file=sys.stderr,
            )
        if self._secrets_made:
            print(f"{self._secrets_made:,} endpoint(s) came without a `secret`; their sellers get one by rotating it.")
        self._print_window_warnings()

    def _print_window_warnings(self) -> None:
        for warning, count in islice(self._window_warnings.items(), _MOST_WINDOW_WARNINGS):
            others = f" and {count - 1:,} more" if count > 1 else ""
            print(f"Warning for {self._first_with[warning]}{others}: {warning}.", file=sys.stderr)
        if rest := sum(islice(self._window_warnings.values(), _MOST_WINDOW_WARNINGS, None)):
            print(f"{rest:,} more warning(s) about windows are left out.", file=sys.stderr)

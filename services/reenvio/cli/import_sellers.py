"""`reenvio import`: imports sellers from another webhook sender, with their keys, secrets and endpoints.

Each seller is a single change in the directory, so its import is atomic, and a second run finds nothing to do.
"""

import sys
from itertools import islice
from pathlib import Path

from reenvio.cli.imported_sellers import Difference, GivenSeller, Seller
from reenvio.cli.json_file_reader import JsonFile, open_json
from reenvio.cli.progress_bar import progress_bar
from reenvio.directory.catalogue import Catalogue
from reenvio.directory.changes import Edit, UpdateAccount
from reenvio.directory.directory import Directory
from reenvio.directory.key_owners import KeyOwners
from reenvio.directory.snapshot_keeper import SnapshotKeeper
from reenvio.directory.vault import Vault
from reenvio.kafka.connection import connect
from reenvio.model.accounts import Account
from reenvio.model.audit import COMMAND_LINE
from reenvio.model.errors import Conflict, Invalid
from reenvio.model.json_input import read_json
from reenvio.query.operations.backend import FieldContext
from reenvio.query.operations.delivery_windows import window_warnings
from reenvio.runtime.clock import now
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings

_TRIES = 5
_MOST_WARNINGS = 10


async def import_sellers(
    settings: Settings, path: Path, *, update: bool, dry_run: bool, send_missed: bool = False, skip_missed: bool = False
) -> None:
    if send_missed and skip_missed:
        raise Fatal("Give --send-missed or --skip-missed, and not both")
    if (send_missed or skip_missed) and not update:
        raise Fatal("--send-missed and --skip-missed go with --update")
    vault = Vault(settings)
    with open_json(path) as file:
        async with (
            connect(settings) as kafka,
            Directory(kafka).following() as directory,
            (catalogue := Catalogue(kafka)).tail.following(),
        ):
            directory.check_keys(vault)
            context = FieldContext(settings, vault, directory.accounts.formats)
            missed = True if send_missed else False if skip_missed or not update else None
            job = _Import(directory, catalogue, context, update=update, send_missed=missed)
            total, done = await job.check(file), 0
            with progress_bar("Comparing" if dry_run else "Importing") as report:
                async for batch in file.batches(job.read):
                    if dry_run:
                        job.describe(batch)
                    else:
                        await job.apply(batch)
                    report(done := done + len(batch), total)
            if not dry_run:
                await SnapshotKeeper(kafka, directory).write(if_due=True)
    job.report(dry_run=dry_run)


class _Import:
    def __init__(
        self,
        directory: Directory,
        catalogue: Catalogue,
        context: FieldContext,
        *,
        update: bool,
        send_missed: bool | None,
    ) -> None:
        self._directory = directory
        self._accounts = directory.accounts.by_id
        self._catalogue = catalogue
        self._context = context
        self._update = update
        self._send_missed = send_missed
        self._began_at = now()
        self._warnings: dict[str, tuple[str, int]] = {}  # each with its first seller, and how many have it
        self._new = self._same = self._different = self._secrets_made = 0

    def read(self, raw: bytes) -> Seller:
        return Seller(read_json(raw, GivenSeller), self._context)

    async def check(self, file: JsonFile) -> int:
        """Validate the whole file, so that the import does not stop half way. Returns the number of sellers."""
        ids: set[str] = set()
        key_owners = KeyOwners()

        def check(raw: bytes) -> None:
            seller = self.read(raw)
            if seller.id in ids:
                raise Invalid(f"The account {seller.id!r} is in the file twice")
            ids.add(seller.id)
            if seller.id not in self._accounts and not seller.is_named:
                raise Invalid(f"The account {seller.id!r} is new, so it needs a `name`")
            for key in seller.keys:
                known = self._directory.accounts.by_key(key.hash)
                owner = known[0].id if known else key_owners.get(key.hash)
                if owner not in (None, seller.id):
                    raise Invalid(f"`api_keys.{key.mode}` is already a key of {owner!r}")
                key_owners.add(key.hash, seller.id)
            if self._update:
                self._differences(seller)

        with progress_bar("Checking") as report:
            async for _ in file.batches(check):
                report(len(ids), None)
        return len(ids)

    def describe(self, sellers: list[Seller]) -> None:
        for seller in sellers:
            differences = self._differences(seller)
            self._count(seller, self._accounts.peek(seller.id), differences)
            for text in ["create the account"] if differences is None else [each.text for each in differences]:
                print(f"{seller.id}: {text}")

    async def apply(self, sellers: list[Seller]) -> None:
        """A change is void if its account was changed meanwhile, and is then worked out again."""
        for _ in range(_TRIES):
            before = {seller.id: self._accounts.peek(seller.id) for seller in sellers}
            plans = [(seller, self._differences(seller)) for seller in sellers]
            edits = {seller.id: found for seller, differences in plans if (found := self._edits(seller, differences))}
            took_effect = await self._directory.propose(COMMAND_LINE, list(edits.items())) if edits else []
            applied = dict(zip(edits, took_effect, strict=True))
            for seller, differences in plans:
                if applied.get(seller.id, True):
                    self._count(seller, before[seller.id], differences)
            if not (sellers := [seller for seller in sellers if not applied.get(seller.id, True)]):
                return
        raise Fatal(f"A key of {sellers[0].id!r} was given to another account meanwhile; mend that and import again")

    def report(self, *, dry_run: bool) -> None:
        imported, updated = ("Would import", "Would update") if dry_run else ("Imported", "Updated")
        print(f"{imported} {self._new:,} seller(s).")
        if self._update:
            print(f"{updated} {self._different:,} seller(s). {self._same:,} needed no change.")
        elif self._same or self._different:
            print(f"{self._same + self._different:,} existed already, and were left as they are.")
        if self._different and not self._update:
            print(
                f"{self._different:,} differ(s) from the file: --dry-run shows how, and --update applies it.",
                file=sys.stderr,
            )
        if self._secrets_made:
            print(f"{self._secrets_made:,} endpoint(s) came without a `secret`; their sellers get one by rotating it.")
        for warning, (first, count) in islice(self._warnings.items(), _MOST_WARNINGS):
            others = f" and {count - 1:,} more" if count > 1 else ""
            print(f"Warning for {first}{others}: {warning}.", file=sys.stderr)
        if rest := sum(count for _, count in islice(self._warnings.values(), _MOST_WARNINGS, None)):
            print(f"{rest:,} more warning(s) of that kind are left out.", file=sys.stderr)

    def _differences(self, seller: Seller) -> list[Difference] | None:
        """None if the seller is new."""
        if (account := self._accounts.peek(seller.id)) is None:
            return None
        try:
            return seller.differences(account, send_missed=self._send_missed, asked_at=self._began_at)
        except Conflict as late:
            raise Invalid(f"{late}. For the whole file, add --send-missed or --skip-missed") from None
        except Invalid as error:
            if self._update:
                raise
            return [Difference(None, f"cannot be updated: {error}")]

    def _edits(self, seller: Seller, differences: list[Difference] | None) -> list[Edit]:
        return (
            seller.creation
            if differences is None
            else [each.edit for each in differences if each.edit and self._update]
        )

    def _count(self, seller: Seller, before: Account | None, differences: list[Difference] | None) -> None:
        self._new += differences is None
        self._same += differences == []
        self._different += bool(differences)
        self._secrets_made += seller.secrets_made(edits := self._edits(seller, differences))
        for warning in seller.filter_warnings(self._catalogue):
            print(f"{seller.id}: {warning}", file=sys.stderr)
        blank = None if before else UpdateAccount(seller.id, suspended=False)
        if after := next((edit for edit in edits if isinstance(edit, UpdateAccount)), blank):
            for warning in window_warnings(before, after, self._context.settings):
                first, count = self._warnings.get(warning, (seller.id, 0))
                self._warnings[warning] = first, count + 1

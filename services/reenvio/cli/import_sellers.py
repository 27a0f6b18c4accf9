"""`reenvio import`: imports sellers from another webhook sender, with their keys, secrets and endpoints.

Each seller is a single change in the directory, so its import is atomic, and a second run finds nothing to do.
"""

from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

from reenvio.cli.import_report import Report
from reenvio.cli.imported_parents import FIRST, ParentPlan
from reenvio.cli.imported_sellers import Difference, Seller, read_seller
from reenvio.cli.json_file_reader import JsonFile, open_json
from reenvio.cli.progress_bar import progress_bar
from reenvio.directory.changes import Edit
from reenvio.directory.directory import Directory
from reenvio.directory.key_owners import KeyOwners
from reenvio.directory.snapshot_keeper import SnapshotKeeper
from reenvio.directory.vault import Vault
from reenvio.kafka.connection import connect
from reenvio.model.audit import COMMAND_LINE
from reenvio.model.errors import Conflict, Invalid
from reenvio.query.operations.accounts.parents import refuse_wrong_parent
from reenvio.query.operations.accounts.store import FieldContext
from reenvio.query.operations.publishing.catalogue import Catalogue
from reenvio.runtime.clock import now
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings

_TRIES = 5


async def import_sellers(
    settings: Settings, path: Path, *, update: bool, dry_run: bool, send_missed: bool, skip_missed: bool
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
            report = Report(settings, catalogue)
            job = _Import(directory, context, report, update=update, send_missed=missed)
            total, done = await job.check(file), 0
            with progress_bar("Comparing" if dry_run else "Importing") as progress:
                async for batch in file.batches(job.read) if dry_run else job.in_order(file):
                    if dry_run:
                        job.describe(batch)
                    else:
                        await job.apply(batch)
                    progress(done := done + len(batch), total)
            if not dry_run:
                await SnapshotKeeper(kafka, directory).write(if_due=True)
    report.print(update=update, dry_run=dry_run)


class _Import:
    def __init__(
        self, directory: Directory, context: FieldContext, report: Report, *, update: bool, send_missed: bool | None
    ) -> None:
        self._directory = directory
        self._accounts = directory.accounts.by_id
        self._report = report
        self._context = context
        self._update = update
        self._send_missed = send_missed
        self._began_at = now()
        self._ids: set[str] = set()  # of the file's sellers
        self._parents = ParentPlan(self._accounts, self._ids)
        self._parents_if_updated = self._parents if update else ParentPlan(self._accounts, self._ids)

    def read(self, raw: bytes) -> Seller:
        return Seller(read_seller(raw), self._context)

    async def check(self, file: JsonFile) -> int:
        """Validate the whole file, so that the import does not stop half way. Returns the number of sellers."""
        ids, key_owners = self._ids, KeyOwners()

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
            elif seller.id not in self._accounts:
                self._parents.add(seller.id, seller.parent, file.line)
            self._parents_if_updated.add(seller.id, seller.parent, file.line)

        with progress_bar("Checking") as progress:
            async for _ in file.batches(check):
                progress(len(ids), None)
        self._check_parents(file)
        return len(ids)

    def _check_parents(self, file: JsonFile) -> None:
        refusals = self._parents.refusals()
        if first := next(refusals, None):
            line, refusal = first
            text = str(refusal)
            if not self._update and not any(self._parents_if_updated.refusals()):
                text += ". Add --update, so that existing sellers get the file's parents too"
            if more := sum(1 for _ in refusals):
                text += f". {more:,} more seller(s) have a wrong `parent`"
            raise file.failure(line, text)

    async def in_order(self, file: JsonFile) -> AsyncIterator[list[Seller]]:
        """Yield the sellers in batches, so that each comes after the changes that its parent needs."""
        rounds = self._parents.rounds()

        def read_if_due(due: int, raw: bytes) -> Seller | None:
            given = read_seller(raw)
            return Seller(given, self._context) if rounds.get(str(given.id), FIRST) == due else None

        for due in sorted({FIRST, *rounds.values()}):
            async for batch in file.batches(partial(read_if_due, due)):
                yield [seller for seller in batch if seller]

    def describe(self, sellers: list[Seller]) -> None:
        for seller in sellers:
            differences = self._differences(seller)
            if differences and (refusal := self._parents_if_updated.refusal(seller.id)):
                differences = [Difference(None, f"cannot be updated: {refusal}")]
            self._report.add(seller, self._accounts.peek(seller.id), differences, self._edits(seller, differences))
            for text in ["create the account"] if differences is None else [each.text for each in differences]:
                print(f"{seller.id}: {text}")

    async def apply(self, sellers: list[Seller]) -> None:
        """Write the sellers' changes, working one out again if its account was changed meanwhile."""
        for _ in range(_TRIES):
            before = {seller.id: self._accounts.peek(seller.id) for seller in sellers}
            plans = [(seller, self._differences(seller)) for seller in sellers]
            edits = {seller.id: found for seller, differences in plans if (found := self._edits(seller, differences))}
            self._check_parents_again(edits)
            took_effect = await self._directory.propose(COMMAND_LINE, list(edits.items())) if edits else []
            applied = dict(zip(edits, took_effect, strict=True))
            for seller, differences in plans:
                if applied.get(seller.id, True):
                    self._report.add(seller, before[seller.id], differences, edits.get(seller.id, []))
            if not (sellers := [seller for seller in sellers if not applied.get(seller.id, True)]):
                return
        raise Fatal(f"A key of {sellers[0].id!r} was given to another account meanwhile; mend that and import again")

    def _check_parents_again(self, edits: dict[str, list[Edit]]) -> None:
        for account_id, its_edits in edits.items():
            try:
                refuse_wrong_parent(self._directory.accounts, account_id, its_edits)
            except Invalid as refusal:
                raise Fatal(
                    f"The import stopped at {account_id!r}, since an account was changed meanwhile: {refusal}. "
                    "Mend that and import again"
                ) from None

    def _differences(self, seller: Seller) -> list[Difference] | None:
        """Return how the account differs from the file, or None if the seller is new."""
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

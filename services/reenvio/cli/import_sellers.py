"""`reenvio import`: imports sellers from another webhook sender, with their keys, secrets and endpoints.

Each seller is a single change in the directory, so its import is atomic, and a second run skips it.
"""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reenvio.cli.json_file_reader import JsonFile, open_json
from reenvio.cli.progress_bar import progress_bar
from reenvio.directory.changes import Edit, IssueKey, SaveEndpoint
from reenvio.directory.directory import Directory
from reenvio.directory.fold import Accounts
from reenvio.directory.key_owners import KeyOwners
from reenvio.directory.snapshot_keeper import SnapshotKeeper
from reenvio.directory.vault import Vault
from reenvio.kafka.connection import connect
from reenvio.model.accounts import MAX_ENDPOINTS
from reenvio.model.errors import Invalid
from reenvio.model.json_input import read_json
from reenvio.model.types import Mode
from reenvio.query.operations.accounts import NewAccount, account_edits
from reenvio.query.operations.endpoint_fields import NewEndpoint, new_endpoint
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings


class _GivenEndpoint(NewEndpoint, kw_only=True):
    mode: Mode


class _GivenSeller(NewAccount, kw_only=True):
    id: str  # required, so that a second run recognises the seller
    endpoints: list[_GivenEndpoint] | None = None


class _Seller(NamedTuple):
    id: str
    edits: list[Edit]
    secrets_made: int


async def import_sellers(settings: Settings, path: Path) -> None:
    vault = Vault(settings)
    with open_json(path) as file:
        async with connect(settings) as kafka, Directory(kafka).following() as directory:
            directory.check_keys(vault)
            total = await _check(file, directory.accounts, settings, vault)
            done = imported = secrets_made = 0
            with progress_bar("Importing") as report:
                async for batch in file.batches(partial(_read, settings, vault)):
                    created = await _create_accounts(directory, batch)
                    imported += len(created)
                    secrets_made += sum(seller.secrets_made for seller in created)
                    report(done := done + len(batch), total)
            await SnapshotKeeper(kafka, directory).write(if_due=True)
    print(f"Imported {imported:,} seller(s).")
    if imported < done:
        print(f"{done - imported:,} existed already, and were left as they are.")
    if secrets_made:
        print(f"{secrets_made:,} endpoint(s) came without a `secret`; their sellers get one by rotating it.")


async def _check(file: JsonFile, accounts: Accounts, settings: Settings, vault: Vault) -> int:
    """Validate the whole file, so that the import does not stop half way. Returns the number of sellers."""
    ids: set[str] = set()
    key_owners = KeyOwners()

    def check(raw: bytes) -> None:
        seller = _read(settings, vault, raw)
        if seller.id in ids:
            raise Invalid(f"The account {seller.id!r} is in the file twice")
        ids.add(seller.id)
        for key in (edit.key for edit in seller.edits if isinstance(edit, IssueKey)):
            known = accounts.by_key(key.hash)
            owner = known[0].id if known else key_owners.get(key.hash)
            if owner not in (None, seller.id):
                raise Invalid(f"`api_keys.{key.mode}` is already a key of {owner!r}")
            key_owners.add(key.hash, seller.id)

    with progress_bar("Checking") as report:
        async for _ in file.batches(check):
            report(len(ids), None)
    return len(ids)


def _read(settings: Settings, vault: Vault, raw: bytes) -> _Seller:
    given = read_json(raw, _GivenSeller)
    endpoints = given.endpoints or []
    if max(Counter(each.mode for each in endpoints).values(), default=0) > MAX_ENDPOINTS:
        raise Invalid(f"An account may have {MAX_ENDPOINTS} endpoints in each mode")
    _, _, edits = account_edits(given, vault)
    # Keep only the API keys that the file gives. A generated key would never be shown to anyone.
    edits = [edit for edit in edits if not isinstance(edit, IssueKey) or getattr(given.api_keys, edit.key.mode, None)]
    for index, endpoint in enumerate(endpoints):
        try:
            edits.append(SaveEndpoint(new_endpoint(endpoint, endpoint.mode, settings, vault)[0]))
        except Invalid as error:
            raise Invalid(f"{error} - at `endpoints[{index}]`") from None
    return _Seller(given.id, edits, sum(endpoint.secret is None for endpoint in endpoints))


async def _create_accounts(directory: Directory, sellers: list[_Seller]) -> list[_Seller]:
    """Create the accounts that do not exist yet, and return those sellers."""
    known = directory.accounts.by_id
    new = [seller for seller in sellers if seller.id not in known]
    applied = await directory.propose([(seller.id, seller.edits) for seller in new]) if new else []
    for seller in new:
        if seller.id not in known:
            raise Fatal(f"A key of {seller.id!r} was given to another account meanwhile; mend that and import again")
    return [seller for seller, created in zip(new, applied, strict=True) if created]

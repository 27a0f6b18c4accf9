"""`reenvio reseal`: re-encrypts the directory's secrets with the current REENVIO_SECRET_KEY."""

from msgspec.structs import replace

from reenvio.cli.progress_bar import progress_bar
from reenvio.directory.changes import Edit, SaveEndpoint, SavePostbackSecrets
from reenvio.directory.directory import Directory
from reenvio.directory.snapshot_keeper import SnapshotKeeper
from reenvio.directory.vault import Unreadable, Vault
from reenvio.kafka.connection import connect
from reenvio.model.accounts import Account, Endpoint, Secrets
from reenvio.model.audit import COMMAND_LINE
from reenvio.model.types import MODES, Sealed
from reenvio.model.urls import Url, credentials, masked, seal_url, with_credentials
from reenvio.runtime.clock import now
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings

BATCH = 500


async def reseal(settings: Settings) -> None:
    vault, changed = Vault(settings), 0
    async with connect(settings) as kafka, Directory(kafka).following() as directory:
        directory.check_keys(vault)
        accounts = directory.accounts.by_id
        waiting, total = list(accounts), len(accounts)
        with progress_bar("Accounts") as report:
            while waiting:
                batch, waiting[-BATCH:] = waiting[-BATCH:], []
                proposals = [(id_, edits) for id_ in batch if (edits := _edits(accounts[id_], vault))]
                applied = await directory.propose(COMMAND_LINE, proposals, action="account.reencrypt_secrets")
                # A change is void if a seller changed the account meanwhile, so that account is queued again.
                waiting += (id_ for (id_, _), succeeded in zip(proposals, applied, strict=True) if not succeeded)
                changed += sum(applied)
                report(total - len(waiting), total)
        await SnapshotKeeper(kafka, directory).write(if_due=False)
    print(f"Encrypted the secrets of {changed:,} account(s) again. All {total:,} now use REENVIO_SECRET_KEY.")


def _edits(account: Account, vault: Vault) -> list[Edit]:
    if account.closed_at:
        return []
    edits: list[Edit] = []
    try:
        for mode in MODES:
            if (secrets := _secrets(account.postback_secrets(mode), vault)) != account.postback_secrets(mode):
                edits.append(SavePostbackSecrets(mode, secrets))
        edits += (SaveEndpoint(new) for old in account.endpoints if (new := _endpoint(old, vault)) != old)
    except Unreadable:
        raise Fatal(f"REENVIO_OLD_SECRET_KEYS lacks the key to a secret of {account.id}") from None
    return edits


def _endpoint(endpoint: Endpoint, vault: Vault) -> Endpoint:
    certificate, oauth2 = endpoint.client_certificate, endpoint.oauth2
    return replace(
        endpoint,
        client_certificate=certificate and replace(certificate, key=_value(certificate.key, vault)),
        oauth2=oauth2 and replace(oauth2, client_secret=_value(oauth2.client_secret, vault)),
        url=_url(endpoint.url, vault),
        secrets=_secrets(endpoint.secrets, vault),
        headers=tuple((name, _value(value, vault)) for name, value in endpoint.headers),
    )


def _url(url: Url, vault: Vault) -> Url:
    if masked(url.shown) != url.shown:  # release 0.1.0 stored a token given as the user in plain text
        return seal_url(with_credentials(url, credentials(url, vault.open)), vault.seal)[0]
    return replace(url, password=url.password and _value(url.password, vault))


def _secrets(secrets: Secrets, vault: Vault) -> Secrets:
    in_grace = tuple((_value(secret, vault), until) for secret, until in secrets.retiring if until > now())
    return Secrets(_value(secrets.current, vault), in_grace)


def _value(sealed: Sealed, vault: Vault) -> Sealed:
    return sealed if sealed.startswith(f"{vault.key_id}.") else vault.seal(vault.open(sealed))

"""Generates, validates and rotates signing secrets. Also holds the operations on the postback secret."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct, field

from reenvio.directory.changes import SavePostbackSecrets
from reenvio.directory.vault import Vault
from reenvio.model.accounts import Account, Endpoint, Secrets
from reenvio.model.audit import Actor, Step
from reenvio.model.errors import Invalid
from reenvio.model.formats import Format
from reenvio.model.signing import format_key
from reenvio.model.times import SECOND, format_time
from reenvio.model.types import MODES, Scope
from reenvio.query.operations.access.auditor import Auditor
from reenvio.query.operations.accounts.store import AccountStore, FieldContext
from reenvio.query.operations.schemas import RequestSchema, Time
from reenvio.runtime.clock import new_secret, now

SHORTEST_SECRET = 16
_DAY = 24 * 3600


class Secret(Struct):
    secret: str


class RetiringSecret(Struct):
    """An earlier secret that still signs."""

    hint: Annotated[str, Meta(description="Its last characters, without any `=`.")]
    signs_until: Time


class PostbackSecret(Secret, omit_defaults=True):
    retiring_secrets: list[RetiringSecret] = field(default_factory=list)


class Rotation(RequestSchema, kw_only=True):
    grace_seconds: Annotated[int, Meta(ge=0, le=365 * _DAY, description="How long earlier secrets still sign.")] = _DAY
    secret: Annotated[str, Meta(description="The new secret, if it is not to be made for you.")] | None = None

    def applied(self, secrets: Secrets, secret: str, vault: Vault) -> Secrets:
        return secrets.rotated(vault.seal(secret), grace=self.grace_seconds * SECOND, now=now())


def given_or_new(
    secret: str | None, format: Format | None, name: str = "secret", shortest: int = SHORTEST_SECRET
) -> str:
    """Check a secret, or make one, that `format` can sign with. Raises Invalid."""
    if secret is None:
        return new_secret(in_hex=format is not None and format.key == "hex")
    secret = secret.strip()
    if not (shortest <= len(secret) <= 256 and secret.isprintable()):
        raise Invalid(f"`{name}` must be {shortest} to 256 printable characters", field=name)
    _require_key(secret, format, f"`{name}`", field=name)
    return secret


def require_keys(account_format: str | None, endpoints: Iterable[Endpoint], context: FieldContext) -> None:
    """Raise Invalid if an endpoint's format cannot sign with its secret."""
    for each in endpoints:
        if (format := context.format_of(each.format, account_format)) and format.key != "text":
            secret = context.vault.open(each.secrets.current)
            _require_key(secret, format, f"The secret of the endpoint {each.id}", field="format")


def postback_warnings(account: Account, context: FieldContext) -> list[str]:
    """Say which postback secrets the account's format cannot sign with. Many accounts never use theirs."""
    if (format := context.format_of(account.format)) is None or format.key == "text":
        return []
    return [
        f"Postbacks in {mode} mode fail until their secret is rotated: the format needs one in {format.key}"
        for mode in MODES
        if format_key(context.vault.open(account.postback_secrets(mode).current), format.key) is None
    ]


def _require_key(secret: str, format: Format | None, subject: str, *, field: str) -> None:
    if format and format_key(secret, format.key) is None:
        message = f"{subject} is not {format.key}, as the key of the format {format.name!r} must be"
        raise Invalid(message, field=field, reason="secret_not_encoded", format=format.name, encoding=format.key)


def retiring(accounts: AccountStore, scope: Scope, endpoint: Endpoint | None) -> list[RetiringSecret]:
    """List the earlier secrets of an endpoint, or else of postbacks, that sign. They do only in the built-in format."""
    account = accounts[scope.account]
    secrets = endpoint.secrets if endpoint else account.postback_secrets(scope.mode)
    earlier = () if account.format_of(endpoint) else secrets.retiring
    signing = ((accounts.vault.open(old), until) for old, until in earlier if until > now())
    return [RetiringSecret(secret.rstrip("= ")[-4:], format_time(until)) for secret, until in signing]


async def get_postback_secret(accounts: AccountStore, audit: Auditor, actor: Actor, scope: Scope) -> PostbackSecret:
    """Show the secret that signs postbacks."""
    await audit.write(actor, Step("postback_secret.read", *scope, scope.account))
    secrets = accounts[scope.account].postback_secrets(scope.mode)
    return PostbackSecret(accounts.vault.open(secrets.current), retiring(accounts, scope, None))


async def rotate_postback_secret(accounts: AccountStore, actor: Actor, scope: Scope, body: Rotation) -> PostbackSecret:
    """Replace the postback secret. Earlier ones also sign during the grace, and no longer."""
    secret = given_or_new(body.secret, accounts.field_context.format_of(accounts[scope.account].format))

    def decide() -> list[SavePostbackSecrets]:
        secrets = accounts[scope.account].postback_secrets(scope.mode)
        return [SavePostbackSecrets(scope.mode, body.applied(secrets, secret, accounts.vault))]

    await accounts.change(actor, scope, decide)
    return PostbackSecret(secret, retiring(accounts, scope, None))

"""Generates, validates and rotates signing secrets. Also holds the operations on the postback secret."""

from typing import Annotated

from msgspec import Meta, Struct, field

from reenvio.directory.changes import SavePostbackSecrets
from reenvio.directory.vault import Vault
from reenvio.model.accounts import Endpoint, Secrets
from reenvio.model.audit import Actor, Step
from reenvio.model.errors import Invalid
from reenvio.model.times import SECOND, format_time
from reenvio.model.types import Scope
from reenvio.query.operations.access.auditor import Auditor
from reenvio.query.operations.accounts.store import AccountStore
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


def given_or_new(secret: str | None, name: str = "secret", shortest: int = SHORTEST_SECRET) -> str:
    if secret is None:
        return new_secret()
    secret = secret.strip()
    if not (shortest <= len(secret) <= 256 and secret.isprintable()):
        raise Invalid(f"`{name}` must be {shortest} to 256 printable characters", field=name)
    return secret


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
    secret = given_or_new(body.secret)

    def decide() -> list[SavePostbackSecrets]:
        secrets = accounts[scope.account].postback_secrets(scope.mode)
        return [SavePostbackSecrets(scope.mode, body.applied(secrets, secret, accounts.vault))]

    await accounts.change(actor, scope, decide)
    return PostbackSecret(secret, retiring(accounts, scope, None))

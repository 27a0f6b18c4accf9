"""Generates, validates and rotates signing secrets. Also holds the operations on the postback secret."""

from typing import Annotated

from msgspec import Meta, Struct

from reenvio.directory.changes import SavePostbackSecrets
from reenvio.directory.vault import Vault
from reenvio.model.accounts import Secrets
from reenvio.model.errors import Invalid
from reenvio.model.times import SECOND
from reenvio.model.types import Scope
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import RequestSchema
from reenvio.runtime.clock import new_secret, now

_DAY = 24 * 3600


class Secret(Struct):
    secret: str


class Rotation(RequestSchema, kw_only=True):
    grace_seconds: Annotated[int, Meta(ge=0, le=365 * _DAY, description="How long the old secret also signs.")] = _DAY
    secret: Annotated[str, Meta(description="The new secret, if it is not to be made for you.")] | None = None

    def applied(self, secrets: Secrets, secret: str, vault: Vault) -> Secrets:
        return secrets.rotated(vault.seal(secret), grace=self.grace_seconds * SECOND, now=now())


def given_or_new(secret: str | None, name: str = "secret") -> str:
    if secret is None:
        return new_secret()
    if not (16 <= len(secret) <= 256 and secret.isprintable()):
        raise Invalid(f"`{name}` must be 16 to 256 printable characters")
    return secret


async def get_postback_secret(backend: Backend, scope: Scope) -> Secret:
    """The secret that signs postbacks."""
    return Secret(backend.vault.open(backend.account(scope.account).postback_secrets(scope.mode).current))


async def rotate_postback_secret(backend: Backend, scope: Scope, body: Rotation) -> Secret:
    """Replace the postback secret. The old one also signs during the grace."""
    secret = given_or_new(body.secret)

    def decide() -> list[SavePostbackSecrets]:
        secrets = backend.account(scope.account).postback_secrets(scope.mode)
        return [SavePostbackSecrets(scope.mode, body.applied(secrets, secret, backend.vault))]

    await backend.directory.change(scope.account, decide)
    return Secret(secret)

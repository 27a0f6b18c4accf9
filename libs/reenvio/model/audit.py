"""Who does something, and the audit's record of it. `AuditEntry` is a stored format."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from reenvio.model.encoding import Record
from reenvio.model.times import DAY, LAST_TIME
from reenvio.model.types import Mode

AUDIT_RETENTION = 400 * DAY

TokenRole = Literal["admin", "support", "publisher", "monitor"]
Role = Literal[TokenRole, "seller", "reader"]  # a reader is a read-only sign-in to the dashboard

Action = Literal[
    "account.create",
    "account.update",
    "account.suspend",
    "account.reinstate",
    "account.close",
    "account.reencrypt_secrets",
    "key.create",
    "key.revoke",
    "token.create",
    "token.revoke",
    "portal_link.create",
    "format.create",
    "event_type.save",
    "event_type.delete",
    "endpoint.create",
    "endpoint.update",
    "endpoint.delete",
    "endpoint.rotate_secret",
    "endpoint.ping",
    "postback_secret.read",
    "postback_secret.rotate",
    "test_mail.send",
    "attempt.retry",
    "delivery.resend",
    "replay.create",
    "replay.cancel",
    "pause.create",
    "pause.end",
    "cancellation.create",
    "erasure.create",
]


class Actor(NamedTuple):
    name: str
    role: Role
    credential: str | None = None  # the id of its token, key or portal link, since names need not be unique
    token_hash: str | None = None  # of an operator's token, so that the sign-ins made with it end with it


COMMAND_LINE = Actor("cli", "admin")
REENVIO_ITSELF = Actor("reenvio", "admin")


class Step(NamedTuple):
    """An actor's action, as audited. It holds ids and the names of fields, and no other value."""

    action: Action
    account: str | None = None
    mode: Mode | None = None
    target: str | None = None
    detail: str | None = None


_Text = Annotated[str, Meta(max_length=512, pattern=r"\A[^\x00]*\Z")]  # what Postgres can store and index


class AuditEntry(Record, tag="audit_entry/1", frozen=True):
    id: _Text
    at: Annotated[int, Meta(ge=0, le=LAST_TIME)]
    actor: _Text
    credential: _Text | None
    action: _Text  # not an `Action`, so that a later release can add one
    account: _Text | None = None
    mode: Mode | None = None
    target: _Text | None = None
    detail: _Text | None = None

"""What the audit says of each edit of the directory."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import asdict

from reenvio.directory.changes import (
    CloseAccount,
    DeleteEndpoint,
    Edit,
    IssueKey,
    OpenAccount,
    RevokeKey,
    SaveEndpoint,
    SaveFormat,
    SavePostbackSecrets,
    SendMissed,
    SpendToken,
    UpdateAccount,
)
from reenvio.model.accounts import Account, Endpoint
from reenvio.model.audit import Step

_NOT_SETTINGS = {"updated_at", "failing_since", "created_offset", "secrets", "suspended"}


def steps_of(account_id: str, before: Account | None, edits: Sequence[Edit]) -> Iterator[Step]:
    endpoints = {each.id: each for each in before.endpoints} if before else {}
    key_modes = {key.id: key.mode for key in before.keys} if before else {}
    for edit in edits:
        match edit:
            case OpenAccount():
                yield Step("account.create", account_id, None, account_id)
            case UpdateAccount():
                yield from _account_steps(before, edit) if before else ()
            case SendMissed():
                yield Step("account.update", account_id, None, account_id, "send_missed")
            case CloseAccount():
                yield Step("account.close", account_id, None, account_id)
            case IssueKey(key):
                yield Step("key.create", account_id, key.mode, key.id)
            case RevokeKey(key_id):
                yield Step("key.revoke", account_id, key_modes.get(key_id), key_id)
            case SaveEndpoint(endpoint):
                yield from _endpoint_steps(account_id, endpoints.get(endpoint.id), endpoint)
            case DeleteEndpoint(endpoint_id):
                yield Step("endpoint.delete", account_id, endpoints[endpoint_id].mode, endpoint_id)
            case SavePostbackSecrets(mode):
                yield Step("postback_secret.rotate", account_id, mode, account_id)
            case SaveFormat(format):
                yield Step("format.create", target=format.name)
            case SpendToken():
                pass
            case _:
                assert_never(edit)


def _account_steps(before: Account, update: UpdateAccount) -> Iterator[Step]:
    if update.suspended != before.suspended:
        yield Step("account.suspend" if update.suspended else "account.reinstate", before.id, None, before.id)
    if fields := _changed_fields(before, update):
        yield Step("account.update", before.id, None, before.id, fields)


def _endpoint_steps(account_id: str, before: Endpoint | None, after: Endpoint) -> Iterator[Step]:
    subject = account_id, after.mode, after.id
    if before is None:
        yield Step("endpoint.create", *subject)
        return
    if fields := _changed_fields(before, after):
        yield Step("endpoint.update", *subject, fields)
    if after.secrets != before.secrets:
        yield Step("endpoint.rotate_secret", *subject)


def _changed_fields(before: Struct, after: Struct) -> str:
    changed = (name for name, value in asdict(after).items() if value != getattr(before, name))
    return ", ".join(name for name in changed if name not in _NOT_SETTINGS)

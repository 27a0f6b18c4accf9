"""What the audit says of each edit of the directory."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import asdict

from reenvio.directory import changes
from reenvio.model.accounts import Account, Endpoint
from reenvio.model.audit import Step

_NOT_SETTINGS = {"updated_at", "failing_since", "created_offset", "secrets", "suspended", "parent"}
_PARENT = "parent: "


def steps_of(account_id: str, before: Account | None, edits: Sequence[changes.Edit]) -> Iterator[Step]:
    endpoints = {each.id: each for each in before.endpoints} if before else {}
    key_modes = {key.id: key.mode for key in before.keys} if before else {}
    for edit in edits:
        match edit:
            case changes.OpenAccount():
                parent = next((each.parent for each in edits if isinstance(each, changes.UpdateAccount)), None)
                yield Step("account.create", account_id, None, account_id, parent and _new_parent(None, parent))
            case changes.UpdateAccount():
                yield from _account_steps(before, edit) if before else ()
            case changes.SendMissed():
                yield Step("account.update", account_id, None, account_id, "send_missed")
            case changes.CloseAccount():
                yield Step("account.close", account_id, None, account_id)
            case changes.IssueKey(key):
                yield Step("key.create", account_id, key.mode, key.id)
            case changes.RevokeKey(key_id):
                yield Step("key.revoke", account_id, key_modes.get(key_id), key_id)
            case changes.SaveEndpoint(endpoint):
                yield from _endpoint_steps(account_id, endpoints.get(endpoint.id), endpoint)
            case changes.DeleteEndpoint(endpoint_id):
                yield Step("endpoint.delete", account_id, endpoints[endpoint_id].mode, endpoint_id)
            case changes.SavePostbackSecrets(mode):
                yield Step("postback_secret.rotate", account_id, mode, account_id)
            case changes.SaveFormat(format):
                yield Step("format.create", target=format.name)
            case changes.SpendToken():
                pass
            case _:
                assert_never(edit)


def parents_not_set(steps: Iterable[Step]) -> list[Step]:
    """Return the steps that correct the audit, if these were audited and then lost a race with another change."""
    naming_one = (step for step in steps if (step.detail or "").startswith(_PARENT))
    return [step._replace(detail=f"{step.detail} (not applied)") for step in naming_one]


def _account_steps(before: Account, update: changes.UpdateAccount) -> Iterator[Step]:
    if update.suspended != before.suspended:
        yield Step("account.suspend" if update.suspended else "account.reinstate", before.id, None, before.id)
    if fields := _changed_fields(before, update):
        yield Step("account.update", before.id, None, before.id, fields)
    if update.parent != before.parent:
        yield Step("account.update", before.id, None, before.id, _new_parent(before.parent, update.parent))


def _new_parent(old: str | None, new: str | None) -> str:
    return f"{_PARENT}{json.dumps(old)} -> {json.dumps(new)}"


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

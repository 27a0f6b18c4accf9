"""A seller in a file for `reenvio import`: the edits that create it, and those that bring an existing one in line."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from reenvio.directory.changes import DeleteEndpoint, Edit, IssueKey, SaveEndpoint, SavePostbackSecrets
from reenvio.model.accounts import MAX_ENDPOINTS, Account, Endpoint, Key, Secrets
from reenvio.model.errors import Invalid
from reenvio.model.json_input import read_json
from reenvio.model.json_mistakes import explain
from reenvio.model.records import BACKFILL
from reenvio.model.times import format_time
from reenvio.model.types import MODES, POSTBACK, Millis, Mode, is_generated
from reenvio.model.urls import Url, masked
from reenvio.query.operations.accounts import accounts
from reenvio.query.operations.accounts.delivery_windows import missed_edits
from reenvio.query.operations.accounts.keys import MAX_KEYS
from reenvio.query.operations.accounts.parents import checked_parent
from reenvio.query.operations.accounts.store import FieldContext
from reenvio.query.operations.endpoints.fields import NewEndpoint, changed, new_endpoint
from reenvio.query.operations.endpoints.filter_checks import account_warnings, filter_warnings
from reenvio.query.operations.endpoints.secrets import require_keys
from reenvio.query.operations.publishing.catalogue import Catalogue
from reenvio.runtime.clock import now

SHORTEST_SECRET = 8  # its receivers check it already, so a seller cannot be asked for a longer one

_RESERVED_IDS = ("new", POSTBACK.kind, POSTBACK.key, BACKFILL)  # each has a meaning where an endpoint's id can stand
_NOT_SHOWN = ("secrets", "headers", "client_certificate", "ca_certificate", "oauth2")


class GivenEndpoint(NewEndpoint, kw_only=True):
    id: str | int | None = None
    mode: str  # in any case

    def checked_mode(self) -> Mode:
        for mode in MODES:
            if mode == self.mode.strip().lower():
                return mode
        raise Invalid(f"`mode` must be one of {', '.join(MODES)}, not {self.mode[:40]!r}")


class GivenSeller(accounts.NewAccount, kw_only=True):
    id: str | int  # type: ignore[assignment]  # required, so that a second run recognises the seller
    name: accounts.Name | UnsetType = UNSET  # type: ignore[assignment]  # an existing seller needs none
    parent: str | int | UnsetType | None = UNSET  # type: ignore[assignment]
    endpoints: list[GivenEndpoint] | None = None
    send_missed: bool | None = None  # in place of the command's option


def read_seller(raw: bytes) -> GivenSeller:
    """Read a seller as a database exports one, where a number may be text and a boolean 0 or 1. Raises Invalid."""
    try:
        return read_json(raw, GivenSeller)
    except Invalid as refusal:
        if not refusal.field:
            raise
    read_json(raw, msgspec.Raw)  # for what else may be wrong, such as a field that is given twice
    try:
        return msgspec.json.decode(raw, type=GivenSeller, strict=False)
    except ValueError as error:
        raise Invalid(explain(error, raw, GivenSeller)) from None


class Difference(NamedTuple):
    edit: Edit | None  # None if it cannot be applied
    text: str  # it shows no secret


class Seller:
    def __init__(self, given: GivenSeller, context: FieldContext) -> None:
        """Validate a seller from the file. Raises Invalid."""
        self.id = str(given.id)
        self.is_named = given.name is not UNSET
        self.parent = checked_parent(str(given.parent)) if isinstance(given.parent, str | int) else given.parent
        self._given, self._context = replace(given, id=self.id, parent=self.parent), context
        _, _, edits = accounts.account_edits(
            replace(self._given, name=given.name or ""), context, shortest_secret=SHORTEST_SECRET
        )
        # Keep only the API keys that the file gives. A generated key would never be shown to anyone.
        edits = [
            edit for edit in edits if not isinstance(edit, IssueKey) or getattr(given.api_keys, edit.key.mode, None)
        ]
        self.keys = [edit.key for edit in edits if isinstance(edit, IssueKey)]
        self._endpoints = [(each, self._new_endpoint(index, each)) for index, each in enumerate(given.endpoints or ())]
        self.creation = [*edits, *(SaveEndpoint(endpoint) for _, endpoint in self._endpoints)]
        _check_endpoints([endpoint for _, endpoint in self._endpoints])

    def differences(self, account: Account, *, send_missed: bool | None, asked_at: Millis) -> list[Difference]:
        """Compare an account with the fields that the file gives. Raises Invalid, or Conflict like `missed_edits`."""
        if account.closed_at:
            return []
        return [
            *self._setting_differences(account, send_missed, asked_at),
            *self._secret_differences(account),
            *self._endpoint_differences(account),
        ]

    def filter_warnings(self, catalogue: Catalogue) -> Iterator[str]:
        for index, (_, endpoint) in enumerate(self._endpoints):
            of_paths = filter_warnings(catalogue, endpoint.events, endpoint.filter)
            for warning in of_paths + account_warnings(self.id, endpoint):
                yield f"`endpoints[{index}]`: {warning}"

    def left_out(self, account: Account) -> list[str]:
        """Describe what the file has but an operator has since closed or revoked."""
        if account.closed_at:
            return ["the account was closed, and stays so"]
        revoked = (key for key in self._missing_keys(account) if key.hash in account.revoked)
        return [f"the {key.mode} key that ends in {key.hint} was revoked, and stays so" for key in revoked]

    def secrets_made(self, edits: list[Edit]) -> int:
        """Count the endpoints that these edits add and that came without a secret."""
        return sum(given.secret is None and SaveEndpoint(new) in edits for given, new in self._endpoints)

    def _missing_keys(self, account: Account) -> list[Key]:
        return [key for key in self.keys if not any(key.hash == known.hash for known in account.keys)]

    def _new_endpoint(self, index: int, given: GivenEndpoint) -> Endpoint:
        with _at_endpoint(index):
            mode, format = given.checked_mode(), self._given.format or None
            made = new_endpoint(given, mode, self._context, format, shortest_secret=SHORTEST_SECRET, trusted=True)
            endpoint_id = made.id if given.id is None else str(given.id)
            if not accounts.GIVEN_ID.fullmatch(endpoint_id) or endpoint_id in _RESERVED_IDS:
                raise Invalid(f"`id` must be 1 to 128 of A-Z a-z 0-9 _ : . @ -, and none of {', '.join(_RESERVED_IDS)}")
        return replace(made, id=endpoint_id, imported=True)

    def _setting_differences(
        self, account: Account, send_missed: bool | None, asked_at: Millis
    ) -> Iterator[Difference]:
        if (update := accounts.account_update(account, self._given, self._context)) is None:
            return
        yield Difference(update, _changes(account, replace(account, **asdict(update))))
        send_missed = send_missed if self._given.send_missed is None else self._given.send_missed
        for edit in missed_edits(account, update, self._context.settings, send_missed=send_missed, asked_at=asked_at):
            yield Difference(edit, f"send the events that were passed over since {format_time(edit.missed.since)}")

    def _secret_differences(self, account: Account) -> Iterator[Difference]:
        new_keys = [key for key in self._missing_keys(account) if key.hash not in account.revoked]
        if new_keys and len(account.keys) + len(new_keys) > MAX_KEYS:
            raise Invalid(f"An account may have {MAX_KEYS} keys; revoke one first")
        yield from (Difference(IssueKey(key), f"add the {key.mode} key that ends in {key.hint}") for key in new_keys)
        for mode in MODES:
            present = account.postback_secrets(mode)
            if (secrets := self._secrets(present, getattr(self._given.postback_secrets, mode, None))) is not present:
                yield Difference(SavePostbackSecrets(mode, secrets), f"replace the {mode} postback secret")

    def _endpoint_differences(self, account: Account) -> Iterator[Difference]:
        named = {endpoint.id for _, endpoint in self._endpoints}
        unmatched, after = {each.id: each for each in account.endpoints}, []
        for index, (given, new) in enumerate(self._endpoints):
            alike = (each for each in unmatched.values() if each.id not in named and _is_same(each, new))
            if (old := unmatched.get(new.id) or next(alike, None)) is None:
                after.append(new)
                yield Difference(SaveEndpoint(new), f"add the {new.mode} endpoint {new.url.shown}")
                continue
            with _at_endpoint(index):
                if old.mode != new.mode:
                    raise Invalid(f"The endpoint {old.id!r} is in {old.mode} mode, which cannot be changed")
                wanted = changed(unmatched.pop(old.id), given, self._context, trusted=True)
            after.append(wanted := replace(wanted, secrets=self._secrets(old.secrets, given.secret)))
            if wanted != old:
                yield Difference(
                    SaveEndpoint(replace(wanted, updated_at=now())), f"endpoint {old.id}: {_changes(old, wanted)}"
                )
        for old in unmatched.values():  # one that the seller made here is hers to delete
            if old.imported and self._given.endpoints is not None:
                yield Difference(DeleteEndpoint(old.id), f"delete the endpoint {old.id}, {masked(old.url.shown)}")
            else:
                after.append(old)
        _check_endpoints(after)
        require_keys(account.format if self._given.format is UNSET else self._given.format, after, self._context)

    def _secrets(self, present: Secrets, given: str | None) -> Secrets:
        vault = self._context.vault
        if given is None or given.strip() == vault.open(present.current).strip():
            return present
        return Secrets(vault.seal(given.strip()))


def _is_same(old: Endpoint, new: Endpoint) -> bool:
    """Tell whether two endpoints match by mode and URL. They never do if both have ids from the old sender."""
    has_no_id = is_generated(old.id) or is_generated(new.id)
    return has_no_id and (old.mode, masked(old.url.shown)) == (new.mode, new.url.shown)


def _check_endpoints(endpoints: Sequence[Endpoint]) -> None:
    if max(Counter(each.mode for each in endpoints).values(), default=0) > MAX_ENDPOINTS:
        raise Invalid(f"An account may have {MAX_ENDPOINTS} endpoints in each mode")
    for endpoint_id, count in Counter(each.id for each in endpoints).items():
        if count > 1:
            raise Invalid(f"`endpoints` has the id {endpoint_id!r} twice")


@contextmanager
def _at_endpoint(index: int) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        raise Invalid(f"{error} - at `endpoints[{index}]`") from None


def _changes(before: Account | Endpoint, after: Account | Endpoint) -> str:
    old, new = asdict(before), asdict(after)
    names = [name for name in old if old[name] != new[name] and name not in ("updated_at", "failing_since")]
    return "; ".join(
        f"new {name}" if name in _NOT_SHOWN else f"{name} {_shown(name, old[name])} -> {_shown(name, new[name])}"
        for name in names
    )


def _shown(name: str, value: object) -> str:
    if isinstance(value, Url):
        return masked(value.shown)
    if name == "filter" and isinstance(value, str):
        return value
    if isinstance(value, int) and name.startswith("deliver_"):
        return format_time(value)
    return json.dumps(value, ensure_ascii=False)

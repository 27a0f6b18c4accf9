"""Looks up and changes accounts and formats in the directory, refusing as the API does."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import UnsetType

from reenvio.controls.follower import Controls
from reenvio.directory.changes import Edit
from reenvio.directory.directory import Directory
from reenvio.directory.vault import Vault
from reenvio.model.accounts import Account
from reenvio.model.audit import Actor
from reenvio.model.encoding import encode
from reenvio.model.errors import Conflict, Invalid, NotFound, RateLimited
from reenvio.model.formats import Format
from reenvio.model.mail import MAILS_AN_HOUR
from reenvio.model.types import Scope
from reenvio.query.operations.access.rate_limit import RateLimiter
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import run_all

# Every process reads every change, and Kafka keeps it for a week. An ordinary one is under a kilobyte.
CHANGE_BYTES_A_SECOND, CHANGE_BYTES_AT_ONCE = 10_000, 32_000_000


class FieldContext(NamedTuple):
    """What validating an account's or an endpoint's fields needs."""

    settings: Settings
    vault: Vault
    formats: Mapping[str, Format]

    def format_of(self, *names: str | UnsetType | None) -> Format | None:
        """Look up the first format that is named, such as an endpoint's and then its account's. None is built in."""
        return next((self.formats.get(name) for name in names if name), None)


class AccountStore:
    def __init__(self, settings: Settings, directory: Directory, controls: Controls) -> None:
        self.settings = settings
        self.directory = directory
        self._controls = controls
        self.test_mails = RateLimiter(MAILS_AN_HOUR / 3600, MAILS_AN_HOUR)  # the mailer keeps the exact limit
        self._changes = RateLimiter(CHANGE_BYTES_A_SECOND, CHANGE_BYTES_AT_ONCE)

    @cached_property
    def vault(self) -> Vault:
        """Make the vault when it is first used, so that the operator's commands need no REENVIO_SECRET_KEY."""
        return Vault(self.settings)

    @property
    def formats(self) -> dict[str, Format]:
        return self.directory.accounts.formats

    @property
    def field_context(self) -> FieldContext:
        return FieldContext(self.settings, self.vault, self.formats)

    def __getitem__(self, account_id: str) -> Account:
        """Look up an account that is known to exist, such as a scope's. Accounts are never removed."""
        return self.directory.accounts.by_id[account_id]

    def get(self, account_id: str) -> Account | None:
        return self.directory.accounts.by_id.get(account_id)

    async def find(self, account_id: str) -> Account:
        """Look up an open account that a path or a header names. Raises NotFound."""
        if self.get(account_id) is None:
            await self.directory.catch_up()
        if (account := self.get(account_id)) is None:
            raise NotFound(f"Unknown account {account_id[:128]!r}")
        if account.closed_at:
            raise NotFound(f"The account {account_id!r} is closed")
        return account

    async def named(self, account_id: str) -> Account:
        """Look up an open account that a request's body names. Raises Invalid."""
        try:
            return await self.find(account_id)
        except NotFound as unknown:
            raise Invalid(str(unknown), field="account") from None

    async def learn_format(self, name: object) -> None:
        """Catch up if a format of that name may just have been saved through another process."""
        if name and name not in self.formats:
            await self.directory.catch_up()

    async def stored_format(self, name: str | None) -> Format | None:
        """Look up the format of a delivery. None is the built-in one."""
        await self.learn_format(name)
        return self.formats[name] if name else None

    async def catch_up(self) -> None:
        """Catch up with the directory and the controls."""
        await run_all(self.directory.catch_up(), self._controls.catch_up())

    def is_paused(self, account_id: str | None) -> bool:
        """Say whether the operator has paused the account or, given None, everybody."""
        return self._controls.rules.is_paused(self.get(account_id) if account_id else None)

    def refuse_if_paused(self, account_id: str | None, child: str | None = None) -> None:
        if self.is_paused(account_id):
            raise Conflict("The platform has paused deliveries; try again when it has resumed them", reason="paused")
        if child and self.is_paused(child):
            message = f"The platform has paused the events of {child!r}; try again when it has resumed them"
            raise Conflict(message, reason="paused")

    async def change(self, actor: Actor, scope: Scope, decide: Callable[[], Sequence[Edit]]) -> None:
        """Make a seller's change to the directory, within her account's allowance."""

        def decide_within_allowance() -> Sequence[Edit]:
            edits = decide()
            if edits and not self._changes.allows(scope.account, time.monotonic(), len(encode(edits))):
                raise RateLimited("The account's endpoints, secrets or addresses are being changed too often")
            return edits

        await self.directory.change(actor, scope.account, decide_within_allowance)

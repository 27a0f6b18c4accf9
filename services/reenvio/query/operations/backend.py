"""`Backend`: the settings, Kafka, directory, controls, database and vault that every operation is given."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cached_property
from typing import NamedTuple
from weakref import WeakValueDictionary

from reenvio.controls.follower import Controls
from reenvio.directory.audit_log import write_audit
from reenvio.directory.catalogue import Catalogue
from reenvio.directory.changes import Edit
from reenvio.directory.directory import Directory
from reenvio.directory.idempotency_keys import IdempotencyKeys
from reenvio.directory.operator_tokens import OperatorTokens
from reenvio.directory.spent_tokens import SpentTokens
from reenvio.directory.vault import Vault
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.kafka.shared_writes import SharedWrites
from reenvio.model.accounts import Account
from reenvio.model.audit import Actor, Step
from reenvio.model.encoding import encode
from reenvio.model.errors import Conflict, Invalid, NotFound, RateLimited, Unavailable
from reenvio.model.formats import Format
from reenvio.model.times import MINUTE
from reenvio.model.types import Scope
from reenvio.postgres import deliveries
from reenvio.postgres.database import Connection, Database
from reenvio.query.audit_allowance import AuditAllowance
from reenvio.query.backlog_sizes import ReportedBacklog
from reenvio.query.pipeline_status import PipelineStatus
from reenvio.query.projector.caught_up import has_projected
from reenvio.query.rate_limit import RateLimiter
from reenvio.runtime.clock import now
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import run_all

MAX_LAG = MINUTE
# A locked transaction holds a database connection while it waits for Kafka. The limit leaves some for listings.
MAX_LOCKED_TRANSACTIONS = 4
QUERIES_AT_ONCE = 2  # for one account, so that its costly queries leave connections and CPU for the others
QUERY_TIMEOUT = 10  # seconds for a query to run, and for one to wait for its turn
# Every process reads every change, and Kafka keeps it for a week. An ordinary one is under a kilobyte.
CHANGE_BYTES_A_SECOND, CHANGE_BYTES_AT_ONCE = 10_000, 32_000_000


class FieldContext(NamedTuple):
    """What validating an account's or an endpoint's fields needs."""

    settings: Settings
    vault: Vault
    formats: Mapping[str, Format]


class Backend:
    def __init__(
        self, settings: Settings, kafka: Kafka, directory: Directory, controls: Controls, database: Database
    ) -> None:
        self.settings = settings
        self.kafka = kafka
        self.input_writes = SharedWrites(kafka.writer)
        self.directory = directory
        self.controls = controls
        self.rules = controls.rules
        self.database = database
        self.backlog = ReportedBacklog(kafka)
        self.spent_tokens = SpentTokens(kafka, directory)
        self.tokens = OperatorTokens(kafka, settings.admin_token)
        self.catalogue = Catalogue(kafka)
        self.idempotency_keys = IdempotencyKeys(kafka)
        self.exports: Counter[str] = Counter()  # those under way, by account
        self.pipeline = PipelineStatus(kafka, self.backlog, settings.delivery_timeout)
        self.sign_ins = RateLimiter(rate=0.5, burst=20_000)  # by account; each sign-out is remembered for hours
        self._changes = RateLimiter(CHANGE_BYTES_A_SECOND, CHANGE_BYTES_AT_ONCE)
        self._audit_allowance = AuditAllowance()
        self._query_slots: WeakValueDictionary[str | None, asyncio.Semaphore] = WeakValueDictionary()
        self._transaction_slots = asyncio.Semaphore(MAX_LOCKED_TRANSACTIONS)
        self._scope_locks: WeakValueDictionary[Scope, asyncio.Lock] = WeakValueDictionary()
        self._required_offsets: tuple[float, Offsets] = float("-inf"), {}

    @cached_property
    def vault(self) -> Vault:
        """Made when first used, so that the operator's commands need no REENVIO_SECRET_KEY."""
        return Vault(self.settings)

    def account(self, account_id: str) -> Account:
        """Look up an account that is known to exist, such as a scope's. Accounts are never removed."""
        return self.directory.accounts.by_id[account_id]

    async def find_account(self, account_id: str) -> Account:
        if account_id not in self.directory.accounts.by_id:
            await self.directory.catch_up()
        if account_id not in self.directory.accounts.by_id:
            raise NotFound(f"Unknown account {account_id[:128]!r}")
        if (account := self.account(account_id)).closed_at:
            raise NotFound(f"The account {account_id!r} is closed")
        return account

    async def named_account(self, account_id: str) -> Account:
        """Like `find_account`, for an id in a request's body. Raises Invalid."""
        try:
            return await self.find_account(account_id)
        except NotFound as unknown:
            raise Invalid(str(unknown), field="account") from None

    @property
    def formats(self) -> dict[str, Format]:
        return self.directory.accounts.formats

    @property
    def field_context(self) -> FieldContext:
        return FieldContext(self.settings, self.vault, self.formats)

    async def learn_format(self, name: object) -> None:
        """Catch up if a format of that name may just have been saved through another process."""
        if name and name not in self.formats:
            await self.directory.catch_up()

    async def stored_format(self, name: str | None) -> Format | None:
        """Look up the format of a delivery. None is the built-in one."""
        await self.learn_format(name)
        return self.formats[name] if name else None

    async def catch_up(self) -> None:
        """With the directory and the controls."""
        await run_all(self.directory.catch_up(), self.controls.catch_up())

    def refuse_if_paused(self, account_id: str | None) -> None:
        """None stands for everybody."""
        if self.rules.is_paused(self.account(account_id) if account_id else None):
            raise Conflict("The platform has paused deliveries; try again when it has resumed them", reason="paused")

    async def audit(self, actor: Actor, step: Step) -> None:
        """Call it once a step has been checked, and before it is taken. The directory audits its own changes."""
        if actor.role != "seller" or self._audit_allowance.admits(actor.credential, step, time.monotonic()):
            await write_audit(self.kafka, actor, [step])

    async def change(self, actor: Actor, scope: Scope, decide: Callable[[], Sequence[Edit]]) -> None:
        """Make a seller's change to the directory, within her account's allowance."""

        def decide_within_allowance() -> Sequence[Edit]:
            edits = decide()
            if edits and not self._changes.allows(scope.account, time.monotonic(), len(encode(edits))):
                raise RateLimited("The account's endpoints and secrets are being changed too often")
            return edits

        await self.directory.change(actor, scope.account, decide_within_allowance)

    @asynccontextmanager
    async def connection(self, scope: Scope | None) -> AsyncIterator[Connection]:
        """A database connection, out of the account's share. The operator's own routes have no scope."""
        slots = self._query_slots.setdefault(scope.account if scope else None, asyncio.Semaphore(QUERIES_AT_ONCE))
        try:
            async with asyncio.timeout(QUERY_TIMEOUT):
                await slots.acquire()
        except TimeoutError:
            raise RateLimited(
                f"An account may run {QUERIES_AT_ONCE} queries at once, and too many are waiting"
            ) from None
        try:
            async with self.database.connection() as connection:
                yield connection
        finally:
            slots.release()

    async def require_current_view(self, scope: Scope) -> None:
        """Raise Unavailable if Postgres lacks facts that are over a minute old, as during a rebuild."""
        if time.monotonic() - self._required_offsets[0] > 1:
            partitions = self.kafka.partitions(self.kafka.topics.history)
            self._required_offsets = time.monotonic(), await self.kafka.offsets_at(partitions, now() - MAX_LAG)
        async with self.connection(scope) as connection:
            if not await has_projected(connection, self.kafka, self._required_offsets[1]):
                raise Unavailable(
                    "The history is more than a minute behind; try again when it has caught up", reason="behind"
                )

    @asynccontextmanager
    async def locked_transaction(self, scope: Scope) -> AsyncIterator[Connection]:
        """A transaction that holds the scope's lock, so that no other can request an attempt in this scope."""
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(10):
                    # Take the scope's in-process lock first, so that one busy seller occupies only one of the slots.
                    await held.enter_async_context(self._scope_locks.setdefault(scope, asyncio.Lock()))
                    await held.enter_async_context(self._transaction_slots)
            except TimeoutError:
                raise Unavailable("Too many attempts are being asked for; try again shortly") from None
            connection = await held.enter_async_context(self.database.transaction())
            await deliveries.lock_scope(connection, scope)
            yield connection

"""Shares an API process's database connections among the sellers."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

from reenvio.history.session import History, Session
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.model.errors import RateLimited, Unavailable
from reenvio.model.times import MINUTE
from reenvio.model.types import Scope
from reenvio.query.operations.history.caught_up import has_projected
from reenvio.runtime.clock import now

MAX_LAG = MINUTE
# A locked transaction holds a database connection while it waits for Kafka. The limit leaves some for listings.
MAX_LOCKED_TRANSACTIONS = 4
QUERIES_AT_ONCE = 2  # for one account, so that its costly queries leave connections and CPU for the others
QUERY_TIMEOUT = 10  # seconds for a query to run, and for one to wait for its turn
EXPORTS_AT_ONCE = 4  # for one account; each keeps a page in memory


class SharedHistory:
    def __init__(self, history: History, kafka: Kafka) -> None:
        self._history = history
        self._kafka = kafka
        self._query_slots: WeakValueDictionary[str | None, asyncio.Semaphore] = WeakValueDictionary()
        self._transaction_slots = asyncio.Semaphore(MAX_LOCKED_TRANSACTIONS)
        self._scope_locks: WeakValueDictionary[Scope, asyncio.Lock] = WeakValueDictionary()
        self._exports: Counter[str] = Counter()
        self._required_offsets: tuple[float, Offsets] = float("-inf"), {}

    @asynccontextmanager
    async def session(self, scope: Scope | None) -> AsyncIterator[Session]:
        """Open a session out of the account's share. The operator's own routes have no scope."""
        slots = self._query_slots.setdefault(scope.account if scope else None, asyncio.Semaphore(QUERIES_AT_ONCE))
        try:
            async with asyncio.timeout(QUERY_TIMEOUT):
                await slots.acquire()
        except TimeoutError:
            message = f"An account may run {QUERIES_AT_ONCE} queries at once, and too many are waiting"
            raise RateLimited(message) from None
        try:
            async with self._history.session() as session:
                yield session
        finally:
            slots.release()

    @asynccontextmanager
    async def locked(self, scope: Scope) -> AsyncIterator[Session]:
        """Open a transaction that holds the scope's lock, so that no other can request an attempt in this scope."""
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(QUERY_TIMEOUT):
                    # Take the scope's in-process lock first, so that one busy seller occupies only one of the slots.
                    await held.enter_async_context(self._scope_locks.setdefault(scope, asyncio.Lock()))
                    await held.enter_async_context(self._transaction_slots)
            except TimeoutError:
                raise Unavailable("Too many attempts are being asked for; try again shortly") from None
            session = await held.enter_async_context(self._history.transaction())
            await session.lock(scope)
            yield session

    @contextmanager
    def exporting(self, account: str) -> Iterator[None]:
        if self._exports[account] >= EXPORTS_AT_ONCE:
            raise RateLimited(f"An account may run {EXPORTS_AT_ONCE} exports at once", reason="too_many_exports")
        self._exports[account] += 1
        try:
            yield
        finally:
            self._exports -= Counter([account])  # this removes a count of zero

    async def is_answering(self) -> bool:
        return await self._history.is_answering()

    async def require_current(self, scope: Scope) -> None:
        """Raise Unavailable if Postgres lacks facts that are over a minute old, as during a rebuild."""
        if time.monotonic() - self._required_offsets[0] > 1:
            partitions = self._kafka.partitions(self._kafka.topics.history)
            self._required_offsets = time.monotonic(), await self._kafka.offsets_at(partitions, now() - MAX_LAG)
        async with self.session(scope) as session:
            if not await has_projected(session, self._kafka, self._required_offsets[1]):
                message = "The history is more than a minute behind; try again when it has caught up"
                raise Unavailable(message, reason="behind")

    async def refuse_if_behind(self, scope: Scope) -> None:
        """Raise Unavailable rather than answer "none" during a rebuild, unless Kafka is down and cannot be asked."""
        if not self._kafka.trouble():
            await self.require_current(scope)

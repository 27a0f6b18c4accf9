"""The loop that advances running replays, a page of attempts at a time. It runs in every projector.

A replay's whole state is written as a fact after each page, so any projector can send the next page, and a restart
loses nothing. Two rules keep a page from being sent twice:

- A database that is being rebuilt shows old states of replays. So each round first waits until Postgres has
  everything that Kafka had when the round began.
- A page is sent only under the scope's lock, and only from the replay's latest revision.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from msgspec.structs import replace

from reenvio.directory.directory import Directory
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.model.errors import Unavailable
from reenvio.model.records import Position, Replay
from reenvio.model.types import Scope
from reenvio.postgres import deliveries, replays
from reenvio.postgres.database import Connection, Database
from reenvio.query.projector.caught_up import has_projected
from reenvio.query.replays.flow_control import next_window
from reenvio.query.replays.next_attempts import Lane, lanes_due
from reenvio.query.write_through import record, request_attempts

PAGE = 200  # attempts; it bounds memory, and how long a ping waits for the scope's lock
_IDLE, _BUSY = 0.5, 0.05  # seconds between polls


class _ReplayChanged(Exception):
    """The replay was cancelled, another projector advanced it, or the database was restored."""


class Replayer:
    def __init__(self, kafka: Kafka, directory: Directory, database: Database) -> None:
        self._kafka = kafka
        self._directory = directory
        self._database = database
        self._projected: Offsets = {}  # the offsets that Postgres must have reached for this round
        self._windows: dict[str, dict[str, int]] = {}  # by replay, then by endpoint

    async def run(self) -> None:
        while True:
            with suppress(Unavailable):  # the projector reports the outage
                while await self._running():
                    await self._round()
                    await asyncio.sleep(_BUSY)
            await asyncio.sleep(_IDLE)

    async def _running(self) -> list[Replay]:
        async with self._database.connection() as connection:
            return await replays.running(connection)

    async def _round(self) -> None:
        await self._catch_up()
        running = await self._running()
        self._windows = {replay.id: self._windows.get(replay.id, defaultdict(int)) for replay in running}
        for replay in running:
            with suppress(_ReplayChanged):
                await (self._fill_windows(replay) if replay.lanes else self._finish(replay))

    async def _catch_up(self) -> None:
        await self._directory.catch_up()
        self._projected = await self._kafka.ends(self._kafka.partitions(self._kafka.topics.history))
        while True:
            async with self._database.connection() as connection:
                if await has_projected(connection, self._kafka, self._projected):
                    return
            await asyncio.sleep(_BUSY)

    async def _fill_windows(self, replay: Replay) -> None:
        """Fill each lane's window of pending attempts."""
        async with self._database.connection() as connection:
            pending = await replays.pending_by_endpoint(connection, replay.id)
        windows = self._windows[replay.id]
        for lane in lanes_due(replay, self._directory.accounts.by_id[replay.account]):
            endpoint_id = lane.endpoint_id
            windows[endpoint_id] = next_window(windows[endpoint_id], pending[endpoint_id], lane.endpoint)
            replay = await self._send(replay, lane, windows[endpoint_id] - pending[endpoint_id])

    async def _send(self, replay: Replay, lane: Lane, count: int) -> Replay:
        """Request at most `count` attempts, and return the updated replay."""
        for left in range(count, 0, -PAGE):
            async with self._locked_transaction(replay) as connection:
                attempts, reached = await lane.next_page(
                    connection, replay, limit=min(left, PAGE), directory_offset=self._directory.offset
                )
                if reached and reached == replay.lanes[lane.name]:  # blocked by another pending attempt
                    break
                replay = _advanced(replay, lane, reached)
                await request_attempts(self._kafka, connection, attempts)
                await record(self._kafka, connection, [replay])
            if not reached:
                break
        return replay

    async def _finish(self, replay: Replay) -> None:
        """Every attempt has been requested, so mark the replay as done once none is pending."""
        async with self._locked_transaction(replay) as connection:
            if not await replays.pending_by_endpoint(connection, replay.id):
                await record(self._kafka, connection, [replace(replay, status="done", revision=replay.revision + 1)])

    @asynccontextmanager
    async def _locked_transaction(self, replay: Replay) -> AsyncIterator[Connection]:
        """A transaction that holds the scope's lock. Raises _ReplayChanged unless `replay` is the current state."""
        scope = Scope(replay.account, replay.mode)
        async with self._database.transaction() as connection:
            await deliveries.lock_scope(connection, scope)
            is_current = await has_projected(connection, self._kafka, self._projected)
            stored = await replays.get(connection, scope, replay.id)
            if not (is_current and stored and stored.replay == replay):
                raise _ReplayChanged
            yield connection


def _advanced(replay: Replay, lane: Lane, reached: Position | None) -> Replay:
    lanes = replay.lanes | {lane.name: reached}
    if reached is None:
        del lanes[lane.name]
    return replace(replay, lanes=lanes, revision=replay.revision + 1)

"""The job that advances running replays, a page of attempts at a time. It runs in every projector.

A replay's whole state is written as a fact after each page, so any projector can send the next page, and a restart
loses nothing. Two rules keep a page from being sent twice:

- A database that is being rebuilt shows old states of replays. So each round first waits until Postgres has
  everything that Kafka had when the round began.
- A page is sent only under the scope's lock, and only from the replay's latest revision.
"""

import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from msgspec.structs import replace

from reenvio.controls.rules import Rules
from reenvio.controls.stopping import subject_of_attempt
from reenvio.directory.directory import Directory
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.model.records import Attempt, Position, Replay
from reenvio.model.types import Scope
from reenvio.model.urls import Url
from reenvio.postgres import deliveries, replays
from reenvio.postgres.database import Connection, Database
from reenvio.query.projector.caught_up import has_projected, until_projected
from reenvio.query.replays.flow_control import next_window
from reenvio.query.replays.next_attempts import Lane, lanes_due
from reenvio.query.replays.operator_lanes import OperatorLane
from reenvio.query.write_through import bulk_unless_ordered, record, request_attempts
from reenvio.runtime.jobs import Job, Part

PAGE = 200  # attempts; it bounds memory, and how long a ping waits for the scope's lock
OPERATOR_PACE = 1000  # attempts a second, for all of the operator's replays together
AT_ONCE = 2  # replays
_IDLE, _BUSY = 0.5, 0.05  # seconds between polls


class _ReplayChanged(Exception):
    """The replay was cancelled, another projector advanced it, or the database was restored."""


class Replayer:
    def __init__(self, kafka: Kafka, directory: Directory, rules: Rules, database: Database) -> None:
        self.job = Job("replays", _IDLE, self._round, busy_interval=_BUSY, at_once=AT_ONCE)
        self._kafka = kafka
        self._directory = directory
        self._rules = rules
        self._database = database
        self._projected: Offsets = {}  # the offsets that Postgres must have reached for this round
        self._windows: dict[str, dict[str, int]] = {}  # by replay, then by endpoint
        self._operator_page_at = 0.0  # when the pace allows the next

    async def _running(self) -> list[Replay]:
        async with self._database.connection() as connection:
            return await replays.running(connection)

    async def _round(self) -> list[Part]:
        if not await self._running():
            return []
        await self._catch_up()
        running = await self._running()
        self._windows = {replay.id: self._windows[replay.id] for replay in running if replay.id in self._windows}
        return [Part(each.id, partial(self._advance, each), group=(each.account, each.mode)) for each in running]

    async def _advance(self, replay: Replay) -> None:
        with suppress(_ReplayChanged):
            if not replay.lanes:
                await self._finish(replay)
            elif not self._rules.is_paused(None):
                await (self._send_at_pace(replay) if replay.sellers else self._fill_windows(replay))

    async def _catch_up(self) -> None:
        await self._directory.catch_up()
        async with self._database.connection() as connection:
            self._projected = await until_projected(connection, self._kafka)

    async def _send_at_pace(self, replay: Replay) -> None:
        """Request a second's work at most. It goes to `bulk`, which dispatchers read after fresh events."""
        began, accounts = time.monotonic(), self._directory.accounts.by_id
        while replay.lanes and self._operator_page_at <= began:
            name = next(iter(replay.lanes))
            async with self._locked_transaction(replay) as connection:
                lane = OperatorLane(name, replay, connection, accounts)
                attempts, reached = await lane.next_page(PAGE, self._directory.offset)
                replay = _advanced(replay, name, reached)
                await self._request(connection, attempts, replay)
            self._operator_page_at = max(self._operator_page_at, began - 1) + max(len(attempts), PAGE) / OPERATOR_PACE

    async def _fill_windows(self, replay: Replay) -> None:
        """Fill each lane's window of pending attempts."""
        async with self._database.connection() as connection:
            pending = await replays.pending_by_endpoint(connection, replay.id)
        windows = self._windows.setdefault(replay.id, defaultdict(int))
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
                replay = _advanced(replay, lane.name, reached)
                replay = replace(replay, endpoint_error=replay.endpoint_error or lane.endpoint_error)
                await self._request(connection, attempts, replay)
            if not reached:
                break
        return replay

    async def _request(self, connection: Connection, attempts: list[tuple[Attempt, Url]], after: Replay) -> None:
        """The queries leave out a stopped event only once its row has been marked."""
        topics, by_topic = self._kafka.topics, defaultdict(list)
        for attempt, url in attempts:
            if not self._rules.stop_reason(subject_of_attempt(attempt)):
                account = self._directory.accounts.by_id[attempt.delivery.account]
                topic = bulk_unless_ordered(topics, account, attempt.delivery) if after.sellers else topics.deliveries
                by_topic[topic].append((attempt, url))
        for topic, wanted in by_topic.items():
            await request_attempts(self._kafka, connection, topic, wanted)
        await record(self._kafka, connection, [after])

    async def _finish(self, replay: Replay) -> None:
        """Every attempt has been requested, so mark the replay as done once none is pending."""
        async with self._locked_transaction(replay) as connection:
            progress = await replays.get(connection, Scope(replay.account, replay.mode), replay.id)
            if progress and not progress.has_pending:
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


def _advanced(replay: Replay, lane: str, reached: Position | None) -> Replay:
    lanes = replay.lanes | {lane: reached}
    if reached is None:
        del lanes[lane]
    return replace(replay, lanes=lanes, revision=replay.revision + 1)

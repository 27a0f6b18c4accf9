"""The job that advances running replays, a page of attempts at a time. It runs in every projector.

A replay's whole state is written as a fact after each page, so any projector can send the next page, and a restart
loses nothing. Two rules keep a page from being sent twice:

- A database that is being rebuilt shows old states of replays. So each round first waits until Postgres has
  everything that Kafka had when the round began.
- A page is sent only under the scope's lock, and only from the replay's latest revision.
"""

import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial

from msgspec.structs import replace

from reenvio.controls.rules import Rules
from reenvio.directory.directory import Directory
from reenvio.history.rows import ReplayProgress, Unsent
from reenvio.history.session import History
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.model.records import Fact, Position, Replay
from reenvio.model.types import Target
from reenvio.query.operations.history.caught_up import has_projected, until_projected
from reenvio.query.operations.recovery.lanes import Lane, lanes_due
from reenvio.query.operations.recovery.operator_lanes import OperatorLane
from reenvio.query.operations.recovery.outages import if_interrupted
from reenvio.query.operations.recovery.replay_pages import ReplayPages
from reenvio.query.operations.recovery.requests import bulk_unless_ordered, record, request_attempts
from reenvio.query.projector.flow_control import next_window
from reenvio.runtime.jobs import BackgroundJob, Part

PAGE = 200  # attempts; it bounds memory, and how long a ping waits for the scope's lock
OPERATOR_PACE = 1000  # attempts a second, for all of the operator's replays together
AT_ONCE = 2  # replays
_IDLE, _BUSY = 0.5, 0.05  # seconds between polls
_UNPROMPTED = 5  # seconds between searches for a replay whose facts this projector has not seen


class _ReplayChanged(Exception):
    """The replay was cancelled, another projector advanced it, or the database was restored."""


class Replayer:
    def __init__(self, kafka: Kafka, directory: Directory, rules: Rules, history: History) -> None:
        self.job = BackgroundJob("replays", _IDLE, self._round, busy_interval=_BUSY, at_once=AT_ONCE)
        self._kafka = kafka
        self._directory = directory
        self._rules = rules
        self._history = history
        self._projected: Offsets = {}  # the offsets that Postgres must have reached for this round
        self._windows: dict[str, dict[Target, int]] = {}  # by replay
        self._operator_page_at = 0.0  # when the pace allows the next
        self._none_ran_at = float("-inf")
        self._is_prompted = False

    def note(self, committed: Iterable[Fact]) -> None:
        self._is_prompted |= Replay in map(type, committed)

    async def _running(self) -> list[Replay]:
        async with self._history.session() as session:
            return await session.replays.running()

    async def _round(self) -> list[Part]:
        if not self._is_prompted and time.monotonic() < self._none_ran_at + _UNPROMPTED:
            return []
        self._is_prompted, self._none_ran_at = False, float("-inf")
        if not await self._running():
            self._none_ran_at = time.monotonic()
            return []
        await self._catch_up()
        running = await self._running()
        self._windows = {replay.id: self._windows[replay.id] for replay in running if replay.id in self._windows}
        return [Part(each.id, partial(self._advance, each), group=each.scope) for each in running]

    async def _advance(self, replay: Replay) -> None:
        with suppress(_ReplayChanged):
            if not replay.lanes:
                await self._finish(replay)
            elif not self._rules.is_paused(None):
                await (self._send_at_pace(replay) if replay.sellers else self._fill_windows(replay))

    async def _catch_up(self) -> None:
        await self._directory.catch_up()
        async with self._history.session() as session:
            self._projected = await until_projected(session, self._kafka)

    async def _send_at_pace(self, replay: Replay) -> None:
        """Request a second's work at most. It goes to `bulk`, which dispatchers read after fresh events."""
        began = time.monotonic()
        while replay.lanes and self._operator_page_at <= began:
            name = next(iter(replay.lanes))
            async with self._locked(replay) as (pages, _):
                page, reached = await OperatorLane(name, pages).next_page(PAGE)
                await self._request(pages, page, replay := _advanced(replay, name, reached))
            self._operator_page_at = max(self._operator_page_at, began - 1) + max(len(page), PAGE) / OPERATOR_PACE

    async def _fill_windows(self, replay: Replay) -> None:
        """Fill each lane's window of pending attempts."""
        async with self._history.session() as session:
            pending = await session.replays.pending_by_target(replay.id)
        windows = self._windows.setdefault(replay.id, defaultdict(int))
        for lane in lanes_due(replay, self._directory.accounts.by_id[replay.account]):
            windows[lane.target] = next_window(windows[lane.target], pending[lane.target], lane.endpoint)
            replay = await self._send(replay, lane, windows[lane.target] - pending[lane.target])

    async def _send(self, replay: Replay, lane: Lane, count: int) -> Replay:
        """Request at most `count` attempts, and return the updated replay."""
        for left in range(count, 0, -PAGE):
            async with self._locked(replay) as (pages, progress):
                if stopped := await if_interrupted(pages.session, progress):
                    await self._request(pages, [], replay := replace(stopped, revision=replay.revision + 1))
                    break
                page, reached = await lane.next_page(pages, min(left, PAGE))
                if reached and reached == replay.lanes[lane.name]:  # blocked by another pending attempt
                    break
                replay = _advanced(replay, lane.name, reached)
                replay = replace(replay, endpoint_error=replay.endpoint_error or lane.endpoint_error)
                await self._request(pages, page, replay)
            if not reached:
                break
        return replay

    async def _request(self, pages: ReplayPages, page: list[Unsent], after: Replay) -> None:
        topics, by_topic = self._kafka.topics, defaultdict(list)
        for wanted in await pages.attempts(page, self._directory.offset):
            to = wanted.attempt.delivery
            is_awaited = not (after.sellers or after.automatic)
            topic = topics.deliveries if is_awaited else bulk_unless_ordered(topics, pages.accounts[to.account], to)
            by_topic[topic].append(wanted)
        for topic, of_topic in by_topic.items():
            await request_attempts(self._kafka, pages.session, topic, of_topic)
        await record(self._kafka, pages.session, [after])

    async def _finish(self, replay: Replay) -> None:
        """Mark a replay whose attempts have all been requested as done, if none is pending."""
        async with self._locked(replay) as (pages, progress):
            if not progress.has_pending:
                replay = await if_interrupted(pages.session, progress) or replay
                await record(self._kafka, pages.session, [replace(replay, status="done", revision=replay.revision + 1)])

    @asynccontextmanager
    async def _locked(self, replay: Replay) -> AsyncIterator[tuple[ReplayPages, ReplayProgress]]:
        """Open a transaction that holds the scope's lock, or raise _ReplayChanged if `replay` is outdated."""
        async with self._history.transaction() as session:
            await session.lock(replay.scope)
            is_current = await has_projected(session, self._kafka, self._projected)
            stored = await session.replays.get(replay.scope, replay.id)
            if not (is_current and stored and stored.replay == replay):
                raise _ReplayChanged
            yield ReplayPages(replay, session, self._directory.accounts.by_id), stored


def _advanced(replay: Replay, lane: str, reached: Position | None) -> Replay:
    lanes = replay.lanes | {lane: reached}
    if reached is None:
        del lanes[lane]
    return replace(replay, lanes=lanes, revision=replay.revision + 1)

"""The job that advances running replays, a page of attempts at a time. It runs in every projector.

A replay's whole state is written as a fact after each page, so any projector can send the next page, and a restart
loses nothing. Two rules keep a page from being sent twice:

- A database that is being rebuilt shows old states of replays. So each round first waits until Postgres has
  everything that Kafka had when the round began.
- A page is sent only under the scope's lock, and only from the replay's latest revision.
"""

import time
from collections import Counter, defaultdict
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
from reenvio.query.operations.history.outlook import child_pauses
from reenvio.query.operations.recovery.lanes import Lane, lanes_due
from reenvio.query.operations.recovery.operator_lanes import OperatorLane
from reenvio.query.operations.recovery.outages import if_in_the_way, if_interrupted
from reenvio.query.operations.recovery.replay_pages import ReplayPages
from reenvio.query.operations.recovery.requests import bulk_unless_ordered, record, request_attempts
from reenvio.query.projector.flow_control import next_window
from reenvio.runtime.jobs import BackgroundJob, Part

PAGE = 200  # attempts; it bounds memory, and how long a ping waits for the scope's lock
OPERATOR_PACE = 1000  # attempts a second, for all of the operator's replays together
AT_ONCE = 2  # replays
_IDLE, _BUSY = 0.5, 0.05  # seconds between polls
_UNPROMPTED = 5  # seconds between searches for a replay whose facts this projector has not seen
_REVIEW_EVERY, _REVIEW_SHARE = 1, 0.02  # for a replay that waits for paused children: seconds, and the most of our time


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
        self._review_at: dict[str, float] = {}  # by replay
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
        self._review_at = {replay.id: self._review_at.get(replay.id, 0) for replay in running}
        return [Part(each.id, partial(self._advance, each), group=each.scope) for each in running]

    async def _advance(self, replay: Replay) -> None:
        with suppress(_ReplayChanged):
            if not replay.lanes:
                await self._finish(replay)
            elif not self._rules.is_paused(None):
                await (self._send_at_pace(replay) if replay.sellers else self._fill_windows(replay))
            if not replay.sellers and (replay.lanes or replay.automatic):
                await self._review_if_held(replay)

    def _is_held(self, child: str | None) -> bool:
        return child_pauses(self._rules, self._directory.accounts.by_id)(child)

    def _lanes(self, replay: Replay) -> tuple[list[Lane], list[Lane]]:
        """Return the lanes that may advance, and those that wait for a paused child."""
        due = lanes_due(replay, self._directory.accounts.by_id[replay.account])
        free = [lane for lane in due if lane.endpoint_error or not self._is_held(lane.child)]
        return free, [lane for lane in due if lane.child and not lane.endpoint_error and self._is_held(lane.child)]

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
        """Fill each target's window of pending attempts. Those that a child's pause holds take no room in it."""
        (lanes, waiting), pending = self._lanes(replay), Counter[Target]()
        if not lanes:
            return
        held = {lane.child for lane in waiting if lane.child}
        async with self._history.session() as session:
            for (target, child), count in (await session.replays.pending_by_target(replay.id)).items():
                if child and self._is_held(child):
                    held.add(child)
                else:
                    pending[target] += count
        windows = self._windows.setdefault(replay.id, defaultdict(int))
        for target, endpoint in {lane.target: lane.endpoint for lane in lanes}.items():
            windows[target] = next_window(windows[target], pending[target], endpoint)
        for lane in lanes:
            replay, count = await self._send(replay, lane, windows[lane.target] - pending[lane.target], held)
            pending[lane.target] += count

    async def _send(self, replay: Replay, lane: Lane, count: int, held: set[str]) -> tuple[Replay, int]:
        """Request at most `count` attempts. Return the updated replay, and their number."""
        requested = 0
        for left in range(count, 0, -PAGE):
            if lane.name not in replay.lanes:
                break
            async with self._locked(replay) as (pages, progress):
                if stopped := await if_interrupted(pages.session, progress, held):
                    await self._request(pages, [], replay := replace(stopped, revision=replay.revision + 1))
                    break
                page, lanes = await lane.next_step(pages, min(left, PAGE), self._is_held)
                if lanes == replay.lanes:  # blocked by another pending attempt
                    break
                error = replay.endpoint_error or lane.endpoint_error
                replay = replace(replay, lanes=lanes, endpoint_error=error, revision=replay.revision + 1)
                await self._request(pages, page, replay)
            requested += len(page)
        return replay, requested

    async def _review_if_held(self, replay: Replay) -> None:
        """Look now and then at a replay that only waits for paused children, since a suspension may never end."""
        free, waiting = self._lanes(replay)
        may_be_held = waiting or self._rules.pauses or self._directory.accounts.by_id.suspended
        if free or not may_be_held or (began := time.monotonic()) < self._review_at.get(replay.id, 0):
            return
        async with self._locked(replay) as (pages, progress):
            after = await self._reviewed(pages, progress, waiting)
            if after != replay:
                await record(self._kafka, pages.session, [replace(after, revision=replay.revision + 1)])
        self._review_at[replay.id] = began + max(_REVIEW_EVERY, (time.monotonic() - began) / _REVIEW_SHARE)

    async def _reviewed(self, pages: ReplayPages, progress: ReplayProgress, waiting: list[Lane]) -> Replay:
        """End the lanes whose deliveries have expired or been stopped, and an automatic replay that is in the way."""
        replay = progress.replay
        if replay.automatic:
            pending = await pages.session.replays.pending_by_target(replay.id)
            children = {child for _, child in pending} | {lane.child for lane in waiting}
            is_held = children and all(map(self._is_held, children))
            if is_held and (ended := await if_in_the_way(pages.session, progress, set(filter(None, children)))):
                return replace(ended, status="done")
        for lane in waiting:
            left, lanes = await lane.next_step(pages, 1, self._is_held)
            if not left and lane.name not in lanes:
                replay = _advanced(replay, lane.name, None)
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

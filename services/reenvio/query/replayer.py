"""Running replays. Every projector does; a lock per scope makes them take turns.

Each endpoint is a lane with its own position and its own window of pending attempts, so memory is
flat and a slow receiver holds up only its own lane.
"""

import asyncio
from contextlib import suppress

from msgspec.structs import replace

from reenvio.directory.directory import Directory
from reenvio.kafka.cluster import Kafka, Offsets
from reenvio.postgres import deliveries, events, replays
from reenvio.postgres.database import Connection, Database
from reenvio.query import rows
from reenvio.query.backend import has_projected, record, request_attempts
from reenvio.rules.accounts import Endpoint
from reenvio.rules.errors import Unavailable
from reenvio.rules.records import BACKFILL, POSTBACKS, Attempt, Position, Replay
from reenvio.rules.routing import delivery_to
from reenvio.rules.urls import Url
from reenvio.rules.words import Scope
from reenvio.runtime.clock import new_id

WINDOW = 500  # pending attempts of one lane
PAGE = 250
_IDLE, _BUSY = 0.5, 0.05  # seconds between looks

Page = tuple[list[tuple[Attempt, Url]], Position | None]  # and where to go on from, unless at the end


class Replayer:
    def __init__(self, kafka: Kafka, directory: Directory, database: Database) -> None:
        self._kafka = kafka
        self._directory = directory
        self._database = database

    async def run(self) -> None:
        while True:
            running: list[Replay] = []
            with suppress(Unavailable):  # the projector reports the outage
                async with self._database.connection() as connection:
                    running = await replays.running(connection)
                if running:
                    await self._advance_all(running)
            await asyncio.sleep(_BUSY if running else _IDLE)

    async def _advance_all(self, running: list[Replay]) -> None:
        # A database that is being refilled shows replays as they once were. Acting on that would
        # send again what has been sent, so first wait for all that Kafka has now.
        ends = await self._kafka.ends(self._kafka.partitions(self._kafka.topics.history))
        while not await self._has_projected(ends):
            await asyncio.sleep(_BUSY)
        await self._directory.catch_up()
        for seen in running:
            scope = Scope(seen.account, seen.mode)
            async with self._database.transaction() as connection:
                await deliveries.lock_scope(connection, scope)
                progress = await replays.get(connection, scope, seen.id)
                if (
                    progress
                    and progress.replay.status == "running"
                    and await has_projected(connection, self._kafka, ends)
                ):
                    await self._advance(connection, progress.replay)

    async def _has_projected(self, ends: Offsets) -> bool:
        async with self._database.connection() as connection:
            return await has_projected(connection, self._kafka, ends)

    async def _advance(self, connection: Connection, replay: Replay) -> None:
        pending = await replays.pending_by_endpoint(connection, replay.id)
        lanes, sent = dict(replay.lanes), 0
        account = self._directory.accounts.by_id[replay.account]
        for lane, position in replay.lanes.items():
            endpoint_id = {POSTBACKS: "", BACKFILL: replay.endpoint_id or ""}.get(lane, lane)
            endpoint = account.endpoint(replay.mode, endpoint_id)
            if endpoint_id and not (endpoint and endpoint.enabled):
                del lanes[lane]
                continue
            limit = min(PAGE, _window(endpoint) - pending.get(endpoint_id, 0))
            if limit <= 0 or sent >= WINDOW or (BACKFILL in replay.lanes and lane != BACKFILL):
                continue
            if endpoint and lane == BACKFILL:
                wanted, reached = await self._backfill(connection, replay, endpoint, position, limit)
            else:
                wanted, reached = await self._undelivered(connection, replay, endpoint, position, limit)
            await request_attempts(self._kafka, connection, wanted)
            sent += len(wanted)
            del lanes[lane]
            if reached:
                lanes[lane] = reached  # at the back, so that every lane has its turn
        ended = not (lanes or pending or sent)
        if ended or sent or lanes != replay.lanes:
            status = "done" if ended else "running"
            await record(
                self._kafka,
                connection,
                [replace(replay, lanes=lanes, status=status, revision=replay.revision + 1)],
            )

    async def _undelivered(
        self,
        connection: Connection,
        replay: Replay,
        endpoint: Endpoint | None,
        after: Position | None,
        limit: int,
    ) -> Page:
        page = await replays.next_undelivered(
            connection, replay, endpoint.id if endpoint else "", after=after, limit=limit
        )
        attempts = (
            rows.next_attempt(delivery, event, endpoint, stamp=self._directory.stamp, replay_id=replay.id)
            for delivery, event in zip(page, await events.behind(connection, page), strict=True)
            if delivery["pending_number"] is None  # else it is being sent already
        )
        return list(filter(None, attempts)), (page[-1]["event_at"], page[-1]["code"]) if len(page) == limit else None

    async def _backfill(
        self, connection: Connection, replay: Replay, endpoint: Endpoint, after: Position | None, limit: int
    ) -> Page:
        missed, reached = await replays.next_to_backfill(connection, replay, endpoint, after=after, limit=limit)
        stamp = self._directory.stamp
        attempts = (
            Attempt(
                delivery_to(endpoint, event),
                stamp,
                event.body,
                trigger="manual",
                id=new_id("att"),
                replay_id=replay.id,
            )
            for event in map(rows.event_of, missed)
        )
        return [(attempt, endpoint.url) for attempt in attempts], reached


def _window(endpoint: Endpoint | None) -> int:
    """No more than the dispatcher will queue, so that nothing is parked out of its order."""
    return min(WINDOW, max(2, int(4 * endpoint.rate_limit))) if endpoint and endpoint.rate_limit else WINDOW

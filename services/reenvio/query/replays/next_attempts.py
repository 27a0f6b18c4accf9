"""Splits a replay into lanes, and builds each lane's next attempts.

A *lane* is a part of a replay that advances independently: one endpoint's undelivered events, all undelivered
postbacks, or a backfill. Each lane has its own position, so a slow receiver delays only its own lane.
"""

from dataclasses import dataclass

from reenvio.model.accounts import Account, Endpoint, endpoint_error
from reenvio.model.records import BACKFILL, POSTBACKS, Attempt, Position, Replay
from reenvio.model.types import EndpointError, target_kind
from reenvio.model.urls import Url
from reenvio.postgres import events, replays
from reenvio.postgres.database import Connection, Row
from reenvio.query import records_from_rows
from reenvio.query.replays.charge_order import Page, earlier_events, in_charge_order


@dataclass(frozen=True)
class Lane:
    name: str
    endpoint_id: str  # empty for postbacks
    account: Account
    endpoint: Endpoint | None

    @classmethod
    def of(cls, replay: Replay, name: str, account: Account) -> "Lane":
        endpoint_id = {POSTBACKS: "", BACKFILL: replay.endpoint_id or ""}.get(name, name)
        return cls(name, endpoint_id, account, account.endpoint(replay.mode, endpoint_id))

    @property
    def endpoint_error(self) -> EndpointError | None:
        """It ends the lane."""
        return endpoint_error(self.endpoint_id, self.endpoint)

    async def count(self, connection: Connection, replay: Replay) -> int:
        if self.endpoint and self.name == BACKFILL:
            return await replays.count_missed(connection, replay, self.endpoint)
        return await replays.count_undelivered(connection, replay, self.endpoint_id)

    async def next_page(
        self, connection: Connection, replay: Replay, *, limit: int, directory_offset: int
    ) -> tuple[list[tuple[Attempt, Url]], Position | None]:
        """The next attempts to request, and the position after them, which is None at the end of the lane."""
        if self.endpoint_error:
            return [], None
        after = replay.lanes[self.name] or replays.BEGINNING
        if self.endpoint and self.name == BACKFILL:
            page, reached = await replays.next_missed(connection, replay, self.endpoint, after=after, limit=limit)
            if earlier := await earlier_events(connection, self._page_of(page)):
                page += await replays.missed_among(connection, replay, self.endpoint, [row for row, *_ in earlier])
            make = first_attempts
        else:
            page, reached = await replays.next_undelivered(
                connection, replay, self.endpoint_id, after=after, limit=limit
            )
            if earlier := await earlier_events(connection, self._page_of(page)):
                codes = {events.code_of(row, self.endpoint_id) for row, *_ in earlier} - {row["code"] for row in page}
                page += await replays.undelivered_among(connection, replay, codes)
            make = next_attempts
        return in_charge_order(await make(connection, replay, self._page_of(page), directory_offset)), reached

    def _page_of(self, rows: list[Row]) -> Page:
        return [(row, self.account, self.endpoint) for row in rows]


async def first_attempts(
    connection: Connection, replay: Replay, page: Page, directory_offset: int
) -> list[tuple[Attempt, Url]]:
    """Of deliveries that the fan-out did not make. An event that has just expired gets none."""
    found = await events.for_rows(connection, [row for row, *_ in page])
    return [
        records_from_rows.first_attempt(
            account, event, endpoint, directory_offset=directory_offset, replay_id=replay.id
        )
        for (_, account, endpoint), event in zip(page, found, strict=True)
        if event
    ]


async def next_attempts(
    connection: Connection, replay: Replay, page: Page, directory_offset: int
) -> list[tuple[Attempt, Url]]:
    """Of deliveries that have a row. An event that has just expired gets none."""
    found = await events.for_rows(connection, [row for row, *_ in page])
    attempts = (
        records_from_rows.next_attempt(row, event, endpoint, directory_offset=directory_offset, replay_id=replay.id)
        for (row, _, endpoint), event in zip(page, found, strict=True)
    )
    return list(filter(None, attempts))


def all_lanes(replay: Replay, account: Account) -> list[Lane]:
    """The lanes that a new replay starts with."""
    if replay.endpoint_id:
        names = [BACKFILL, replay.endpoint_id] if replay.backfill else [replay.endpoint_id]
    else:
        names = [POSTBACKS, *(each.id for each in account.endpoints_in(replay.mode) if each.enabled)]
    lanes = [Lane.of(replay, name, account) for name in names]
    return [lane for lane in lanes if replay.target in (None, target_kind(lane.endpoint_id))]


def lanes_due(replay: Replay, account: Account) -> list[Lane]:
    """The lanes that may advance now. A backfill has the older events, so the endpoint's own lane waits for it."""
    return [Lane.of(replay, name, account) for name in ([BACKFILL] if BACKFILL in replay.lanes else replay.lanes)]

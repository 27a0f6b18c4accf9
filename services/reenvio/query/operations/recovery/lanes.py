"""Splits a seller's replay into lanes.

A *lane* is a part of a replay that advances independently: one target's undelivered events, or a backfill. Each lane
has its own position, so a slow receiver delays only its own lane.
"""

from dataclasses import dataclass

from reenvio.history.rows import Listed, Unsent
from reenvio.model.accounts import Account, Endpoint
from reenvio.model.records import BACKFILL, Replay
from reenvio.model.types import POSTBACK, EndpointError, Target
from reenvio.query.operations.recovery.replay_pages import ReplayPages


@dataclass(frozen=True)
class Lane:
    name: str
    target: Target
    endpoint: Endpoint | None
    endpoint_error: EndpointError | None  # it ends the lane

    @classmethod
    def of(cls, replay: Replay, name: str, account: Account) -> "Lane":
        target = Target(replay.endpoint_id) if name == BACKFILL else Target.named(name)
        return cls(name, target, account.endpoint_of(replay.mode, target), account.endpoint_error(replay.mode, target))

    async def count(self, pages: ReplayPages) -> int:
        if self.endpoint and self.name == BACKFILL:
            return await pages.session.unsent.count_missed(pages.replay, self.endpoint)
        return await pages.session.unsent.count_undelivered(pages.replay, self.target)

    async def next_page(self, pages: ReplayPages, limit: int) -> Listed[Unsent]:
        if self.endpoint_error:
            return Listed([], None)
        replay, unsent = pages.replay, pages.session.unsent
        if self.endpoint and self.name == BACKFILL:
            page, reached = await unsent.missed(replay, self.endpoint, replay.lanes[self.name], limit)
            page += await unsent.missed_among(replay, self.endpoint, list((await pages.earlier(page)).values()))
        else:
            source = pages.session.dead if replay.automatic else unsent
            page, reached = await source.undelivered(replay, self.target, replay.lanes[self.name], limit)
            page += await source.undelivered_among(replay, [each.code for each in await pages.earlier(page)])
        return Listed(page, reached)


def all_lanes(replay: Replay, account: Account) -> list[Lane]:
    """Return the lanes that a new replay starts with."""
    if replay.endpoint_id:
        names = [BACKFILL, replay.endpoint_id] if replay.backfill else [replay.endpoint_id]
    else:
        names = [POSTBACK.key, *(each.id for each in account.endpoints_in(replay.mode) if each.enabled)]
    lanes = [Lane.of(replay, name, account) for name in names]
    return [lane for lane in lanes if replay.target in (None, lane.target.kind)]


def lanes_due(replay: Replay, account: Account) -> list[Lane]:
    """Return the lanes that may advance now. A backfill has the older events, so its endpoint's lane waits for it."""
    return [Lane.of(replay, name, account) for name in ([BACKFILL] if BACKFILL in replay.lanes else replay.lanes)]

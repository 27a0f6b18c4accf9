"""Splits a seller's replay into lanes.

A *lane* is a part of a replay that advances independently: one target's undelivered events, or a backfill. Each lane
has its own position, so a slow receiver delays only its own lane.

When a lane meets a delivery of a paused child, the rest of that child's deliveries get a lane of their own, which
waits until the pause ends. So its siblings go on, and its charges keep their order.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from reenvio.history.rows import Listed, SkippedChildren, Unsent
from reenvio.model.accounts import Account, Endpoint
from reenvio.model.records import BACKFILL, Position, Replay
from reenvio.model.types import POSTBACK, EndpointError, Target
from reenvio.query.operations.recovery.replay_pages import ReplayPages

# Every state of a replay lists its lanes. Past this many of children, a paused child's attempts wait in the backlog.
MOST_CHILD_LANES = 100


class LaneStep(NamedTuple):
    deliveries: list[Unsent]
    lanes: dict[str, Position | None]  # the replay's, once those have been requested


@dataclass(frozen=True)
class Lane:
    name: str
    child: str | None
    target: Target
    endpoint: Endpoint | None
    endpoint_error: EndpointError | None  # it ends the lane

    @classmethod
    def of(cls, replay: Replay, name: str, account: Account) -> "Lane":
        whole, _, child = name.partition(" ")
        mode, target = replay.mode, Target(replay.endpoint_id) if whole == BACKFILL else Target.named(whole)
        return cls(name, child or None, target, account.endpoint_of(mode, target), account.endpoint_error(mode, target))

    @property
    def is_backfill(self) -> bool:
        return self.name.partition(" ")[0] == BACKFILL

    async def count(self, pages: ReplayPages) -> int:
        if self.endpoint and self.is_backfill:
            return await pages.session.unsent.count_missed(pages.replay, self.endpoint)
        return await pages.session.unsent.count_undelivered(pages.replay, self.target)

    async def next_step(self, pages: ReplayPages, limit: int, is_held: Callable[[str | None], bool]) -> LaneStep:
        lanes, start = dict(pages.replay.lanes), pages.replay.lanes[self.name]
        skipped = SkippedChildren() if self.child else self._skipped(pages.replay, is_held)
        page, reached = await self._next_page(pages, limit, skipped)
        lanes |= {f"{self.name} {each.child}": start for each in page if skipped.is_held(each.child)}
        lanes[self.name] = reached
        if reached is None:
            del lanes[self.name]
        return LaneStep([each for each in page if not skipped.is_held(each.child)], lanes)

    def _skipped(self, replay: Replay, is_held: Callable[[str | None], bool]) -> SkippedChildren:
        has_room = sum(" " in name for name in replay.lanes) < MOST_CHILD_LANES
        in_backfill = _children_of(replay, BACKFILL)
        return SkippedChildren(
            _children_of(replay, self.name),
            cache(lambda child: child in in_backfill or (has_room and is_held(child))),  # one answer for a whole page
        )

    async def _next_page(self, pages: ReplayPages, limit: int, skipped: SkippedChildren) -> Listed[Unsent]:
        if self.endpoint_error:
            return Listed([], None)
        replay, unsent = replace(pages.replay, about=self.child or pages.replay.about), pages.session.unsent
        if self.endpoint and self.is_backfill:
            page, reached = await unsent.missed(replay, self.endpoint, replay.lanes[self.name], limit, skipped)
            page += await unsent.missed_among(replay, self.endpoint, list((await pages.earlier(page)).values()))
        else:
            source = pages.session.dead if replay.automatic else unsent
            page, reached = await source.undelivered(replay, self.target, replay.lanes[self.name], limit, skipped)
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
    lanes = [Lane.of(replay, name, account) for name in replay.lanes]
    in_backfill = {lane.child for lane in lanes if lane.is_backfill}
    return [lane for lane in lanes if lane.is_backfill or in_backfill.isdisjoint((None, lane.child))]


def _children_of(replay: Replay, lane: str) -> set[str]:
    """Return the children whose part of a lane has a lane of its own."""
    return {name.partition(" ")[2] for name in replay.lanes if name.startswith(f"{lane} ")}

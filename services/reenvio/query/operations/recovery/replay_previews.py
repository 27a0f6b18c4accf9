"""What a replay would send, and what explains a count that is lower than the seller expects."""

from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from reenvio.model.types import Scope
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.history.events import FeedQuery, list_events
from reenvio.query.operations.recovery.replays import NewReplay, checked, counted

_MOST_CHECKED = 5000  # deliveries


class DryRun(Struct):
    total: int


class ReplayPreview(NamedTuple):
    total: int
    under_way: int  # at least: their first attempt has not ended, so a replay leaves them alone
    knows_type: bool  # any event in the history has the type, if one was given


async def count_replay(backend: Backend, scope: Scope, body: NewReplay) -> DryRun:
    return DryRun((await counted(backend, await checked(backend.accounts, scope, body))).total)


async def preview_replay(backend: Backend, scope: Scope, body: NewReplay) -> ReplayPreview:
    replay = await counted(backend, await checked(backend.accounts, scope, body))
    async with backend.history.session(scope) as session:
        events = await session.unsent.latest_routed(replay)
        codes = (event.code_of(target) for event in events for target in event.targets if target.key in replay.lanes)
        under_way = len(await session.unsent.untried(list(islice(codes, _MOST_CHECKED))))
    of_type = FeedQuery(type=replay.event_type, limit=1)
    knows_type = replay.total or not replay.event_type or (await list_events(backend, scope, of_type)).data
    return ReplayPreview(replay.total, under_way, bool(knows_type))

"""What a replay would send, and what explains a count that is lower than the seller expects."""

from itertools import islice
from typing import NamedTuple

from reenvio.model.records import POSTBACKS, Replay
from reenvio.model.types import Scope
from reenvio.postgres import events, open_deliveries, replays
from reenvio.postgres.database import Connection
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.events import FeedQuery, list_events
from reenvio.query.operations.replays import NewReplay, plan_replay

_MOST_CHECKED = 5000  # deliveries


class ReplayPreview(NamedTuple):
    total: int
    under_way: int  # at least: their first attempt has not ended, so a replay leaves them alone
    knows_type: bool  # any event in the history has the type, if one was given


async def preview_replay(backend: Backend, scope: Scope, body: NewReplay) -> ReplayPreview:
    replay = await plan_replay(backend, scope, body)
    async with backend.connection(scope) as connection:
        under_way = await _under_way(connection, replay)
    of_type = FeedQuery(type=replay.event_type, limit=1)
    knows_type = replay.total or not replay.event_type or (await list_events(backend, scope, of_type)).data
    return ReplayPreview(replay.total, under_way, bool(knows_type))


async def _under_way(connection: Connection, replay: Replay) -> int:
    codes = (
        events.code_of(event, endpoint_id)
        for event in await open_deliveries.latest_routed(connection, replay)
        for endpoint_id in [*event["endpoint_ids"], *([None] if event["has_postback"] else [])]
        if (endpoint_id or POSTBACKS) in replay.lanes
    )
    return len(await replays.untried(connection, list(islice(codes, _MOST_CHECKED))))

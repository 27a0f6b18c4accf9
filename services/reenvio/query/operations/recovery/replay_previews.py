"""What a replay would send, and what explains a count that is lower than the seller expects."""

from collections import Counter
from itertools import islice
from typing import Annotated

from msgspec import Meta

from reenvio.history.session import Session
from reenvio.model.accounts import Account
from reenvio.model.records import BACKFILL, Replay
from reenvio.model.types import Scope, Target
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.counts import Count
from reenvio.query.operations.history.events import FeedQuery, list_events
from reenvio.query.operations.recovery.replays import NewReplay, checked, counted

_MOST_CHECKED = 5000  # deliveries


class DryRun(Count):
    """The deliveries that a replay would send. It has only numbers, since released clients read it as such."""

    total: int
    retrying: Annotated[int, Meta(description="Those of the total that also wait for an automatic retry.")] = 0
    endpoint_disabled: Annotated[int, Meta(description="Left out, as their endpoint is disabled.")] = 0
    endpoint_deleted: Annotated[int, Meta(description="Left out, as their endpoint was deleted.")] = 0
    stopped: Annotated[int, Meta(description="Left out, as their event is cancelled or erased.")] = 0
    under_way: Annotated[int, Meta(description="At least this many are left out, as no attempt has ended.")] = 0


async def count_replay(backend: Backend, scope: Scope, body: NewReplay) -> DryRun:
    replay = await checked(backend.accounts, scope, body)
    behind = await backend.history_lag.measure()
    replay = await counted(backend, replay)
    async with backend.history.session(scope) as session:
        remarks = await _remarks(session, replay, backend.accounts[scope.account])
    return DryRun(replay.total, **remarks, history_behind_seconds=behind)


async def knows_type(backend: Backend, scope: Scope, event_type: str | None) -> bool:
    """Say whether any event in the history has the type, if one is given."""
    return not event_type or bool((await list_events(backend, scope, FeedQuery(type=event_type, limit=1))).data)


async def _remarks(session: Session, replay: Replay, account: Account) -> Counter[str]:
    unsent, remarks = session.unsent, Counter[str]()
    for target in _targets(replay, account):
        remarks["stopped"] += await unsent.count_stopped(replay, target)
        if error := account.endpoint_error(replay.mode, target):
            remarks[error] += await unsent.count_undelivered(replay, target)
        else:
            remarks["retrying"] += await unsent.count_retrying(replay, target)
    events = await unsent.latest_routed(replay)
    codes = (event.code_of(target) for event in events for target in event.targets if target.key in replay.lanes)
    remarks["under_way"] = len(await unsent.untried(list(islice(codes, _MOST_CHECKED))))
    return remarks


def _targets(replay: Replay, account: Account) -> set[Target]:
    """Return all that the seller asked for, with the endpoints that the replay leaves out."""
    targets = {Target.named(name) for name in replay.lanes if name != BACKFILL}
    if replay.endpoint_id is None and replay.target != "postback":
        targets |= {each.target for each in account.endpoints_in(replay.mode)}
        targets |= {Target(endpoint_id) for mode, endpoint_id, _ in account.deleted if mode == replay.mode}
    return targets

"""The operator's replays, which cover one seller or all of them."""

from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from reenvio.model.audit import Actor
from reenvio.model.records import OPERATOR_SCOPE, Replay, Sellers
from reenvio.model.types import Mode
from reenvio.postgres import replays
from reenvio.postgres.replays import Progress
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.idempotency import first_plan
from reenvio.query.operations.replays import (
    DryRun,
    ReplayView,
    ReplayWindow,
    cancel,
    find_progress,
    replay_view,
    require_room,
    start,
)
from reenvio.query.operations.roles import ADMIN, require_role
from reenvio.query.operations.schemas import AccountId, Page, PageQuery, page_of, position_of
from reenvio.query.replays.operator_lanes import OperatorLane, lane_names


class NewOperatorReplay(ReplayWindow, kw_only=True):
    """With no account, it covers every seller."""

    account: AccountId | None = None
    mode: Mode = "live"
    include_too_old: Annotated[bool, Meta(description="Add the events that were not sent as `too_old`.")] = False


class OperatorReplayView(ReplayView):
    account: str | None
    mode: Mode
    include_too_old: bool


async def create_operator_replay(
    backend: Backend, actor: Actor, body: NewOperatorReplay, idempotency_key: str = ""
) -> OperatorReplayView | DryRun:
    """Replay for every seller, or for one. It is paced, and fresh events go first. Support must name one."""
    if body.account is None:
        require_role(actor, ADMIN, "A replay without an `account`")
    plan = partial(_plan, backend, body)
    if body.dry_run:
        return DryRun((await plan()).total)
    replay = await first_plan(backend, OPERATOR_SCOPE, idempotency_key, body, Replay, plan)
    return _view(await start(backend, actor, replay))


async def _plan(backend: Backend, body: NewOperatorReplay) -> Replay:
    sellers = Sellers(body.mode, body.account, body.include_too_old)
    replay = body.replay(OPERATOR_SCOPE, backend.settings.timezone)
    replay = replace(replay, sellers=sellers, lanes=dict.fromkeys(lane_names(sellers)))
    await backend.catch_up()
    if body.account:
        await backend.named_account(body.account)
    if not body.dry_run:
        backend.refuse_if_paused(body.account)
    await backend.require_current_view(OPERATOR_SCOPE)
    async with backend.connection(OPERATOR_SCOPE) as connection:
        if not body.dry_run:
            await require_room(connection, OPERATOR_SCOPE)
        accounts = backend.directory.accounts.by_id
        total = sum([await OperatorLane(name, replay, connection, accounts).count() for name in replay.lanes])
    return replace(replay, total=total)


async def list_operator_replays(backend: Backend, query: PageQuery) -> Page[OperatorReplayView]:
    """List the operator's replays, newest first."""
    after = query.after
    async with backend.connection(None) as connection:
        found = await replays.find(connection, OPERATOR_SCOPE, after=after, limit=query.size + 1)
    return page_of(found, query, _view, lambda progress: position_of(progress.replay))


async def get_operator_replay(backend: Backend, replay_id: str) -> OperatorReplayView:
    """Show the progress of one of the operator's replays."""
    async with backend.connection(None) as connection:
        return _view(await find_progress(connection, OPERATOR_SCOPE, replay_id))


async def cancel_operator_replay(backend: Backend, actor: Actor, replay_id: str) -> OperatorReplayView:
    """Cancel one of the operator's replays."""
    return _view(await cancel(backend, actor, OPERATOR_SCOPE, replay_id))


def _view(progress: Progress) -> OperatorReplayView:
    assert progress.replay.sellers is not None
    return OperatorReplayView(**asdict(replay_view(progress)), **asdict(progress.replay.sellers))

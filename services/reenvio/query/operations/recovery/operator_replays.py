"""The operator's replays, which cover one seller or all of them."""

from collections import Counter
from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from reenvio.history.rows import ReplayProgress
from reenvio.model.audit import Actor
from reenvio.model.errors import Mistakes
from reenvio.model.records import OPERATOR_SCOPE, Replay, Sellers
from reenvio.model.types import Mode
from reenvio.query.operations.access.roles import ADMIN, require_role
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.idempotency import first_plan
from reenvio.query.operations.paging import Page, PageQuery, awaited_page
from reenvio.query.operations.recovery import replays
from reenvio.query.operations.recovery.operator_lanes import OperatorLane, lane_names
from reenvio.query.operations.recovery.replay_pages import ReplayPages
from reenvio.query.operations.recovery.replay_previews import DryRun
from reenvio.query.operations.recovery.replay_views import BaseReplayView, replay_view
from reenvio.query.operations.schemas import AccountId


class NewOperatorReplay(replays.ReplayWindow, kw_only=True):
    """A replay of one seller's deliveries or, with no account, of every seller's."""

    account: AccountId | None = None
    mode: Mode = "live"
    include_too_old: Annotated[bool, Meta(description="Add the events that were not sent as `too_old`.")] = False


class OperatorReplayView(BaseReplayView):
    account: str | None
    mode: Mode
    include_too_old: bool


async def count_operator_replay(backend: Backend, actor: Actor, body: NewOperatorReplay) -> DryRun:
    _require_right(actor, body)
    replay = await checked(backend.accounts, body)
    behind = await backend.history_lag.measure()
    return replace(await _count(backend, replay), history_behind_seconds=behind)


async def create_operator_replay(
    backend: Backend, actor: Actor, body: NewOperatorReplay, idempotency_key: str = ""
) -> OperatorReplayView:
    """Replay for every seller, or for one. It is paced, and fresh events go first. Support must name one."""
    _require_right(actor, body)

    async def plan() -> Replay:
        replay = await checked(backend.accounts, body)
        await replays.require_may_start(backend, replay)
        return replace(replay, total=(await _count(backend, replay)).total)

    planned = await first_plan(backend, OPERATOR_SCOPE, idempotency_key, body, Replay, plan)
    return await _view(backend, await replays.start(backend, actor, planned))


def _require_right(actor: Actor, body: NewOperatorReplay) -> None:
    if body.account is None:
        require_role(actor, ADMIN, "A replay without an `account`")


async def checked(accounts: AccountStore, body: NewOperatorReplay) -> Replay:
    with Mistakes() as mistakes:
        with mistakes.noted():
            replay = body.replay(OPERATOR_SCOPE, accounts.settings.timezone)
        await accounts.catch_up()
        if body.account:
            await accounts.named(body.account)
    sellers = Sellers(body.mode, body.account, body.include_too_old)
    return replace(replay, sellers=sellers, lanes=dict.fromkeys(lane_names(sellers)))


async def _count(backend: Backend, replay: Replay) -> DryRun:
    await backend.history.require_current(OPERATOR_SCOPE)
    async with backend.history.session(OPERATOR_SCOPE) as session:
        pages = ReplayPages(replay, session, backend.accounts.directory.accounts.by_id)
        left_out = Counter[str]()
        return DryRun(sum([await OperatorLane(name, pages, left_out).count() for name in replay.lanes]), **left_out)


async def list_operator_replays(backend: Backend, query: PageQuery) -> Page[OperatorReplayView]:
    """List the operator's replays, newest first."""
    async with backend.history.session(None) as session:
        found = await session.replays.find(OPERATOR_SCOPE, after=query.after, limit=query.size)
    return await awaited_page(found, partial(_view, backend))


async def get_operator_replay(backend: Backend, replay_id: str) -> OperatorReplayView:
    """Show the progress of one of the operator's replays."""
    async with backend.history.session(None) as session:
        progress = await replays.find_progress(session, OPERATOR_SCOPE, replay_id)
    return await _view(backend, progress)


async def cancel_operator_replay(backend: Backend, actor: Actor, replay_id: str) -> OperatorReplayView:
    """Cancel one of the operator's replays."""
    return await _view(backend, await replays.cancel(backend, actor, OPERATOR_SCOPE, replay_id))


async def _view(backend: Backend, progress: ReplayProgress) -> OperatorReplayView:
    assert progress.replay.sellers is not None
    return OperatorReplayView(**asdict(await replay_view(backend, progress)) | asdict(progress.replay.sellers))

"""Operations that start, show and cancel replays. The projector runs them."""

from datetime import tzinfo
from functools import partial
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from reenvio.history.rows import ReplayProgress
from reenvio.history.session import Session
from reenvio.model import outgoing
from reenvio.model.audit import Action, Actor, Step
from reenvio.model.errors import Conflict, Invalid, Mistakes, NotFound
from reenvio.model.events import checked_pattern
from reenvio.model.records import CalledOff, Replay
from reenvio.model.times import DAY, parse_window, require_forwards
from reenvio.model.types import Scope, TargetKind
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.endpoints.endpoints import find_endpoint
from reenvio.query.operations.idempotency import first_plan
from reenvio.query.operations.paging import Page, PageQuery, awaited_page
from reenvio.query.operations.recovery.lanes import all_lanes
from reenvio.query.operations.recovery.replay_pages import ReplayPages
from reenvio.query.operations.recovery.replay_views import ReplayView, replay_view
from reenvio.query.operations.recovery.requests import record
from reenvio.query.operations.schemas import AccountFilter, GivenTime, RequestSchema, TypeFilter
from reenvio.runtime.clock import new_id, now

MAX_RUNNING = 20  # per account and mode


class ReplayWindow(RequestSchema, kw_only=True):
    since: GivenTime = field(name="from")
    until: GivenTime | None = field(default=None, name="to")
    event_type: TypeFilter | None = None
    dry_run: bool = False

    def replay(self, scope: Scope, zone: tzinfo) -> Replay:
        """Make a replay of this window, with no lanes yet. Raises Invalid."""
        with Mistakes() as mistakes:
            with mistakes.noted():
                since, until = parse_window(self.since, self.until, zone, ("from", "to"))
                require_forwards(since, until)
            event_type = None if self.event_type is None else checked_pattern(self.event_type, "event_type")
        assert since is not None
        return Replay(*scope, new_id("rpl"), now(), since, until, 0, {}, event_type=event_type)


class NewReplay(ReplayWindow, kw_only=True):
    endpoint_id: str | None = None
    target: Annotated[TargetKind, Meta(description="Only endpoints, or only postbacks.")] | None = None
    backfill: Annotated[bool, Meta(description="Add the events from before the endpoint existed.")] = False
    account: AccountFilter | None = None


async def create_replay(
    backend: Backend, actor: Actor, scope: Scope, body: NewReplay, idempotency_key: str = ""
) -> ReplayView:
    """Make one attempt of every undelivered delivery whose event or failure is in a window, or just count them."""

    async def plan() -> Replay:
        replay = await checked(backend.accounts, scope, body)
        await require_may_start(backend, replay)
        return await counted(backend, replay)

    planned = await first_plan(backend, scope, idempotency_key, body, Replay, plan)
    return await replay_view(backend, await start(backend, actor, planned))


async def checked(accounts: AccountStore, scope: Scope, body: NewReplay) -> Replay:
    with Mistakes() as mistakes:
        with mistakes.noted():
            replay = body.replay(scope, accounts.settings.timezone)
        if body.backfill and body.endpoint_id is None:
            raise Invalid("`backfill` needs an `endpoint_id`", field="backfill")
        if body.target == "postback" and body.endpoint_id is not None:
            raise Invalid("Give `endpoint_id` or a `target` of postback, not both", field="target")
        await accounts.catch_up()
        about = None if body.account is None else _own_or_child(accounts, scope, body.account.strip())
        if body.endpoint_id is not None:
            await _require_enabled(accounts, scope, body.endpoint_id)
    return replace(replay, endpoint_id=body.endpoint_id, target=body.target, backfill=body.backfill, about=about)


def _own_or_child(accounts: AccountStore, scope: Scope, account_id: str) -> str:
    """Accept a former child too, whose deliveries are still the parent's. The refusal tells nothing of a stranger."""
    named = accounts.get(account_id)
    if not named or scope.account not in (named.id, named.parent, *(parent for parent, _ in named.former_parents)):
        message = "`account` must be your own id or that of one of your children"
        raise Invalid(message, field="account", reason="not_a_child")
    return named.id


async def counted(backend: Backend, replay: Replay) -> Replay:
    """Return a seller's replay with its lanes and its total."""
    await backend.history.require_current(replay.scope)
    lanes = all_lanes(replay, backend.accounts[replay.account])
    async with backend.history.session(replay.scope) as session:
        pages = ReplayPages(replay, session, backend.accounts.directory.accounts.by_id)
        total = sum([await lane.count(pages) for lane in lanes])
    # Keep lanes whose count is zero: Postgres may be some seconds behind now, and the replayer waits for it.
    return replace(replay, total=total, lanes=dict.fromkeys(each.name for each in lanes))


async def require_may_start(backend: Backend, replay: Replay) -> None:
    """Refuse during a pause or past the limit. This comes before the count, and so spends no idempotency key."""
    backend.accounts.refuse_if_paused((replay.sellers or replay).account)
    async with backend.history.session(replay.scope) as session:
        await _require_room(session, replay.scope)


async def start(backend: Backend, actor: Actor, replay: Replay) -> ReplayProgress:
    """Start a replay, unless it has been started already. Return its progress at the start."""
    async with backend.history.locked(replay.scope) as session:
        if not await session.replays.get(replay.scope, replay.id):
            await _require_room(session, replay.scope)
            await backend.audit.write(actor, _step("replay.create", replay))
            await record(backend.kafka, session, [replay])
    return ReplayProgress(replay)


async def _require_room(session: Session, scope: Scope) -> None:
    if await session.replays.count_running(scope) >= MAX_RUNNING:
        message = f"{MAX_RUNNING} replays are running already; wait for one, or cancel it"
        raise Conflict(message, reason="too_many_replays")


async def list_replays(backend: Backend, scope: Scope, query: PageQuery) -> Page[ReplayView]:
    """List replays, newest first."""
    async with backend.history.session(scope) as session:
        found = await session.replays.find(scope, after=query.after, limit=query.size)
    return await awaited_page(found, partial(replay_view, backend))


async def get_replay(backend: Backend, scope: Scope, replay_id: str) -> ReplayView:
    """Show a replay's progress."""
    async with backend.history.session(scope) as session:
        progress = await find_progress(session, scope, replay_id)
    return await replay_view(backend, progress)


async def cancel_replay(backend: Backend, actor: Actor, scope: Scope, replay_id: str) -> ReplayView:
    """Cancel a replay. POSTs under way run to their end, and a replay that has ended stays as it is."""
    return await replay_view(backend, await cancel(backend, actor, scope, replay_id))


async def cancel(backend: Backend, actor: Actor, scope: Scope, replay_id: str) -> ReplayProgress:
    async with backend.history.locked(scope) as session:
        progress = await find_progress(session, scope, replay_id)
        if progress.replay.status != "running":
            return progress
        cancelled = replace(progress.replay, status="cancelled", lanes={}, revision=progress.replay.revision + 1)
        call_off = outgoing.called_off(
            backend.kafka.topics, CalledOff(replay_id, now() + max(backend.settings.retention, 7 * DAY))
        )
        await backend.audit.write(actor, _step("replay.cancel", cancelled))
        await record(backend.kafka, session, [cancelled], first=[call_off])
    return progress._replace(replay=cancelled)


def _step(action: Action, replay: Replay) -> Step:
    whose = replay.sellers or replay
    return Step(action, whose.account, whose.mode, replay.id)


async def _require_enabled(accounts: AccountStore, scope: Scope, endpoint_id: str) -> None:
    if accounts[scope.account].deleted_url(scope.mode, endpoint_id):
        raise Conflict("The endpoint was deleted", reason="endpoint_deleted", field="endpoint_id")
    if not (await find_endpoint(accounts, scope, endpoint_id)).enabled:
        raise Conflict("The endpoint is disabled; enable it first", reason="endpoint_disabled", field="endpoint_id")


async def find_progress(session: Session, scope: Scope, replay_id: str) -> ReplayProgress:
    if (progress := await session.replays.get(scope, replay_id)) is None:
        raise NotFound("Unknown replay")
    return progress

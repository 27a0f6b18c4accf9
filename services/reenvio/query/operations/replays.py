"""Operations that start, show and cancel replays. `query/replays/replayer.py` runs them."""

from datetime import tzinfo
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from reenvio.model import outgoing
from reenvio.model.audit import Action, Actor, Step
from reenvio.model.errors import Conflict, Invalid, NotFound
from reenvio.model.events import checked_pattern
from reenvio.model.records import CalledOff, Replay, ReplayStatus
from reenvio.model.times import DAY, format_time, parse_window, require_forwards
from reenvio.model.types import EndpointError, Scope, TargetKind
from reenvio.postgres import replays
from reenvio.postgres.database import Connection
from reenvio.postgres.replays import Progress
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.endpoints import find_endpoint
from reenvio.query.operations.idempotency import first_plan
from reenvio.query.operations.schemas import (
    GivenTime,
    NothingNew,
    Page,
    PageQuery,
    RequestSchema,
    Time,
    TypeFilter,
    optional_time,
    page_of,
    position_of,
)
from reenvio.query.replays.next_attempts import all_lanes
from reenvio.query.write_through import record
from reenvio.runtime.clock import new_id, now

MAX_RUNNING = 20  # per account and mode


class ReplayWindow(RequestSchema, kw_only=True):
    since: GivenTime = field(name="from")
    until: GivenTime | None = field(default=None, name="to")
    event_type: TypeFilter | None = None
    dry_run: bool = False

    def replay(self, scope: Scope, zone: tzinfo) -> Replay:
        """With no lanes yet. Raises Invalid."""
        since, until = parse_window(self.since, self.until, zone, ("from", "to"))
        assert since is not None
        require_forwards(since, until)
        event_type = None if self.event_type is None else checked_pattern(self.event_type, "event_type")
        return Replay(*scope, new_id("rpl"), now(), since, until, 0, {}, event_type=event_type)


class NewReplay(ReplayWindow, kw_only=True):
    endpoint_id: str | None = None
    target: Annotated[TargetKind, Meta(description="Only endpoints, or only postbacks.")] | None = None
    backfill: Annotated[bool, Meta(description="Add the events from before the endpoint existed.")] = False


class DryRun(NothingNew):
    total: int


class ReplayView(Struct):
    id: str
    status: ReplayStatus
    total: Annotated[int, Meta(description="Counted at the start. If it runs to its end, the attempts made.")]
    succeeded: int
    failed: int
    sent: Annotated[int, Meta(description="The attempts that made a request.")]
    not_sent: Annotated[int, Meta(description="The rest of those that were counted at the start.")]
    stopped_by: Annotated[EndpointError, Meta(description="Why an endpoint's part ended early.")] | None
    settled: Annotated[bool, Meta(description="It has ended, and no attempt of it is under way.")]
    since: Time = field(name="from")
    until: Time | None = field(name="to")
    endpoint_id: str | None
    target: TargetKind | None
    event_type: str | None
    backfill: bool
    created_at: Time


async def create_replay(
    backend: Backend, actor: Actor, scope: Scope, body: NewReplay, idempotency_key: str = ""
) -> ReplayView | DryRun:
    """Make one attempt of every undelivered delivery whose event or failure is in a window, or just count them."""
    plan = partial(plan_replay, backend, scope, body)
    if body.dry_run:
        return DryRun((await plan()).total)
    replay = await first_plan(backend, scope, idempotency_key, body, Replay, plan)
    return replay_view(await start(backend, actor, replay))


async def plan_replay(backend: Backend, scope: Scope, body: NewReplay) -> Replay:
    """With its lanes and its total."""
    replay = body.replay(scope, backend.settings.timezone)
    replay = replace(replay, endpoint_id=body.endpoint_id, target=body.target, backfill=body.backfill)
    if body.backfill and body.endpoint_id is None:
        raise Invalid("`backfill` needs an `endpoint_id`", field="backfill")
    if body.target == "postback" and body.endpoint_id is not None:
        raise Invalid("Give `endpoint_id` or a `target` of postback, not both", field="target")
    await backend.catch_up()
    if body.endpoint_id is not None:
        await _require_enabled(backend, scope, body.endpoint_id)
    if not body.dry_run:
        backend.refuse_if_paused(scope.account)
    await backend.require_current_view(scope)
    lanes = all_lanes(replay, backend.account(scope.account))
    async with backend.connection(scope) as connection:
        if not body.dry_run:
            await require_room(connection, scope)
        total = sum([await lane.count(connection, replay) for lane in lanes])
    # Keep lanes whose count is zero: Postgres may be some seconds behind now, and the replayer waits for it.
    return replace(replay, total=total, lanes=dict.fromkeys(each.name for each in lanes))


async def start(backend: Backend, actor: Actor, replay: Replay) -> Progress:
    """Safe to repeat. It returns the progress at the start."""
    scope = Scope(replay.account, replay.mode)
    async with backend.locked_transaction(scope) as connection:
        if await replays.get(connection, scope, replay.id):
            return Progress(replay)
        await require_room(connection, scope)
        await backend.audit(actor, _step("replay.create", replay))
        await record(backend.kafka, connection, [replay])
    return Progress(replay)


async def require_room(connection: Connection, scope: Scope) -> None:
    """Planning calls it too, so that this refusal comes before the count and spends no idempotency key."""
    if await replays.count_running(connection, scope) >= MAX_RUNNING:
        message = f"{MAX_RUNNING} replays are running already; wait for one, or cancel it"
        raise Conflict(message, reason="too_many_replays")


async def list_replays(backend: Backend, scope: Scope, query: PageQuery) -> Page[ReplayView]:
    """List replays, newest first."""
    after = query.after
    async with backend.connection(scope) as connection:
        found = await replays.find(connection, scope, after=after, limit=query.size + 1)
    return page_of(found, query, replay_view, lambda progress: position_of(progress.replay))


async def get_replay(backend: Backend, scope: Scope, replay_id: str) -> ReplayView:
    """Show a replay's progress."""
    async with backend.connection(scope) as connection:
        return replay_view(await find_progress(connection, scope, replay_id))


async def cancel_replay(backend: Backend, actor: Actor, scope: Scope, replay_id: str) -> ReplayView:
    """Cancel a replay. POSTs under way run to their end, and a replay that has ended stays as it is."""
    return replay_view(await cancel(backend, actor, scope, replay_id))


async def cancel(backend: Backend, actor: Actor, scope: Scope, replay_id: str) -> Progress:
    async with backend.locked_transaction(scope) as connection:
        progress = await find_progress(connection, scope, replay_id)
        if progress.replay.status != "running":
            return progress
        cancelled = replace(progress.replay, status="cancelled", lanes={}, revision=progress.replay.revision + 1)
        call_off = outgoing.called_off(
            backend.kafka.topics, CalledOff(replay_id, now() + max(backend.settings.retention, 7 * DAY))
        )
        await backend.audit(actor, _step("replay.cancel", cancelled))
        await record(backend.kafka, connection, [cancelled], first=[call_off])
    return progress._replace(replay=cancelled)


def _step(action: Action, replay: Replay) -> Step:
    whose = replay.sellers or replay
    return Step(action, whose.account, whose.mode, replay.id)


async def _require_enabled(backend: Backend, scope: Scope, endpoint_id: str) -> None:
    if backend.account(scope.account).deleted_url(scope.mode, endpoint_id):
        raise Conflict("The endpoint was deleted", reason="endpoint_deleted", field="endpoint_id")
    if not (await find_endpoint(backend, scope, endpoint_id)).enabled:
        raise Conflict("The endpoint is disabled; enable it first", reason="endpoint_disabled", field="endpoint_id")


async def find_progress(connection: Connection, scope: Scope, replay_id: str) -> Progress:
    if (progress := await replays.get(connection, scope, replay_id)) is None:
        raise NotFound("Unknown replay")
    return progress


def replay_view(progress: Progress) -> ReplayView:
    replay, made = progress.replay, progress.succeeded + progress.failed
    planned, sent = max(replay.total, made), made - progress.unsent
    stopped_by = (replay.endpoint_error or progress.endpoint_error) if sent < planned else None
    return ReplayView(
        id=replay.id,
        status=replay.status,
        total=made if replay.status == "done" and not stopped_by else planned,
        succeeded=progress.succeeded,
        failed=progress.failed,
        sent=sent,
        not_sent=planned - sent,
        stopped_by=stopped_by,
        settled=replay.status != "running" and not progress.has_pending,
        since=format_time(replay.since),
        until=optional_time(replay.until),
        endpoint_id=replay.endpoint_id,
        target=replay.target,
        event_type=replay.event_type,
        backfill=replay.backfill,
        created_at=format_time(replay.created_at),
    )

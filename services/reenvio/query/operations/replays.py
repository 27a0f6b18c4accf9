"""Operations that start, show and cancel replays. `query/replays/replayer.py` runs them."""

from datetime import tzinfo
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from reenvio.model import outgoing
from reenvio.model.errors import Conflict, Invalid, NotFound
from reenvio.model.events import checked_pattern
from reenvio.model.records import CalledOff, Replay, ReplayStatus
from reenvio.model.times import DAY, format_time, parse_window
from reenvio.model.types import Scope
from reenvio.postgres import replays
from reenvio.postgres.database import Connection
from reenvio.postgres.replays import Progress
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.endpoints import find_endpoint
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
        if until is not None and until < since:
            raise Invalid("`to` is before `from`")
        event_type = None if self.event_type is None else checked_pattern(self.event_type, "event_type")
        return Replay(*scope, new_id("rpl"), now(), since, until, 0, {}, event_type=event_type)


class NewReplay(ReplayWindow, kw_only=True):
    endpoint_id: str | None = None
    backfill: Annotated[bool, Meta(description="Add the events from before the endpoint existed.")] = False


class DryRun(NothingNew):
    total: int


class ReplayView(Struct):
    id: str
    status: ReplayStatus
    total: Annotated[int, Meta(description="Counted at the start; once done, the attempts that were made.")]
    succeeded: int
    failed: int
    since: Time = field(name="from")
    until: Time | None = field(name="to")
    endpoint_id: str | None
    event_type: str | None
    backfill: bool
    created_at: Time


async def create_replay(backend: Backend, scope: Scope, body: NewReplay) -> ReplayView | DryRun:
    """Make one attempt of every undelivered delivery whose event or failure is in a window, or just count them."""
    replay = replace(
        body.replay(scope, backend.settings.timezone), endpoint_id=body.endpoint_id, backfill=body.backfill
    )
    if body.backfill and body.endpoint_id is None:
        raise Invalid("`backfill` needs an `endpoint_id`")
    await backend.catch_up()
    if body.endpoint_id is not None:
        await _require_enabled(backend, scope, body.endpoint_id)
    if not body.dry_run:
        backend.refuse_if_paused(scope.account)
    await backend.require_current_view(scope)
    lanes = all_lanes(replay, backend.account(scope.account))
    async with backend.connection(scope) as connection:
        total = sum([await lane.count(connection, replay) for lane in lanes])
    if body.dry_run:
        return DryRun(total)
    # Keep lanes whose count is zero: Postgres may be some seconds behind now, and the replayer waits for it.
    return replay_view(
        await start(backend, replace(replay, total=total, lanes=dict.fromkeys(each.name for each in lanes)))
    )


async def start(backend: Backend, replay: Replay) -> Progress:
    scope = Scope(replay.account, replay.mode)
    async with backend.locked_transaction(scope) as connection:
        if sum((each.account, each.mode) == scope for each in await replays.running(connection)) >= MAX_RUNNING:
            raise Conflict(f"{MAX_RUNNING} replays are running already; wait for one, or cancel it")
        await record(backend.kafka, connection, [replay])
    return Progress(replay, 0, 0)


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


async def cancel_replay(backend: Backend, scope: Scope, replay_id: str) -> ReplayView:
    """Cancel a replay. POSTs under way run to their end, and a replay that has ended stays as it is."""
    return replay_view(await cancel(backend, scope, replay_id))


async def cancel(backend: Backend, scope: Scope, replay_id: str) -> Progress:
    async with backend.locked_transaction(scope) as connection:
        progress = await find_progress(connection, scope, replay_id)
        if progress.replay.status != "running":
            return progress
        cancelled = replace(progress.replay, status="cancelled", lanes={}, revision=progress.replay.revision + 1)
        call_off = outgoing.called_off(
            backend.kafka.topics, CalledOff(replay_id, now() + max(backend.settings.retention, 7 * DAY))
        )
        await record(backend.kafka, connection, [cancelled], first=[call_off])
    return progress._replace(replay=cancelled)


async def _require_enabled(backend: Backend, scope: Scope, endpoint_id: str) -> None:
    if backend.account(scope.account).deleted_url(scope.mode, endpoint_id):
        raise Conflict("The endpoint was deleted", reason="endpoint_deleted")
    if not (await find_endpoint(backend, scope, endpoint_id)).enabled:
        raise Conflict("The endpoint is disabled; enable it first", reason="endpoint_disabled")


async def find_progress(connection: Connection, scope: Scope, replay_id: str) -> Progress:
    if (progress := await replays.get(connection, scope, replay_id)) is None:
        raise NotFound("Unknown replay")
    return progress


def replay_view(progress: Progress) -> ReplayView:
    replay, made = progress.replay, progress.succeeded + progress.failed
    return ReplayView(
        id=replay.id,
        status=replay.status,
        total=made if replay.status == "done" else max(replay.total, made),
        succeeded=progress.succeeded,
        failed=progress.failed,
        since=format_time(replay.since),
        until=optional_time(replay.until),
        endpoint_id=replay.endpoint_id,
        event_type=replay.event_type,
        backfill=replay.backfill,
        created_at=format_time(replay.created_at),
    )

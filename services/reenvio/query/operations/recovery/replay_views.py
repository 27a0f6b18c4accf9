"""What the API and the pages show of a replay."""

from itertools import chain
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType, field

from reenvio.history.rows import ReplayProgress
from reenvio.model.records import ReplayStatus
from reenvio.model.times import format_time
from reenvio.model.types import EndpointError, Scope, Target, TargetKind
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.history.outlook import PauseKind, Standing, child_pauses, outlook_of
from reenvio.query.operations.recovery.lanes import lanes_due
from reenvio.query.operations.schemas import Time, optional_time

_MOST_HOLDS = 20


class ReplayHold(Struct, frozen=True):
    reason: PauseKind
    account: Annotated[str, Meta(description="Null if everybody is paused.")] | None
    endpoint_id: Annotated[str, Meta(description="Null if the whole account is held.")] | None


class BaseReplayView(Struct):
    """What a seller's replay and the operator's have in common."""

    id: str
    status: ReplayStatus
    total: Annotated[int, Meta(description="Counted at the start. If it runs to its end, the attempts made.")]
    succeeded: int
    failed: int
    sent: Annotated[int, Meta(description="The attempts that made a request.")]
    not_sent: Annotated[int, Meta(description="The rest of those that were counted at the start.")]
    stopped_by: Annotated[EndpointError, Meta(description="Why an endpoint's part ended early.")] | None
    settled: Annotated[bool, Meta(description="It has ended, and no attempt of it is under way.")]
    held_by: Annotated[list[ReplayHold], Meta(description="The pauses that hold some of the rest; 20 at most.")]
    waiting: Annotated[bool, Meta(description="They hold all of the rest.")]
    since: Time = field(name="from")
    until: Time | None = field(name="to")
    endpoint_id: str | None
    target: TargetKind | None
    event_type: str | None
    backfill: bool
    automatic: Annotated[bool, Meta(description="Automatic recovery started it.")]
    created_at: Time


class ReplayView(BaseReplayView):
    account: Annotated[str, Meta(description="Present only if it covers one account's events.")] | UnsetType = UNSET


async def replay_view(backend: Backend, progress: ReplayProgress) -> ReplayView:
    """Describe a replay. It may open a session, so the caller must have none open."""
    replay, made = progress.replay, progress.succeeded + progress.failed
    planned, sent = max(replay.total, made), made - progress.unsent
    stopped_by = (replay.endpoint_error or progress.endpoint_error) if sent < planned else None
    holds = await _holds(backend, progress)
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
        held_by=list(dict.fromkeys(chain(*holds)))[:_MOST_HOLDS],
        waiting=bool(holds) and all(holds),
        since=format_time(replay.since),
        until=optional_time(replay.until),
        endpoint_id=replay.endpoint_id,
        target=replay.target,
        event_type=replay.event_type,
        backfill=replay.backfill,
        automatic=replay.automatic,
        created_at=format_time(replay.created_at),
        account=replay.about or UNSET,
    )


async def _holds(backend: Backend, progress: ReplayProgress) -> list[list[ReplayHold]]:
    """Return what holds each part of the replay that has not ended."""
    replay, parts = progress.replay, set[tuple[Scope, Target, str | None]]()
    if progress.has_pending:
        async with backend.history.session(replay.scope) as session:
            parts = await session.replays.pending_targets(replay.id)
    if replay.lanes and not replay.sellers:
        parts |= {
            (replay.scope, lane.target, lane.child) for lane in lanes_due(replay, backend.accounts[replay.account])
        }
    is_held = child_pauses(backend.controls.rules, backend.accounts.directory.accounts.by_id)
    parts = {(scope, target, child if is_held(child) else None) for scope, target, child in parts}
    holds = [_of_part(backend, *part) for part in sorted(parts, key=lambda part: (part[0], part[1].key, part[2] or ""))]
    if replay.lanes and replay.sellers:  # its passes go on past a seller who is held
        holds.append([ReplayHold("platform_pause", None, None)] if backend.accounts.is_paused(None) else [])
    return holds


def _of_part(backend: Backend, scope: Scope, target: Target, child: str | None) -> list[ReplayHold]:
    standing = Standing(child=backend.accounts.get(child) if child else None)
    outlook = outlook_of(backend.controls.rules, backend.accounts.get(scope.account), scope.mode, target, standing)
    whose: dict[PauseKind, tuple[str | None, str | None]] = {
        "platform_pause": (None if backend.accounts.is_paused(None) else scope.account, None),
        "suspension": (scope.account, None),
        "child_pause": (child, None),
        "endpoint_pause": (scope.account, target.endpoint_id),
    }
    return [ReplayHold(reason, *whose[reason]) for reason in outlook.pauses]

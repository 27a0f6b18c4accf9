"""What the API and the pages show of a replay."""

from typing import Annotated

from msgspec import Meta, Struct, field

from reenvio.history.rows import ReplayProgress
from reenvio.model.records import ReplayStatus
from reenvio.model.times import format_time
from reenvio.model.types import EndpointError, TargetKind
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import Time, optional_time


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
    automatic: Annotated[bool, Meta(description="Automatic recovery started it.")]
    created_at: Time


async def replay_view(backend: Backend, progress: ReplayProgress) -> ReplayView:
    """Describe a replay. It may open a session, so the caller must have none open."""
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
        automatic=replay.automatic,
        created_at=format_time(replay.created_at),
    )

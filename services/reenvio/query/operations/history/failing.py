"""The operator's lists of the targets that are failing, and of the ids that a producer used again."""

from typing import Annotated

from msgspec import Meta, Struct

from reenvio.history.rows import FailingTotals
from reenvio.model.records import ConflictingRepeat
from reenvio.model.times import HOUR, format_time, parse_time
from reenvio.model.types import Error, Mode
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.endpoints.endpoints import BacklogView, backlog_view
from reenvio.query.operations.history.sessions import SharedHistory
from reenvio.query.operations.paging import Page, PageQuery, page_of
from reenvio.query.operations.schemas import GivenTime, Time
from reenvio.runtime.clock import now

_CONFLICTS_LISTED = 20


class FailingQuery(PageQuery, kw_only=True):
    since: GivenTime | None = None


class FailingTarget(Struct):
    account: str
    mode: Mode
    endpoint_id: Annotated[str, Meta(description="Null for all of the postbacks.")] | None
    failed: int
    succeeded: int
    backlog: BacklogView
    last_error: Error | None
    last_failure_at: Time
    recovered: Annotated[bool, Meta(description="A request has succeeded since then.")]


async def list_failing(backend: Backend, query: FailingQuery) -> Page[FailingTarget]:
    """List the targets with failed attempts, most failures first. By default it covers the last hour."""
    since = parse_time(query.since, backend.settings.timezone, name="since") if query.since else now() - HOUR
    async with backend.history.session(None) as session:
        found = await session.totals.failing(since, after=query.after, limit=query.size)

    def view(each: FailingTotals) -> FailingTarget:
        return FailingTarget(
            *each.scope,
            endpoint_id=each.target.endpoint_id,
            failed=each.failed,
            succeeded=each.succeeded,
            backlog=backlog_view(backend.backlog, each.scope, each.target),
            last_error=each.last_error,
            last_failure_at=format_time(each.last_failure_at),
            recovered=each.last_success_at >= each.last_failure_at,
        )

    return page_of(found, view)


async def latest_conflicts(history: SharedHistory) -> list[ConflictingRepeat]:
    async with history.session(None) as session:
        return await session.incidents.latest_conflicts(_CONFLICTS_LISTED)

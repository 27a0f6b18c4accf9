"""The operator's list of the targets that are failing."""

from typing import Annotated

from msgspec import Meta, Struct

from reenvio.model.times import HOUR, format_time, parse_time
from reenvio.model.types import Error, Mode
from reenvio.postgres import failing
from reenvio.postgres.database import Row, scope_of
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.endpoints import BacklogView, backlog_view
from reenvio.query.operations.schemas import GivenTime, Page, PageQuery, Time, page_of
from reenvio.runtime.clock import now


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
    after = query.after
    async with backend.connection(None) as connection:
        found = await failing.ranked(connection, since, after=after, limit=query.size + 1)

    def view(row: Row) -> FailingTarget:
        scope, endpoint_id = scope_of(row["scope"]), row["endpoint_id"] or None
        backlog = backlog_view(backend, scope, endpoint_id)
        last = format_time(row["last_failure_at"]), (row["last_success_at"] or 0) >= row["last_failure_at"]
        return FailingTarget(*scope, endpoint_id, row["failed"], row["succeeded"], backlog, row["last_error"], *last)

    return page_of(found, query, view, lambda row: (row["failed"], row["key"]))

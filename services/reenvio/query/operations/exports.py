"""Exporting attempts as CSV. A page is read, sent and dropped before the next, and no connection is held between."""

from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from datetime import tzinfo
from operator import attrgetter
from typing import Annotated, NamedTuple

from msgspec import Meta

from reenvio.model.audit import Actor
from reenvio.model.errors import RateLimited
from reenvio.model.times import Window, to_datetime
from reenvio.model.types import Millis, Scope
from reenvio.postgres import attempts
from reenvio.postgres.database import Row
from reenvio.query.operations.attempts import AttemptQuery, attempt_view
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.masking import shown_to
from reenvio.query.operations.schemas import row_position
from reenvio.query.spreadsheets import BYTE_ORDER_MARK, Cell, csv_lines

PAGE = 500  # rows; formatting one keeps every other request waiting
EXPORTS_AT_ONCE = 4  # for one account; each keeps a page in memory

_FIELDS = (
    *("id", "created_at", "event_type", "order_code", "charge_code", "status", "status_code", "error", "error_detail"),
    *("attempt", "trigger", "next_attempt_at", "response_ms", "target", "target_host"),
    *("endpoint_id", "event_id", "code"),
)
_fields_of = attrgetter(*_FIELDS)


class ExportQuery(AttemptQuery, kw_only=True):
    limit: Annotated[int, Meta(ge=1, description="Stop after this many rows.")] = 10**15


class CsvFile(NamedTuple):
    """Close `rest`, even if it is not read."""

    name: str
    start: bytes
    rest: AsyncGenerator[bytes, None]


async def export_attempts(backend: Backend, actor: Actor, scope: Scope, query: ExportQuery) -> CsvFile:
    """Download the attempts that match, newest first, as CSV in UTF-8 with semicolons."""
    return await export_found(backend, actor, scope, None, query, backend.settings.timezone)


async def export_found(
    backend: Backend, actor: Actor, scope: Scope, term: str | None, query: ExportQuery, zone: tzinfo
) -> CsvFile:
    """As `find_attempts` takes `term`. The first page is read here, so that most failures get an error's status."""
    chunks = _chunks(backend, actor, scope, term, query, zone)
    return CsvFile(
        "attempts.csv", BYTE_ORDER_MARK + csv_lines([(*_FIELDS, "local_time")]) + await anext(chunks), chunks
    )


async def _chunks(
    backend: Backend, actor: Actor, scope: Scope, term: str | None, query: ExportQuery, zone: tzinfo
) -> AsyncGenerator[bytes, None]:
    window, after, left = query.window(backend.settings.timezone), query.after, query.limit
    narrowed = window
    with _counted(backend, scope.account):
        while left:
            size = min(left, PAGE)
            async with backend.connection(scope) as connection:
                rows = await attempts.find(
                    connection, scope, **query.filters, any_code=term, window=narrowed, after=after, limit=size
                )
            yield csv_lines(shown_to(actor, [_cells(backend, row, zone) for row in rows]))
            if len(rows) < size and narrowed == window:
                return
            after, left, narrowed = row_position(rows[-1]) if rows else after, left - len(rows), _narrowed(window, rows)


def _narrowed(window: Window, rows: list[Row]) -> Window:
    """The part of the window in which the next page is likely to end, judging by this one.

    A query reads up to a page from each endpoint, type and status. A near bound keeps it to about one page in all.
    """
    if len(rows) < PAGE // 4:
        return window
    newest, oldest = rows[0]["created_at"], rows[-1]["created_at"]
    likely: Millis = oldest - (newest - oldest + 1) * 3 * PAGE // (2 * len(rows))
    return likely if window[0] is None else max(window[0], likely), window[1]


def _cells(backend: Backend, row: Row, zone: tzinfo) -> tuple[Cell, ...]:
    local_time = to_datetime(row["created_at"]).astimezone(zone).isoformat(" ")[:19]  # a spreadsheet reads it as a time
    return *_fields_of(attempt_view(backend, row)), local_time


@contextmanager
def _counted(backend: Backend, account: str) -> Iterator[None]:
    if backend.exports[account] >= EXPORTS_AT_ONCE:
        raise RateLimited(f"An account may run {EXPORTS_AT_ONCE} exports at once", reason="too_many_exports")
    backend.exports[account] += 1
    try:
        yield
    finally:
        backend.exports[account] -= 1
        if not backend.exports[account]:
            del backend.exports[account]

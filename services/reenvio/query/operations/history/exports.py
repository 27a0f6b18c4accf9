"""Exports attempts as CSV. A page is read, sent and dropped before the next, and no connection is held between."""

from collections.abc import AsyncGenerator
from datetime import tzinfo
from operator import attrgetter
from typing import Annotated, NamedTuple

from msgspec import Meta

from reenvio.history.rows import StoredAttempt
from reenvio.model.audit import Actor
from reenvio.model.times import Window, to_datetime
from reenvio.model.types import Millis, Scope
from reenvio.query.operations.access.masking import shown_to
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.history.attempts import AttemptQuery, attempt_view
from reenvio.query.operations.history.spreadsheets import BYTE_ORDER_MARK, Cell, csv_lines
from reenvio.query.operations.paging import position_of

PAGE = 500  # rows; formatting one keeps every other request waiting

_FIELDS = (
    *("id", "created_at", "event_type", "order_code", "charge_code", "status", "status_code", "error", "error_detail"),
    *("attempt", "trigger", "next_attempt_at", "response_ms", "target", "target_host"),
    *("endpoint_id", "event_id", "code"),
)
_fields_of = attrgetter(*_FIELDS)
_COLUMNS = (*_FIELDS, "local_time", "account")  # programs may read them by position, so add to the end


class ExportQuery(AttemptQuery, kw_only=True):
    limit: Annotated[int, Meta(ge=1, description="Stop after this many rows.")] = 10**15


class CsvFile(NamedTuple):
    """A file that is still being made. Its `rest` must be closed, even if it is not read."""

    name: str
    start: bytes
    rest: AsyncGenerator[bytes, None]


async def export_attempts(backend: Backend, actor: Actor, scope: Scope, query: ExportQuery) -> CsvFile:
    """Download the attempts that match, newest first, as CSV in UTF-8 with semicolons."""
    return await export_found(backend, actor, scope, None, query, backend.settings.timezone)


async def export_found(
    backend: Backend, actor: Actor, scope: Scope, term: str | None, query: ExportQuery, zone: tzinfo
) -> CsvFile:
    """Start an export. Its first page is read here, so that most failures get an error's status."""
    chunks = _chunks(backend, actor, scope, term, query, zone)
    return CsvFile("attempts.csv", BYTE_ORDER_MARK + csv_lines([_COLUMNS]) + await anext(chunks), chunks)


async def _chunks(
    backend: Backend, actor: Actor, scope: Scope, term: str | None, query: ExportQuery, zone: tzinfo
) -> AsyncGenerator[bytes, None]:
    window, after, left = query.window(backend.settings.timezone), query.after, query.limit
    narrowed = window
    with backend.history.exporting(scope.account):
        while left:
            found, more = await query.find(backend.history, scope, term, narrowed, after, min(left, PAGE))
            yield csv_lines(shown_to(actor, [_cells(backend.accounts, each, zone) for each in found]))
            if not more and narrowed == window:
                return
            after = position_of(found[-1]) if found else after
            left, narrowed = left - len(found), _narrowed(window, found)


def _narrowed(window: Window, page: list[StoredAttempt]) -> Window:
    """Return the part of the window in which the next page is likely to end, judging by this one.

    A query reads up to a page from each endpoint, type and status. A near bound keeps it to about one page in all.
    """
    if len(page) < PAGE // 4:
        return window
    newest, oldest = page[0].created_at, page[-1].created_at
    likely: Millis = oldest - (newest - oldest + 1) * 3 * PAGE // (2 * len(page))
    return likely if window[0] is None else max(window[0], likely), window[1]


def _cells(accounts: AccountStore, attempt: StoredAttempt, zone: tzinfo) -> tuple[Cell, ...]:
    local = to_datetime(attempt.created_at).astimezone(zone).replace(microsecond=0, tzinfo=None)
    return *_fields_of(attempt_view(accounts, attempt)), local, attempt.delivery.child

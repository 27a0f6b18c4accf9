"""Operations that list attempts, and show an attempt's request and response."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Meta, Raw, Struct

from reenvio.controls.stopping import erased_detail
from reenvio.model.errors import NotFound
from reenvio.model.records import AttemptRequested, Delivery
from reenvio.model.rendering import render
from reenvio.model.times import format_time
from reenvio.model.types import Error, Millis, Scope, Status, TargetKind, Trigger, target_kind
from reenvio.model.urls import MASK
from reenvio.postgres import attempts, events
from reenvio.postgres.database import Connection, Row, scope_of
from reenvio.query import records_from_rows
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.delivery_states import endpoint_state
from reenvio.query.operations.schemas import (
    Erased,
    JsonObject,
    Page,
    Time,
    TypeFilter,
    WindowQuery,
    optional_time,
    page_of,
    row_position,
)
from reenvio.query.stopped_rows import is_erased, is_erased_attempt, shown_body, shown_url
from reenvio.runtime.clock import now

_WITHOUT_ACCOUNT_HEADER = ("Reenvio/0.1.0", "Reenvio/0.2.0")  # releases that did not send X-Account


class AttemptQuery(WindowQuery, kw_only=True):
    status: Status | None = None
    event_type: TypeFilter | None = None
    event_id: str | None = None
    endpoint_id: str | None = None
    code: Annotated[str, Meta(description="A delivery's `hook_…` code.")] | None = None
    target: TargetKind | None = None
    order_code: str | None = None
    charge_code: str | None = None
    resolved: Annotated[bool, Meta(description="Whether the attempt's delivery has succeeded by now.")] | None = None

    @property
    def filters(self) -> dict[str, Any]:
        """But for the window."""
        return {name: getattr(self, name) for name in AttemptQuery.__annotations__}


class AttemptView(Struct, kw_only=True, omit_defaults=True):
    id: str
    code: str
    event_id: str
    event_type: str
    order_code: str | None
    charge_code: str | None
    endpoint_id: str | None
    target: TargetKind
    target_host: str | None
    attempt: int
    trigger: Trigger
    status: Status | Literal["pending"]
    status_code: int | None
    response_ms: int | None
    error: Error | None
    error_detail: str | None
    next_attempt_at: Time | None
    created_at: Time
    erased: Erased = False


class AttemptDetail(AttemptView, kw_only=True):
    url: str
    payload: JsonObject
    payload_raw: Annotated[str, Meta(description="The exact body that was signed.")]
    request_headers: dict[str, str]
    response_body_excerpt: str | None


async def list_attempts(backend: Backend, scope: Scope, query: AttemptQuery) -> Page[AttemptView]:
    """List finished attempts, newest first."""
    return await find_attempts(backend, scope, None, query)


async def find_attempts(backend: Backend, scope: Scope, term: str | None, query: AttemptQuery) -> Page[AttemptView]:
    """Of the events that have `term` as their id, charge or order."""
    window, after = query.window(backend.settings.timezone), query.after
    async with backend.connection(scope) as connection:
        found = await attempts.find(
            connection, scope, **query.filters, any_code=term, window=window, after=after, limit=query.size + 1
        )
    return page_of(found, query, partial(attempt_view, backend), row_position)


def attempt_view(backend: Backend, row: Row) -> AttemptView:
    """Of a row from `attempts.find`."""
    return AttemptView(**_summary(backend, row, row, is_erased_attempt(backend.rules, row)))


async def get_attempt(backend: Backend, scope: Scope, attempt_id: str) -> AttemptDetail:
    """Show an attempt, with its request and the start of the answer."""
    async with backend.connection(scope) as connection:
        # Read the pending row first, so that an attempt which finishes between the two reads is found by the second.
        pending = await attempts.get_pending(connection, scope, attempt_id)
        if row := await attempts.get(connection, scope, attempt_id):
            return await _finished(backend, connection, row)
        if pending:
            return await _pending(backend, connection, pending)
    raise NotFound("Unknown attempt")


async def _finished(backend: Backend, connection: Connection, row: Row) -> AttemptDetail:
    [event] = await events.for_rows(connection, [row])
    if event is None:
        raise NotFound("This attempt has expired")
    delivery, erased = records_from_rows.delivery_of(row, event), is_erased(backend.rules, event)
    sent = row["number"], row["created_at"], row["user_agent"], (row["masked_headers"] or "").split()
    return AttemptDetail(
        **_summary(backend, row, event, erased),
        **await _request(backend, delivery, event, *sent),
        url=shown_url(row["url"], row["endpoint_id"], erased),
        response_body_excerpt=row["excerpt"] and "" if erased else row["excerpt"],
    )


async def _pending(backend: Backend, connection: Connection, request: AttemptRequested) -> AttemptDetail:
    delivery = request.delivery
    [event] = await events.with_bodies(connection, [events.key_of_delivery(delivery)])
    if event is None:
        raise NotFound("This attempt has expired")
    erased = is_erased(backend.rules, event)
    return AttemptDetail(
        id=request.id,
        code=delivery.code,
        event_id=delivery.event_id,
        event_type=delivery.event_type,
        order_code=event["order_code"],
        charge_code=event["charge_code"],
        endpoint_id=delivery.endpoint_id,
        target=target_kind(delivery.endpoint_id),
        target_host=request.host or None,
        attempt=request.number,
        trigger=request.trigger,
        status="pending",
        status_code=None,
        response_ms=None,
        error=None,
        error_detail=None,
        next_attempt_at=None,
        created_at=format_time(request.requested_at),
        erased=erased,
        url=shown_url(request.url, delivery.endpoint_id, erased),
        response_body_excerpt=None,
        **await _request(backend, delivery, event, request.number, request.requested_at, None, ()),
    )


def _summary(backend: Backend, row: Row, event: Row, erased: bool) -> dict[str, Any]:
    due = row["next_attempt_at"]
    if due and due > now() and endpoint_state(backend, scope_of(row["scope"]), row["endpoint_id"]) == "deleted":
        due = None
    identity = "id", "code", "event_id", "event_type", "trigger"
    outcome = "status", "status_code", "response_ms", "error"
    return {name: row[name] for name in (*identity, *outcome)} | {
        "order_code": event["order_code"],
        "charge_code": event["charge_code"],
        "endpoint_id": row["endpoint_id"] or None,
        "target": target_kind(row["endpoint_id"]),
        "target_host": row["host"] or None,
        "erased": erased,
        "error_detail": erased_detail(row["error_detail"]) if erased else row["error_detail"],
        "attempt": row["number"],
        "next_attempt_at": optional_time(due),
        "created_at": format_time(row["created_at"]),
    }


async def _request(
    backend: Backend,
    delivery: Delivery,
    event: Row,
    number: int,
    at: Millis,
    user_agent: str | None,
    masked: Iterable[str],
) -> dict[str, Any]:
    """The fields that show what was sent. Without a `user_agent`, no request was made, so it has only a body."""
    headers, body, _ = render(
        format := await backend.stored_format(delivery.format),
        delivery,
        shown_body(backend.rules, event),
        number=number,
        at=at,
        user_agent=user_agent or "",
        own_headers=dict.fromkeys(masked, MASK),
        secrets=(),
    )
    if format is None and user_agent in _WITHOUT_ACCOUNT_HEADER and headers["X-Account"] != MASK:
        del headers["X-Account"]
    return {"payload": Raw(body), "payload_raw": body.decode(), "request_headers": headers if user_agent else {}}

"""The state of each delivery of an event. The API and every page take it from here.

It is worked out when asked, from the rows, the directory and the rules. So it follows a change to those at once, and
holding a delivery writes nothing to Postgres.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from reenvio.model.types import Error, Millis, Scope, TargetKind, target_kind
from reenvio.postgres import deliveries, events
from reenvio.postgres.database import Connection, Row
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import Time, optional_time
from reenvio.query.stopped_rows import stop_reason
from reenvio.runtime.clock import now

DeliveryStatus = Literal["pending", "retrying", "success", "undelivered"]
EndpointState = Literal["enabled", "disabled", "deleted"]
WaitingFor = Literal["pause", "earlier_event", "limit"]


class TargetView(Struct):
    code: str
    target: TargetKind
    endpoint_id: str | None
    status: DeliveryStatus
    error: Error | None
    status_code: int | None
    last_attempt_id: str | None
    next_attempt_at: Time | None
    waiting_for: WaitingFor | None
    endpoint_state: Annotated[EndpointState, Meta(description="While it is disabled, nothing is sent.")] | None

    @property
    def is_open(self) -> bool:
        """Another attempt is to come."""
        return self.status in ("pending", "retrying")

    @property
    def state(self) -> str:
        """The status, unless something keeps an open delivery from being sent."""
        if self.is_open and self.endpoint_state == "disabled":
            return "endpoint_disabled"
        return "held" if self.waiting_for else self.status


def endpoint_state(backend: Backend, scope: Scope, endpoint_id: str | None) -> EndpointState | None:
    """None for a postback."""
    if not endpoint_id:
        return None
    account = backend.directory.accounts.by_id.get(scope.account)
    endpoint = account.endpoint(scope.mode, endpoint_id) if account else None
    return "deleted" if endpoint is None else "enabled" if endpoint.enabled else "disabled"


async def deliveries_of(
    backend: Backend, connection: Connection, scope: Scope, published: Sequence[Row]
) -> list[TargetView]:
    """`published` is rows of events with one id, in order of publication."""
    firsts = {row["variant"]: row for row in reversed(published)}
    targets: dict[str, tuple[Row, str | None]] = {}
    for row in published:
        postback = [None] if row["postback"] and not row["not_sent_reason"] else []
        targets |= {events.code_of(row, to): (firsts[row["variant"]], to) for to in [*row["endpoint_ids"], *postback]}
    codes = await deliveries.codes_of_events(connection, list(map(events.key_of, published)))
    tried = {row["code"]: row for row in await deliveries.get_many(connection, scope, codes)}
    by_digest = {row["digest"]: firsts[row["variant"]] for row in published}
    for code, row in tried.items():
        targets.setdefault(code, (by_digest.get(row["digest"], published[0]), row["endpoint_id"] or None))
    views = []
    for code, (event, endpoint_id) in targets.items():
        view = _as_stored(code, endpoint_id, endpoint_state(backend, scope, endpoint_id), tried.get(code))
        ended_by = stop_reason(backend.rules, event) or (
            "endpoint_deleted" if view.endpoint_state == "deleted" else None
        )
        if view.is_open and ended_by:  # its last row is still to be written
            view = replace(view, status="undelivered", error=ended_by, status_code=None, next_attempt_at=None)
        elif view.is_open:
            due = tried[code]["scheduled_at"] if code in tried else None
            view.waiting_for = await _waiting_for(backend, connection, scope, event, endpoint_id, due)
        views.append(view)
    return views


def _as_stored(code: str, endpoint_id: str | None, state: EndpointState | None, row: Row | None) -> TargetView:
    view = TargetView(code, target_kind(endpoint_id), endpoint_id, "pending", None, None, None, None, None, state)
    if row is None:
        return view
    trying = row["scheduled_at"] or row["pending_number"]
    return replace(
        view,
        status="success" if row["succeeded"] else "retrying" if trying else "undelivered",
        error=row["error"],
        status_code=row["status_code"],
        last_attempt_id=row["last_attempt_id"],
        next_attempt_at=optional_time(row["scheduled_at"]),
    )


async def _waiting_for(
    backend: Backend, connection: Connection, scope: Scope, event: Row, endpoint_id: str | None, due: Millis | None
) -> WaitingFor | None:
    """`due` is the time of the delivery's retry, if it has one."""
    account = backend.directory.accounts.by_id.get(scope.account)
    endpoint = account.endpoint(scope.mode, endpoint_id) if account and endpoint_id else None
    if (endpoint and endpoint.paused) or backend.rules.is_paused(account):
        return "pause"
    if due and due > now():
        return None
    if endpoint and endpoint.ordered and await _earlier_event_is_open(connection, scope, event, endpoint.id):
        return "earlier_event"
    # Held work goes oldest first, so a delivery that is no older than the oldest held one is held too.
    held = backend.backlog.of(scope, endpoint_id)
    return "limit" if held and event["accepted_at"] >= held.oldest_at else None


async def _earlier_event_is_open(connection: Connection, scope: Scope, event: Row, endpoint_id: str) -> bool:
    if (code := await events.code_before(connection, event, endpoint_id)) is None:
        return False
    earlier = await deliveries.get(connection, scope, code)
    return earlier is None or earlier["scheduled_at"] is not None

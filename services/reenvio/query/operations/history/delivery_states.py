"""The state of each delivery of an event. The API and every page take it from here.

It is worked out when asked, from the history, the directory and the rules. So it follows a change to those at once,
and holding a delivery writes nothing to Postgres.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from reenvio.history.rows import StoredDelivery, StoredEvent
from reenvio.history.session import Session
from reenvio.model.types import POSTBACK, Error, Millis, Scope, Target, TargetKind
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import Time, optional_time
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
        """Say whether another attempt is to come."""
        return self.status in ("pending", "retrying")

    @property
    def state(self) -> str:
        """Return the status, unless something keeps an open delivery from being sent."""
        if self.is_open and self.endpoint_state == "disabled":
            return "endpoint_disabled"
        return "held" if self.waiting_for else self.status


def endpoint_state(accounts: AccountStore, scope: Scope, target: Target) -> EndpointState | None:
    if target == POSTBACK:
        return None
    endpoint = account.endpoint_of(scope.mode, target) if (account := accounts.get(scope.account)) else None
    return "deleted" if endpoint is None else "enabled" if endpoint.enabled else "disabled"


async def deliveries_of(backend: Backend, session: Session, published: Sequence[StoredEvent]) -> list[TargetView]:
    """Return the deliveries of the events with one id, which are given in order of publication."""
    firsts = {event.variant: event for event in reversed(published)}
    targets = {event.code_of(to): (firsts[event.variant], to) for event in published for to in event.targets}
    tried = {each.record.code: each for each in await session.deliveries.of_events([each.key for each in published])}
    by_digest = {event.digest: firsts[event.variant] for event in published}
    for code, delivery in tried.items():
        targets.setdefault(code, (by_digest.get(delivery.record.digest, published[0]), delivery.record.target))
    views = []
    for code, (event, target) in targets.items():
        view = _as_stored(code, target, endpoint_state(backend.accounts, event.scope, target), tried.get(code))
        ended_by = event.stop_reason or ("endpoint_deleted" if view.endpoint_state == "deleted" else None)
        if view.is_open and ended_by:  # its last attempt is still to be written
            view = replace(view, status="undelivered", error=ended_by, status_code=None, next_attempt_at=None)
        elif view.is_open:
            retry_at = tried[code].retry_at if code in tried else None
            view.waiting_for = await _waiting_for(backend, session, event, target, retry_at)
        views.append(view)
    return views


def _as_stored(code: str, target: Target, state: EndpointState | None, tried: StoredDelivery | None) -> TargetView:
    if tried is None:
        return TargetView(code, target.kind, target.endpoint_id, "pending", None, None, None, None, None, state)
    is_trying = tried.retry_at or tried.pending_number
    status: DeliveryStatus = "success" if tried.succeeded else "retrying" if is_trying else "undelivered"
    latest = tried.error, tried.status_code, tried.last_attempt_id, optional_time(tried.retry_at)
    return TargetView(code, target.kind, target.endpoint_id, status, *latest, None, state)


async def _waiting_for(
    backend: Backend, session: Session, event: StoredEvent, target: Target, retry_at: Millis | None
) -> WaitingFor | None:
    scope = event.scope
    endpoint = account.endpoint_of(scope.mode, target) if (account := backend.accounts.get(scope.account)) else None
    if (endpoint and endpoint.paused) or backend.accounts.is_paused(scope.account):
        return "pause"
    if retry_at and retry_at > now():
        return None
    if endpoint and endpoint.ordered and (previous := await session.events.previous(event, endpoint.id)):
        earlier = await session.deliveries.get(scope, previous.code_of(target))
        if earlier is None or earlier.retry_at is not None:
            return "earlier_event"
    # Held work goes oldest first, so a delivery that is no older than the oldest held one is held too.
    held = backend.backlog.of(scope, target)
    return "limit" if held and event.accepted_at >= held.oldest_at else None

"""The state of each delivery of an event. The API and every page take it from here.

It is worked out when asked, from the history, the directory and the rules. So it follows a change to those at once,
and holding a delivery writes nothing to Postgres.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from reenvio.history.rows import StoredDelivery, StoredEvent
from reenvio.history.session import Session
from reenvio.model.types import POSTBACK, Error, Scope, Target, TargetKind
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.history.outlook import HeldBy, Outlook, Standing, outlook_of
from reenvio.query.operations.history.recovery_states import awaits_recovery
from reenvio.query.operations.schemas import Time, optional_time
from reenvio.runtime.clock import now

DeliveryStatus = Literal["pending", "retrying", "success", "undelivered"]
EndpointState = Literal["enabled", "disabled", "deleted"]
WaitingFor = Literal["pause", "earlier_event", "limit"]

_WAITING_FOR: dict[HeldBy, WaitingFor] = {"earlier_event": "earlier_event", "limit": "limit"}  # the others are pauses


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
    outlook: Outlook

    @property
    def state(self) -> str:
        """Return the status, unless something keeps an open delivery from being sent."""
        if self.outlook.next == "skip":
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
    return [
        await _view(backend, session, event, target, code, tried.get(code)) for code, (event, target) in targets.items()
    ]


async def _view(
    backend: Backend, session: Session, event: StoredEvent, target: Target, code: str, tried: StoredDelivery | None
) -> TargetView:
    scope, standing = event.scope, await _standing(backend, session, event, target, tried)
    outlook = outlook_of(backend.controls.rules, backend.accounts.get(scope.account), scope.mode, target, standing)
    status: DeliveryStatus = "success" if tried and tried.succeeded else "undelivered"
    error, status_code = (tried.error, tried.status_code) if tried else (None, None)
    if outlook.next:
        status = "retrying" if tried else "pending"
    elif standing.coming:  # its last attempt is still to be written
        error, status_code = event.stop_reason or "endpoint_deleted", None
    return TargetView(
        code=code,
        target=target.kind,
        endpoint_id=target.endpoint_id,
        status=status,
        error=error,
        status_code=status_code,
        last_attempt_id=tried.last_attempt_id if tried else None,
        next_attempt_at=optional_time(tried.retry_at) if tried and outlook.next else None,
        waiting_for=_WAITING_FOR.get(outlook.held_by[0], "pause") if outlook.next and outlook.held_by else None,
        endpoint_state=endpoint_state(backend.accounts, scope, target),
        outlook=outlook,
    )


async def _standing(
    backend: Backend, session: Session, event: StoredEvent, target: Target, tried: StoredDelivery | None
) -> Standing:
    child = backend.accounts.get(event.child) if event.child else None
    if tried and not _is_open(tried):
        return Standing(coming=None, awaits_recovery=await awaits_recovery(backend, session, tried), child=child)
    requested_by, due = (tried.pending_by, tried.retry_at) if tried else (None, None)
    held = backend.backlog.of(event.scope, target)
    return Standing(
        coming=requested_by or "automatic",
        not_before=due if due and due > now() and not requested_by else None,
        is_stopped=event.stop_reason is not None,
        follows_open_event=await _follows_open_event(backend.accounts, session, event, target),
        # Held work goes oldest first, so a delivery that is no older than the oldest held one is held too.
        is_in_backlog=held is not None and event.accepted_at >= held.oldest_at,
        child=child,
    )


def _is_open(tried: StoredDelivery | None) -> bool:
    return tried is None or (not tried.succeeded and bool(tried.retry_at or tried.pending_by))


async def _follows_open_event(accounts: AccountStore, session: Session, event: StoredEvent, target: Target) -> bool:
    """Look at the charge's previous event, but only for an ordered endpoint, since that takes two queries."""
    scope = event.scope
    endpoint = account.endpoint_of(scope.mode, target) if (account := accounts.get(scope.account)) else None
    if not (endpoint and endpoint.ordered and (previous := await session.events.previous(event, endpoint.id))):
        return False
    return _is_open(await session.deliveries.get(scope, previous.code_of(target)))

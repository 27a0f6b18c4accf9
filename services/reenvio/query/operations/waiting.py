"""Why a delivery that has not ended is held. It is worked out when asked, so holding writes nothing to Postgres."""

from typing import Literal

from reenvio.model.types import Millis, Scope, delivery_code
from reenvio.postgres import deliveries, events
from reenvio.postgres.database import Connection, Row
from reenvio.query.operations.backend import Backend
from reenvio.runtime.clock import now

WaitingFor = Literal["pause", "earlier_event", "limit"]


async def waiting_for(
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
    if (earlier_id := await events.id_before(connection, event, endpoint_id)) is None:
        return False
    earlier = await deliveries.get(connection, scope, delivery_code(*scope, earlier_id, endpoint_id))
    return earlier is None or earlier["scheduled_at"] is not None

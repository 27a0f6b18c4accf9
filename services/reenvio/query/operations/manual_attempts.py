"""Operations that request an attempt: ping, retry and resend."""

import asyncio
import time
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from reenvio.model.accounts import Endpoint, endpoint_error
from reenvio.model.audit import Action, Actor, Step
from reenvio.model.deliveries import accept, delivery_to
from reenvio.model.encoding import encode
from reenvio.model.errors import Conflict, Invalid, NotFound, Unavailable, Undelivered
from reenvio.model.events import Event
from reenvio.model.records import Attempt
from reenvio.model.types import PING, STOP_REASONS, Scope
from reenvio.model.urls import masked
from reenvio.model.verification import bare_ping_data
from reenvio.postgres import attempts, deliveries, events
from reenvio.postgres.database import Connection, Row, scope_of
from reenvio.query import records_from_rows
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.deliveries import DeliveryView, delivery_views
from reenvio.query.operations.endpoints import find_endpoint
from reenvio.query.operations.event_types import example_of
from reenvio.query.operations.manual_retry_rule import check_manual_retry
from reenvio.query.operations.schemas import RequestSchema
from reenvio.query.stopped_rows import stop_reason
from reenvio.query.write_through import record, request_attempts
from reenvio.runtime.client_certificates import platform_certificates
from reenvio.runtime.clock import new_id, now

_EXTRA_WAIT = 15  # seconds beyond the delivery timeout, enough for a rebalance


class Requested(Struct):
    delivery_id: Annotated[str, Meta(description="The new attempt's id, for `/v1/webhook-deliveries/{attempt_id}`.")]


class Ping(RequestSchema, kw_only=True):
    type: Annotated[str, Meta(description="Send this type's example. Only in test mode.")] | None = None


async def ping(backend: Backend, actor: Actor, scope: Scope, endpoint_id: str, body: Ping) -> Requested:
    """Send one signed test event to an endpoint, even a disabled one, whatever its `events` and its `filter`."""
    endpoint, moment = await find_endpoint(backend, scope, endpoint_id), now()
    event = Event(*scope, new_id("evt"), (body.type or "").strip() or PING, moment, b"")
    # The dispatcher decides this again as it sends. Here it is only so that the history shows what was sent.
    is_bare = platform_certificates(backend.settings).withholds_from(endpoint)
    if event.type == PING and is_bare:
        data = bare_ping_data(endpoint)
    elif event.type == PING:
        data = encode({"object": {"endpoint_id": endpoint.id, "url": masked(endpoint.url.shown)}})
    elif scope.mode == "test":
        data = await example_of(backend, event.type)
    else:  # a live receiver would ship the example's order
        raise Invalid("An example can be sent only to a test-mode endpoint", field="type", reason="test_mode_only")
    offset = backend.directory.offset
    fact = accept(replace(event, data=data), [endpoint], published_at=moment, now=moment, directory_offset=offset)
    fact = replace(fact, type=PING)  # only the body has an example's type, so no list or replay takes it for an event
    attempt_id, delivery = new_id("att"), delivery_to(backend.account(scope.account), endpoint, fact)
    delivery = replace(delivery, format=None, body_id="event") if is_bare else delivery
    attempt = Attempt(delivery, fact.directory_offset, fact.body, trigger="ping", id=attempt_id)
    async with backend.locked_transaction(scope) as connection:
        await backend.audit(actor, Step("endpoint.ping", *scope, endpoint.id, attempt_id))
        await record(backend.kafka, connection, [fact])
        await request_attempts(backend.kafka, connection, backend.kafka.topics.urgent, [(attempt, endpoint.url)])
    return Requested(attempt_id)


async def retry(backend: Backend, actor: Actor, scope: Scope, attempt_id: str) -> Requested:
    """Make one new attempt of an unsuccessful attempt's delivery, at once.

    A 409's `reason` is `already_succeeded`, `attempt_scheduled`, `endpoint_disabled`, `endpoint_deleted`, `paused`,
    `cancelled` or `erased`.
    """
    return await _retry(backend, actor, scope, attempt_id, overtakes=False)


async def retry_now(backend: Backend, actor: Actor, scope: Scope, attempt_id: str) -> Requested:
    """Like `retry`, but as a resend does, it overtakes a waiting retry and sends what a disabled endpoint missed."""
    return await _retry(backend, actor, scope, attempt_id, overtakes=True)


async def retry_now_refusal(backend: Backend, scope: Scope, attempt_id: str) -> str | None:
    """The `reason` with which `retry_now` would be refused."""
    try:
        async with backend.connection(scope) as connection:
            await _retriable(backend, connection, scope, attempt_id, overtakes=True)
    except Conflict as conflict:
        return conflict.reason
    return None


async def _retry(backend: Backend, actor: Actor, scope: Scope, attempt_id: str, *, overtakes: bool) -> Requested:
    await _require_fresh_state(backend, scope)
    async with backend.connection(scope) as connection:
        before_lock = await _retriable(backend, connection, scope, attempt_id, overtakes=overtakes)
    async with backend.locked_transaction(scope) as connection:
        delivery = await _retriable(backend, connection, scope, attempt_id, overtakes=overtakes)
        if delivery["attempts"] != before_lock["attempts"]:  # a concurrent retry failed while we waited for the lock
            raise Conflict("Another attempt of this delivery has just been made", reason="attempt_scheduled")
        return await _send_again(backend, connection, delivery, actor, "attempt.retry")


async def request_resend(backend: Backend, actor: Actor, scope: Scope, code: str) -> Requested:
    await _require_fresh_state(backend, scope)
    async with backend.locked_transaction(scope) as connection:
        delivery = await _delivery(connection, scope, code)
        if delivery["event_type"] == PING:
            raise NotFound("Unknown delivery")
        await _refuse_if_stopped(backend, connection, scope, delivery)
        if error := endpoint_error(delivery["endpoint_id"], _endpoint(backend, delivery)):
            raise Undelivered(f"The endpoint is {error.removeprefix('endpoint_')}, so nothing was sent", reason=error)
        return await _send_again(backend, connection, delivery, actor, "delivery.resend")


async def resend(backend: Backend, actor: Actor, scope: Scope, code: str) -> DeliveryView:
    """Send a delivery again, whatever its state, and wait for the receiver's answer."""
    requested = await request_resend(backend, actor, scope, code)
    attempt = await wait_for_attempt(backend, scope, requested.delivery_id)
    if attempt["error"] in STOP_REASONS:
        raise Conflict(attempt["error_detail"], reason=attempt["error"])
    if attempt["error"]:
        raise Undelivered(attempt["error_detail"], reason="delivery_failed")
    async with backend.connection(scope) as connection:
        [view] = await delivery_views(backend, connection, scope, [await _delivery(connection, scope, code)])
    return view


async def wait_for_attempt(backend: Backend, scope: Scope, attempt_id: str) -> Row:
    deadline, pause = time.monotonic() + backend.settings.delivery_timeout / 1000 + _EXTRA_WAIT, 0.02
    while time.monotonic() < deadline:
        await asyncio.sleep(pause)
        async with backend.connection(scope) as connection:
            if row := await attempts.get(connection, scope, attempt_id):
                return row
        pause = min(1.25 * pause, 0.25)
    raise Unavailable(f"The attempt {attempt_id} is on its way, but its outcome is not known yet")


async def _require_fresh_state(backend: Backend, scope: Scope) -> None:
    await backend.catch_up()
    await backend.require_current_view(scope)


async def _retriable(
    backend: Backend, connection: Connection, scope: Scope, attempt_id: str, *, overtakes: bool
) -> Row:
    pending = await attempts.get_pending(connection, scope, attempt_id)
    attempt = await attempts.get(connection, scope, attempt_id)
    if attempt is None and pending:
        raise Conflict("This attempt is still under way", reason="attempt_scheduled")
    if attempt is None:
        raise NotFound("Unknown attempt")
    delivery = await _delivery(connection, scope, attempt["code"])
    await _refuse_if_stopped(backend, connection, scope, delivery)
    check_manual_retry(
        succeeded=delivery["succeeded"],
        endpoint_error=endpoint_error(delivery["endpoint_id"], _endpoint(backend, delivery)),
        row_error=None if overtakes else attempt["error"],
        next_attempt_at=None if overtakes else delivery["scheduled_at"],
        under_way=delivery["pending_number"] is not None,
    )
    return delivery


async def _refuse_if_stopped(backend: Backend, connection: Connection, scope: Scope, delivery: Row) -> None:
    """By the operator."""
    [event] = await events.heads(connection, [events.key_in(delivery)])
    if event and (reason := stop_reason(backend.rules, event)):
        raise Conflict(f"The event was {reason}, so it cannot be sent again", reason=reason)
    backend.refuse_if_paused(scope.account)


async def _delivery(connection: Connection, scope: Scope, code: str) -> Row:
    if (delivery := await deliveries.get(connection, scope, code)) is None:
        raise NotFound("Unknown delivery")
    return delivery


def _endpoint(backend: Backend, delivery: Row) -> Endpoint | None:
    scope = scope_of(delivery["scope"])
    return backend.account(scope.account).endpoint(scope.mode, delivery["endpoint_id"])


async def _send_again(
    backend: Backend, connection: Connection, delivery: Row, actor: Actor, action: Action
) -> Requested:
    scope, endpoint = scope_of(delivery["scope"]), _endpoint(backend, delivery)
    [event] = await events.for_rows(connection, [delivery])
    wanted = records_from_rows.next_attempt(delivery, event, endpoint, directory_offset=backend.directory.offset)
    if wanted is None:
        raise NotFound("This delivery has expired")
    attempt_id = str(wanted[0].id)
    await backend.audit(actor, Step(action, *scope, delivery["code"], attempt_id))
    await request_attempts(backend.kafka, connection, backend.kafka.topics.urgent, [wanted])
    return Requested(attempt_id)

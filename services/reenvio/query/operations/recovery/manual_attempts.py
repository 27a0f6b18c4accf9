"""Operations that request an attempt: ping, retry and resend."""

import asyncio
import time
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from reenvio.history.rows import EventKey, StoredAttempt, StoredDelivery
from reenvio.history.session import Session
from reenvio.model.audit import Action, Actor, Step
from reenvio.model.deliveries import accept, delivery_to
from reenvio.model.encoding import encode
from reenvio.model.errors import Conflict, Invalid, NotFound, Unavailable, Undelivered
from reenvio.model.events import InputEvent
from reenvio.model.records import Attempt
from reenvio.model.types import PING, STOP_REASONS, Scope
from reenvio.model.urls import masked
from reenvio.model.verification import bare_ping_data
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.endpoints.endpoints import find_endpoint
from reenvio.query.operations.history.deliveries import DeliveryView, delivery_view
from reenvio.query.operations.publishing.event_types import example_of
from reenvio.query.operations.recovery.delivery_marks import refuse_if_overtaken
from reenvio.query.operations.recovery.manual_retry_rule import check_manual_retry
from reenvio.query.operations.recovery.requests import Wanted, next_attempt, record, request_attempts
from reenvio.query.operations.schemas import RequestSchema
from reenvio.runtime.clock import new_id, now
from reenvio.runtime.platform_certificates import platform_certificates

_EXTRA_WAIT = 15  # seconds beyond the delivery timeout, enough for a rebalance


class Requested(Struct):
    delivery_id: Annotated[str, Meta(description="The new attempt's id, for `/v1/webhook-deliveries/{attempt_id}`.")]


class Ping(RequestSchema, kw_only=True):
    type: Annotated[str, Meta(description="Send this type's example. Only in test mode.")] | None = None


async def ping(backend: Backend, actor: Actor, scope: Scope, endpoint_id: str, body: Ping) -> Requested:
    """Send one signed test event to an endpoint, even a disabled one, whatever its `events` and its `filter`."""
    endpoint, moment = await find_endpoint(backend.accounts, scope, endpoint_id), now()
    event = InputEvent(*scope, new_id("evt"), (body.type or "").strip() or PING, moment, b"")
    # The dispatcher decides this again as it sends. Here it is only so that the history shows what was sent.
    is_bare = platform_certificates(backend.settings).withholds_from(endpoint)
    if event.type == PING and is_bare:
        data = bare_ping_data(endpoint)
    elif event.type == PING:
        data = encode({"object": {"endpoint_id": endpoint.id, "url": masked(endpoint.url.shown)}})
    elif scope.mode == "test":
        data = await example_of(backend.catalogue, event.type)
    else:  # a live receiver would ship the example's order
        raise Invalid("An example can be sent only to a test-mode endpoint", field="type", reason="test_mode_only")
    offset = backend.accounts.directory.offset
    fact = accept(replace(event, data=data), [endpoint], published_at=moment, now=moment, directory_offset=offset)
    fact = replace(fact, type=PING)  # only the body has an example's type, so no list or replay takes it for an event
    attempt_id, delivery = new_id("att"), delivery_to(backend.accounts[scope.account], endpoint, fact)
    delivery = replace(delivery, format=None, body_id="event") if is_bare else delivery
    attempt = Attempt(delivery, fact.directory_offset, fact.body, trigger="ping", id=attempt_id)
    async with backend.history.locked(scope) as session:
        await backend.audit.write(actor, Step("endpoint.ping", *scope, endpoint.id, attempt_id))
        await record(backend.kafka, session, [fact])
        await request_attempts(backend.kafka, session, backend.kafka.topics.urgent, [Wanted(attempt, endpoint.url)])
    return Requested(attempt_id)


async def retry(backend: Backend, actor: Actor, scope: Scope, attempt_id: str) -> Requested:
    """Make one new attempt of an unsuccessful attempt's delivery, at once.

    A 409's `reason` is `already_succeeded`, `attempt_scheduled`, `endpoint_disabled`, `endpoint_deleted`, `paused`,
    `cancelled` or `erased`.
    """
    return await _retry(backend, actor, scope, attempt_id, overtakes=False)


async def retry_now(
    backend: Backend, actor: Actor, scope: Scope, attempt_id: str, mark: str | None = None
) -> Requested:
    """Make one new attempt at once, even ahead of a retry, of a replay, or of what a disabled endpoint missed."""
    return await _retry(backend, actor, scope, attempt_id, overtakes=True, mark=mark)


async def retry_now_refusal(backend: Backend, scope: Scope, attempt_id: str) -> str | None:
    """Return the `reason` with which `retry_now` would be refused."""
    try:
        async with backend.history.session(scope) as session:
            await _retriable(backend.accounts, session, scope, attempt_id, overtakes=True)
    except Conflict as conflict:
        return conflict.reason
    return None


async def _retry(
    backend: Backend, actor: Actor, scope: Scope, attempt_id: str, *, overtakes: bool, mark: str | None = None
) -> Requested:
    await _require_fresh_state(backend, scope)
    async with backend.history.session(scope) as session:
        before_lock = await _retriable(backend.accounts, session, scope, attempt_id, overtakes=overtakes)
    async with backend.history.locked(scope) as session:
        delivery = await _retriable(backend.accounts, session, scope, attempt_id, overtakes=overtakes)
        if delivery.attempts != before_lock.attempts:  # a concurrent retry failed while we waited for the lock
            raise Conflict("Another attempt of this delivery has just been made", reason="attempt_scheduled")
        await refuse_if_overtaken(session, delivery, mark)
        return await _send_again(backend, session, delivery, actor, "attempt.retry")


async def request_resend(backend: Backend, actor: Actor, scope: Scope, code: str, mark: str | None = None) -> Requested:
    await _require_fresh_state(backend, scope)
    async with backend.history.locked(scope) as session:
        delivery = await _delivery(session, scope, code)
        if delivery.record.event_type == PING:
            raise NotFound("Unknown delivery")
        _refuse_if_stopped_or_paused(backend.accounts, delivery)
        if error := backend.accounts[scope.account].endpoint_error(scope.mode, delivery.record.target):
            raise Undelivered(f"The endpoint is {error.removeprefix('endpoint_')}, so nothing was sent", reason=error)
        await refuse_if_overtaken(session, delivery, mark)
        return await _send_again(backend, session, delivery, actor, "delivery.resend")


async def resend(backend: Backend, actor: Actor, scope: Scope, code: str) -> DeliveryView:
    """Send a delivery again, whatever its state, and wait for the receiver's answer."""
    requested = await request_resend(backend, actor, scope, code)
    attempt = await wait_for_attempt(backend, scope, requested.delivery_id)
    why = attempt.detail.text() if attempt.detail else ""
    if attempt.error in STOP_REASONS:
        raise Conflict(why, reason=attempt.error)
    if attempt.error:
        raise Undelivered(why, reason="delivery_failed")
    async with backend.history.session(scope) as session:
        return delivery_view(await _delivery(session, scope, code))


async def wait_for_attempt(backend: Backend, scope: Scope, attempt_id: str) -> StoredAttempt:
    deadline, pause = time.monotonic() + backend.settings.delivery_timeout / 1000 + _EXTRA_WAIT, 0.02
    while time.monotonic() < deadline:
        await asyncio.sleep(pause)
        async with backend.history.session(scope) as session:
            if found := await session.attempts.finished(scope, attempt_id):
                return found[0]
        pause = min(1.25 * pause, 0.25)
    raise Unavailable(f"The attempt {attempt_id} is on its way, but its outcome is not known yet")


async def _require_fresh_state(backend: Backend, scope: Scope) -> None:
    await backend.accounts.catch_up()
    await backend.history.require_current(scope)


async def _retriable(
    accounts: AccountStore, session: Session, scope: Scope, attempt_id: str, *, overtakes: bool
) -> StoredDelivery:
    if (found := await session.attempts.get(scope, attempt_id)) is None:
        raise NotFound("Unknown attempt")
    if (attempt := found[0]).status == "pending":
        raise Conflict("This attempt is still under way", reason="attempt_scheduled")
    delivery = await _delivery(session, scope, attempt.delivery.code)
    _refuse_if_stopped_or_paused(accounts, delivery)
    check_manual_retry(
        succeeded=delivery.succeeded,
        endpoint_error=accounts[scope.account].endpoint_error(scope.mode, delivery.record.target),
        row_error=None if overtakes else attempt.error,
        next_attempt_at=None if overtakes else delivery.retry_at,
        under_way=delivery.pending_by == "hand" if overtakes else delivery.pending_number is not None,
    )
    return delivery


def _refuse_if_stopped_or_paused(accounts: AccountStore, delivery: StoredDelivery) -> None:
    if reason := delivery.stop_reason:
        raise Conflict(f"The event was {reason}, so it cannot be sent again", reason=reason)
    accounts.refuse_if_paused(delivery.record.account, delivery.record.child)


async def _delivery(session: Session, scope: Scope, code: str) -> StoredDelivery:
    if (delivery := await session.deliveries.get(scope, code)) is None:
        raise NotFound("Unknown delivery")
    return delivery


async def _send_again(
    backend: Backend, session: Session, tried: StoredDelivery, actor: Actor, action: Action
) -> Requested:
    to, offset = tried.record, backend.accounts.directory.offset
    event = await session.events.get(EventKey.of(to))
    if not (event and (wanted := next_attempt(backend.accounts[to.account], event, to.target, tried, offset))):
        raise NotFound("This delivery has expired")
    await backend.audit.write(actor, Step(action, *to.scope, to.code, wanted.attempt.id))
    await request_attempts(backend.kafka, session, backend.kafka.topics.urgent, [wanted])
    return Requested(str(wanted.attempt.id))

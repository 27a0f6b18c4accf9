"""Operations that read events and charges, whether or not a webhook was sent. Sellers reconcile with them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from reenvio.model.bodies import data_object
from reenvio.model.errors import Invalid, NotFound
from reenvio.model.surrogates import Decoder
from reenvio.model.types import PING, Error, Mode, NotSentReason, Scope, delivery_code
from reenvio.postgres import charges, deliveries, events
from reenvio.postgres.database import Connection, Row, scope_of
from reenvio.query.operations.attempts import TargetKind, target_kind
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import (
    JsonObject,
    Page,
    PageQuery,
    Time,
    TypeFilter,
    WindowQuery,
    optional_time,
    page_of,
    row_position,
)
from reenvio.query.operations.waiting import WaitingFor, waiting_for

DeliveryStatus = Literal["pending", "retrying", "success", "undelivered"]
Charge = Annotated[JsonObject, Meta(description="`data.object` of the charge's newest event.")]


class FeedQuery(WindowQuery, kw_only=True):
    type: TypeFilter | None = None
    charge_code: str | None = None
    order_code: str | None = None


class SearchQuery(PageQuery, kw_only=True):
    order_code: str | None = None
    charge_code: str | None = None
    event_id: str | None = None


class EventBody(Struct):
    """As an endpoint gets it."""

    id: str
    object: Literal["event"]
    type: str
    mode: Mode
    created_at: Time
    data: JsonObject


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


class EventDetail(EventBody):
    charge_code: str | None
    order_code: str | None
    deliveries: list[TargetView]
    not_sent_reason: NotSentReason | None


class FoundEvent(EventDetail):
    account: str


_bodies: Decoder[EventBody] = Decoder(EventBody)


async def list_events(backend: Backend, scope: Scope, query: FeedQuery) -> Page[EventBody]:
    """List events, newest first, whether or not anything was sent."""
    window, after = query.window(backend.settings.timezone), query.after
    async with backend.connection(scope) as connection:
        found = await events.feed(
            connection,
            scope,
            type=query.type,
            charge_code=query.charge_code,
            order_code=query.order_code,
            window=window,
            after=after,
            limit=query.size + 1,
        )
    return page_of(found, query, _body, row_position)


async def get_event(backend: Backend, scope: Scope, event_id: str) -> EventDetail:
    """Show an event with where it went, or why it went nowhere."""
    async with backend.connection(scope) as connection:
        return await _detail(backend, connection, scope, event_id)


async def search_events(backend: Backend, query: SearchQuery) -> Page[FoundEvent]:
    """Find events across accounts and modes."""
    if not (query.order_code or query.charge_code or query.event_id):
        raise Invalid("Give `order_code`, `charge_code` or `event_id`")
    after = query.after
    async with backend.connection(None) as connection:
        found = await events.search(
            connection,
            event_id=query.event_id,
            charge_code=query.charge_code,
            order_code=query.order_code,
            after=after,
            limit=query.size + 1,
        )
        details = {row["key"]: await _detail(backend, connection, scope_of(row["scope"]), row["id"]) for row in found}

    def view(row: Row) -> FoundEvent:
        return FoundEvent(**asdict(details[row["key"]]), account=scope_of(row["scope"]).account)

    return page_of(found, query, view, lambda row: (row["created_at"], row["key"]))


async def get_charge(backend: Backend, scope: Scope, charge_id: str) -> Charge:
    """Show a charge as its newest event has it. A late event never rolls it back."""
    async with backend.connection(scope) as connection:
        for row in await charges.history(connection, scope, charge_id):
            if row["is_charge"]:
                return data_object(row["body"])
    raise NotFound("Unknown charge")


def _body(row: Row) -> EventBody:
    return _bodies.decode(row["body"])


async def _detail(backend: Backend, connection: Connection, scope: Scope, event_id: str) -> EventDetail:
    published = await events.publications(connection, scope, event_id)
    if not published or published[0]["type"] == PING:
        raise NotFound("Unknown event")
    planned: dict[str, str | None] = {}
    for row in published:
        postback = [None] if row["postback"] and not row["not_sent_reason"] else []
        planned |= {delivery_code(*scope, event_id, each): each for each in [*row["endpoint_ids"], *postback]}
    tried = await deliveries.get_many(connection, scope, await deliveries.codes_of_event(connection, scope, event_id))
    targets = {code: _pending(code, to) for code, to in planned.items()} | {row["code"]: _target(row) for row in tried}
    first, dues = published[0], {row["code"]: row["scheduled_at"] for row in tried}
    for code, each in targets.items():
        if each.status in ("pending", "retrying"):
            each.waiting_for = await waiting_for(backend, connection, scope, first, each.endpoint_id, dues.get(code))
    return EventDetail(
        **asdict(_body(first)),
        charge_code=first["charge_code"],
        order_code=first["order_code"],
        deliveries=list(targets.values()),
        not_sent_reason=None if targets else first["not_sent_reason"],
    )


def _pending(code: str, endpoint_id: str | None) -> TargetView:
    return TargetView(code, target_kind(endpoint_id), endpoint_id, "pending", None, None, None, None, None)


def _target(row: Row) -> TargetView:
    trying = row["scheduled_at"] or row["pending_number"]
    return TargetView(
        code=row["code"],
        target=target_kind(row["endpoint_id"]),
        endpoint_id=row["endpoint_id"] or None,
        status="success" if row["succeeded"] else "retrying" if trying else "undelivered",
        error=row["error"],
        status_code=row["status_code"],
        last_attempt_id=row["last_attempt_id"],
        next_attempt_at=optional_time(row["scheduled_at"]),
        waiting_for=None,
    )

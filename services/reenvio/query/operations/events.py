"""Operations that read events and charges, whether or not a webhook was sent. Sellers reconcile with them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from reenvio.controls.rules import Rules
from reenvio.model.bodies import charge_state
from reenvio.model.errors import Invalid, NotFound
from reenvio.model.surrogates import Decoder
from reenvio.model.types import PING, Error, Mode, NotSentReason, Scope, delivery_code
from reenvio.postgres import charges, deliveries, events
from reenvio.postgres.database import Connection, Row, scope_of
from reenvio.query.operations.attempts import TargetKind, target_kind
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import (
    Erased,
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
from reenvio.query.stopped_rows import is_cancelled, is_erased, shown_body, stop_reason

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


class FeedEvent(EventBody, omit_defaults=True):
    erased: Erased = False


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
    cancelled: bool
    erased: bool


class FoundEvent(EventDetail):
    account: str


_bodies: Decoder[EventBody] = Decoder(EventBody)


async def list_events(backend: Backend, scope: Scope, query: FeedQuery) -> Page[FeedEvent]:
    """List events, newest first, whether or not anything was sent. Cancelled ones are left out."""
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
    rules, page = backend.rules, page_of(found, query, lambda row: row, row_position)
    shown = [row for row in page.data if not is_cancelled(rules, row)]
    feed = [FeedEvent(**asdict(_body(rules, row)), erased=is_erased(rules, row)) for row in shown]
    return Page(feed, page.has_more, page.next_cursor)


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
        known = await charges.history(connection, scope, charge_id)
    newest = next((row for row in known if row["is_charge"] and not is_cancelled(backend.rules, row)), None)
    if newest is None or is_erased(backend.rules, newest):
        raise NotFound("Unknown charge")
    return charge_state(newest["body"], newest["charge_pointer"])


def _body(rules: Rules, row: Row) -> EventBody:
    return _bodies.decode(shown_body(rules, row))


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
    stopped = stop_reason(backend.rules, first)
    for code, each in targets.items():
        if each.status in ("pending", "retrying") and stopped:  # its last row is on its way
            targets[code] = replace(each, status="undelivered", error=stopped, status_code=None, next_attempt_at=None)
        elif each.status in ("pending", "retrying"):
            each.waiting_for = await waiting_for(backend, connection, scope, first, each.endpoint_id, dues.get(code))
    return EventDetail(
        **asdict(_body(backend.rules, first)),
        charge_code=first["charge_code"],
        order_code=first["order_code"],
        deliveries=list(targets.values()),
        not_sent_reason=None if targets else first["not_sent_reason"],
        cancelled=is_cancelled(backend.rules, first),
        erased=is_erased(backend.rules, first),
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

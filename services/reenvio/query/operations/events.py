"""Operations that read events and charges, whether or not a webhook was sent. Sellers reconcile with them."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from reenvio.controls.rules import Rules
from reenvio.model.bodies import charge_state
from reenvio.model.errors import Invalid, NotFound
from reenvio.model.surrogates import Decoder
from reenvio.model.types import PING, Mode, NotSentReason, Scope
from reenvio.postgres import charges, events
from reenvio.postgres.bodies import body_of
from reenvio.postgres.database import Connection, Row, scope_of
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.delivery_states import TargetView, deliveries_of
from reenvio.query.operations.schemas import (
    Erased,
    JsonObject,
    Page,
    PageQuery,
    Time,
    TypeFilter,
    WindowQuery,
    page_of,
    row_position,
)
from reenvio.query.stopped_rows import is_cancelled, is_erased, shown_body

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


class EventDetail(EventBody):
    charge_code: str | None
    order_code: str | None
    deliveries: list[TargetView]
    not_sent_reason: NotSentReason | None
    cancelled: bool
    erased: bool

    @property
    def state(self) -> str:
        """That of the delivery which most needs attention."""
        return min((each.state for each in self.deliveries), key=_WORST_FIRST.index, default="not_sent")


class FoundEvent(EventDetail):
    account: str


_WORST_FIRST = ("undelivered", "endpoint_disabled", "retrying", "held", "pending", "success")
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
    codes = {name: getattr(query, name) for name in ("event_id", "charge_code", "order_code")}
    return await _found_events(backend, None, query, codes)


async def find_events(backend: Backend, scope: Scope | None, term: str, query: PageQuery) -> Page[FoundEvent]:
    """The events that have `term` as their id, charge or order, in one scope or in all."""
    return await _found_events(backend, scope, query, {"any_code": term})


async def _found_events(
    backend: Backend, scope: Scope | None, query: PageQuery, codes: Mapping[str, str | None]
) -> Page[FoundEvent]:
    after = query.after
    async with backend.connection(scope) as connection:
        found = await events.search(connection, scope, codes, after=after, limit=query.size + 1)
        page = page_of(found, query, lambda row: row, lambda row: (row["created_at"], row["key"]))
        views = [await _found(backend, connection, scope_of(row["scope"]), row["id"]) for row in page.data]
    return Page(views, page.has_more, page.next_cursor)


async def get_charge(backend: Backend, scope: Scope, charge_id: str) -> Charge:
    """Show a charge as its newest event has it. A late event never rolls it back."""
    async with backend.connection(scope) as connection:
        known = await charges.history(connection, scope, charge_id)
    newest = next((row for row in known if row["is_charge"] and not is_cancelled(backend.rules, row)), None)
    if newest is None or is_erased(backend.rules, newest):
        raise NotFound("Unknown charge")
    return charge_state(body_of(newest), newest["charge_pointer"])


def _body(rules: Rules, row: Row) -> EventBody:
    return _bodies.decode(shown_body(rules, row))


async def _found(backend: Backend, connection: Connection, scope: Scope, event_id: str) -> FoundEvent:
    return FoundEvent(**asdict(await _detail(backend, connection, scope, event_id)), account=scope.account)


async def _detail(backend: Backend, connection: Connection, scope: Scope, event_id: str) -> EventDetail:
    published = await events.publications(connection, scope, event_id)
    if not published or published[0]["type"] == PING:
        raise NotFound("Unknown event")
    first, targets = published[0], await deliveries_of(backend, connection, scope, published)
    return EventDetail(
        **asdict(_body(backend.rules, first)),
        charge_code=first["charge_code"],
        order_code=first["order_code"],
        deliveries=targets,
        not_sent_reason=None if targets else first["not_sent_reason"],
        cancelled=is_cancelled(backend.rules, first),
        erased=is_erased(backend.rules, first),
    )

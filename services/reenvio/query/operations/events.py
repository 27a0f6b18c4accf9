"""Operations that read events and charges, whether or not a webhook was sent. Sellers reconcile with them."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import asdict

from reenvio.controls.rules import Rules
from reenvio.model.bodies import charge_state
from reenvio.model.errors import Invalid, NotFound
from reenvio.model.surrogates import Decoder
from reenvio.model.types import PING, Mode, NotSentReason, Scope
from reenvio.postgres import attempts, charges, events
from reenvio.postgres.bodies import body_of
from reenvio.postgres.database import Connection, Row, scope_of
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.delivery_states import TargetView, deliveries_of
from reenvio.query.operations.schemas import (
    Erased,
    JsonObject,
    Page,
    PageQuery,
    RequestSchema,
    Time,
    TypeFilter,
    WindowQuery,
    page_of,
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


_Variant = Annotated[str, Meta(pattern="^[0-9a-f]{16}$", description="Tells apart the events that share an id.")]


class EventQuery(RequestSchema, kw_only=True):
    variant: _Variant | None = None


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


class ListedEvent(NamedTuple):
    event: FeedEvent
    variant: str


class EventDetail(EventBody):
    variant: _Variant
    events_with_id: Annotated[int, Meta(description="How many events `deliveries` is of. It stops at 1,000.")]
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
    page = await list_with_variants(backend, scope, query)
    return Page([each.event for each in page.data], page.has_more, page.next_cursor)


async def list_with_variants(backend: Backend, scope: Scope, query: FeedQuery) -> Page[ListedEvent]:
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
    if not found:
        await _refuse_if_behind(backend, scope)
    rules, page = backend.rules, page_of(found, query, lambda row: row, events.position_of)
    shown = [row for row in page.data if not is_cancelled(rules, row)]
    feed = [
        ListedEvent(FeedEvent(**asdict(_body(rules, row)), erased=is_erased(rules, row)), _variant(row))
        for row in shown
    ]
    return Page(feed, page.has_more, page.next_cursor)


async def get_event(backend: Backend, scope: Scope, event_id: str, query: EventQuery) -> EventDetail:
    """Show an event with where it went, or why it went nowhere.

    If several share the id, it shows the first with the deliveries of all, or only the one that `variant` names.
    """
    variant = None if query.variant is None else int.from_bytes(bytes.fromhex(query.variant), signed=True)
    try:
        async with backend.connection(scope) as connection:
            return await _detail(backend, connection, scope, event_id, variant)
    except NotFound:
        await _refuse_if_behind(backend, scope)
        raise


async def event_of_attempt(backend: Backend, scope: Scope, attempt_id: str) -> EventDetail | None:
    """Return None for a ping, and for an attempt that has expired."""
    async with backend.connection(scope) as connection:
        pending = await attempts.get_pending(connection, scope, attempt_id)
        finished = await attempts.get(connection, scope, attempt_id)
        keys = [events.key_in(finished)] if finished else [events.key_of_delivery(pending.delivery)] if pending else []
        for event in await events.heads(connection, keys):
            if event and event["type"] != PING:
                return await _detail(backend, connection, scope, event["id"], event["variant"])
    return None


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
        views = [await _found(backend, connection, row) for row in page.data]
    return Page(views, page.has_more, page.next_cursor)


async def get_charge(backend: Backend, scope: Scope, charge_id: str) -> Charge:
    """Show a charge as its newest event has it. A late event never rolls it back."""
    async with backend.connection(scope) as connection:
        known = await charges.history(connection, scope, charge_id)
    if not known:
        await _refuse_if_behind(backend, scope)
    newest = next((row for row in known if row["is_charge"] and not is_cancelled(backend.rules, row)), None)
    if newest is None or is_erased(backend.rules, newest):
        raise NotFound("Unknown charge")
    return charge_state(body_of(newest), newest["charge_pointer"])


async def _refuse_if_behind(backend: Backend, scope: Scope) -> None:
    """Raise Unavailable rather than answer "none" during a rebuild, unless Kafka is down and cannot be asked."""
    if not backend.kafka.trouble():
        await backend.require_current_view(scope)


def _body(rules: Rules, row: Row) -> EventBody:
    return _bodies.decode(shown_body(rules, row))


def _variant(row: Row) -> str:
    return int.to_bytes(row["variant"], 8, signed=True).hex()


async def _found(backend: Backend, connection: Connection, row: Row) -> FoundEvent:
    scope = scope_of(row["scope"])
    detail = await _detail(backend, connection, scope, row["id"], row["variant"])
    return FoundEvent(**asdict(detail), account=scope.account)


async def _detail(
    backend: Backend, connection: Connection, scope: Scope, event_id: str, variant: int | None
) -> EventDetail:
    published = await events.publications(connection, scope, event_id, variant)
    [first] = await events.with_bodies(connection, [events.key_of(published[0])]) if published else [None]
    if first is None or first["type"] == PING:
        raise NotFound("Unknown event")
    targets = await deliveries_of(backend, connection, scope, published)
    return EventDetail(
        **asdict(_body(backend.rules, first)),
        variant=_variant(first),
        events_with_id=len({row["variant"] for row in published}),
        charge_code=first["charge_code"],
        order_code=first["order_code"],
        deliveries=targets,
        not_sent_reason=None if targets else first["not_sent_reason"],
        cancelled=is_cancelled(backend.rules, first),
        erased=is_erased(backend.rules, first),
    )

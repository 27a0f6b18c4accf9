"""The operation behind /v1/webhook-events, which lists deliveries with its own parameters and paging."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from reenvio.model.audit import Actor
from reenvio.model.errors import Invalid
from reenvio.model.times import format_time, parse_window
from reenvio.model.types import Scope, Sealed
from reenvio.model.urls import MASK, seal_url
from reenvio.postgres import deliveries, events
from reenvio.postgres.database import Connection, Row
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.masking import refuse_guessing
from reenvio.query.operations.schemas import Erased, GivenTime, RequestSchema, Time
from reenvio.query.stopped_rows import erased_events, shown_url

MAX_PER_PAGE = 200
_PASSWORD = re.compile(r"^(\w+://[^/?#:]*:)[^/?#]+@")


class DeliveryQuery(RequestSchema, kw_only=True):
    page: Annotated[int, Meta(ge=1, le=1_000_000_000)] | None = None
    after: Annotated[str, Meta(description="A `code`. Safe while resends shrink the list.")] | None = None
    per_page: Annotated[int, Meta(ge=1, description="Cut to 200.")] = 10
    updated_since: GivenTime | None = None
    updated_until: GivenTime | None = None
    success: bool | None = None
    url: str | None = None
    order_code: str | None = None
    charge_code: str | None = None
    event: Annotated[tuple[str, ...], Meta(max_length=10, description="Types; one that ends in `.` is a prefix.")] = ()


class DeliveryView(Struct, omit_defaults=True):
    code: str
    event: str
    event_id: str
    url: str
    order_code: str | None
    charge_code: str | None
    status_code: int | None
    sucess: Annotated[bool, Meta(description="Spelled so for the clients that read it. The same as `success`.")]
    success: bool
    attempts: int
    created_at: Time
    updated_at: Time
    erased: Erased = False


class DeliveryPage(Struct):
    data: list[DeliveryView]
    page: int
    per_page: int
    has_more: bool


async def delivery_views(backend: Backend, connection: Connection, scope: Scope, rows: list[Row]) -> list[DeliveryView]:
    erased = await erased_events(backend.rules, connection, scope, rows)
    return [_view(row, events.key_in(row) in erased) for row in rows]


def _view(row: Row, erased: bool) -> DeliveryView:
    return DeliveryView(
        code=row["code"],
        event=row["event_type"],
        event_id=row["event_id"],
        url=shown_url(row["url"], row["endpoint_id"], erased),
        order_code=row["order_code"],
        charge_code=row["charge_code"],
        status_code=row["status_code"],
        sucess=row["succeeded"],
        success=row["succeeded"],
        attempts=row["attempts"],
        created_at=format_time(row["created_at"]),
        updated_at=format_time(row["updated_at"]),
        erased=erased,
    )


async def list_deliveries(backend: Backend, actor: Actor, scope: Scope, query: DeliveryQuery) -> DeliveryPage:
    """List deliveries that have a finished attempt, oldest first."""
    refuse_guessing(actor, query.url or "")
    page, size = query.page or 1, min(query.per_page, MAX_PER_PAGE)
    if query.after and page > 1:
        raise Invalid("Give `page` or `after`, not both")
    names = "updated_since", "updated_until"
    updated = parse_window(query.updated_since, query.updated_until, backend.settings.timezone, names)
    async with backend.connection(scope) as connection:
        last = await deliveries.get(connection, scope, query.after) if query.after else None
        if query.after and last is None:
            raise Invalid(
                "`after` is not the code of one of your deliveries, or that delivery has expired", field="after"
            )
        found = await deliveries.find(
            connection,
            scope,
            types=query.event,
            succeeded=query.success,
            urls=_as_stored(query.url) if query.url else (),
            order_code=query.order_code,
            charge_code=query.charge_code,
            updated=updated,
            after=(last["created_at"], last["code"]) if last else None,
            skip=(page - 1) * size,
            limit=size + 1,
        )
        views = await delivery_views(backend, connection, scope, found[:size])
    return DeliveryPage(views, page, size, len(found) > size)


def _as_stored(url: str) -> set[str]:
    """With its credentials masked, and as release 0.1.0 stored it, which masked only a password."""
    shown = seal_url(url, Sealed)[0].shown
    return {shown, _PASSWORD.sub(rf"\1{MASK}@", url)} if f"//{MASK}@" in shown else {shown}

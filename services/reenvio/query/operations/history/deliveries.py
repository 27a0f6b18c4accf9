"""The operation behind /v1/webhook-events, which lists deliveries with its own parameters and paging."""

import re
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from reenvio.history.rows import Codes, StoredDelivery
from reenvio.model.audit import Actor
from reenvio.model.errors import Invalid
from reenvio.model.times import format_time, parse_window
from reenvio.model.types import Scope, Sealed
from reenvio.model.urls import MASK, masked, seal_url
from reenvio.query.operations.access.masking import refuse_guessing
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import AccountFilter, Child, Erased, GivenTime, RequestSchema, Time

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
    account: AccountFilter | None = None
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
    account: Child | UnsetType = UNSET


class DeliveryPage(Struct):
    data: list[DeliveryView]
    page: int
    per_page: int
    has_more: bool


def delivery_view(delivery: StoredDelivery) -> DeliveryView:
    return DeliveryView(
        code=delivery.record.code,
        event=delivery.record.event_type,
        event_id=delivery.record.event_id,
        url=masked(delivery.url),
        order_code=delivery.order_code,
        charge_code=delivery.charge_code,
        status_code=delivery.status_code,
        sucess=delivery.succeeded,
        success=delivery.succeeded,
        attempts=delivery.attempts,
        created_at=format_time(delivery.created_at),
        updated_at=format_time(delivery.updated_at),
        erased=delivery.stop_reason == "erased",
        account=delivery.record.child or UNSET,
    )


async def list_deliveries(backend: Backend, actor: Actor, scope: Scope, query: DeliveryQuery) -> DeliveryPage:
    """List deliveries that have a finished attempt, oldest first."""
    refuse_guessing(actor, query.url or "")
    page, size = query.page or 1, min(query.per_page, MAX_PER_PAGE)
    if query.after and page > 1:
        raise Invalid("Give `page` or `after`, not both")
    names = "updated_since", "updated_until"
    updated = parse_window(query.updated_since, query.updated_until, backend.settings.timezone, names)
    async with backend.history.session(scope) as session:
        last = await session.deliveries.get(scope, query.after) if query.after else None
        if query.after and last is None:
            message = "`after` is not the code of one of your deliveries, or that delivery has expired"
            raise Invalid(message, field="after")
        found = await session.deliveries.find(
            scope,
            Codes(charge=query.charge_code, order=query.order_code),
            types=query.event,
            succeeded=query.success,
            urls=_as_stored(query.url) if query.url else (),
            updated=updated,
            after=(last.created_at, last.record.code) if last else None,
            skip=(page - 1) * size,
            limit=size,
            account=query.account,
        )
    return DeliveryPage(list(map(delivery_view, found.items)), page, size, found.next is not None)


def _as_stored(url: str) -> set[str]:
    """Return the URL with its credentials masked, and as release 0.1.0 stored it, with only a password masked."""
    shown = seal_url(url, Sealed)[0].shown
    return {shown, _PASSWORD.sub(rf"\1{MASK}@", url)} if f"//{MASK}@" in shown else {shown}

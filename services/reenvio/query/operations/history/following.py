"""The operation behind `reenvio listen --forward-to`: a seller's test-mode events, as they arrive."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from reenvio.history.rows import WholeEvent
from reenvio.kafka.connection import Kafka
from reenvio.model.errors import Forbidden, Invalid
from reenvio.model.types import Scope
from reenvio.query.operations.accounts.formats import FormatView, format_view
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import Child, RequestSchema

PAGE = 100

_Cursor = Annotated[
    str,
    Meta(
        pattern=r"^[0-9a-f]{1,15}(-[0-9a-f]{1,15})*$",  # the next offset of each partition of `history`
        description="The last `next_cursor`. Without one, the answer is empty and its cursor stands for now.",
    ),
]


class FollowQuery(RequestSchema, kw_only=True):
    cursor: _Cursor | None = None


class Arrival(Struct):
    id: str
    type: str
    payload_raw: Annotated[str, Meta(description="The event's exact body, in the built-in format.")]
    charge_code: str | None
    order_code: str | None
    account: Child | UnsetType = UNSET


class Arrivals(Struct):
    data: list[Arrival]
    has_more: bool
    next_cursor: str
    account: str
    format: Annotated[FormatView, Meta(description="The account's, unless it is the built-in one.")] | None


async def follow_test_events(backend: Backend, scope: Scope, query: FollowQuery) -> Arrivals:
    """List the test-mode events that have arrived since a cursor, oldest first. None is missed, however it is dated."""
    if scope.mode != "test":
        raise Forbidden("Events can be followed only in test mode; use an sk_test_ key", reason="test_mode_only")
    format = await backend.accounts.stored_format(backend.accounts[scope.account].format_of(None))
    offsets = await _offsets(backend.kafka, query.cursor)
    async with backend.history.session(scope) as session:
        events, offsets, has_more = (
            await session.events.arrived(scope, offsets, PAGE) if query.cursor else ([], offsets, False)
        )
    return Arrivals(
        data=list(map(_arrival, events)),
        has_more=has_more,
        next_cursor="-".join(f"{offset:x}" for offset in offsets),
        account=scope.account,
        format=format_view(format) if format else None,
    )


def _arrival(event: WholeEvent) -> Arrival:
    return Arrival(event.id, event.type, event.body.decode(), event.charge_code, event.order_code, event.child or UNSET)


async def _offsets(kafka: Kafka, cursor: str | None) -> list[int]:
    partitions = kafka.partitions(kafka.topics.history)
    if cursor is None:
        ends = await kafka.ends(partitions)
        return [ends[each] for each in partitions]
    offsets = [int(each, 16) for each in cursor.split("-")]
    if len(offsets) > len(partitions):
        raise Invalid("`cursor` is not a `next_cursor` of this list", field="cursor")
    return offsets + [0] * (len(partitions) - len(offsets))  # for partitions that have been added since

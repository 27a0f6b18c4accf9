"""Types that the operations share: the base of request schemas, times, and cursor pagination."""

import heapq
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Iterable, Sequence
from datetime import tzinfo
from typing import Annotated, Generic, Protocol, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct, field

from reenvio.model.errors import Invalid
from reenvio.model.records import Position
from reenvio.model.times import Window, format_time, parse_window
from reenvio.model.types import CONTROL, Millis
from reenvio.postgres.database import Row

MAX_LIMIT = 100

Time = Annotated[str, Meta(description="In UTC.", extra_json_schema={"format": "date-time"})]
# As it was published, byte for byte.
JsonObject = Annotated[Raw, Meta(extra_json_schema={"type": "object", "additionalProperties": True})]
GivenTime = Annotated[
    str,
    Meta(
        description="RFC 3339, with or without an offset, or a date for that whole day.",
        examples=["2026-03-01"],
    ),
]
TypeFilter = Annotated[str, Meta(description="A type, or a prefix such as `charge.` or `charge.*`.")]
Erased = Annotated[bool, Meta(description="Present only if its event was erased.")]
Reason = Annotated[str, Meta(max_length=1000, description="For other operators. Sellers do not see it.")]
ActorName = Annotated[str, Meta(max_length=128, description="Who the audit says it is.")]
AccountId = Annotated[str, Meta(min_length=1, max_length=128)]
_Cursor = tuple[Annotated[int, Meta(ge=-(2**62), le=2**62)], Annotated[str, Meta(pattern=r"\A[ -~]+\Z")]]

T = TypeVar("T")
V = TypeVar("V")


class RequestSchema(Struct, forbid_unknown_fields=True, kw_only=True):
    """A request's body or query."""


class NothingNew(Struct):
    """An answer whose status is 200 although its route creates things: to a dry run, or to a repeat."""


class PageQuery(RequestSchema, kw_only=True):
    limit: Annotated[int, Meta(ge=1, description="Cut to 100.")] = 25
    cursor: Annotated[str, Meta(description="The `next_cursor` of the page before.")] | None = None

    @property
    def size(self) -> int:
        return min(self.limit, MAX_LIMIT)

    @property
    def after(self) -> Position | None:
        try:
            return msgspec.json.decode(urlsafe_b64decode(f"{self.cursor}=="), type=_Cursor) if self.cursor else None
        except (ValueError, RecursionError):
            raise Invalid("`cursor` is not a `next_cursor` of this list", field="cursor") from None


class WindowQuery(PageQuery, kw_only=True):
    since: GivenTime | None = field(default=None, name="from")
    until: GivenTime | None = field(default=None, name="to")

    def window(self, zone: tzinfo) -> Window:
        return parse_window(self.since, self.until, zone, ("from", "to"))


class Page(Struct, Generic[V]):
    data: list[V]
    has_more: bool
    next_cursor: str | None


def page_of(found: Sequence[T], query: PageQuery, view: Callable[[T], V], position: Callable[[T], Position]) -> Page[V]:
    """Build a page. `found` has one item more than the page size if there is a next page."""
    items, has_more = found[: query.size], len(found) > query.size
    cursor = urlsafe_b64encode(msgspec.json.encode(position(items[-1]))).decode().rstrip("=") if has_more else None
    return Page([view(item) for item in items], has_more, cursor)


def row_position(row: Row) -> Position:
    return row["created_at"], row["id"]


class _Dated(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def created_at(self) -> Millis: ...


D = TypeVar("D", bound=_Dated)


def position_of(item: _Dated) -> Position:
    return item.created_at, item.id


def page_in_memory(items: Iterable[D], query: PageQuery, view: Callable[[D], V]) -> Page[V]:
    after = query.after
    older = items if after is None else (item for item in items if position_of(item) < after)
    return page_of(heapq.nlargest(query.size + 1, older, key=position_of), query, view, position_of)


def optional_time(moment: Millis | None) -> str | None:
    return None if moment is None else format_time(moment)


def checked_reason(given: str) -> str:
    """On one line, since a terminal shows it."""
    if not (reason := " ".join(CONTROL.sub(" ", given).split())):
        raise Invalid("`reason` must say why", field="reason")
    return reason


def checked_name(given: str, name: str) -> str:
    if not given.strip() or CONTROL.search(given.strip()):
        raise Invalid(f"`{name}` must be 1 to 128 printable characters", field=name)
    return given.strip()

"""Cursor pagination: the query that asks for a page, and the page."""

import heapq
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Awaitable, Callable, Iterable
from datetime import tzinfo
from typing import Annotated, Generic, Protocol, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from reenvio.history.rows import Listed
from reenvio.model.errors import Invalid
from reenvio.model.records import Position
from reenvio.model.times import Window, parse_window
from reenvio.model.types import Millis
from reenvio.query.operations.schemas import GivenTime, RequestSchema

MAX_LIMIT = 100

_Cursor = tuple[Annotated[int, Meta(ge=-(2**62), le=2**62)], Annotated[str, Meta(pattern=r"\A[ -~]+\Z")]]

T = TypeVar("T")
V = TypeVar("V")


class PageQuery(RequestSchema, kw_only=True):
    limit: Annotated[int, Meta(ge=1, description="Cut to 100.")] = 25
    cursor: Annotated[str, Meta(description="The `next_cursor` of the page before.")] | None = None

    def __post_init__(self) -> None:
        _ = self.after  # so that a wrong cursor is refused before any work is done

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


def page_of(found: Listed[T], view: Callable[[T], V]) -> Page[V]:
    cursor = urlsafe_b64encode(msgspec.json.encode(found.next)).decode().rstrip("=") if found.next else None
    return Page(list(map(view, found.items)), cursor is not None, cursor)


async def awaited_page(found: Listed[T], view: Callable[[T], Awaitable[V]]) -> Page[V]:
    return page_of(Listed([await view(each) for each in found.items], found.next), lambda each: each)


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
    return page_of(Listed.first(heapq.nlargest(query.size + 1, older, key=position_of), query.size, position_of), view)

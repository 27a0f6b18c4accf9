"""Operations on the catalogue of event types, which the operator writes and every seller reads."""

import difflib
from bisect import bisect_left
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from reenvio.history.rows import Listed
from reenvio.model.audit import Actor, Step
from reenvio.model.deliveries import type_matches
from reenvio.model.errors import Invalid, NotFound
from reenvio.model.events import check_type
from reenvio.model.types import NOTICES
from reenvio.query.operations.access.auditor import Auditor
from reenvio.query.operations.paging import MAX_LIMIT, Page, PageQuery, page_of
from reenvio.query.operations.publishing.catalogue import Catalogue, EventType
from reenvio.query.operations.schemas import JsonObject, NothingNew, RequestSchema

MAX_TYPES = 500
MAX_EXAMPLE_BYTES = 64 * 1024


class GivenEventType(RequestSchema, kw_only=True):
    description: Annotated[str, Meta(max_length=1000)]
    example: Annotated[JsonObject, Meta(description="The `data` of such an event, at most 64 KiB.")]


class EventTypeView(Struct):
    type: str
    description: str
    example: JsonObject


class ReplacedEventType(EventTypeView, NothingNew):
    pass


class CatalogueQuery(PageQuery, kw_only=True):
    limit: Annotated[int, Meta(ge=1, description="Cut to 100.")] = MAX_LIMIT


async def save_event_type(
    catalogue: Catalogue, audit: Auditor, actor: Actor, type: str, body: GivenEventType
) -> EventTypeView | ReplacedEventType:
    """Add a type to the catalogue, or replace its description and example."""
    check_type(type)
    if not bytes(body.example).startswith(b"{"):
        raise Invalid("`example` must be a JSON object: the `data` of such an event", field="example")
    if len(body.example) > MAX_EXAMPLE_BYTES:
        raise Invalid(f"`example` is {len(body.example):,} bytes, over the limit of 64 KiB", field="example")
    await catalogue.tail.catch_up()
    entry, earlier = EventType(type, body.description.strip(), body.example), catalogue.by_type.get(type)
    if earlier is None and len(catalogue.by_type) >= MAX_TYPES:
        raise Invalid(f"The catalogue may have {MAX_TYPES} types; delete one first")
    if entry != earlier:
        await audit.write(actor, Step("event_type.save", target=type))
        await catalogue.save(entry)
    return ReplacedEventType(**asdict(entry)) if earlier else _view(entry)


async def delete_event_type(catalogue: Catalogue, audit: Auditor, actor: Actor, type: str) -> None:
    """Take a type out of the catalogue. Events of that type are still accepted and sent."""
    if await catalogue.find(type) is None:
        raise NotFound("Unknown event type")
    await audit.write(actor, Step("event_type.delete", target=type))
    await catalogue.remove(type)


async def list_event_types(catalogue: Catalogue, query: CatalogueQuery) -> Page[EventTypeView]:
    """List the platform's event types in alphabetical order, each with an example."""
    _, last = query.after or (0, "")
    rest = [entry for entry in catalogue.in_order() if entry.type > last]
    return page_of(Listed.first(rest, query.size, lambda entry: (0, entry.type)), _view)


async def example_of(catalogue: Catalogue, event_type: str) -> bytes:
    """Look up the example of the `type` in a request's body. Raises Invalid."""
    if entry := await catalogue.find(event_type.strip()):
        return bytes(entry.example)
    message = f"The catalogue has no type {event_type[:128]!r}{_suggestion(catalogue, event_type)}"
    raise Invalid(message, field="type", reason="unknown_type")


def unknown_patterns(catalogue: Catalogue, patterns: Iterable[str]) -> list[str]:
    """Return those of an endpoint's `events` that match no type. Without a catalogue, none is known to be wrong."""
    if not catalogue.by_type:
        return []
    known = sorted([*catalogue.by_type, *NOTICES])

    def is_known(pattern: str) -> bool:
        first = bisect_left(known, pattern.rstrip("*"))  # if any type matches, this one does
        return first < len(known) and type_matches(pattern, known[first])

    return [pattern for pattern in patterns if not is_known(pattern)]


def subscription_warnings(catalogue: Catalogue, patterns: Iterable[str]) -> list[str]:
    return [
        # Finding a suggestion is slow, and a seller may give 100 patterns.
        f"`events` holds {pattern!r}, which matches no known type{'' if number else _suggestion(catalogue, pattern)}"
        for number, pattern in enumerate(unknown_patterns(catalogue, patterns))
    ]


def _suggestion(catalogue: Catalogue, mistyped: str) -> str:
    nearest = difflib.get_close_matches(mistyped[:40], catalogue.by_type, n=1, cutoff=0.8)
    return f"; did you mean {nearest[0]!r}?" if nearest else ""


def _view(entry: EventType) -> EventTypeView:
    return EventTypeView(**asdict(entry))

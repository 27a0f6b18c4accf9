"""Types that the operations share: the base of request schemas, times and common fields."""

from typing import Annotated

from msgspec import Meta, Raw, Struct

from reenvio.model.errors import Invalid
from reenvio.model.times import format_time
from reenvio.model.types import CONTROL, Millis

Time = Annotated[str, Meta(description="In UTC.", extra_json_schema={"format": "date-time"})]
# As it was published, byte for byte.
JsonObject = Annotated[Raw, Meta(extra_json_schema={"type": "object", "additionalProperties": True})]
GivenTime = Annotated[
    str, Meta(description="RFC 3339, with or without an offset, or a date for that whole day.", examples=["2026-03-01"])
]
TypeFilter = Annotated[str, Meta(description="A type, or a prefix such as `charge.` or `charge.*`.")]
Child = Annotated[str, Meta(description="Present only if the event is of one of your children: its id.")]
AccountFilter = Annotated[str, Meta(description="Only the events of this child or, given your own id, of none.")]
Erased = Annotated[bool, Meta(description="Present only if its event was erased.")]
Reason = Annotated[str, Meta(max_length=1000, description="For other operators. Sellers do not see it.")]
ActorName = Annotated[str, Meta(max_length=128, description="Who the audit says it is.")]
AccountId = Annotated[str, Meta(min_length=1, max_length=128)]


class RequestSchema(Struct, forbid_unknown_fields=True, kw_only=True):
    """A request's body or query."""


class NothingNew(Struct):
    """An answer whose status is 200 although its route creates things, since the request was a repeat."""


def optional_time(moment: Millis | None) -> str | None:
    return None if moment is None else format_time(moment)


def checked_reason(given: str) -> str:
    """Return the reason on one line, since a terminal shows it."""
    if not (reason := " ".join(CONTROL.sub(" ", given).split())):
        raise Invalid("`reason` must say why", field="reason")
    return reason


def checked_name(given: str, name: str) -> str:
    if not given.strip() or CONTROL.search(given.strip()):
        raise Invalid(f"`{name}` must be 1 to 128 printable characters", field=name)
    return given.strip()

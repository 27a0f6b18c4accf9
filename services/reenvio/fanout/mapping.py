"""Reading one of the platform's own records as an event, by its topic's mapping."""

from collections.abc import Callable
from contextlib import suppress
from datetime import tzinfo
from typing import Any

from msgspec.structs import replace

from reenvio.fanout.fields import Fields
from reenvio.model.errors import Invalid, Refusal, TooLarge
from reenvio.model.events import Given, InputEvent, MappedState, checked_event, read_event, read_time
from reenvio.model.json_input import checked_json
from reenvio.model.source_mappings import REQUIRED, FieldMapping, SourceMapping
from reenvio.model.times import DAY
from reenvio.model.topics import Headers
from reenvio.model.types import Millis


class Skipped(Refusal):
    """A record is no event, since it lacks a value that its source's `only` asks for."""


def map_record(
    mapping: SourceMapping,
    key: bytes | None,
    headers: Headers,
    text: bytes,
    *,
    default_id: Callable[[], str],
    default_time: Millis,
    zone: tzinfo,
) -> InputEvent:
    """Map a record with the JSON value `text` to an event. Raises Skipped, TooLarge, or Invalid with the field."""
    try:
        record = Fields(key, headers, checked_json(text))
    except TooLarge:  # an update has its row twice, and is often what `only` leaves out
        with suppress(Invalid, RecursionError):
            _require_only(mapping, Fields(key, headers, text.lstrip()))
        raise
    if mapping.only:
        _require_only(mapping, record)
    published_at = _publishing_time(record, mapping.published_at, zone) if mapping.published_at else None
    if mapping.fields:
        event = _event(mapping, record, default_id, published_at or default_time, zone)
    else:
        event = read_event(text, default_id=default_id, default_time=published_at or default_time, zone=zone)
    origin = record.cloud_event_source(mapping.cloud_event) if mapping.cloud_event else None
    return replace(event, published_at=published_at, origin=origin) if published_at or origin else event


def _require_only(mapping: SourceMapping, record: Fields) -> None:
    for pointer, wanted in mapping.only.items():
        if record.scalar(pointer) not in wanted:
            raise Skipped(f'`only` asks for {" or ".join(sorted(wanted))} at the pointer "{pointer.text}"')


def _publishing_time(record: Fields, place: FieldMapping, zone: tzinfo) -> Millis | None:
    if (given := record.read("published_at", place)) is None:
        return None
    try:
        moment = read_time(given, zone, "published_at")
    except Invalid as error:
        raise Invalid(f"{error} (from {place.place})") from None
    if moment < DAY:  # nobody can tell whether the event is old or new
        raise Invalid(f"`published_at` is {given[:40]}, which stands for no time (from {place.place})")
    return moment


def _event(
    mapping: SourceMapping, record: Fields, default_id: Callable[[], str], default_time: Millis, zone: tzinfo
) -> InputEvent:
    fields: dict[str, Any] = {}
    for name, place in mapping.fields.items():
        if (value := record.read(name, place)) is not None:
            fields[name] = value
        elif name in REQUIRED:
            raise Invalid(f"`{name}` is missing: the record has nothing at {place.place}")
    state = MappedState(mapping.charge.text, record.charge(fields["data"], mapping.charge)) if mapping.charge else None
    try:
        return checked_event(Given(**fields), default_id=default_id, default_time=default_time, zone=zone, state=state)
    except Invalid as error:
        if error.field is None or error.field not in mapping.fields:
            raise
        raise Invalid(f"{error} (from {mapping.fields[error.field].place})") from None

"""Reading one of the platform's own records as an event, by its topic's mapping."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import tzinfo
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from reenvio.model.errors import Invalid, Refusal, TooLarge
from reenvio.model.events import Given, InputEvent, MappedState, checked_event, read_event, read_time
from reenvio.model.json_input import checked_json
from reenvio.model.json_pointer import Finder, unwrapped
from reenvio.model.source_mappings import PER_SECOND, REQUIRED, FieldMapping, Scalar, SourceMapping
from reenvio.model.times import DAY, from_epoch
from reenvio.model.topics import Headers
from reenvio.model.types import Millis

_NUMBER = re.compile(r"[0-9]{1,20}(?:\.[0-9]{1,20})?(?:[eE]\+?[0-9]{1,2})?")
_WHOLE = re.compile(rb"(-?[0-9]+)\.0+")  # as a serialiser writes 7.0 for 7
_strings = msgspec.json.Decoder(str)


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
    finder = Finder()
    try:
        text = checked_json(text)
    except TooLarge:  # a change to a row has the row twice
        with suppress(Invalid, RecursionError):
            _require_only(mapping, text.lstrip(), finder)
        raise
    _require_only(mapping, text, finder)

    def read(name: str, place: FieldMapping) -> Any:
        try:
            return _read(name, place, finder.find(text, place.pointer) if place.pointer else None, key, headers)
        except Invalid as error:
            raise Invalid(f"`{name}` cannot be read from {place.place}: {error}") from None

    published_at = None
    if mapping.published_at and (given := read("published_at", mapping.published_at)) is not None:
        default_time = published_at = _publishing_time(given, mapping.published_at, zone)
    if mapping.fields:
        event = _event(mapping, read, finder, default_id, default_time, zone)
    else:
        event = read_event(text, default_id=default_id, default_time=default_time, zone=zone)
    return replace(event, published_at=published_at) if published_at else event


def _require_only(mapping: SourceMapping, text: bytes, finder: Finder) -> None:
    for pointer, wanted in mapping.only.items():
        found = finder.find(text, pointer) or b"null"
        if found.startswith((b"{", b"[", b"null")) or _text(found) not in wanted:
            raise Skipped(f'`only` asks for {" or ".join(sorted(wanted))} at the pointer "{pointer.text}"')


def _publishing_time(given: str | Millis, place: FieldMapping, zone: tzinfo) -> Millis:
    try:
        moment = read_time(given, zone, "published_at")
    except Invalid as error:
        raise Invalid(f"{error} (from {place.place})") from None
    if moment < DAY:  # whether the event is old or new cannot be told
        raise Invalid(f"`published_at` is {str(given)[:40]}, which stands for no time (from {place.place})")
    return moment


def _event(
    mapping: SourceMapping,
    read: Callable[[str, FieldMapping], Any],
    finder: Finder,
    default_id: Callable[[], str],
    default_time: Millis,
    zone: tzinfo,
) -> InputEvent:
    fields: dict[str, Any] = {}
    for name, place in mapping.fields.items():
        if (value := read(name, place)) is not None:
            fields[name] = value
        elif name in REQUIRED:
            raise Invalid(f"`{name}` is missing: the record has nothing at {place.place}")
    state = None
    if mapping.charge:
        try:
            state = MappedState(
                mapping.charge.text, unwrapped(finder.find(bytes(fields["data"]), mapping.charge) or b"null")
            )
        except Invalid as error:
            raise Invalid(f'`charge` cannot be read from the pointer "{mapping.charge.text}": {error}') from None
    try:
        return checked_event(Given(**fields), default_id=default_id, default_time=default_time, zone=zone, state=state)
    except Invalid as error:
        if error.field is None or error.field not in mapping.fields:
            raise
        raise Invalid(f"{error} (from {mapping.fields[error.field].place})") from None


def _read(name: str, place: FieldMapping, found: bytes | None, key: bytes | None, headers: Headers) -> Any:
    """Return a field as `Given` takes it, or None if the record lacks it. `found` is the JSON at its pointer."""
    if found == b"null":
        return None
    if name == "data":
        return found and Raw(unwrapped(found))
    if name == "postback_url" and found and not place.values:
        return Raw(found)  # whatever is wrong with it fails only its own delivery
    value = _text(found) if found else _outside_value(place, key, headers)
    if value is None or value == "":
        return None
    if isinstance(value, str):
        value = place.values.get(value, value)
    if name == "postback_url":
        return Raw(json.dumps(value).encode())
    if place.unit and _NUMBER.fullmatch(str(value)):
        return _moment(str(value), place.unit)
    return value if name == "deliver" else str(value)


def _text(found: bytes) -> str:
    """Return a JSON string's value, or the text of a number, true or false."""
    if found.startswith(b'"'):
        try:
            return _strings.decode(found)
        except ValueError:
            raise Invalid("it holds half of a character, such as \\ud83d") from None
    if found.startswith((b"{", b"[")):
        raise Invalid(f"it must be text or a number, not an {'object' if found.startswith(b'{') else 'array'}")
    return (whole[1] if (whole := _WHOLE.fullmatch(found)) else found).decode()


def _outside_value(place: FieldMapping, key: bytes | None, headers: Headers) -> Scalar | None:
    found = {value for name, value in headers if name == place.header} if place.header else {key} if place.key else ()
    if len(found) > 1:
        raise Invalid("it is given twice, with different values")
    try:
        return next((each.decode() for each in found if each), place.value)
    except UnicodeDecodeError:
        raise Invalid("it is not UTF-8") from None


def _moment(number: str, unit: str) -> Millis:
    if (moment := from_epoch(int(number) if number.isdigit() else float(number), [PER_SECOND[unit]])) is None:
        raise Invalid(f"{number} with the unit {unit} is not a time from 2000 to 2100")
    return moment

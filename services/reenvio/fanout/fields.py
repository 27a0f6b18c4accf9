"""Finding a field in a record's value, key or headers, also as CloudEvents and Spring write them."""

import json
import re
from base64 import b64decode
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw

from reenvio.model.errors import Invalid
from reenvio.model.json_input import checked_json
from reenvio.model.json_pointer import Finder, Pointer, unwrapped
from reenvio.model.source_mappings import PER_SECOND, CloudEventMapping, FieldMapping
from reenvio.model.times import from_epoch
from reenvio.model.topics import Headers
from reenvio.model.types import Millis

_NUMBER = re.compile(r"[0-9]{1,20}(?:\.[0-9]{1,20})?(?:[eE]\+?[0-9]{1,2})?")
_WHOLE = re.compile(rb"(-?[0-9]+)\.0+")  # as a serialiser writes 7.0 for 7
_QUOTE = ord('"')
_SPRING_TYPES = "spring_json_header_types"
_string = msgspec.json.Decoder(str).decode
_names = msgspec.json.Decoder(dict[str, Raw]).decode


class Fields:
    """One record's fields. Each method raises Invalid if the record is ambiguous or unreadable there."""

    def __init__(self, key: bytes | None, headers: Headers, text: bytes) -> None:
        self._key, self._headers, self._text = key, headers, text
        self._find = Finder().find

    def read(self, name: str, place: FieldMapping) -> Any:
        """Return a field as `Given` takes it, or None if the record lacks it."""
        try:
            if (pointer := place.pointer) is None:
                value = self._outside_value(place) if place.value is None else place.value
            else:
                found = self._find(self._text, pointer)
                if found is None or found == b"null" or name == "data":
                    found = self._within_base64(pointer, found)
                    if found is None or found == b"null":
                        return None
                    if name == "data":
                        return Raw(unwrapped(found))
                if name == "postback_url" and not place.values:
                    return Raw(found)  # whatever is wrong with it fails only its own delivery
                value = _text(found)
            if value is None or value == "":
                return None
            if place.values and isinstance(value, str):
                value = place.values.get(value, value)
            if place.unit and _NUMBER.fullmatch(str(value)):
                return _moment(str(value), place.unit)
        except Invalid as error:
            raise Invalid(f"`{name}` cannot be read from {place.place}: {error}") from None
        if name == "postback_url":
            return Raw(json.dumps(value).encode())
        return value if name == "deliver" else str(value)

    def scalar(self, pointer: Pointer) -> str | None:
        """Return the text of the string, number, true or false at a pointer."""
        found = self._within_base64(pointer, self._find(self._text, pointer))
        return None if found is None or found.startswith((b"{", b"[", b"null")) else _text(found)

    def charge(self, data: Raw, pointer: Pointer) -> bytes:
        try:
            return unwrapped(self._find(bytes(data), pointer) or b"null")
        except Invalid as error:
            raise Invalid(f'`charge` cannot be read from the pointer "{pointer.text}": {error}') from None

    def cloud_event_source(self, mapping: CloudEventMapping) -> str | None:
        """Return the record's `source`, if it is a CloudEvent."""
        if mapping.version and self._find(self._text, mapping.version) is None:
            return None
        source: str | None = self.read("source", mapping.source)
        return source

    def _within_base64(self, pointer: Pointer, found: bytes | None) -> bytes | None:
        """Follow a pointer through a CloudEvent's `data_base64` as if it were `data`. Return `found` for any other."""
        for at, part in enumerate(pointer.parts):
            if part == "data_base64" or (part == "data" and found in (None, b"null")):
                encoded = self._find(self._text, Pointer("", (*pointer.parts[:at], "data_base64")))
                if encoded and encoded[0] == _QUOTE:
                    return self._find(_from_base64(encoded), Pointer("", pointer.parts[at + 1 :]))
        return found

    def _outside_value(self, place: FieldMapping) -> str | None:
        found = {self._key} if place.key else {*self._header_values(place.header)}
        if len(found) > 1:
            raise Invalid("it is given twice, with different values")
        try:
            return next((each.decode() for each in found if each), None)
        except UnicodeDecodeError:
            raise Invalid("it is not UTF-8") from None

    def _header_values(self, wanted: str | None) -> list[bytes]:
        """Return a header's values. Spring lists those that it may have written as JSON, and they lose their quotes."""
        values = [value for name, value in self._headers if name == wanted]
        if any(value.startswith(b'"') for value in values):
            with suppress(ValueError, RecursionError):
                if any(wanted in _names(listed) for name, listed in self._headers if name == _SPRING_TYPES):
                    return [_string(value).encode() if value.startswith(b'"') else value for value in values]
        return values


def _text(found: bytes) -> str:
    """Return a JSON string's value, or the text of a number, true or false."""
    if found[0] == _QUOTE:
        try:
            return _string(found)
        except ValueError:
            raise Invalid("it holds half of a character, such as \\ud83d") from None
    if found.isdigit():
        return found.decode()
    if found.startswith((b"{", b"[")):
        raise Invalid(f"it must be text or a number, not an {'object' if found.startswith(b'{') else 'array'}")
    return (whole[1] if (whole := _WHOLE.fullmatch(found)) else found).decode()


def _from_base64(found: bytes) -> bytes:
    try:
        digits = _text(found).partition("=")[0]  # Python's versions differ on what follows the padding
        return checked_json(b64decode(f"{digits}=="))
    except (ValueError, Invalid) as error:
        raise Invalid(f"`data_base64` must be JSON in Base64: {error}") from None


def _moment(number: str, unit: str) -> Millis:
    if (moment := from_epoch(int(number) if number.isdigit() else float(number), [PER_SECOND[unit]])) is None:
        raise Invalid(f"{number} with the unit {unit} is not a time from 2000 to 2100")
    return moment

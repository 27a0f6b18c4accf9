"""Text with placeholders, as in a format. Each value is escaped for the place where it goes."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from json.encoder import encode_basestring
from typing import NamedTuple
from urllib.parse import quote_from_bytes

import msgspec

from reenvio.model.encoding import encode
from reenvio.model.error_details import ErrorDetail, detail
from reenvio.model.errors import Invalid
from reenvio.model.json_pointer import Finder, Pointer, parts_of_path
from reenvio.model.surrogates import replace_halves

Escape = Callable[[bytes], bytes]

_BRACES = re.compile(r"(\{[^{}]*\}|[{}])")
_PLACEHOLDER = re.compile(r"\{(?:(text|lower):)?(/.*|\w+)\}", re.DOTALL)
_STRING_IN_JSON = re.compile(r'("(?:[^"\\]|\\.)*+")(:?)|[^"]+')  # a colon follows a field's name
_strings = msgspec.json.Decoder(str)


class FormatFailed(Exception):
    """A format cannot make a request of this event."""

    def __init__(self, cause: ErrorDetail) -> None:
        self.cause = cause


class Placeholder(NamedTuple):
    text: str
    name: str  # for a pointer, `data`
    pointer: Pointer | None
    modifier: str | None

    @property
    def is_json(self) -> bool:
        """Tell whether it keeps its JSON type where it is a whole string of a JSON template."""
        return self.name in ("data", "live") and not self.modifier


class Values:
    """What the placeholders stand for in one attempt."""

    def __init__(self, named: Mapping[str, bytes], data: bytes) -> None:
        self._named = named
        self._data = data
        self._finder = Finder()

    def json(self, placeholder: Placeholder) -> bytes:
        if placeholder.pointer is None:
            return self._named[placeholder.name]
        try:
            return self._finder.find(self._data, placeholder.pointer) or b'""'
        except Invalid:  # its message may quote the event, and a stored detail is not erased with the event
            raise FormatFailed(detail("value_unreadable", placeholder=placeholder.text)) from None

    def text(self, placeholder: Placeholder) -> bytes:
        value = self.json(placeholder)
        if placeholder.pointer and value.startswith(b'"'):
            value = _strings.decode(replace_halves(value)).encode() if b"\\" in value else value[1:-1]
        elif placeholder.pointer and value == b"null":
            value = b""
        return value.lower() if placeholder.modifier == "lower" else value


class Slot(NamedTuple):
    placeholder: Placeholder
    escape: Escape | None  # None for a JSON value


class Template(NamedTuple):
    where: str  # the format's field
    pieces: tuple[bytes | Slot, ...]

    def uses(self, name: str) -> bool:
        return any(isinstance(piece, Slot) and piece.placeholder.name == name for piece in self.pieces)

    def fill(self, values: Values, limit: int) -> bytes:
        """Return the text with its values, or raise FormatFailed as soon as it is over `limit` bytes."""
        filled = bytearray()
        for piece in self.pieces:
            if isinstance(piece, bytes):
                filled += piece
            else:
                placeholder, escape = piece
                filled += escape(values.text(placeholder)) if escape else values.json(placeholder)
            if len(filled) > limit:
                raise too_large(self.where, limit)
        return bytes(filled)


def too_large(where: str, limit: int) -> FormatFailed:
    return FormatFailed(detail("output_too_large", part=where, limit=limit))


def percent_encoding(safe: str) -> Escape:
    """Make an escape that encodes all but letters, digits, `_.-~` and `safe`."""
    return lambda value: quote_from_bytes(value, safe).encode()


def in_json_string(value: bytes) -> bytes:
    return encode_basestring(value.decode())[1:-1].encode()


def pieces_of(text: str, where: str, names: Collection[str], escape: Escape, own: Escape = bytes) -> list[bytes | Slot]:
    """Split a template, or raise Invalid. `escape` is for its values, and `own` for its own text."""
    return [
        Slot(_placeholder(part, where, names), escape) if index % 2 else own(part.encode())
        for index, part in enumerate(_BRACES.split(text))
        if part
    ]


def json_pieces(text: str, where: str, names: Collection[str]) -> Iterator[bytes | Slot]:
    """Split compact JSON whose strings are templates, or raise Invalid."""
    for token in _STRING_IN_JSON.finditer(text):
        string, colon = token.groups()
        if colon and _BRACES.search(string):
            raise Invalid(f"`{where}` has the field name {string[:40]}, but only values take placeholders", field=where)
        if colon or string is None:
            yield token[0].encode()
            continue
        match pieces_of(_strings.decode(string), where, names, in_json_string, in_json_string):
            case [Slot(placeholder)] if placeholder.is_json:
                yield Slot(placeholder, None)
            case pieces:
                yield from (b'"', *pieces, b'"')


def compact_json(raw: bytes) -> str:
    """Return JSON without spaces, and with its strings in one spelling. Numbers keep their digits."""

    def respelled(token: re.Match[str]) -> str:
        string, colon = token.groups()
        return encode(_strings.decode(string)).decode() + colon if string else token[0]

    return _STRING_IN_JSON.sub(respelled, msgspec.json.format(replace_halves(raw), indent=-1).decode())


def joined(where: str, pieces: Iterable[bytes | Slot]) -> Template:
    """Make a template, with neighbouring texts as one piece."""
    merged: list[bytes | Slot] = []
    for piece in pieces:
        if merged and isinstance(piece, bytes) and isinstance(merged[-1], bytes):
            merged[-1] += piece
        else:
            merged.append(piece)
    return Template(where, tuple(merged))


def _placeholder(text: str, where: str, names: Collection[str]) -> Placeholder:
    wrong = f"`{where}` holds {text[:60]!r}"
    modifier, name = found.groups() if (found := _PLACEHOLDER.fullmatch(text)) else (None, "")
    if name.startswith("/") and "[" not in name and name == name.strip():
        try:
            return Placeholder(text, "data", Pointer.parse(name), modifier)
        except Invalid as error:
            raise Invalid(f"{wrong}: {error}") from None
    if name in names:
        return Placeholder(text, name, Pointer.parse("") if name == "data" else None, modifier)
    listed = ", ".join(f"{{{each}}}" for each in names)
    raise Invalid(f"{wrong}, but its only placeholders are {listed}, and pointers into `data` like {_as_pointer(text)}")


def _as_pointer(text: str) -> str:
    """Respell a path such as {data.pix[0].txid} as a pointer. For any other text, return an example."""
    parts = parts_of_path(text[:60])
    parts = parts[1:] if parts[:1] == ["data"] else parts
    return "{/" + "/".join(parts if len(parts) > 1 else ["payment", "id"]) + "}"

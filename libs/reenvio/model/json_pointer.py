"""Following a JSON Pointer (RFC 6901) through JSON text, so that the value which is found keeps its bytes."""

import json
import re
from collections.abc import Collection
from typing import NamedTuple

import msgspec
from jsonpointer import JsonPointer, JsonPointerException
from msgspec import Raw

from reenvio.model.errors import Invalid
from reenvio.model.json_input import ambiguous_fields, checked_json
from reenvio.model.surrogates import hide_halves, restore_halves

_containers = msgspec.json.Decoder(dict[str, Raw] | list[Raw])


class Pointer(NamedTuple):
    text: str
    parts: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Pointer":
        try:
            return cls(text, tuple(JsonPointer(text).parts))
        except JsonPointerException:
            raise Invalid(
                f'{text!r} is not a JSON Pointer like "/payment/id", in which ~0 stands for ~ and ~1 for /'
            ) from None


def parts_of_path(text: str) -> list[str]:
    """Split a path in any notation, such as `{$.pix[0].txid}`, so that a refusal can spell it as a pointer."""
    path = text.strip().strip("{ }").removeprefix("#").removeprefix("$")
    return [part for part in re.split(r"""[][/.'"]""", path) if part]


class Finder:
    """A JSON Pointer evaluator that parses each object only once. Use one for all the pointers into one record."""

    def __init__(self) -> None:
        self._opened: dict[bytes, tuple[dict[str, Raw], Collection[str]]] = {}

    def find(self, text: bytes, pointer: Pointer) -> bytes | None:
        """Return the value at `pointer` in valid JSON, looking inside strings that hold JSON. Raises Invalid."""
        for part in pointer.parts:
            members, ambiguous = self._opened.get(text) or self._opened.setdefault(text, _members(unwrapped(text)))
            if part in ambiguous:
                raise Invalid(f"`{part}` is given twice, with different values")
            if (found := members.get(part)) is None:
                return None
            text = bytes(found)
        return text


def unwrapped(text: bytes) -> bytes:
    """Return the object or array that a JSON string holds, and any other value unchanged. Raises Invalid."""
    if not text.startswith(b'"'):
        return text
    inner: bytes = json.loads(text).encode(errors="backslashreplace")  # half of a surrogate pair stays an escape
    return checked_json(inner) if inner.lstrip().startswith((b"{", b"[")) else text


def _members(text: bytes) -> tuple[dict[str, Raw], Collection[str]]:
    if not text.startswith((b"{", b"[")):
        return {}, ()
    try:
        members = _by_name(_containers.decode(text))
    except ValueError:  # half of a surrogate pair
        try:
            hidden = _by_name(_containers.decode(hide_halves(text)))
        except ValueError:
            raise Invalid("a field's name holds half of a character, such as \\ud83d") from None
        members = {name: Raw(restore_halves(bytes(value))) for name, value in hidden.items()}
    return members, ambiguous_fields(text, members) if text.startswith(b"{") else ()


def _by_name(container: dict[str, Raw] | list[Raw]) -> dict[str, Raw]:
    return container if isinstance(container, dict) else {str(index): item for index, item in enumerate(container)}

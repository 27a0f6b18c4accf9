"""Reading JSON that holds half of a surrogate pair, such as `\\ud83d`.

JSON's grammar allows it, and JavaScript writes it for a text that was cut within an emoji. msgspec refuses it even in
the parts that it keeps raw. So the escape's backslash is swapped for a byte that UTF-8 never has, and swapped back.
"""

import re
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

T = TypeVar("T")

_ESCAPE = re.compile(rb"\\(?:ud[89ab]\w\w\\ud[c-f]\w\w|(?P<half>ud[89a-f][0-9a-f]{2})|.)", re.IGNORECASE | re.DOTALL)


def hide_halves(raw: bytes) -> bytes:
    return _ESCAPE.sub(lambda escape: b"\xff" + escape["half"] if escape["half"] else escape[0], raw)


def restore_halves(raw: bytes) -> bytes:
    return raw.replace(b"\xff", b"\\")


def replace_halves(raw: bytes) -> bytes:
    """Replace each unpaired surrogate with the replacement character."""
    return _ESCAPE.sub(lambda escape: rb"\ufffd" if escape["half"] else escape[0], raw)


class Decoder(Generic[T]):
    """A JSON decoder that allows unpaired surrogates in a struct's own Raw fields. In a `str` they raise ValueError."""

    def __init__(self, shape: Any) -> None:
        self._decode = msgspec.json.Decoder(shape).decode

    def decode(self, raw: bytes) -> T:
        try:
            document = self._decode(raw)
        except msgspec.DecodeError:
            document = self._decode(hide_halves(raw))
            if isinstance(document, Struct):
                hidden = {name: value for name, value in asdict(document).items() if isinstance(value, Raw)}
                document = replace(document, **{name: Raw(restore_halves(bytes(hidden[name]))) for name in hidden})
        return document  # type: ignore[no-any-return]

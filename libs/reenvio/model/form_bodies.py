"""An event's `data` as application/x-www-form-urlencoded, nested as PHP reads it: `a[b][0]=c`."""

import json
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote_plus

from reenvio.model.surrogates import replace_halves
from reenvio.model.templates import too_large

FORM_TYPE = "application/x-www-form-urlencoded"
# PHP decodes a name before it looks for brackets, and ends it at a zero byte. So these are encoded twice.
_STRUCTURE = str.maketrans({"[": "%5B", "]": "%5D", "\0": "%00"})


def form_body(data: bytes, limit: int) -> bytes:
    """Encode a JSON object, or raise FormatFailed as soon as it is over `limit` bytes."""
    members = json.loads(replace_halves(data), parse_int=str, parse_float=str)
    body = bytearray()
    for name, value in members.items():
        for field in _fields(_name(name), value):
            body += b"&" + field.encode() if body else field.encode()
            if len(body) > limit:
                raise too_large("body", limit)
    return bytes(body)


def is_form(body: str) -> bool:
    return not body.startswith(("{", "[", '"'))


def _fields(name: str, value: Any) -> Iterator[str]:
    if value and isinstance(value, (dict, list)):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _fields(f"{name}%5B{_name(str(key))}%5D", member)
    elif isinstance(value, bool):  # PHP takes the text "false" for true
        yield f"{name}={value:d}"
    else:
        yield f"{name}={quote_plus(value or '')}"


def _name(key: str) -> str:
    return quote_plus(key.translate(_STRUCTURE))

"""A payload laid out for reading. Its numbers, escapes and order of keys stay as they were sent."""

import re
from collections.abc import Iterator

import msgspec

MAX_SHOWN = 100_000  # characters: indenting can make a deeply nested payload a hundred times longer

_TOKEN = re.compile(
    r'(?P<key>"(?:[^"\\]|\\.)*+"(?=:))|(?P<string>"(?:[^"\\]|\\.)*+"?)|(?P<literal>[-+.\w]+)|[^-+."\w]+',
)


def laid_out(payload: str) -> Iterator[tuple[str | None, str]]:
    """Pieces of text, each with its kind: `key`, `string`, `literal`, None, or `cut` where the rest is left out."""
    text = msgspec.json.format(payload, indent=2)
    yield from ((token.lastgroup, token[0]) for token in _TOKEN.finditer(text[:MAX_SHOWN]))
    if len(text) > MAX_SHOWN:
        yield "cut", ""

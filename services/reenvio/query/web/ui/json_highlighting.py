"""Indents and tokenises a JSON payload for display. Numbers, escapes and key order stay as they were sent."""

import re
from collections.abc import Iterator

import msgspec

from reenvio.model.surrogates import hide_halves, restore_halves

MAX_SHOWN = 100_000  # characters: indenting can make a deeply nested payload a hundred times longer

_TOKEN = re.compile(
    r'(?P<key>"(?:[^"\\]|\\.)*+"(?=:))|(?P<string>"(?:[^"\\]|\\.)*+"?)|(?P<literal>[-+.\w]+)|[^-+."\w]+'
)


def highlight_json(payload: str) -> Iterator[tuple[str | None, str]]:
    """Yield (kind, text) pairs. The kind is `key`, `string`, `literal`, None, or `cut` where the text is truncated."""
    text = restore_halves(msgspec.json.format(hide_halves(payload.encode()), indent=2)).decode()
    yield from ((token.lastgroup, token[0]) for token in _TOKEN.finditer(text[:MAX_SHOWN]))
    if len(text) > MAX_SHOWN:
        yield "cut", ""

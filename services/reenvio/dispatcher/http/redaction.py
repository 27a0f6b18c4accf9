"""The excerpt that is stored of a response's body, with any secret replaced by stars.

A receiver may echo a secret truncated, or escaped for JSON, a URL or HTML, several times over. So the body is
unescaped one layer at a time, and each layer is searched for the first few bytes of each secret.
"""

import codecs
import html
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

EXCERPT_BYTES = 1024
BYTES_TO_READ = EXCERPT_BYTES + 512  # enough to recognise a secret that begins just before the cut

_SHORTEST_SECRET = 4  # blanking every `1` for a header `X-Version: 1` would hide nothing
_PREFIX_BYTES = 8  # how many of a secret's first bytes are searched for
_MOST_LAYERS = 13  # enough for any two kinds of escape nested, and for deeper nesting of fewer kinds

# One pattern for each kind of escape. They are undone separately, since a secret may itself look like an escape.
_ESCAPES = (
    re.compile(rb"%[0-9a-fA-F]{2}"),
    re.compile(rb"&#?\w{1,10};"),
    re.compile(rb"\\(?:u[dD][89abAB][0-9a-fA-F]{2}\\u[0-9a-fA-F]{4}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|\W)"),
)
# Signatures of earlier attempts, which a receiver may quote but this process no longer knows.
_LABELLED_SIGNATURE = re.compile(rb"v1[=,]([A-Za-z0-9+/]{16,})")
_BARE_SIGNATURE = re.compile(rb"(?<![A-Za-z0-9+/])([0-9a-fA-F]{64}(?![A-Za-z0-9])|[A-Za-z0-9+/]{43}(?==))")

_Layer = tuple[bytes, Sequence[int]]  # the text, and for each of its bytes and its end, the offset in the original


def excerpt(answer: bytes, secrets: Iterable[str]) -> str:
    """Redact, then truncate. Stars keep the length, so no text from beyond the limit moves into the excerpt."""
    if len(answer) >= _SHORTEST_SECRET:
        answer = _redact(answer[:BYTES_TO_READ], _prefixes(secrets))
    # When it is told that more follows, the decoder drops a character that the truncation split.
    text, _ = codecs.utf_8_decode(answer[:EXCERPT_BYTES], "replace", len(answer) < EXCERPT_BYTES)
    return text.replace("\0", "\ufffd")


def _redact(answer: bytes, prefixes: dict[bytes, int]) -> bytes:
    redacted = bytearray(answer)
    for layer, origins in _layers(answer):
        for start, end in _secret_spans(layer, prefixes):
            start, end = origins[start], origins[min(end, len(layer))]
            redacted[start:end] = b"*" * (end - start)
    return bytes(redacted)


def _secret_spans(layer: bytes, prefixes: dict[bytes, int]) -> Iterator[tuple[int, int]]:
    folded = _fold(layer)
    for prefix, length in prefixes.items():
        at = -1
        while (at := folded.find(prefix, at + 1)) >= 0:
            yield at, at + length
    for pattern in (_LABELLED_SIGNATURE, _BARE_SIGNATURE):
        for match in pattern.finditer(layer):
            yield match.span(1)


def _prefixes(secrets: Iterable[str]) -> dict[bytes, int]:
    """The prefixes to search for, each with the number of bytes to hide from where it is found."""
    lengths: dict[bytes, int] = {}
    for secret in secrets:
        for spelling in _spellings(secret.removeprefix("whsec_")):
            if len(spelling) >= _SHORTEST_SECRET:
                prefix = _fold(spelling[:_PREFIX_BYTES])
                lengths[prefix] = max(len(spelling), lengths.get(prefix, 0))
    return lengths


def _spellings(secret: str) -> list[bytes]:
    return [secret.encode()] if secret.isascii() else [secret.encode(), secret.encode("latin-1", "replace")]


def _fold(text: bytes) -> bytes:
    """Ignore case, and treat a plus sign as a space, as form encoding does."""
    return text.lower().replace(b"+", b" ")


@lru_cache(maxsize=16)  # a failing receiver repeats its error page
def _layers(text: bytes) -> list[_Layer]:
    """The text, and each distinct result of undoing its escapes one kind at a time."""
    layers: list[_Layer] = [(text, range(len(text) + 1))]
    for layer in layers:
        for kind in _ESCAPES:
            if len(layers) < _MOST_LAYERS and kind.search(layer[0]):
                unescaped = _unescape_layer(kind, *layer)
                if all(unescaped[0] != known for known, _ in layers):
                    layers.append(unescaped)
    return layers


def _unescape_layer(kind: re.Pattern[bytes], text: bytes, origins: Sequence[int]) -> _Layer:
    unescaped, kept, done = bytearray(), list[int](), 0
    for escape in kind.finditer(text):
        start, meaning = escape.start(), _unescape(escape[0])
        unescaped += text[done:start] + meaning
        kept += origins[done:start]
        kept += [origins[start]] * len(meaning)
        done = escape.end()
    return bytes(unescaped + text[done:]), [*kept, *origins[done:]]


def _unescape(escape: bytes) -> bytes:
    text = escape.decode("latin-1")
    if text.startswith(("%", "\\x")):
        return bytes.fromhex(text[-2:])
    if text.startswith("\\u"):
        return bytes.fromhex(text.replace("\\u", "")).decode("utf-16-be", "replace").encode()
    return html.unescape(text).encode() if text.startswith("&") else escape[1:]

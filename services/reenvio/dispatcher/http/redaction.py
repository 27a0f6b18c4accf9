"""What is kept of a receiver's answer: its start, as text, with nothing secret in it.

A secret may come back escaped for JSON, a URL or HTML, several times over, or cut short. So the answer
is unescaped layer by layer, and in each layer a secret is known by its first few bytes.
"""

import codecs
import html
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

EXCERPT_BYTES = 1024
BYTES_TO_READ = EXCERPT_BYTES + 512  # enough to know a secret that begins just before the cut

_SHORTEST_SECRET = 4  # blanking every `1` for a header `X-Version: 1` would hide nothing
_PREFIX_BYTES = 8  # how many of a secret's bytes give it away
_MOST_LAYERS = 13  # two escapes deep in any mix, and deeper in fewer kinds

# One for each kind of escape. A real layer is of one kind, so what looks like another in it is the secret's own.
_ESCAPES = (
    re.compile(rb"%[0-9a-fA-F]{2}"),
    re.compile(rb"&#?\w{1,10};"),
    re.compile(rb"\\(?:u[dD][89abAB][0-9a-fA-F]{2}\\u[0-9a-fA-F]{4}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|\W)"),
)
# Signatures of earlier attempts, which a receiver may quote but this process no longer knows.
_LABELLED_SIGNATURE = re.compile(rb"v1[=,]([A-Za-z0-9+/]{16,})")
_BARE_SIGNATURE = re.compile(rb"(?<![A-Za-z0-9+/])([0-9a-fA-F]{64}(?![A-Za-z0-9])|[A-Za-z0-9+/]{43}(?==))")

_Layer = tuple[bytes, Sequence[int]]  # with the offset in the answer of each byte, and of the end


def excerpt(answer: bytes, secrets: Iterable[str]) -> str:
    """Redact, then cut. Stars keep the length, so nothing slides into view from beyond the cut."""
    if len(answer) >= _SHORTEST_SECRET:
        answer = _redact(answer[:BYTES_TO_READ], _prefixes(secrets))
    # Left unfinished, the decoder drops a letter that the cut went through.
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
    """How each secret may begin, with the length to hide from there."""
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
    """Forms swap spaces and plus signs."""
    return text.lower().replace(b"+", b" ")


@lru_cache(maxsize=16)  # a failing receiver repeats its error page
def _layers(text: bytes) -> list[_Layer]:
    """The text, ever less escaped."""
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

"""The excerpt that is stored of a response's body, with any secret replaced by stars.

A receiver may echo a secret truncated, or escaped for JSON, a URL or HTML, several times over. So the body is
unescaped one layer at a time, and each layer is searched for the first few bytes of each secret. A secret may itself
look like an escape, so it is also searched for as it is when unescaped in the same way.

The receiver chooses the body, so the work is bounded: a few passes over it, and a limited number of matches.
"""

import codecs
import html
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate, islice

from msgspec import Struct

EXCERPT_BYTES = 1024
BYTES_TO_READ = EXCERPT_BYTES + 512  # enough to recognise a secret that begins just before the cut

_SHORTEST_SECRET = 4  # blanking every `1` for a header `X-Version: 1` would hide nothing
_PREFIX_BYTES = 8  # how many of a secret's first bytes are searched for
_MARGIN = 64  # characters at the end of a cut text, which may hold too little of a secret to recognise
_MOST_LAYERS = 6
_MOST_MATCHES = 200  # with more, the whole body is hidden

# No two of these can overlap, so the result is the same in whichever order an echo's layers were applied.
_ESCAPE = re.compile(
    rb"(%[0-9a-fA-F]{2}|&#?\w{1,10};"
    rb"|\\\\*+(?:u[dD][89abAB][0-9a-fA-F]{2}\\+u[0-9a-fA-F]{4}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|))"
)
_MAY_ESCAPE = re.compile(rb"[%&\\]")
_QUOTED = re.compile(rb"(\\+.?)", re.DOTALL)  # any other backslash is dropped, after the last layer
# Signatures of earlier attempts, which a receiver may quote but this process no longer knows.
_LABELLED_SIGNATURE = re.compile(rb"v1[=,]([A-Za-z0-9+/]{16,})")
_BASE64_AS_ONES = bytes(chr(byte) in "+/" or bytes([byte]).isalnum() for byte in range(256))


class Hidden(Struct, frozen=True, gc=False):
    """What must not be stored of an answer."""

    secrets: Sequence[str]
    digest_size: int = 32  # whatever looks like a signature of that many bytes is hidden too


class _Layer:
    """A text with one level of escapes undone, or the answer itself."""

    def __init__(self, text: bytes, escapes: re.Pattern[bytes] | None = None, parent: "_Layer | None" = None) -> None:
        self._parent = parent
        self._before = escapes.split(text) if escapes else [text]  # plain text and escapes, alternating
        self._after = self._before.copy()
        self._after[1::2] = map(_unescape if escapes is _ESCAPE else _unquote, self._before[1::2])
        self.text = b"".join(self._after)

    def offset_in_answer(self, offset: int) -> int:
        if self._parent is None:
            return offset
        before, after = self._starts
        piece = bisect_right(after, offset) - 1
        return self._parent.offset_in_answer(before[piece] + (0 if piece % 2 else offset - after[piece]))

    @cached_property
    def _starts(self) -> tuple[list[int], list[int]]:
        """Return where each piece starts, before and after unescaping. Computed only if a secret is found."""
        return [0, *accumulate(map(len, self._before))], [0, *accumulate(map(len, self._after))]


def excerpt(answer: bytes, hidden: Hidden, charset: str = "utf_8") -> str:
    """Redact, then truncate. Stars keep the length, so no text from beyond the limit moves into the excerpt."""
    if len(answer) >= _SHORTEST_SECRET or charset != "utf_8":
        prefixes = _prefixes(hidden.secrets)
        answer = _redact(answer[:BYTES_TO_READ], prefixes, hidden.digest_size)
        if charset != "utf_8":  # again, since the charset may be untrue, or spell a secret in other bytes
            text = answer.decode(charset, "replace")
            text = text[:-_MARGIN] if len(answer) == BYTES_TO_READ else text
            answer = _redact(text.encode()[:BYTES_TO_READ], prefixes, hidden.digest_size)
    # When it is told that more follows, the decoder drops a character that the truncation split.
    text, _ = codecs.utf_8_decode(answer[:EXCERPT_BYTES], "replace", len(answer) < EXCERPT_BYTES)
    return text.replace("\0", "\ufffd")


def _redact(answer: bytes, prefixes: dict[bytes, int], digest_size: int) -> bytes:
    matches = list(islice(_matches(_layers(answer), prefixes, digest_size), _MOST_MATCHES + 1))
    if not matches:
        return answer
    if len(matches) > _MOST_MATCHES:
        return b"*" * len(answer)
    redacted = bytearray(answer)
    for layer, start, end in matches:
        start, end = layer.offset_in_answer(start), layer.offset_in_answer(min(end, len(layer.text)))
        redacted[start:end] = b"*" * (end - start)
    return bytes(redacted)


def _matches(layers: list[_Layer], prefixes: dict[bytes, int], digest_size: int) -> Iterator[tuple[_Layer, int, int]]:
    bare_signature, shortest = _bare_signature(digest_size)
    for layer in layers:
        folded = _fold(layer.text)
        for prefix, length in prefixes.items():
            at = -1
            while (at := folded.find(prefix, at + 1)) >= 0:
                yield layer, at, at + length
        for match in _LABELLED_SIGNATURE.finditer(layer.text):
            yield layer, *match.span(1)
        if shortest in layer.text.translate(_BASE64_AS_ONES):  # ten times as quick as the pattern
            for match in bare_signature.finditer(layer.text):
                yield layer, *match.span(1)


@cache
def _bare_signature(digest_size: int) -> tuple[re.Pattern[bytes], bytes]:
    """Return the pattern of a hex or Base64 signature, and a byte of 1 for each character of the shorter form."""
    length = -(-digest_size * 4 // 3)
    pattern = rb"(?<![A-Za-z0-9+/])([0-9a-fA-F]{%d}(?![A-Za-z0-9])|[A-Za-z0-9+/]{%d}(?==))" % (2 * digest_size, length)
    return re.compile(pattern), b"\1" * length


def _prefixes(secrets: Iterable[str]) -> dict[bytes, int]:
    """Return the prefixes to search for, each with the number of bytes to hide from where it is found."""
    lengths: dict[bytes, int] = {}
    for secret in secrets:
        for spelling, length in _spellings(secret.removeprefix("whsec_")):
            prefix = _fold(spelling[:_PREFIX_BYTES])
            lengths[prefix] = max(length, lengths.get(prefix, 0))
    return lengths


def _spellings(secret: str) -> Iterator[tuple[bytes, int]]:
    for spelling in [secret.encode()] if secret.isascii() else [secret.encode(), secret.encode("latin-1", "replace")]:
        if len(spelling) >= _SHORTEST_SECRET:
            yield spelling, len(spelling)
            if _MAY_ESCAPE.search(spelling) and (plain := _unescaped_secret(spelling)):
                yield plain, len(plain) + spelling.endswith(b"\\")  # a last backslash joins the byte after it


@lru_cache(maxsize=1024)
def _unescaped_secret(secret: bytes) -> bytes:
    return _layers(secret)[-1].text


def _fold(text: bytes) -> bytes:
    """Ignore case, and treat a plus sign as a space, as form encoding does."""
    return text.lower().replace(b"+", b" ")


def _layers(answer: bytes) -> list[_Layer]:
    layers = [_Layer(answer)]
    for _ in range(_MOST_LAYERS):
        if not _MAY_ESCAPE.search(layers[-1].text):
            return layers
        inner = _Layer(layers[-1].text, _ESCAPE, layers[-1])
        if inner.text == layers[-1].text:
            break
        layers.append(inner)
    if b"\\" in layers[-1].text:
        layers.append(_Layer(layers[-1].text, _QUOTED, layers[-1]))
    return layers


@lru_cache(maxsize=4096)
def _unescape(escape: bytes) -> bytes:
    text = escape.decode("latin-1")
    if text.startswith("&"):
        return html.unescape(text).encode()
    if "u" in text:
        return bytes.fromhex(text.replace("\\", "").replace("u", "")).decode("utf-16-be", "replace").encode()
    return escape if text.endswith("\\") else bytes.fromhex(text[-2:])


def _unquote(quoted: bytes) -> bytes:
    return quoted.lstrip(b"\\")

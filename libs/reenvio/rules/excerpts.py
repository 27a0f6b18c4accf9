"""What is kept of a receiver's answer: its start, as text, with nothing secret in it."""

import codecs
import re
from collections.abc import Iterable
from functools import lru_cache

EXCERPT_BYTES = 1024
_SHORTEST_SECRET = 4  # blanking every `1` for a header `X-Version: 1` would hide nothing

# Signatures of earlier attempts, which a receiver may quote but this process no longer knows.
_ANY_SIGNATURE = re.compile(
    rb"(?:(?<=v1=)|(?<=v1%3D))[0-9a-f]{64}|(?:(?<=v1,)|(?<=v1%2C))[\w+/\\%&#;=]{43,}", re.IGNORECASE
)


def bytes_to_read(secrets: Iterable[str]) -> int:
    """Enough that a secret which begins inside the excerpt is seen whole."""
    return EXCERPT_BYTES + 2 * max(64, *map(len, secrets))


def excerpt(answer: bytes, secrets: Iterable[str]) -> str:
    """Redact, then cut. Stars keep the length, so nothing slides into view from beyond the cut."""
    for secret in secrets:
        if _SHORTEST_SECRET <= len(secret) <= len(answer):
            answer = _redact(answer, secret)
    answer = _ANY_SIGNATURE.sub(_stars, answer)
    # Left unfinished, the decoder drops a letter that the cut went through.
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
    return decoder.decode(answer[:EXCERPT_BYTES], final=len(answer) < EXCERPT_BYTES).replace("\0", "\ufffd")


def _redact(answer: bytes, secret: str) -> bytes:
    secret = secret.rstrip("=") or secret
    # A pattern is dear to build for every signature, and most answers plainly lack it.
    if max(re.findall(r"[A-Za-z0-9]*", secret), key=len).lower().encode() not in answer.lower():
        return answer
    return re.sub(b"".join(map(_spellings, secret)), _stars, answer, flags=re.IGNORECASE)


@lru_cache(maxsize=256)
def _spellings(char: str) -> bytes:
    """A character as it may come back: as it is, or escaped for JSON, a URL or HTML."""
    raw, point = char.encode(), ord(char)
    if char.isascii() and char.isalnum():
        return raw
    percent = b"".join(b"%%%02x" % byte for byte in raw)
    return rb"(?:\\?%b|%b|\\u%04x|&#0*%d;|&#x0*%x;|&[a-z]{2,6};|\+)" % (
        re.escape(raw),
        percent,
        point,
        point,
        point,
    )


def _stars(match: re.Match[bytes]) -> bytes:
    return b"*" * len(match[0])

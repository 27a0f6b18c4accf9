"""An event's W3C trace context, which its records keep as the text of a `traceparent` header."""

import re
from collections.abc import Iterable

TRACEPARENT = "traceparent"
_VALID = re.compile(rb"(?!ff)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}")


def read_traceparent(header: bytes | None) -> str | None:
    """Return a valid `traceparent` header's text. A malformed one is ignored, as the standard asks."""
    return header.decode() if header and _VALID.fullmatch(header) else None


def traceparent_among(headers: Iterable[tuple[str, bytes]]) -> str | None:
    """Return a record's trace context. Kafka Connect may write a header as a JSON string."""
    for name, value in headers:
        if name == TRACEPARENT:
            return read_traceparent(value and value.strip(b'"'))
    return None


def trace_id_of(traceparent: str | None) -> str | None:
    return traceparent[3:35] if traceparent else None

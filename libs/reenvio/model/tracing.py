"""An event's W3C trace context, which its records keep as the text of a `traceparent` header."""

import re

TRACEPARENT = "traceparent"
_VALID = re.compile(rb"(?!ff)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}")


def read_traceparent(header: bytes | None) -> str | None:
    """Return a valid `traceparent` header's text. A malformed one is ignored, as the standard asks."""
    return header.decode() if header and _VALID.fullmatch(header) else None


def trace_id_of(traceparent: str | None) -> str | None:
    return traceparent[3:35] if traceparent else None

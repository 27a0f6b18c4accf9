"""A producer's W3C trace context, which follows its event into the log of each attempt."""

import re

_TRACEPARENT = re.compile(rb"(?!ff)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}")


def read_traceparent(header: bytes | None) -> str | None:
    """Return a valid `traceparent` header's text. A malformed one is ignored, as the standard asks."""
    return header.decode() if header and _TRACEPARENT.fullmatch(header) else None

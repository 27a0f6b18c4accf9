"""Reads the origins in REENVIO_FRAME_ANCESTORS."""

import re
from contextlib import suppress

from yarl import URL

_SHAPE = re.compile(r"https?://[\w.-]+(:[0-9]{1,5})?/?", re.IGNORECASE)
# All that a content security policy can name. It has no way to write an IPv6 address.
_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*")


def read_origins(text: str) -> tuple[str, ...]:
    """Return the origins as a browser writes them. Commas or spaces are between them."""
    return tuple(dict.fromkeys(_origin(each.strip("\"'")) for each in text.replace(",", " ").split()))


def _origin(text: str) -> str:
    with suppress(ValueError):
        if _SHAPE.fullmatch(text) and (url := URL(text)).port and _HOST.fullmatch(url.raw_host or ""):
            return f"{url.scheme}://{url.host_port_subcomponent}"
    shown = text.rpartition("@")[2]  # without a password
    raise ValueError(f"{shown!r} is not an origin like https://panel.example.com: {_fault(text)}")


def _fault(text: str) -> str:
    if "*" in text:
        return "it has a wildcard, and each origin must be listed"
    if not text.lower().startswith(("http://", "https://")):
        return "it does not start with https:// or http://"
    if "@" in text:
        return "it has a user name"
    if re.search(r"[?#]|/.", text.partition("://")[2]):
        return "it has a path or a query"
    return "it needs a host name or an IPv4 address, and at most a port from 1 to 65535 after that"

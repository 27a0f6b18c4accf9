"""Making the TLS contexts of clients, so that a certificate gets the same verdict on every Python.

The rules are curl's, in place of Python's defaults, which changed in 3.13:

- A certificate that the user trusts is enough, even if it is an intermediate.
- OpenSSL's strict mode is off. It refuses what many private CAs make, such as a root with no key usage.
"""

import ssl
from functools import cache
from pathlib import Path

_VERIFY_FLAGS = ssl.VERIFY_X509_TRUSTED_FIRST | ssl.VERIFY_X509_PARTIAL_CHAIN


def trusting(ca_file: Path | None = None) -> ssl.SSLContext:
    """Make a context that trusts the file's authorities, or else the system's. Raises OSError."""
    context = ssl.create_default_context(cafile=ca_file)
    context.verify_flags = _VERIFY_FLAGS
    return context


def trusting_nobody() -> ssl.SSLContext:
    """Make a context into which the caller loads authorities."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.verify_flags = _VERIFY_FLAGS
    return context


@cache
def for_https() -> ssl.SSLContext:
    """Return a shared context to use in place of aiohttp's own. It trusts the system's authorities."""
    context = trusting()
    context.set_alpn_protocols(["http/1.1"])
    return context

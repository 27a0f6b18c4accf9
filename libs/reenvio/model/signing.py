"""A secret's keys, and the signatures that they make."""

import hmac
import re
from base64 import b64decode, b64encode
from binascii import b2a_base64
from functools import lru_cache
from typing import NamedTuple

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.hmac import HMAC

from reenvio.model.error_details import detail
from reenvio.model.formats import Format, KeyEncoding
from reenvio.model.templates import FormatFailed

_STRAY = re.compile(r"[^A-Za-z0-9+/=]")
_UP_TO_PADDING = re.compile(r"(?:(?:=*+[^=]){4})*?(?:=*+[^=]){2}(?:==|=?[^=]=)")


class SigningKeys(NamedTuple):
    """One secret as the keys of each scheme. There are several only where receivers differ in how they read it."""

    text: str  # what a format's {secret} stands for
    own: tuple[bytes, ...]
    standard: tuple[bytes, ...]


def signing_keys(secret: str) -> SigningKeys:
    """Derive a secret's keys. Standard Webhooks' libraries decode a string as Base64, and take bytes as they are."""
    spellings = dict.fromkeys([secret, secret.strip()])  # release 0.1.0 kept the spaces around a secret
    standard = [key for each in spellings for key in (_by_the_standard(each), *_as_libraries_read(each)) if key]
    return SigningKeys(secret, tuple(each.encode() for each in spellings), tuple(dict.fromkeys(standard)))


def _by_the_standard(secret: str) -> bytes:
    """Decode a `whsec_` secret as Base64, and take any other as it is."""
    encoded = secret.removeprefix("whsec_")
    if (digits := encoded.rstrip("=")) and len(digits) % 4 == 0:
        encoded = digits  # only some Pythons accept padding where none is needed
    try:
        return b64decode(encoded, validate=True) if secret.startswith("whsec_") else secret.encode()
    except ValueError:
        return secret.encode()


def _as_libraries_read(secret: str) -> list[bytes]:
    """Decode a secret like the lenient libraries, which ignore stray characters.

    At padding in the middle, some stop and others go on. Python's own decoder does either, depending on its version.
    """
    encoded = _STRAY.sub("", secret.removeprefix("whsec_")) + "==" if secret.isascii() else ""
    padded = _UP_TO_PADDING.match(encoded)
    readings = (each.replace("=", "") for each in (padded[0] if padded else encoded, encoded))
    return [b64decode(digits + "=" * (-len(digits) % 4)) for digits in readings if len(digits) % 4 != 1]


def signature(key: bytes, t: int, body: bytes) -> str:
    """Compute the `v1` value of X-Signature."""
    return _hmac_sha256(key, b"%d." % t + body).hex()


def standard_signature(key: bytes, message_id: str, t: int, body: bytes) -> str:
    return b2a_base64(_hmac_sha256(key, f"{message_id}.{t}.".encode() + body), newline=False).decode()


def _hmac_sha256(key: bytes, message: bytes) -> bytes:
    mac = _keyed(key).copy()
    mac.update(message)
    return mac.finalize()


@lru_cache(maxsize=10_000)
def _keyed(key: bytes) -> HMAC:
    """Return an HMAC to copy, since setting one up costs more than signing a small body."""
    return HMAC(key, SHA256())


def format_key(secret: str, encoding: KeyEncoding) -> bytes | None:
    """Return a secret as the key of a format's HMAC, or None if it is not in that encoding."""
    try:
        if encoding == "base64":
            digits = secret.removeprefix("whsec_").rstrip("=").replace("-", "+").replace("_", "/")
            return b64decode(digits + "=" * (-len(digits) % 4), validate=True)
        return bytes.fromhex(secret) if encoding == "hex" else secret.encode()
    except ValueError:
        return None


def format_signature(format: Format, secret: str, signed: bytes) -> str:
    """Compute a format's signature, or raise FormatFailed."""
    if (key := format_key(secret, format.key)) is None:
        raise FormatFailed(detail("secret_not_encoded", encoding=format.key))
    digest = hmac.digest(key, signed, format.algorithm)
    return digest.hex() if format.encoding == "hex" else b64encode(digest).decode()

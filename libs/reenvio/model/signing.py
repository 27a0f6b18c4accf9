"""The headers of a POST, with its two signatures."""

import hmac
from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reenvio.model.records import Delivery
from reenvio.model.urls import MASK

# Reenvio's own and those of HTTP framing: an endpoint's custom headers may replace none of them.
RESERVED_HEADERS = frozenset(
    {"content-type", "user-agent", "x-event-id", "x-event-type", "x-hook-id", "x-attempt", "x-signature"}
    | {"webhook-id", "webhook-timestamp", "webhook-signature"}
    | {"host", "content-length", "content-encoding", "transfer-encoding", "connection", "keep-alive"}
    | {"proxy-connection", "te", "trailer", "upgrade", "expect"}
)


class SigningKeys(NamedTuple):
    """One secret as the keys of each scheme. There are several only where receivers differ in how they read it."""

    own: tuple[bytes, ...]
    standard: tuple[bytes, ...]


def signing_keys(secret: str) -> SigningKeys:
    """Standard Webhooks' libraries decode a string as Base64, and take bytes as they are."""
    spellings = dict.fromkeys([secret, secret.strip()])  # release 0.1.0 kept the spaces around a secret
    standard = [key for each in spellings for key in (_by_the_standard(each), _as_a_library_reads(each)) if key]
    return SigningKeys(tuple(each.encode() for each in spellings), tuple(dict.fromkeys(standard)))


def _by_the_standard(secret: str) -> bytes:
    """A `whsec_` secret is decoded, and any other taken as it is."""
    try:
        return b64decode(secret[6:], validate=True) if secret.startswith("whsec_") else secret.encode()
    except ValueError:
        return secret.encode()


def _as_a_library_reads(secret: str) -> bytes:
    """As the most lenient one does, which ignores padding and stray characters. Empty if even that refuses it."""
    try:
        return b64decode(secret.removeprefix("whsec_") + "==")
    except ValueError:
        return b""


def signature(key: bytes, t: int, body: bytes) -> str:
    """The `v1` of X-Signature."""
    return hmac.digest(key, b"%d.%b" % (t, body), "sha256").hex()


def standard_signature(key: bytes, message_id: str, t: int, body: bytes) -> str:
    return b64encode(hmac.digest(key, b"%b.%d.%b" % (message_id.encode(), t, body), "sha256")).decode()


def unsigned_headers(delivery: Delivery, number: int, t: int, user_agent: str) -> dict[str, str]:
    return {
        "Content-Type": "application/json",
        "User-Agent": user_agent,
        "X-Event-Id": delivery.event_id,
        "X-Event-Type": delivery.event_type,
        "X-Hook-Id": delivery.code,
        "X-Attempt": str(number),
        "X-Signature": f"t={t}",
        "webhook-id": delivery.event_id if delivery.body_id == "event" else delivery.code,
        "webhook-timestamp": str(t),
    }


def sign(headers: dict[str, str], body: bytes, t: int, secrets: Sequence[SigningKeys]) -> list[str]:
    """Complete `unsigned_headers` with a signature per key and scheme, and return the signatures."""
    own = [signature(key, t, body) for keys in secrets for key in keys.own]
    standard = [standard_signature(key, headers["webhook-id"], t, body) for keys in secrets for key in keys.standard]
    headers["X-Signature"] += ",v1=" + ",v1=".join(own)
    headers["webhook-signature"] = "v1," + " v1,".join(standard)
    return own + standard


def shown_headers(delivery: Delivery, number: int, t: int, user_agent: str, masked: Iterable[str]) -> dict[str, str]:
    """The headers that were sent, without the signatures and the credentials."""
    return unsigned_headers(delivery, number, t, user_agent) | dict.fromkeys(masked, MASK)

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


class SigningKey(NamedTuple):
    """One secret, as each of the two schemes uses it."""

    whole: bytes
    standard: bytes


def signing_key(secret: str) -> SigningKey:
    """Standard Webhooks decodes a `whsec_` secret, and takes any other as it is."""
    whole = secret.encode()
    encoded = whole.removeprefix(b"whsec_")
    try:
        return SigningKey(whole, whole if encoded == whole else b64decode(encoded, validate=True))
    except ValueError:
        return SigningKey(whole, whole)


def signature(key: SigningKey, t: int, body: bytes) -> str:
    """The `v1` of X-Signature."""
    return hmac.digest(key.whole, b"%d.%b" % (t, body), "sha256").hex()


def standard_signature(key: SigningKey, message_id: str, t: int, body: bytes) -> str:
    return b64encode(hmac.digest(key.standard, b"%b.%d.%b" % (message_id.encode(), t, body), "sha256")).decode()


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


def sign(headers: dict[str, str], body: bytes, t: int, keys: Sequence[SigningKey]) -> list[str]:
    """Complete `unsigned_headers` with a signature per key and scheme, and return the signatures."""
    own = [signature(key, t, body) for key in keys]
    standard = [standard_signature(key, headers["webhook-id"], t, body) for key in keys]
    headers["X-Signature"] += ",v1=" + ",v1=".join(own)
    headers["webhook-signature"] = "v1," + " v1,".join(standard)
    return own + standard


def shown_headers(delivery: Delivery, number: int, t: int, user_agent: str, masked: Iterable[str]) -> dict[str, str]:
    """The headers that were sent, without the signatures and the credentials."""
    return unsigned_headers(delivery, number, t, user_agent) | dict.fromkeys(masked, MASK)

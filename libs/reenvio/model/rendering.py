"""The headers and the body of an attempt's POST, whether it is to be sent, shown or previewed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from reenvio.model import bodies, signing
from reenvio.model.formats import FRAMING_HEADERS, Format
from reenvio.model.records import Delivery
from reenvio.model.signing import SigningKeys
from reenvio.model.types import PING, Millis
from reenvio.model.urls import MASK

# An endpoint's own headers may replace none of these.
RESERVED_HEADERS = FRAMING_HEADERS.union(
    {"content-type", "user-agent", "x-event-id", "x-event-type", "x-hook-id", "x-attempt", "x-signature"},
    {"x-account", "webhook-id", "webhook-timestamp", "webhook-signature"},
)


class Rendered(NamedTuple):
    headers: dict[str, str]  # without those of HTTP itself, such as Host
    body: bytes
    signatures: list[str]


def render(
    format: Format | None,
    delivery: Delivery,
    event_body: bytes,
    *,
    number: int,
    at: Millis,
    user_agent: str,
    own_headers: Mapping[str, str],
    secrets: Sequence[SigningKeys],
) -> Rendered:
    """Build a POST's headers and body. A `format` of None is the built-in one, and `own_headers` are the endpoint's.

    `secrets` begin with the newest. With none, the request is safe to show: it has no signature and no secret.
    """
    if delivery.event_type == PING:  # it may carry another type's example
        delivery = replace(delivery, event_type=bodies.event_type(event_body))
    headers = {"Content-Type": "application/json", "User-Agent": user_agent}
    sends_data = format is not None and format.body == "data"
    body = bodies.event_data(event_body) if sends_data else bodies.delivery_body(event_body, delivery)
    if format is None:
        added, signatures = _built_in_headers(delivery, body, number, at // 1000, secrets)
        return Rendered({**headers, **added, **own_headers}, body, signatures)
    added, signatures = _format_headers(format, delivery, body, number, at, secrets)
    by_name = {name.lower(): (name, value) for each in (headers, added, own_headers) for name, value in each.items()}
    return Rendered(dict(by_name.values()), body, signatures)


def _built_in_headers(
    delivery: Delivery, body: bytes, number: int, t: int, secrets: Sequence[SigningKeys]
) -> tuple[dict[str, str], list[str]]:
    """Return the built-in headers and their signatures. Each secret signs as Reenvio and as Standard Webhooks."""
    message_id = delivery.event_id if delivery.body_id == "event" else delivery.code
    own = [signing.signature(key, t, body) for keys in secrets for key in keys.own]
    standard = [signing.standard_signature(key, message_id, t, body) for keys in secrets for key in keys.standard]
    headers = {
        "X-Account": delivery.account,
        "X-Event-Id": delivery.event_id,
        "X-Event-Type": delivery.event_type,
        "X-Hook-Id": delivery.code,
        "X-Attempt": str(number),
        "X-Signature": ",v1=".join([f"t={t}", *own]),
        "webhook-id": message_id,
        "webhook-timestamp": str(t),
    }
    if standard:
        headers["webhook-signature"] = "v1," + " v1,".join(standard)
    return headers, own + standard


def _format_headers(
    format: Format, delivery: Delivery, body: bytes, number: int, at: Millis, secrets: Sequence[SigningKeys]
) -> tuple[dict[str, str], list[str]]:
    """Return a format's headers and its signature. Only the newest secret signs, since receivers expect one."""
    values: dict[str, object] = {
        "timestamp": at // 1000,
        "timestamp_ms": at,
        "event_id": delivery.event_id,
        "delivery_code": delivery.code,
        "type": delivery.event_type,
        "attempt": number,
    }
    signatures = [signing.format_signature(format, keys.own[0], values, body) for keys in secrets[:1]]
    values["signature"], values["secret"] = (signatures[0], secrets[0].text) if secrets else (MASK, MASK)
    return {name: template.format_map(values) for name, template in format.headers}, signatures

"""The URL, headers and body of an attempt's POST, whether it is to be sent, shown or previewed."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from reenvio.model import bodies, signing
from reenvio.model.error_details import detail
from reenvio.model.form_bodies import FORM_TYPE, form_body
from reenvio.model.formats import DOT_SEGMENT, FRAMING_HEADERS, Format, templates_of
from reenvio.model.records import Delivery
from reenvio.model.signing import SigningKeys
from reenvio.model.templates import FormatFailed, Values
from reenvio.model.types import PING, Millis
from reenvio.model.urls import MASK

# An endpoint's own headers may replace none of these.
RESERVED_HEADERS = FRAMING_HEADERS.union(
    {"content-type", "user-agent", "x-event-id", "x-event-type", "x-hook-id", "x-attempt", "x-signature"},
    {"x-account", "webhook-id", "webhook-timestamp", "webhook-signature"},
)
# Slots go by the size of an event, so a body must stay in proportion to it.
_MAX_BODY, _BODY_ALLOWANCE, _BODY_GROWTH = 1024 * 1024, 32 * 1024, 8
_JSON_TYPE = "application/json"
_MAX_TEXT = 8 * 1024  # of a header, a URL's suffix or its query


class Content(Struct, frozen=True, gc=False):
    """What every attempt of a delivery is made from."""

    delivery: Delivery
    event_body: bytes
    charge_code: str | None = None
    order_code: str | None = None


class Rendered(Struct, frozen=True, gc=False):
    headers: dict[str, str]  # without those of HTTP itself, such as Host
    body: bytes
    signatures: list[str]
    url_suffix: str = ""
    query: str = ""

    def url(self, registered: str) -> str:
        """Add the format's suffix and query to a target's URL, or to its path and query alone."""
        if not (self.url_suffix or self.query):
            return registered
        path, _, own = registered.partition("#")[0].partition("?")
        path = path.removesuffix("/") + self.url_suffix if self.url_suffix else path
        return f"{path}?{query}" if (query := "&".join(filter(None, (own, self.query)))) else path


def render(
    format: Format | None,
    content: Content,
    *,
    number: int,
    at: Millis,
    user_agent: str,
    own_headers: Mapping[str, str],
    secrets: Sequence[SigningKeys],
) -> Rendered:
    """Build a POST, or raise FormatFailed. A `format` of None is the built-in one. `own_headers` are the endpoint's.

    `secrets` begin with the newest. With none, the request is safe to show: it has no signature and no secret.
    """
    delivery = content.delivery
    if delivery.event_type == PING:  # it may carry another type's example
        delivery = replace(delivery, event_type=bodies.event_type(content.event_body))
        content = replace(content, delivery=delivery)
    if format is None:
        made = _built_in(content, number, at // 1000, user_agent, secrets)
        made.headers.update(own_headers)
        return made
    headers = {"Content-Type": FORM_TYPE if format.body == "form" else _JSON_TYPE, "User-Agent": user_agent}
    made = _in_format(format, content, number, at, secrets[0] if secrets else None)
    all_headers = headers, made.headers, own_headers
    by_name = {name.lower(): (name, value) for each in all_headers for name, value in each.items()}
    return replace(made, headers=dict(by_name.values()))


def _built_in(content: Content, number: int, t: int, user_agent: str, secrets: Sequence[SigningKeys]) -> Rendered:
    """Apply the built-in format. Each secret signs as Reenvio and as Standard Webhooks."""
    delivery, own, standard = content.delivery, [], []
    body = bodies.delivery_body(content.event_body, delivery)
    # Receivers deduplicate on it, and a parent's children may use the same event ids.
    message_id = delivery.event_id if delivery.body_id == "event" and not delivery.child else delivery.code
    for keys in secrets:
        for key in keys.own:
            own.append(signing.signature(key, t, body))
        for key in keys.standard:
            standard.append(signing.standard_signature(key, message_id, t, body))
    timestamp = str(t)
    headers = {
        "Content-Type": _JSON_TYPE,
        "User-Agent": user_agent,
        "X-Account": delivery.child or delivery.account,
        "X-Event-Id": delivery.event_id,
        "X-Event-Type": delivery.event_type,
        "X-Hook-Id": delivery.code,
        "X-Attempt": str(number),
        "X-Signature": ",v1=".join([f"t={timestamp}", *own]),
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
    }
    if standard:
        headers["webhook-signature"] = "v1," + " v1,".join(standard)
    return Rendered(headers, body, own + standard)


def _in_format(format: Format, content: Content, number: int, at: Millis, keys: SigningKeys | None) -> Rendered:
    """Apply a format. Only the newest secret signs, since receivers expect one signature."""
    templates, data = templates_of(format), bodies.event_data(content.event_body)
    named = _named_values(content, number, at)
    named["secret"], named["signature"] = (keys.text if keys else MASK).encode(), MASK.encode()
    values, limit = Values(named, data), min(_MAX_BODY, _BODY_ALLOWANCE + _BODY_GROWTH * len(data))

    def made_body() -> bytes:
        match format.body:
            case "template":
                return templates.body.fill(values, limit)
            case "form":
                return form_body(data, limit)
        return data if format.body == "data" else bodies.delivery_body(content.event_body, content.delivery)

    # Either the signature covers the body, or the body may hold the signature.
    named["body"], signatures = made_body() if templates.signs_body else b"", []
    if keys and templates.is_signed:
        signatures = [signing.format_signature(format, keys.own[0].decode(), templates.signed.fill(values, 2 * limit))]
        named["signature"] = signatures[0].encode()
    if DOT_SEGMENT.search(suffix := templates.url_suffix.fill(values, _MAX_TEXT).decode()):
        raise FormatFailed(detail("value_in_path"))
    return Rendered(
        {name: template.fill(values, _MAX_TEXT).decode() for name, template in templates.headers.items()},
        named["body"] if templates.signs_body else made_body(),
        signatures,
        suffix,
        templates.query.fill(values, _MAX_TEXT).decode(),
    )


def _named_values(content: Content, number: int, at: Millis) -> dict[str, bytes]:
    delivery = content.delivery
    return {
        "timestamp": b"%d" % (at // 1000),
        "timestamp_ms": b"%d" % at,
        "event_id": delivery.event_id.encode(),
        "delivery_code": delivery.code.encode(),
        "type": delivery.event_type.encode(),
        "attempt": b"%d" % number,
        "account": (delivery.child or delivery.account).encode(),
        "mode": delivery.mode.encode(),
        "live": b"true" if delivery.mode == "live" else b"false",
        "created_at": bodies.event_time(content.event_body),
        "charge_code": (content.charge_code or "").encode(),
        "order_code": (content.order_code or "").encode(),
    }

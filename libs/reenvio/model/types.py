"""The enumerations and ids that every part shares. docs/architecture.md has the glossary."""

import re
from hashlib import blake2b
from typing import Literal, NamedTuple, NewType, TypeAlias

Millis: TypeAlias = int  # since the Unix epoch, or a length of time
Sealed = NewType("Sealed", str)  # encrypted by the vault

Mode = Literal["live", "test"]
MODES: tuple[Mode, ...] = ("live", "test")
BodyId = Literal["event", "delivery"]
ClientAuth = Literal["basic", "body"]  # where an OAuth 2 client puts its id and secret
TargetKind = Literal["endpoint", "postback"]
Trigger = Literal["automatic", "manual", "ping"]
Status = Literal["success", "failed", "dead"]
Error = Literal[
    "http_error",
    "timeout",
    "dns_error",
    "connection_failed",
    "tls_error",
    "invalid_response",
    "auth_failed",
    "blocked_address",
    "invalid_url",
    "endpoint_disabled",
    "endpoint_deleted",
    "expired",
    "cancelled",
    "erased",
]
EndpointError = Literal["endpoint_disabled", "endpoint_deleted"]
StopReason = Literal["cancelled", "erased"]  # why an event is never sent again
STOP_REASONS = frozenset({"cancelled", "erased"})
# These attempts made no request, and say nothing about the receiver.
NOT_TRIED = ("endpoint_disabled", "endpoint_deleted", "expired", "cancelled", "erased")
NotSentReason = Literal["deliver_false", "too_old", "outside_window", "no_endpoint", "not_subscribed", "filtered"]
DisabledReason = Literal["gone", "failing"]

PING = "ping"
DELIVERY_DEAD = "webhook.delivery_dead"
ENDPOINT_DISABLED = "webhook.endpoint_disabled"
ENDPOINT_FAILING = "webhook.endpoint_failing"
ENDPOINT_RECOVERED = "webhook.endpoint_recovered"
NOTICES = frozenset({DELIVERY_DEAD, ENDPOINT_DISABLED, ENDPOINT_FAILING, ENDPOINT_RECOVERED})

# The characters that an id or a code cannot hold. `isprintable` would also refuse a no-break space or a new emoji.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class Scope(NamedTuple):
    """One account in one mode. Nothing is ever seen across scopes."""

    account: str
    mode: Mode


def target_kind(endpoint_id: str | None) -> TargetKind:
    return "endpoint" if endpoint_id else "postback"


def is_generated(endpoint_id: str) -> bool:
    """By Reenvio, and not imported from another sender."""
    return len(endpoint_id) == 28 and endpoint_id.startswith("we_")


def derived_id(prefix: str, *parts: object) -> str:
    """An id that is a hash of its parts, so that repeating a step gives the same id."""
    return f"{prefix}_{blake2b(chr(0).join(map(str, parts)).encode(), digest_size=12).hexdigest()}"


def delivery_code(account: str, mode: Mode, event_id: str, endpoint_id: str | None) -> str:
    return derived_id("hook", account, mode, event_id, endpoint_id or "postback")


def dead_notice_id(code: str) -> str:
    """Of the event that tells a seller that this delivery is dead."""
    return derived_id("evt", code)

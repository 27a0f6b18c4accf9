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
Trigger = Literal["automatic", "manual", "ping", "probe"]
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
    "format_failed",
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
LASTING_ERRORS = ("expired", "invalid_url", "format_failed")  # another attempt would end the same way
NotSentReason = Literal["deliver_false", "too_old", "outside_window", "no_endpoint", "not_subscribed", "filtered"]
PASSED_OVER = ("too_old", "outside_window")  # the event was published outside its account's window
DisabledReason = Literal["gone", "failing"]

BY_ID_ALONE = 0  # the variant of every event that release 0.1.0 or 0.2.0 accepted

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


class Target(NamedTuple):
    """Where a delivery goes: to an endpoint, or to its event's postback URL."""

    endpoint_id: str | None

    @classmethod
    def named(cls, key: str) -> "Target":
        return POSTBACK if key == POSTBACK.key else cls(key)

    @property
    def key(self) -> str:
        """Return the name that links, replays and the backlog's counts use. A scope's postbacks count as one."""
        return self.endpoint_id or "postbacks"

    @property
    def kind(self) -> TargetKind:
        return "endpoint" if self.endpoint_id else "postback"


POSTBACK = Target(None)


def is_generated(endpoint_id: str) -> bool:
    """Tell whether Reenvio made this endpoint id, as opposed to importing it from another sender."""
    return len(endpoint_id) == 28 and endpoint_id.startswith("we_")


def derived_id(prefix: str, *parts: object) -> str:
    """Hash the parts into an id, so that repeating a step gives the same id."""
    return _hashed_id(prefix, "\0".join(map(str, parts)))


def _hashed_id(prefix: str, text: str) -> str:
    return f"{prefix}_{blake2b(text.encode(), digest_size=12).hexdigest()}"


def variant_of(type: str, charge_code: str | None, order_code: str | None, origin: str | None = None) -> int:
    """Return the number that tells apart a scope's events with one id. It fits a bigint."""
    text = f"{type}\0{charge_code or ''}\0{order_code or ''}" + (f"\0{origin}" if origin else "")
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


def delivery_code(account: str, mode: Mode, event_id: str, variant: int, endpoint_id: str | None) -> str:
    text = f"{account}\0{mode}\0{event_id}\0{endpoint_id or 'postback'}"
    return _hashed_id("hook", text if variant == BY_ID_ALONE else f"{text}\0{variant}")


def dead_notice_id(code: str) -> str:
    """Return the id of the event that tells a seller that this delivery is dead."""
    return derived_id("evt", code)

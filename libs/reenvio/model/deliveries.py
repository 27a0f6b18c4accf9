"""Who gets an event, and its records: a fact, and a delivery with a first attempt for each target."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Raw

from reenvio.model import bodies
from reenvio.model.accounts import Account, Endpoint
from reenvio.model.events import InputEvent
from reenvio.model.filters import Body
from reenvio.model.ordering import sequence_of
from reenvio.model.records import Attempt, Delivery, EventAccepted, Replay
from reenvio.model.types import NOTICES, Millis, Mode, NotSentReason, delivery_code, variant_of
from reenvio.model.urls import Url


def subscribes(patterns: Iterable[str], event_type: str) -> bool:
    """Tell whether a pattern matches: an exact type, a prefix (`charge.` or `charge.*`), or `*` for all but notices."""
    for pattern in patterns:
        if pattern == "*":
            if event_type not in NOTICES:
                return True
        elif type_matches(pattern, event_type):
            return True
    return False


def wants(endpoint: Endpoint, event_type: str, of_child: bool) -> bool:
    """Tell whether an endpoint gets such an event, if the event passes its filter."""
    return (endpoint.include_children or not of_child) and subscribes(endpoint.events, event_type)


def type_matches(pattern: str, event_type: str) -> bool:
    """Tell whether a pattern matches an event type. Unlike in `subscribes`, `*` also matches notices."""
    return pattern == event_type or (pattern[-1] in ".*" and event_type.startswith(pattern.rstrip("*")))


def replay_covers(replay: Replay, event_type: str, created_at: Millis) -> bool:
    is_within = replay.since <= created_at and (replay.until is None or created_at <= replay.until)
    return is_within and type_matches(replay.event_type or "*", event_type)


def choose_endpoints(
    account: Account,
    mode: Mode,
    event_type: str,
    body: Callable[[], bytes],
    *,
    has_postback: bool = False,
    of_child: bool = False,
) -> tuple[list[Endpoint], NotSentReason | None]:
    """Return the endpoints that get an event, or why nobody does.

    A disabled endpoint is among them: its delivery leaves the row that a replay later finds.
    """
    wanted, filtered = [], None
    for endpoint in account.endpoints:
        if endpoint.mode != mode or not wants(endpoint, event_type, of_child):
            continue
        if endpoint.filter is None or (filtered := filtered or Body(body)).passes(endpoint.filter):
            wanted.append(endpoint)
    if wanted or has_postback:
        return wanted, None
    return [], "filtered" if filtered else "not_subscribed" if account.endpoints_in(mode) else "no_endpoint"


def recipients(event: EventAccepted, endpoints: Sequence[Endpoint]) -> list[Endpoint | None]:
    """Add None to the endpoints if the event is also sent to its postback."""
    return [*endpoints, None] if event.postback and not event.not_sent_reason else [*endpoints]


def accept(
    event: InputEvent,
    endpoints: Sequence[Endpoint],
    *,
    published_at: Millis,
    now: Millis,
    directory_offset: int,
    postback: Url | None = None,
    not_sent_reason: NotSentReason | None = None,
    sequence: int = 0,
    input: int = 0,
    variant: int | None = None,
    record_key: str | None = None,
    traceparent: str | None = None,
) -> EventAccepted:
    body = bodies.event_body(event)
    if variant is None:
        variant = variant_of(event.type, event.charge_code, event.order_code, event.origin)
    return EventAccepted(  # with many keywords, a call takes three times as long
        event.account, event.mode, event.id, event.type, bodies.digest(body, variant),
        event.created_at, min(published_at, now), now, directory_offset, Raw(body),
        tuple([endpoint.id for endpoint in endpoints]), postback, not_sent_reason, event.charge_code, event.order_code,
        event.is_charge, sequence, input, event.charge_pointer, variant, record_key, traceparent=traceparent,
    )  # fmt: skip


def delivery_to(account: Account, endpoint: Endpoint | None, event: EventAccepted) -> Delivery:
    """Build the event's delivery to an endpoint or, given None, to its postback."""
    endpoint_id = endpoint.id if endpoint else None
    return Delivery(
        code=delivery_code(event.account, event.mode, event.id, event.variant, endpoint_id),
        account=event.account,
        mode=event.mode,
        event_id=event.id,
        event_type=event.type,
        digest=event.digest,
        event_at=event.created_at,
        published_at=event.published_at,
        accepted_at=event.accepted_at,
        endpoint_id=endpoint_id,
        body_id=endpoint.body_id if endpoint else "event",
        format=account.format_of(endpoint),
        child=event.child,
    )


def first_attempt(
    account: Account, endpoint: Endpoint | None, event: EventAccepted, recorded_at: Millis | None = None
) -> Attempt:
    return Attempt(
        delivery_to(account, endpoint, event),
        event.directory_offset,
        event.body,
        postback=None if endpoint else event.postback,
        traceparent=event.traceparent,
        charge_code=event.charge_code,
        sequence=sequence_of(event.variant, event.input, event.sequence),
        order_code=event.order_code,
        recorded_at=recorded_at,
    )

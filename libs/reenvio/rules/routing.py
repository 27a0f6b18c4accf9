"""Who gets an event."""

from collections.abc import Iterable, Sequence

from msgspec import Raw

from reenvio.rules import bodies
from reenvio.rules.accounts import Account, Endpoint
from reenvio.rules.events import Event
from reenvio.rules.records import Delivery, EventAccepted
from reenvio.rules.urls import Url
from reenvio.rules.words import NOTICES, Millis, NotSentReason, delivery_code


def subscribes(patterns: Iterable[str], event_type: str) -> bool:
    """A pattern is an exact type, a prefix (`charge.` or `charge.*`) or `*`, which leaves out notices."""
    for pattern in patterns:
        if pattern == "*":
            if event_type not in NOTICES:
                return True
        elif pattern == event_type or (pattern[-1] in ".*" and event_type.startswith(pattern.rstrip("*"))):
            return True
    return False


def route(event: Event, account: Account, *, too_old: bool) -> tuple[list[Endpoint], NotSentReason | None]:
    """The endpoints that get the event, or why neither they nor its postback do.

    A disabled endpoint is among them: its delivery leaves the row that a replay later finds.
    """
    if not event.deliver:
        return [], "deliver_false"
    if too_old:
        return [], "too_old"
    endpoints = account.endpoints_in(event.mode)
    subscribed = [endpoint for endpoint in endpoints if subscribes(endpoint.events, event.type)]
    if subscribed or event.postback_url:
        return subscribed, None
    return [], "not_subscribed" if endpoints else "no_endpoint"


def accept(
    event: Event,
    endpoints: Sequence[Endpoint],
    *,
    published_at: Millis,
    now: Millis,
    stamp: int,
    postback: Url | None = None,
    not_sent_reason: NotSentReason | None = None,
) -> EventAccepted:
    body = bodies.event_body(event)
    return EventAccepted(
        account=event.account,
        mode=event.mode,
        id=event.id,
        type=event.type,
        digest=bodies.digest(body),
        created_at=event.created_at,
        published_at=min(published_at, now),
        accepted_at=now,
        stamp=stamp,
        body=Raw(body),
        endpoint_ids=tuple([endpoint.id for endpoint in endpoints]),
        postback=postback,
        not_sent_reason=not_sent_reason,
        charge_code=event.charge_code,
        order_code=event.order_code,
        is_charge=event.is_charge,
    )


def delivery_to(endpoint: Endpoint | None, event: EventAccepted) -> Delivery:
    """The event's delivery to an endpoint or, given None, to its postback."""
    endpoint_id = endpoint.id if endpoint else None
    return Delivery(
        code=delivery_code(event.account, event.mode, event.id, endpoint_id),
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
    )

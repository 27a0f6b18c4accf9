"""Making the records of an accepted event: its fact, and a delivery for each target that subscribes to it."""

from collections.abc import Iterable, Sequence

from msgspec import Raw

from reenvio.model import bodies
from reenvio.model.accounts import Account, Endpoint
from reenvio.model.events import Event
from reenvio.model.records import Delivery, EventAccepted
from reenvio.model.types import NOTICES, Millis, NotSentReason, delivery_code
from reenvio.model.urls import Url


def subscribes(patterns: Iterable[str], event_type: str) -> bool:
    """A pattern is an exact type, a prefix (`charge.` or `charge.*`) or `*`, which leaves out notices."""
    for pattern in patterns:
        if pattern == "*":
            if event_type not in NOTICES:
                return True
        elif type_matches(pattern, event_type):
            return True
    return False


def type_matches(pattern: str, event_type: str) -> bool:
    """Here `*` matches every type."""
    return pattern == event_type or (pattern[-1] in ".*" and event_type.startswith(pattern.rstrip("*")))


def accept(
    event: Event,
    endpoints: Sequence[Endpoint],
    *,
    published_at: Millis,
    now: Millis,
    directory_offset: int,
    postback: Url | None = None,
    not_sent_reason: NotSentReason | None = None,
    sequence: int = 0,
    input: int = 0,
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
        directory_offset=directory_offset,
        body=Raw(body),
        endpoint_ids=tuple([endpoint.id for endpoint in endpoints]),
        postback=postback,
        not_sent_reason=not_sent_reason,
        charge_code=event.charge_code,
        order_code=event.order_code,
        is_charge=event.is_charge,
        sequence=sequence,
        input=input,
        charge_pointer=event.charge_pointer,
    )


def delivery_to(account: Account, endpoint: Endpoint | None, event: EventAccepted) -> Delivery:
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
        format=account.format_of(endpoint),
    )

"""A parent's copy of a child's event.

The copy is an event of the parent's scope, so her lists, replays and totals treat it as any other. It differs in two
ways: the child's rules also stop it, and its body is stored only with the child's event.
"""

from hashlib import blake2b

from msgspec import Raw

from reenvio.model import bodies
from reenvio.model.accounts import Account, Endpoint
from reenvio.model.deliveries import choose_endpoints
from reenvio.model.records import EventAccepted
from reenvio.model.types import BY_ID_ALONE, NOTICES, Millis
from reenvio.model.windows import window_reason


def copy_for(
    parent: Account, event: EventAccepted, deliver_from: Millis | None, *, is_own: bool = False
) -> tuple[EventAccepted, list[Endpoint]] | None:
    """Return the copy and the endpoints that get it now, or None if no endpoint of the parent wants the event.

    `deliver_from` is the installation's. The window does not apply to an event that `is_own`, which Reenvio made.
    """
    # A notice is about the child's own endpoints and postbacks.
    if event.type in NOTICES or event.not_sent_reason in ("deliver_false", "outside_window"):
        return None
    body = bodies.about_child(bytes(event.body), event.account)
    endpoints, _ = choose_endpoints(parent, event.mode, event.type, lambda: body, of_child=True)
    if not endpoints:
        return None
    if outside := None if is_own else window_reason(parent, event.published_at, deliver_from):
        endpoints = []
    variant = _variant_of_copy(event)
    copy = EventAccepted(
        parent.id, event.mode, event.id, event.type, bodies.digest(body, variant),
        event.created_at, event.published_at, event.accepted_at, event.directory_offset, Raw(body),
        tuple([each.id for each in endpoints]), None, outside, event.charge_code, event.order_code,
        sequence=event.sequence, input=event.input, variant=variant, child=event.account, child_digest=event.digest,
        traceparent=event.traceparent,
    )  # fmt: skip
    return copy, endpoints


def _variant_of_copy(event: EventAccepted) -> int:
    """Return a variant that differs between children, since they may use the same ids and codes."""
    hashed = blake2b(f"{event.account}\0{event.variant}".encode(), digest_size=8).digest()
    return int.from_bytes(hashed, signed=True) or BY_ID_ALONE + 1

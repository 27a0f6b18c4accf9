"""Why an endpoint did not get an event.

The history has only the endpoints that an event was routed to, and the directory only their present settings. Those
give the cause if the endpoint has not been changed since.
"""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from reenvio.history.rows import WholeEvent
from reenvio.model.accounts import Endpoint
from reenvio.model.deliveries import subscribes
from reenvio.model.filters import Body
from reenvio.model.types import PASSED_OVER

SkipReason = Literal["added_later", "children_not_included", "not_subscribed", "filtered", "changed_since"]


class SkippedEndpoint(Struct, frozen=True):
    endpoint_id: str
    reason: Annotated[
        SkipReason, Meta(description="With `changed_since`, it was its `events`, `filter` or `include_children` then.")
    ]
    subscribes: Annotated[bool, Meta(description="Its present `events` have the type.")]
    unmet: Annotated[list[str], Meta(description="The paths of its present `filter` that the event fails.")]


def skipped_endpoints(event: WholeEvent, without_delivery: Iterable[Endpoint]) -> list[SkippedEndpoint]:
    """Explain each endpoint, unless the event was to be sent to nobody."""
    if event.not_sent_reason in ("deliver_false", *PASSED_OVER):
        return []
    body = Body(lambda: event.body)
    return [_explained(event, body, endpoint) for endpoint in without_delivery]


def _explained(event: WholeEvent, body: Body, endpoint: Endpoint) -> SkippedEndpoint:
    has_type = subscribes(endpoint.events, event.type)
    unmet = body.unmet(endpoint.filter) if has_type and endpoint.filter and not event.erased else []
    is_unchanged = endpoint.updated_at == endpoint.created_at or endpoint.updated_at < event.accepted_at
    reason: SkipReason = "changed_since"
    if event.directory_offset <= endpoint.created_offset:
        reason = "added_later"
    elif event.child and not endpoint.include_children:
        reason = "children_not_included"
    elif event.not_sent_reason == "not_subscribed" or (is_unchanged and not has_type):
        reason = "not_subscribed"
    elif is_unchanged and endpoint.filter and (unmet or event.erased):
        reason = "filtered"
    return SkippedEndpoint(endpoint.id, reason, has_type, unmet)

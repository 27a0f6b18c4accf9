"""The events that Reenvio publishes to tell a seller that a delivery is dead or an endpoint was disabled."""

from msgspec import Raw

from reenvio.model.accounts import Endpoint
from reenvio.model.encoding import encode
from reenvio.model.events import Publication
from reenvio.model.records import AttemptFinished
from reenvio.model.times import HOUR
from reenvio.model.types import DELIVERY_DEAD, ENDPOINT_DISABLED, derived_id
from reenvio.model.urls import masked

QUIET_FOR = HOUR  # between notices of dead deliveries to one destination


def delivery_dead(last: AttemptFinished) -> Publication:
    delivery = last.delivery
    subject = {
        "code": delivery.code,
        "attempt_id": last.id,
        "event_id": delivery.event_id,
        "event_type": delivery.event_type,
        "endpoint_id": delivery.endpoint_id,
        "url": last.url,
        "attempts": last.number,
        "status_code": last.status_code,
        "error": last.error,
    }
    data = Raw(encode({"object": subject}))
    return Publication(delivery.account, delivery.mode, DELIVERY_DEAD, data, derived_id("evt", delivery.code))


def endpoint_disabled(account: str, endpoint: Endpoint) -> Publication:
    subject = {
        "endpoint_id": endpoint.id,
        "url": masked(endpoint.url.shown),
        "disabled_reason": endpoint.disabled_reason,
    }
    event_id = derived_id("evt", endpoint.id, endpoint.updated_at)
    return Publication(account, endpoint.mode, ENDPOINT_DISABLED, Raw(encode({"object": subject})), event_id)

"""The events that Reenvio publishes to tell a seller of a dead delivery, or of a change in a destination's health."""

from collections.abc import Mapping

from msgspec import Raw

from reenvio.controls.stopping import erased_url
from reenvio.dispatcher.outcome import Outcome
from reenvio.model.accounts import Endpoint
from reenvio.model.encoding import encode
from reenvio.model.events import Publication
from reenvio.model.records import AttemptFinished, Delivery
from reenvio.model.times import HOUR, format_time
from reenvio.model.types import (
    DELIVERY_DEAD,
    ENDPOINT_DISABLED,
    ENDPOINT_FAILING,
    ENDPOINT_RECOVERED,
    Millis,
    dead_notice_id,
    derived_id,
)
from reenvio.model.url_secrets import without_secrets

QUIET_FOR = HOUR  # between notices of dead deliveries to one destination


def delivery_dead(last: AttemptFinished, at: Millis) -> Publication:
    delivery = last.delivery
    subject = {
        "code": delivery.code,
        "attempt_id": last.id,
        "event_id": delivery.event_id,
        "event_type": delivery.event_type,
        "endpoint_id": delivery.endpoint_id,
        "url": without_secrets(last.url),
        "attempts": last.number,
        "status_code": last.status_code,
        "error": last.error,
    }
    data = Raw(encode({"object": subject | ({"account": delivery.child} if delivery.child else {})}))
    return Publication(
        delivery.account, delivery.mode, DELIVERY_DEAD, data, dead_notice_id(delivery.code), format_time(at)
    )


def endpoint_disabled(account: str, endpoint: Endpoint) -> Publication:
    subject = {
        "endpoint_id": endpoint.id,
        "url": without_secrets(endpoint.url.shown),
        "disabled_reason": endpoint.disabled_reason,
    }
    event_id = derived_id("evt", endpoint.id, endpoint.updated_at)
    data = Raw(encode({"object": subject}))
    return Publication(account, endpoint.mode, ENDPOINT_DISABLED, data, event_id, format_time(endpoint.updated_at))


def endpoint_failing(
    delivery: Delivery, url: str, since: Millis, failures: int, last: Outcome, at: Millis
) -> Publication:
    details = {
        "failing_since": format_time(since),
        "failures": failures,
        "status_code": last.status_code,
        "error": last.error,
    }
    return _about_destination(ENDPOINT_FAILING, delivery, url, since, details, at)


def endpoint_recovered(delivery: Delivery, url: str, episode: Millis, at: Millis) -> Publication:
    return _about_destination(ENDPOINT_RECOVERED, delivery, url, episode, {}, at)


def _about_destination(
    type: str, to: Delivery, url: str, episode: Millis, details: Mapping[str, object], at: Millis
) -> Publication:
    """Build a notice about a destination. A postback shows only its host, since the rest belongs to one charge."""
    subject = {"endpoint_id": to.endpoint_id, "url": without_secrets(erased_url(url, to.target)), **details}
    event_id = derived_id("evt", type, to.endpoint_id or subject["url"], episode)
    return Publication(to.account, to.mode, type, Raw(encode({"object": subject})), event_id, format_time(at))

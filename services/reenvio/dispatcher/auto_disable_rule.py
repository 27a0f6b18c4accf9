"""When an endpoint that has `auto_disable` on is disabled: on a 410, or after five days of only failures."""

from msgspec.structs import replace

from reenvio.dispatcher.outcome import Outcome
from reenvio.model.accounts import Endpoint
from reenvio.model.times import DAY
from reenvio.model.types import Millis

FAILING_FOR = 5 * DAY


def after_outcome(endpoint: Endpoint, outcome: Outcome, now: Millis) -> Endpoint:
    """Return the endpoint after a POST's outcome. It is the same object if nothing changes."""
    if not (endpoint.auto_disable and endpoint.enabled):
        return endpoint
    if outcome.error is None:
        return endpoint if endpoint.failing_since is None else replace(endpoint, failing_since=None)
    if outcome.status_code == 410:
        return replace(endpoint, enabled=False, disabled_reason="gone", failing_since=None, updated_at=now)
    if endpoint.failing_since is None:
        return replace(endpoint, failing_since=now)
    if now - endpoint.failing_since >= FAILING_FOR:
        return replace(endpoint, enabled=False, disabled_reason="failing", failing_since=None, updated_at=now)
    return endpoint

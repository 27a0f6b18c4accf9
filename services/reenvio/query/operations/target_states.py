"""The state of each target of a scope. A target is an endpoint, or all postbacks together."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from reenvio.model.accounts import Endpoint
from reenvio.model.errors import Unavailable
from reenvio.model.records import POSTBACKS
from reenvio.model.times import DAY
from reenvio.model.types import Millis, Scope
from reenvio.postgres import attempts, open_deliveries
from reenvio.postgres.database import Row
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.endpoint_certificates import expiries
from reenvio.query.operations.endpoints import BacklogView, backlog_view
from reenvio.runtime.clock import now

State = Literal["disabled", "paused", "unknown", "failing", "incomplete", "recovered", "healthy", "idle"]

_WARNED_BEFORE = 30 * DAY  # a certificate expires


class Activity:
    """The totals of some hours of attempts. Those that made no request are not among them."""

    def __init__(self, hours: Sequence[Row]) -> None:
        self.hours = hours
        self.succeeded, self.failed, answered, total_ms = (
            sum(row[name] for row in hours) for name in ("succeeded", "failed", "answered", "response_ms")
        )
        self.total = self.succeeded + self.failed
        self.response_ms = total_ms / answered if answered else None
        self.last_success_at, self.last_failure_at = (
            max((row[name] or 0 for row in hours), default=0) for name in ("last_success_at", "last_failure_at")
        )


class Undelivered(NamedTuple):
    """What a replay could send, from the whole history."""

    total: int = 0
    since: Millis | None = None

    @property
    def may_be_more(self) -> bool:
        return self.total >= open_deliveries.MOST_COUNTED


class TargetState(NamedTuple):
    endpoint: Endpoint | None
    activity: Activity | None  # None while Postgres is down
    undelivered: Undelivered
    backlog: BacklogView
    is_paused_by_operator: bool

    @property
    def key(self) -> str:
        return self.endpoint.id if self.endpoint else POSTBACKS

    @property
    def filters(self) -> dict[str, str]:
        """Those that select its attempts, or a replay of it."""
        return {"endpoint_id": self.endpoint.id} if self.endpoint else {"target": "postback"}

    @property
    def state(self) -> State:
        if self.endpoint and not self.endpoint.enabled:
            return "disabled"
        if self.is_paused_by_operator or (self.endpoint and self.endpoint.paused):
            return "paused"
        if (activity := self.activity) is None:
            return "unknown"
        if activity.last_failure_at > activity.last_success_at:
            return "failing"
        if self.undelivered.total:
            return "incomplete"
        return "recovered" if activity.failed > activity.succeeded else "healthy" if activity.total else "idle"

    @property
    def needs_attention(self) -> bool:
        return self.state in ("failing", "incomplete") or bool(self.endpoint and self.endpoint.disabled_reason)

    @property
    def certificates(self) -> dict[str, Millis]:
        """When each expires."""
        return expiries(self.endpoint) if self.endpoint else {}

    @property
    def expiring_certificates(self) -> list[tuple[str, Millis, bool]]:
        """Each with whether it has expired already."""
        return [(name, end, end < now()) for name, end in self.certificates.items() if end < now() + _WARNED_BEFORE]


async def target_states(
    backend: Backend, scope: Scope, endpoints: Sequence[Endpoint | None], since: Millis
) -> tuple[Activity | None, list[TargetState]]:
    """The activity of the whole scope since then, and these targets' states. Those needing attention come first."""
    ids = [each.id if each else "" for each in endpoints]
    hours, missing = None, {}
    with suppress(Unavailable):
        async with backend.connection(scope) as connection:
            counts = await open_deliveries.undelivered(connection, scope, ids)
            # An event's time is its producer's, and may be in the future.
            missing = {
                row["endpoint_id"]: Undelivered(row["count"], min(row["since"], since))
                for row in counts
                if row["count"]
            }
            hours = await attempts.activity(connection, scope, since)
    by_target = defaultdict(list)
    for row in hours or ():
        by_target[row["endpoint_id"]].append(row)
    is_paused = backend.rules.is_paused(backend.account(scope.account))
    states = [
        TargetState(
            endpoint,
            None if hours is None else Activity(by_target[id_]),
            missing.get(id_, Undelivered()),
            backlog_view(backend, scope, id_),
            is_paused,
        )
        for id_, endpoint in zip(ids, endpoints, strict=True)
    ]
    states.sort(key=lambda target: not target.needs_attention)
    return None if hours is None else Activity(hours), states

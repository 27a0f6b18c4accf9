"""The state of each target of a scope. All its postbacks count as one."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from reenvio.history.rows import HourTotals, UndeliveredCount
from reenvio.model.accounts import Endpoint
from reenvio.model.errors import Unavailable
from reenvio.model.times import DAY
from reenvio.model.types import POSTBACK, Millis, Scope, Target
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.endpoints.certificates import expiries
from reenvio.query.operations.endpoints.endpoints import BacklogView, backlog_view
from reenvio.query.operations.history.outlook import Outlook, outlook_of
from reenvio.runtime.clock import now

Condition = Literal[
    "disabled", "suspended", "paused", "unknown", "failing", "incomplete", "recovered", "healthy", "idle"
]

_WARNED_BEFORE = 30 * DAY  # a certificate expires


class Activity:
    """The totals of some hours of attempts. Those that made no request are not among them."""

    def __init__(self, hours: Sequence[HourTotals]) -> None:
        self.hours = hours
        self.succeeded, self.failed = sum(each.succeeded for each in hours), sum(each.failed for each in hours)
        self.total, answered = self.succeeded + self.failed, sum(each.answered for each in hours)
        self.response_ms = sum(each.response_ms for each in hours) / answered if answered else None
        self.last_success_at = max((each.last_success_at for each in hours), default=0)
        self.last_failure_at = max((each.last_failure_at for each in hours), default=0)


class TargetState(NamedTuple):
    key: str
    endpoint: Endpoint | None
    activity: Activity | None  # None while Postgres is down
    undelivered: UndeliveredCount
    backlog: BacklogView
    outlook: Outlook  # of the deliveries that wait

    @property
    def filters(self) -> dict[str, str]:
        """Return the filters that select its attempts, or a replay of it."""
        return {"endpoint_id": self.endpoint.id} if self.endpoint else {"target": POSTBACK.kind}

    @property
    def state(self) -> Condition:
        if self.outlook.next == "skip":
            return "disabled"
        if self.outlook.held_by:
            return "suspended" if "suspension" in self.outlook.held_by else "paused"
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
        """Return when each certificate expires."""
        return expiries(self.endpoint) if self.endpoint else {}

    @property
    def expiring_certificates(self) -> list[tuple[str, Millis, bool]]:
        """Return the certificates that expire soon, each with its end and whether that has passed."""
        return [(name, end, end < now()) for name, end in self.certificates.items() if end < now() + _WARNED_BEFORE]


async def target_states(
    backend: Backend, scope: Scope, since: Millis, only: Target | None = None
) -> tuple[Activity | None, list[TargetState]]:
    """Return the scope's activity since then, and the state of its targets. Those needing attention come first."""
    account = backend.accounts[scope.account]
    targets = [only] if only else [*(each.target for each in account.endpoints_in(scope.mode)), POSTBACK]
    hours, missing = None, {}
    with suppress(Unavailable):
        async with backend.history.session(scope) as session:
            for target, count in (await session.totals.undelivered(scope, targets)).items():
                # An event's time is its producer's, and may be in the future.
                missing[target] = count._replace(since=min(count.since, since))
            hours = await session.totals.by_hour(scope, since)
    by_target = defaultdict(list)
    for each in hours or ():
        by_target[each.target].append(each)
    states = [
        TargetState(
            target.key,
            account.endpoint_of(scope.mode, target),
            None if hours is None else Activity(by_target[target]),
            missing.get(target, UndeliveredCount()),
            backlog_view(backend.backlog, scope, target),
            outlook_of(backend.controls.rules, account, scope.mode, target),
        )
        for target in targets
    ]
    return None if hours is None else Activity(hours), sorted(states, key=lambda each: not each.needs_attention)

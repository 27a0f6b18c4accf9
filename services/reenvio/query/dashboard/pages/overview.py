"""The overview page, and the page of each target. A target is an endpoint, or all postbacks together."""

from collections import defaultdict
from typing import NamedTuple

from aiohttp import web

from reenvio.model.accounts import Endpoint
from reenvio.model.times import DAY
from reenvio.model.types import Millis
from reenvio.postgres import attempts
from reenvio.postgres.database import Row
from reenvio.query.dashboard.activity_chart import Activity, Period, Span, periods
from reenvio.query.dashboard.rendering import link
from reenvio.query.dashboard.request_context import RequestContext, as_body, if_available
from reenvio.query.operations.attempts import AttemptQuery, AttemptView, list_attempts
from reenvio.query.operations.endpoint_certificates import expiries
from reenvio.query.operations.endpoints import BacklogView, backlog_view, find_endpoint
from reenvio.query.operations.schemas import Page
from reenvio.query.operations.secrets import get_postback_secret, retiring
from reenvio.runtime.clock import now

_LATEST = 10  # attempts on a target's page
_WARNED_BEFORE = 30 * DAY  # a certificate expires


class Target(NamedTuple):
    endpoint: Endpoint | None  # None stands for all postbacks
    activity: Activity | None  # None while Postgres is down
    backlog: BacklogView
    is_paused_by_operator: bool
    certificates: dict[str, Millis]  # when each expires

    @property
    def expiring_certificates(self) -> list[tuple[str, Millis, bool]]:
        """Each with whether it has expired already."""
        return [(name, end, end < now()) for name, end in self.certificates.items() if end < now() + _WARNED_BEFORE]

    @property
    def state(self) -> str:
        if self.endpoint and not self.endpoint.enabled:
            return "disabled"
        if self.is_paused_by_operator or (self.endpoint and self.endpoint.paused):
            return "paused"
        return self.activity.state if self.activity else "unknown"

    @property
    def needs_attention(self) -> bool:
        return self.state == "failing" or bool(self.endpoint and self.endpoint.disabled_reason)

    @property
    def key(self) -> str:
        return self.endpoint.id if self.endpoint else "postbacks"

    @property
    def address(self) -> str:
        return link("endpoints", self.endpoint.id) if self.endpoint else link("postbacks")

    @property
    def filters(self) -> dict[str, str]:
        """The filters that select this target's attempts."""
        return {"endpoint_id": self.endpoint.id} if self.endpoint else {"target": "postback"}


async def show(context: RequestContext) -> web.Response:
    overall, targets = await _activity(context, [*context.endpoints.values(), None])
    targets.sort(key=lambda target: not target.needs_attention)
    return context.page("overview", span=_span(context), overall=overall, targets=targets)


async def show_endpoint(context: RequestContext) -> web.Response:
    if deleted := context.backend.account(context.scope.account).deleted_url(context.scope.mode, context.id):
        return context.page("deleted_endpoint", url=deleted.shown)
    endpoint = await find_endpoint(context.backend, context.scope, context.id)
    target, latest = await _history(context, endpoint)
    earlier = retiring(context.backend, context.scope, endpoint)
    return context.page("endpoint", span=_span(context), target=target, latest=latest, retiring=earlier)


async def show_postbacks(context: RequestContext) -> web.Response:
    target, latest = await _history(context, None)
    earlier = (await get_postback_secret(context.backend, context.scope)).retiring_secrets
    return context.page("postbacks", span=_span(context), target=target, latest=latest, retiring=earlier)


async def _history(context: RequestContext, endpoint: Endpoint | None) -> tuple[Target, Page[AttemptView] | None]:
    _, [target] = await _activity(context, [endpoint])
    if target.activity is None:
        return target, None
    query = as_body({"limit": _LATEST, **target.filters}, AttemptQuery)
    return target, await if_available(list_attempts(context.backend, context.scope, query))


async def _activity(context: RequestContext, endpoints: list[Endpoint | None]) -> tuple[Activity | None, list[Target]]:
    """The activity of the whole scope, and of each of these targets."""
    bars = periods(_span(context), context.time, now())
    rows = await if_available(_sums(context, bars))
    by_endpoint = defaultdict(list)
    for row in rows or ():
        by_endpoint[row["endpoint_id"] or None].append(row)

    def target(endpoint: Endpoint | None) -> Target:
        endpoint_id = endpoint.id if endpoint else None
        activity = None if rows is None else Activity(by_endpoint[endpoint_id], bars)
        backlog = backlog_view(context.backend, context.scope, endpoint_id)
        return Target(endpoint, activity, backlog, context.is_paused, expiries(endpoint) if endpoint else {})

    return None if rows is None else Activity(rows, bars), list(map(target, endpoints))


async def _sums(context: RequestContext, bars: list[Period]) -> list[Row]:
    async with context.backend.connection(context.scope) as connection:
        return await attempts.activity(connection, context.scope, since=bars[0].hours[0])


def _span(context: RequestContext) -> Span:
    return "7d" if context.form.get("span") == "7d" else "24h"

"""How the targets are doing: all of them at a glance, and each with its history."""

from collections import defaultdict
from typing import NamedTuple

from aiohttp import web

from reenvio.model.accounts import Endpoint
from reenvio.postgres import attempts
from reenvio.postgres.database import Row
from reenvio.query.dashboard.activity_chart import Activity, Period, Span, periods
from reenvio.query.dashboard.rendering import link
from reenvio.query.dashboard.request_context import Visit, as_body, if_available
from reenvio.query.operations.attempts import AttemptQuery, AttemptView, list_attempts
from reenvio.query.operations.endpoints import find_endpoint
from reenvio.query.operations.schemas import Page
from reenvio.runtime.clock import now

_LATEST = 10  # attempts on a target's page


class Target(NamedTuple):
    endpoint: Endpoint | None  # None stands for all postbacks
    activity: Activity | None  # None while Postgres is down

    @property
    def state(self) -> str:
        if self.endpoint and not self.endpoint.enabled:
            return "disabled"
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
        """Those that list its attempts."""
        return {"endpoint_id": self.endpoint.id} if self.endpoint else {"target": "postback"}


async def show(visit: Visit) -> web.Response:
    overall, targets = await _survey(visit, [*visit.endpoints.values(), None])
    targets.sort(key=lambda target: not target.needs_attention)
    return visit.page("overview", span=_span(visit), overall=overall, targets=targets)


async def show_endpoint(visit: Visit) -> web.Response:
    if deleted := visit.backend.account(visit.scope.account).deleted_url(visit.scope.mode, visit.id):
        return visit.page("deleted_endpoint", url=deleted.shown)
    endpoint = await find_endpoint(visit.backend, visit.scope, visit.id)
    target, latest = await _history(visit, endpoint)
    return visit.page("endpoint", span=_span(visit), target=target, latest=latest)


async def show_postbacks(visit: Visit) -> web.Response:
    target, latest = await _history(visit, None)
    return visit.page("postbacks", span=_span(visit), target=target, latest=latest)


async def _history(visit: Visit, endpoint: Endpoint | None) -> tuple[Target, Page[AttemptView] | None]:
    _, [target] = await _survey(visit, [endpoint])
    if target.activity is None:
        return target, None
    query = as_body({"limit": _LATEST, **target.filters}, AttemptQuery)
    return target, await if_available(list_attempts(visit.backend, visit.scope, query))


async def _survey(visit: Visit, endpoints: list[Endpoint | None]) -> tuple[Activity | None, list[Target]]:
    """The activity of the whole scope, and of each of these targets."""
    bars = periods(_span(visit), visit.time, now())
    rows = await if_available(_sums(visit, bars))
    if rows is None:
        return None, [Target(each, None) for each in endpoints]
    by_endpoint = defaultdict(list)
    for row in rows:
        by_endpoint[row["endpoint_id"]].append(row)
    targets = [Target(each, Activity(by_endpoint[each.id if each else ""], bars)) for each in endpoints]
    return Activity(rows, bars), targets


async def _sums(visit: Visit, bars: list[Period]) -> list[Row]:
    async with visit.backend.database.connection() as connection:
        return await attempts.activity(connection, visit.scope, since=bars[0].hours[0])


def _span(visit: Visit) -> Span:
    return "7d" if visit.form.get("span") == "7d" else "24h"

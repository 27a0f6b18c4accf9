"""The pages that say whether everything is flowing, and who is failing. The first works without Postgres."""

import asyncio
from contextlib import suppress

from aiohttp import web

from reenvio.model.errors import RateLimited, Unavailable
from reenvio.model.times import HOUR, format_time
from reenvio.query.operations.controls.pauses import known_pauses
from reenvio.query.operations.controls.pipeline_status import LATEST_REJECTED
from reenvio.query.operations.history.failing import FailingQuery, latest_conflicts, list_failing
from reenvio.query.operations.paging import PageQuery
from reenvio.query.web.console.context import ConsoleContext
from reenvio.query.web.ui.list_filters import read_filters
from reenvio.query.web.ui.request_context import if_available
from reenvio.runtime.clock import now

_BRIEF_WAIT = 1  # seconds, since the page matters most when Postgres hangs


async def show(context: ConsoleContext) -> web.Response:
    backend = context.backend
    pauses = known_pauses(backend.controls, read_filters(context, PageQuery))
    measured = await backend.pipeline.latest()
    conflicts = None
    if has_postgres := await backend.history.is_answering():
        with suppress(TimeoutError, RateLimited):
            conflicts = await asyncio.wait_for(if_available(latest_conflicts(backend.history)), _BRIEF_WAIT)
    return context.page(
        "status",
        measured=measured,
        has_postgres=has_postgres,
        pauses=pauses,
        conflicts=conflicts,
        latest_rejected=LATEST_REJECTED,
    )


async def show_failing(context: ConsoleContext) -> web.Response:
    since = (now() // HOUR - 1) * HOUR  # whole hours have their sums, so no attempt needs counting
    query = FailingQuery(since=format_time(since), cursor=read_filters(context, PageQuery).cursor)
    try:
        failing = await list_failing(context.backend, query)
    except Unavailable as outage:
        reason = "failures_behind" if outage.reason == "behind" else "failures_unknown"
        return context.page("failing", refusals=[Unavailable(str(outage), reason=reason)], since=since, failing=None)
    return context.page("failing", since=since, failing=failing)

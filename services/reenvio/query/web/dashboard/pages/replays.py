"""The Recover pages, which count missed deliveries, start a replay and show its progress."""

from typing import Any

from aiohttp import web

from reenvio.model.errors import Conflict, Invalid
from reenvio.model.json_input import convert
from reenvio.model.times import DAY, format_time
from reenvio.model.types import POSTBACK
from reenvio.query.operations.paging import PageQuery
from reenvio.query.operations.recovery import replays
from reenvio.query.operations.recovery.replay_previews import preview_replay
from reenvio.query.operations.recovery.replays import NewReplay
from reenvio.query.web.dashboard.context import DashboardContext, link
from reenvio.query.web.ui.list_filters import read_filters
from reenvio.runtime.clock import now

_USUAL_WINDOW = 3 * DAY  # a weekend


async def show_form(context: DashboardContext) -> web.Response:
    if "from" not in context.form:
        context.form["from"] = format_time(now() - _USUAL_WINDOW)
        return await _form(context)
    try:
        body = _from_form(context)
        preview = await preview_replay(context.backend, context.scope, body)
    except (Invalid, Conflict) as refusal:
        return await _form(context, refusal)
    return await _form(context, body=body, preview=preview)


async def start(context: DashboardContext) -> web.Response:
    try:
        body = _from_form(context)
        started = await replays.create_replay(context.backend, context.actor, context.scope, body)
    except (Invalid, Conflict) as refusal:
        return await _form(context, refusal)
    return context.redirect(link("recover", started.id))


async def show_progress(context: DashboardContext) -> web.Response:
    return context.page("replay", replay=await replays.get_replay(context.backend, context.scope, context.id))


async def cancel(context: DashboardContext) -> web.Response:
    await replays.cancel_replay(context.backend, context.actor, context.scope, context.id)
    return context.redirect(link("recover", context.id))


def _from_form(context: DashboardContext) -> NewReplay:
    """Read the form, whose `endpoint_id` is a target's key."""
    form, chosen = context.form, context.form.get("endpoint_id") or None
    # An empty `to` is fixed at the time of the count, so that the replay covers the window that was counted.
    fields = context.time.window(form | {"to": form.get("to") or format_time(now())}) | {
        **({"target": POSTBACK.kind} if chosen == POSTBACK.key else {"endpoint_id": chosen}),
        "event_type": form.get("event_type", "").strip() or None,
        "backfill": bool(form.get("backfill")),
    }
    return convert(fields, NewReplay)


async def _form(context: DashboardContext, *refusals: Invalid | Conflict, **counted: Any) -> web.Response:
    earlier = await replays.list_replays(context.backend, context.scope, read_filters(context, PageQuery))
    return context.page("recover", refusals=refusals, replays=earlier, **counted)

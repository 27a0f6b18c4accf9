"""The Recover pages, which count missed deliveries, start a replay and show its progress."""

from typing import Any

from aiohttp import web

from reenvio.model.errors import Mistakes
from reenvio.model.json_input import convert_each
from reenvio.model.times import DAY, format_time
from reenvio.model.types import POSTBACK
from reenvio.query.operations.paging import PageQuery
from reenvio.query.operations.recovery import replays
from reenvio.query.operations.recovery.replay_previews import count_replay, knows_type
from reenvio.query.operations.recovery.replays import NewReplay
from reenvio.query.web.dashboard.children import chosen_account, is_about_children
from reenvio.query.web.dashboard.context import DashboardContext, link
from reenvio.query.web.ui.counts import counted_window, if_grown
from reenvio.query.web.ui.error_messages import FORM_REFUSALS
from reenvio.query.web.ui.list_filters import read_filters
from reenvio.query.web.ui.request_context import if_available
from reenvio.runtime.clock import now

_USUAL_WINDOW = 3 * DAY  # a weekend


async def show_form(context: DashboardContext) -> web.Response:
    if "from" not in context.form:
        context.form["from"] = format_time(now() - _USUAL_WINDOW)
        return await _form(context)
    try:
        body = await _from_form(context)
        count = await count_replay(context.backend, context.scope, body)
        is_known = count.total or await knows_type(context.backend, context.scope, body.event_type)
    except FORM_REFUSALS as refusal:
        return await _form(context, refusals=[refusal])
    return await _form(context, body=body, count=count, knows_type=is_known)


async def start(context: DashboardContext) -> web.Response:
    try:
        body = await _from_form(context)
        if grown := await if_grown(context, lambda: count_replay(context.backend, context.scope, body)):
            return await _form(context, body=body, **grown)
        started = await replays.create_replay(context.backend, context.actor, context.scope, body)
    except FORM_REFUSALS as refusal:
        return await _form(context, refusals=[refusal])
    return context.redirect(link("recover", started.id))


async def show_progress(context: DashboardContext) -> web.Response:
    return context.page("replay", replay=await replays.get_replay(context.backend, context.scope, context.id))


async def cancel(context: DashboardContext) -> web.Response:
    await replays.cancel_replay(context.backend, context.actor, context.scope, context.id)
    return context.redirect(link("recover", context.id))


async def _from_form(context: DashboardContext) -> NewReplay:
    """Read the form, whose `endpoint_id` is a target's key."""
    form, chosen = context.form, context.form.get("endpoint_id") or None
    with Mistakes() as mistakes:
        fields = counted_window(context, mistakes) | {
            **({"target": POSTBACK.kind} if chosen == POSTBACK.key else {"endpoint_id": chosen}),
            "event_type": form.get("event_type", "").strip() or None,
            "account": chosen_account(context),
            "backfill": bool(form.get("backfill")),
        }
        body = convert_each(fields, NewReplay, mistakes)
        await replays.checked(context.backend.accounts, context.scope, body)
    return body


async def _form(context: DashboardContext, **values: Any) -> web.Response:
    earlier = replays.list_replays(context.backend, context.scope, read_filters(context, PageQuery))
    about_children = is_about_children(context, (each.include_children for each in context.endpoints.values()))
    return context.page("recover", replays=await if_available(earlier), about_children=about_children, **values)

"""The Recover pages, which count missed deliveries, start a replay and show its progress."""

from aiohttp import web

from reenvio.model.errors import Conflict, Invalid, Refusal
from reenvio.model.times import DAY, format_time
from reenvio.query.dashboard.rendering import link
from reenvio.query.dashboard.request_context import RequestContext, as_body
from reenvio.query.operations import replays
from reenvio.query.operations.replays import DryRun, NewReplay, ReplayView
from reenvio.query.operations.schemas import PageQuery
from reenvio.runtime.clock import now

_USUAL_WINDOW = 3 * DAY  # a weekend


async def show_form(context: RequestContext) -> web.Response:
    if "from" not in context.form:
        return await _form(context, form=context.form | {"from": context.time.for_input(now() - _USUAL_WINDOW)})
    return await _replay(context, dry_run=True)


async def start(context: RequestContext) -> web.Response:
    return await _replay(context, dry_run=False)


async def show_progress(context: RequestContext) -> web.Response:
    return context.page("replay", replay=await replays.get_replay(context.backend, context.scope, context.id))


async def cancel(context: RequestContext) -> web.Response:
    await replays.cancel_replay(context.backend, context.scope, context.id)
    return context.redirect(link("recover", context.id))


async def _replay(context: RequestContext, *, dry_run: bool) -> web.Response:
    try:
        body = _from_form(context, dry_run=dry_run)
        answer: ReplayView | DryRun = await replays.create_replay(context.backend, context.scope, body)
    except (Invalid, Conflict) as refusal:
        return await _form(context, form=context.form, refusal=refusal)
    if isinstance(answer, DryRun):
        return await _form(context, form=context.form, counted=(body, answer.total))
    return context.redirect(link("recover", answer.id))


def _from_form(context: RequestContext, *, dry_run: bool) -> NewReplay:
    form = context.form
    fields: dict[str, object] = {
        "from": context.time.typed(form.get("from"), "from") or "",
        # An empty `to` is fixed at the time of the count, so that the replay covers the window that was counted.
        "to": context.time.typed(form.get("to"), "to") or format_time(now()),
        "endpoint_id": form.get("endpoint_id") or None,
        "event_type": form.get("event_type", "").strip() or None,
        "backfill": bool(form.get("backfill")),
        "dry_run": dry_run,
    }
    return as_body(fields, NewReplay)


async def _form(
    context: RequestContext,
    *,
    form: dict[str, str],
    counted: tuple[NewReplay, int] | None = None,
    refusal: Refusal | None = None,
) -> web.Response:
    latest = await replays.list_replays(context.backend, context.scope, PageQuery())
    return context.page("recover", refusal=refusal, form=form, counted=counted, replays=latest.data)

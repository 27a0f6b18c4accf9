"""Recovering what was missed: count first, then start a replay and watch it."""

from aiohttp import web

from reenvio.model.errors import Conflict, Invalid, Refusal
from reenvio.model.times import DAY, format_time
from reenvio.query.dashboard.rendering import link
from reenvio.query.dashboard.request_context import Visit, as_body
from reenvio.query.operations import replays
from reenvio.query.operations.replays import DryRun, NewReplay, ReplayView
from reenvio.query.operations.schemas import PageQuery
from reenvio.runtime.clock import now

_USUAL_WINDOW = 3 * DAY  # a weekend


async def show_form(visit: Visit) -> web.Response:
    if "from" not in visit.form:
        return await _form(visit, form=visit.form | {"from": visit.time.for_input(now() - _USUAL_WINDOW)})
    return await _replay(visit, dry_run=True)


async def start(visit: Visit) -> web.Response:
    return await _replay(visit, dry_run=False)


async def show_progress(visit: Visit) -> web.Response:
    return visit.page("replay", replay=await replays.get_replay(visit.backend, visit.scope, visit.id))


async def cancel(visit: Visit) -> web.Response:
    await replays.cancel_replay(visit.backend, visit.scope, visit.id)
    return visit.redirect(link("recover", visit.id))


async def _replay(visit: Visit, *, dry_run: bool) -> web.Response:
    try:
        body = _from_form(visit, dry_run=dry_run)
        answer: ReplayView | DryRun = await replays.create_replay(visit.backend, visit.scope, body)
    except (Invalid, Conflict) as refusal:
        return await _form(visit, form=visit.form, refusal=refusal)
    if isinstance(answer, DryRun):
        return await _form(visit, form=visit.form, counted=(body, answer.total))
    return visit.redirect(link("recover", answer.id))


def _from_form(visit: Visit, *, dry_run: bool) -> NewReplay:
    form = visit.form
    fields: dict[str, object] = {
        "from": visit.time.typed(form.get("from"), "from") or "",
        # An open end is closed at the count, so that what starts is what was counted.
        "to": visit.time.typed(form.get("to"), "to") or format_time(now()),
        "endpoint_id": form.get("endpoint_id") or None,
        "event_type": form.get("event_type", "").strip() or None,
        "backfill": bool(form.get("backfill")),
        "dry_run": dry_run,
    }
    return as_body(fields, NewReplay)


async def _form(
    visit: Visit, *, form: dict[str, str], counted: tuple[NewReplay, int] | None = None, refusal: Refusal | None = None
) -> web.Response:
    latest = await replays.list_replays(visit.backend, visit.scope, PageQuery())
    return visit.page("recover", refusal=refusal, form=form, counted=counted, replays=latest.data)

"""The pages and actions that add, edit and delete endpoints."""

from collections.abc import Sequence
from urllib.parse import parse_qsl, urlencode

from aiohttp import web

from reenvio.model.errors import Conflict, Invalid, Refusal, Unavailable
from reenvio.model.filters import checked_filter
from reenvio.model.json_input import convert
from reenvio.query.operations.endpoints import endpoints
from reenvio.query.operations.endpoints.fields import EndpointChanges, NewEndpoint, mistakes
from reenvio.query.operations.endpoints.filter_checks import FilterCheck, check_on_examples
from reenvio.query.web.dashboard.context import DashboardContext, link
from reenvio.query.web.dashboard.endpoint_form import (
    BLANK,
    Form,
    controls,
    fingerprints,
    from_form,
    split_events,
    to_form,
    with_ticked_types,
)
from reenvio.query.web.ui.request_context import Notice
from reenvio.query.web.ui.site import shortened


async def show_new(context: DashboardContext) -> web.Response:
    return _form_page(context, BLANK | {"auto_recover": "on" if context.backend.settings.auto_recover else ""})


async def create(context: DashboardContext) -> web.Response:
    context.form = with_ticked_types(context.form)
    if "check" in context.form:
        return _check_filter(context)
    fields = from_form({"url": ""} | context.form)
    if secret := context.form.get("secret", "").strip():
        fields["secret"] = secret
    refusals: Sequence[Refusal] = mistakes(fields, context.scope.mode, context.backend.accounts.field_context)
    if not refusals:
        try:
            body = convert(fields, NewEndpoint)
            made = await endpoints.create_endpoint(context.backend, context.actor, context.scope, body)
            return context.redirect(link("endpoints", made.id), Notice("created", made.secret))
        except (Invalid, Unavailable) as refusal:
            refusals = [refusal]
    return _form_page(context, context.form, refusals=refusals)


async def show_edit(context: DashboardContext) -> web.Response:
    stored = to_form(await endpoints.get_endpoint(context.backend, context.scope, context.id))
    return _form_page(context, stored, urlencode(fingerprints(stored)))


async def update(context: DashboardContext) -> web.Response:
    """Save only the fields that were edited, so that a change that somebody made meanwhile to another one stays."""
    endpoint = await endpoints.find_endpoint(context.backend.accounts, context.scope, context.id)
    context.form = with_ticked_types(context.form)
    if "check" in context.form:
        return _check_filter(context)
    stored = to_form(endpoints.endpoint_view(context.backend, context.scope, endpoint))
    typed, present = fingerprints(context.form), fingerprints(stored)
    opened = present | dict(parse_qsl(context.form.get("opened", "")))
    edited = {name: value for name, value in from_form(context.form).items() if typed[name] != opened[name]}
    refusals = [_changed_meanwhile(name, stored) for name in edited if present[name] not in (opened[name], typed[name])]
    refusals += mistakes(edited, endpoint, context.backend.accounts.field_context)
    if not refusals:
        try:
            await _change(context, convert(edited, EndpointChanges))
            return context.redirect(link("endpoints", context.id), Notice("saved"))
        except (Invalid, Unavailable) as refusal:
            refusals = [refusal]
    sources = {name: context.form if name in edited else stored for name in present}
    merged = {control: text for name, form in sources.items() for control, text in controls(form, name).items()}
    return _form_page(context, merged, urlencode(present), refusals)


async def delete(context: DashboardContext) -> web.Response:
    await endpoints.delete_endpoint(context.backend.accounts, context.actor, context.scope, context.id)
    return context.redirect(link(), Notice("deleted"))


def _changed_meanwhile(name: str, stored: Form) -> Refusal:
    control, text = next(iter(controls(stored, name).items()), (name, ""))
    reason = "changed_meanwhile" if text else "emptied_meanwhile"
    return Conflict(f"`{name}` has been changed meanwhile", field=control, reason=reason, text=shortened(text, 300))


async def _change(context: DashboardContext, changes: EndpointChanges) -> None:
    await endpoints.update_endpoint(context.backend, context.actor, context.scope, context.id, changes)


def _check_filter(context: DashboardContext) -> web.Response:
    """Show the form again, with what its filter does to the examples. Nothing is saved."""
    fields = from_form({name: context.form.get(name, "") for name in ("events", "filter")})
    opened, checked = context.form.get("opened", ""), None
    if not (refusals := mistakes(fields, context.scope.mode, context.backend.accounts.field_context)):
        given = convert(fields, EndpointChanges)
        filter = checked_filter(given.filter or {}) or "{}"
        checked = check_on_examples(context.backend.catalogue, context.scope, given.events or (), filter)
    return _form_page(context, context.form, opened, refusals, checked)


def _form_page(
    context: DashboardContext,
    form: Form,
    opened: str = "",
    refusals: Sequence[Refusal] = (),
    checked: FilterCheck | None = None,
) -> web.Response:
    ticked, other_events = split_events(form, context.backend.catalogue.by_type)
    return context.page(
        "endpoint_form",
        refusals=refusals,
        endpoint_id=context.request.match_info.get("id"),
        form=form,
        opened=opened,
        types=context.backend.catalogue.in_order(),
        ticked=ticked,
        other_events=other_events,
        checked=checked,
    )

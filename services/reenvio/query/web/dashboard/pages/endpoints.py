"""The pages and actions that add, edit and delete endpoints."""

from aiohttp import web

from reenvio.model.accounts import Endpoint
from reenvio.model.errors import Conflict, Invalid, Mistakes, NotFound, Refusal
from reenvio.model.filters import checked_filter
from reenvio.query.operations.endpoints import endpoints
from reenvio.query.operations.endpoints.fields import (
    EndpointChanges,
    NewEndpoint,
    checked_patterns,
    new_endpoint,
    updated,
)
from reenvio.query.operations.endpoints.filter_checks import FilterCheck, check_on_examples
from reenvio.query.web.dashboard.children import has_children
from reenvio.query.web.dashboard.context import DashboardContext, link
from reenvio.query.web.dashboard.endpoint_edits import merge, opened
from reenvio.query.web.dashboard.endpoint_form import (
    BLANK,
    Form,
    filled_fields,
    read_form,
    split_events,
    to_form,
    with_ticked_types,
)
from reenvio.query.web.ui.error_messages import FORM_REFUSALS
from reenvio.query.web.ui.request_context import Notice


async def show_new(context: DashboardContext) -> web.Response:
    return _form_page(context, None, opened(_blank(context), None))


async def create(context: DashboardContext) -> web.Response:
    """Add an endpoint with the fields that were edited, so that the others go on following the platform's settings."""
    backend, scope, typed = context.backend, context.scope, with_ticked_types(context.form)
    if "check" in typed:
        return _check_filter(context, None, typed)
    try:
        with Mistakes() as mistakes:
            form, edited = merge(typed, _blank(context), None, mistakes)
            body = read_form(form, edited, NewEndpoint, mistakes)
            new_endpoint(body, scope.mode, backend.accounts.field_context, context.account.format)
        made = await endpoints.create_endpoint(backend, context.actor, scope, body)
    except FORM_REFUSALS as refusal:
        return _form_page(context, None, form, refusal)
    return context.redirect(link("endpoints", made.id), Notice("created", made.secret))


async def show_edit(context: DashboardContext) -> web.Response:
    if deleted := context.account.deleted_url(context.scope.mode, context.id):
        return context.page("deleted_endpoint", url=deleted.shown)
    endpoint = await endpoints.find_endpoint(context.backend.accounts, context.scope, context.id)
    return _form_page(context, endpoint, opened(_stored(context, endpoint), endpoint))


async def update(context: DashboardContext) -> web.Response:
    """Save the form. If the endpoint has been deleted, offer to add what was typed as a new one."""
    typed = with_ticked_types(context.form)
    try:
        return await _update(context, typed)
    except NotFound as refusal:
        if refusal.reason != "endpoint_deleted":
            raise
    deleted = Conflict("That endpoint was deleted", reason="deleted_meanwhile")
    return _form_page(context, None, typed | {"opened": opened(_blank(context), None)["opened"]}, deleted)


async def delete(context: DashboardContext) -> web.Response:
    await endpoints.delete_endpoint(context.backend.accounts, context.actor, context.scope, context.id)
    return context.redirect(link(), Notice("deleted"))


async def _update(context: DashboardContext, typed: Form) -> web.Response:
    """Save only what was edited, so that what somebody else has changed meanwhile stays."""
    accounts, form = context.backend.accounts, typed
    endpoint = await endpoints.find_endpoint(accounts, context.scope, context.id)
    if "check" in typed:
        return _check_filter(context, endpoint, typed)

    def change(present: Endpoint) -> Endpoint:
        nonlocal form, endpoint
        endpoint = present
        with Mistakes() as mistakes:
            form, edited = merge(typed, _stored(context, present), present, mistakes)
            changes = read_form(form, edited, EndpointChanges, mistakes)
            return updated(present, changes, accounts.field_context, context.account.format)

    try:
        await endpoints.change_endpoint(accounts, context.actor, context.scope, context.id, change)
    except FORM_REFUSALS as refusal:
        return _form_page(context, endpoint, form, refusal)
    return context.redirect(link("endpoints", context.id), Notice("saved"))


def _blank(context: DashboardContext) -> Form:
    return BLANK | {"auto_recover": "on" if context.backend.settings.auto_recover else ""}


def _stored(context: DashboardContext, endpoint: Endpoint) -> Form:
    return to_form(endpoints.endpoint_view(context.backend, context.scope, endpoint))


def _check_filter(context: DashboardContext, endpoint: Endpoint | None, form: Form) -> web.Response:
    """Show the form again, with what its filter does to the examples. Nothing is saved."""
    try:
        with Mistakes() as mistakes:
            given = read_form(form, ("events", "filter"), EndpointChanges, mistakes)
            with mistakes.noted():
                patterns = checked_patterns(given.events or [])
            filter = checked_filter(given.filter or {})
    except Invalid as refusal:
        return _form_page(context, endpoint, form, refusal)
    checked = check_on_examples(context.backend.catalogue, context.scope, patterns, filter or "{}")
    return _form_page(context, endpoint, form, checked=checked)


def _form_page(
    context: DashboardContext,
    endpoint: Endpoint | None,
    form: Form,
    *refusals: Refusal,
    checked: FilterCheck | None = None,
) -> web.Response:
    ticked, other_events = split_events(form, context.backend.catalogue.by_type)
    return context.page(
        "endpoint_form",
        refusals=refusals,
        endpoint=endpoint,
        form=form,
        filled=filled_fields(form),
        types=context.backend.catalogue.in_order(),
        ticked=ticked,
        other_events=other_events,
        checked=checked,
        has_children=has_children(context),
    )

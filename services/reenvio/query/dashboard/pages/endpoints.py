"""The pages and actions that add, edit, pause, disable and delete endpoints."""

from aiohttp import web
from msgspec.structs import asdict

from reenvio.model.accounts import DEFAULT_MAX_ATTEMPTS, DEFAULT_MAX_CONCURRENCY
from reenvio.model.errors import Invalid, Unavailable
from reenvio.model.urls import MASK
from reenvio.query.dashboard.rendering import link
from reenvio.query.dashboard.request_context import Notice, RequestContext, as_body
from reenvio.query.operations import endpoints
from reenvio.query.operations.endpoint_fields import EndpointChanges, NewEndpoint

_BLANK = {"events": "*", "max_attempts": DEFAULT_MAX_ATTEMPTS, "max_concurrency": DEFAULT_MAX_CONCURRENCY}


async def show_new(context: RequestContext) -> web.Response:
    return context.page("endpoint_form", endpoint_id=None, form=_BLANK)


async def create(context: RequestContext) -> web.Response:
    try:
        body = as_body(_from_form(context.form) | {"secret": context.form.get("secret") or None}, NewEndpoint)
        made = await endpoints.create_endpoint(context.backend, context.scope, body)
    except (Invalid, Unavailable) as refusal:
        return context.page("endpoint_form", endpoint_id=None, refusal=refusal)
    return context.redirect(link("endpoints", made.id), Notice("created", made.secret))


async def show_edit(context: RequestContext) -> web.Response:
    endpoint = await endpoints.get_endpoint(context.backend, context.scope, context.id)
    return context.page("endpoint_form", endpoint_id=context.id, form=_to_form(endpoint))


async def update(context: RequestContext) -> web.Response:
    try:
        body = as_body(_from_form(context.form), EndpointChanges)
        await endpoints.update_endpoint(context.backend, context.scope, context.id, body)
    except (Invalid, Unavailable) as refusal:
        return context.page("endpoint_form", endpoint_id=context.id, refusal=refusal)
    return context.redirect(link("endpoints", context.id), Notice("saved"))


async def switch(context: RequestContext, *, enabled: bool) -> web.Response:
    await endpoints.update_endpoint(context.backend, context.scope, context.id, EndpointChanges(enabled=enabled))
    return context.redirect(link("endpoints", context.id), Notice("enabled" if enabled else "disabled"))


async def pause(context: RequestContext, *, paused: bool) -> web.Response:
    await endpoints.update_endpoint(context.backend, context.scope, context.id, EndpointChanges(paused=paused))
    return context.redirect(link("endpoints", context.id), Notice("paused" if paused else "resumed"))


async def delete(context: RequestContext) -> web.Response:
    await endpoints.delete_endpoint(context.backend, context.scope, context.id)
    return context.redirect(link(), Notice("deleted"))


def _to_form(endpoint: endpoints.EndpointView) -> dict[str, object]:
    return {
        "url": endpoint.url,
        "description": endpoint.description,
        "events": ", ".join(endpoint.events),
        "max_attempts": endpoint.max_attempts,
        "retry_schedule": ", ".join(endpoint.retry_schedule or ()),
        "rate_limit": endpoint.rate_limit or "",
        "max_concurrency": endpoint.max_concurrency,
        "headers": "\n".join(f"{name}: {value}" for name, value in endpoint.headers.items()),
        "body_id": endpoint.body_id,
        "auto_disable": endpoint.auto_disable,
        "paused": endpoint.paused,
        "ordered": endpoint.ordered,
        "format": endpoint.format or "",
        "ca_certificate": endpoint.ca_certificate or "",
        **{
            f"{name}.{part}": value or ""
            for name, group in (("client_certificate", endpoint.client_certificate), ("oauth2", endpoint.oauth2))
            for part, value in (asdict(group) if group else {}).items()
        },
    }


def _from_form(form: dict[str, str]) -> dict[str, object]:
    """An empty field means the default."""
    given = {name: text.strip() for name, text in form.items() if text.strip()}
    return {
        "url": given.get("url", ""),
        "description": given.get("description"),
        "events": given.get("events", "*").replace(",", " ").split(),
        "max_attempts": given.get("max_attempts", DEFAULT_MAX_ATTEMPTS),
        "retry_schedule": given.get("retry_schedule", "").replace(",", " ").split() or None,
        "rate_limit": given.get("rate_limit"),
        "max_concurrency": given.get("max_concurrency"),
        "headers": _headers(given.get("headers", "")),
        "body_id": given.get("body_id", "event"),
        "auto_disable": "auto_disable" in given,
        "paused": "paused" in given,
        "ordered": "ordered" in given,
        **{name: given.get(name) for name in ("format", "ca_certificate") if name in form},
        **_group(form, "client_certificate", main="cert", secret="key"),
        **_group(form, "oauth2", main="token_url", secret="client_secret"),
    }


def _group(form: dict[str, str], name: str, *, main: str, secret: str) -> dict[str, object]:
    """Emptying its main field removes it, unless a new secret was typed. A form without its fields leaves it alone."""
    parts = {each.partition(".")[2]: text.strip() for each, text in form.items() if each.startswith(f"{name}.")}
    is_removed = not parts.get(main) and parts.get(secret) in ("", MASK)
    return {name: None if is_removed else parts} if parts else {}


def _headers(text: str) -> dict[str, str]:
    lines = [line.partition(":") for line in text.splitlines() if line.strip()]
    headers = {name: value for name, colon, value in lines if colon}
    if len(headers) < len(lines):
        raise Invalid("`headers` takes one `Name: value` a line, and each name once")
    return headers

"""The dashboard's request handler. Sessions, rate limits and CSRF are checked here, and only here."""

import time
from functools import partial
from urllib.parse import parse_qsl

import structlog
from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from reenvio.model.errors import Bug, Invalid, NotFound, RateLimited, Refusal, TooLarge
from reenvio.model.types import CONTROL
from reenvio.query.dashboard import sessions
from reenvio.query.dashboard.rendering import ROOT, link, static_routes
from reenvio.query.dashboard.request_context import RequestContext
from reenvio.query.dashboard.routes import ANYONE, ROUTES, Route
from reenvio.query.operations.authentication import refuse_if_suspended
from reenvio.query.operations.backend import Backend
from reenvio.query.rate_limit import RATE, RateLimiter

log = structlog.get_logger()


_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class DashboardHandler:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._rate_limiter = RateLimiter()

    def routes(self) -> list[web.RouteDef]:
        pages = [web.route(each.method, ROOT + each.path, partial(self._serve, each)) for each in ROUTES]
        return [*static_routes(), *pages]

    async def _serve(self, route: Route, request: web.Request) -> web.Response:
        context = RequestContext(self._backend, request)
        try:
            response = await self._authorize_and_run(route, context)
        except Refusal as refusal:
            response = context.page("error", refusal=refusal)
        except Exception:
            resource = request.match_info.route.resource  # not the path, which may hold a sign-in link
            log.exception("page failed", route=resource and resource.canonical)
            response = context.page("error", refusal=Bug("Reenvio failed"))
        response.headers.update(_HEADERS)
        if response.status == RateLimited.status:
            response.headers["Retry-After"] = "1"
        return response

    async def _authorize_and_run(self, route: Route, context: RequestContext) -> web.Response:
        request, posting = context.request, context.request.method == "POST"
        session = context.session = await sessions.find_session(self._backend, request)
        if session and (account := self._backend.account(session.account)).suspended:
            session = context.session = None
            if route.access is not ANYONE:  # the sign-in form stays open, for another account
                refuse_if_suspended(account)
        if session and not self._rate_limiter.allows(session.key_id or session.id, time.monotonic()):
            raise RateLimited(f"A sign-in may make {RATE} requests a second")
        if posting:
            sessions.check_origin(request, self._backend.settings.public_url)
        context.form = await _read_form(request) if posting else dict(request.query)
        if route.access is ANYONE:
            return await route.page(context)
        if session is None:
            return context.redirect(link("sign-in", next=None if posting or request.path == ROOT else request.raw_path))
        if posting:
            sessions.check_token(session, context.form.pop("csrf", ""))
        if CONTROL.search(request.path):
            raise NotFound("No id holds a control character")
        return await route.page(context)


async def _read_form(request: web.Request) -> dict[str, str]:
    try:
        return dict(parse_qsl((await request.read()).decode(errors="replace"), keep_blank_values=True))
    except web.HTTPRequestEntityTooLarge:
        raise TooLarge("The form is over the limit of 256 KiB") from None
    except (web.RequestPayloadError, HttpProcessingError, ConnectionError):
        raise Invalid("The form could not be read") from None

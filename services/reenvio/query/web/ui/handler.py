"""The request handler of both sites. Sign-ins, roles, rate limits and CSRF are checked here, and only here."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Generic
from urllib.parse import parse_qsl

import structlog
from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from reenvio.model import errors
from reenvio.model.audit import Role
from reenvio.model.route_segments import route_pattern
from reenvio.model.types import CONTROL
from reenvio.query.operations.access.rate_limit import RATE, RateLimiter
from reenvio.query.operations.access.roles import require_role
from reenvio.query.operations.backend import Backend
from reenvio.query.web.ui import sign_ins
from reenvio.query.web.ui.error_messages import FORM_REFUSALS
from reenvio.query.web.ui.request_context import Presentation, RequestContext
from reenvio.query.web.ui.routes import ANYONE, C, PageRoute
from reenvio.query.web.ui.static_files import StaticFiles
from reenvio.runtime.brand import Brand

log = structlog.get_logger()


_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors {}"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class PageHandler(Generic[C]):
    def __init__(
        self,
        backend: Backend,
        context_class: type[C],
        routes: Sequence[PageRoute[C]],
        brand: Brand,
        panels: Sequence[str],
    ) -> None:
        self._backend = backend
        self._context_class = context_class
        self._site = context_class.site
        self._routes = routes
        self._static = StaticFiles(self._site, brand)
        self._presentation = Presentation(brand, self._static.link, panels)
        self._headers = _HEADERS | {"Content-Security-Policy": _POLICY.format(" ".join(panels) or "'none'")}
        self._rate_limiter = RateLimiter()

    def routes(self) -> list[web.RouteDef]:
        unknown = [PageRoute[C]("*", path, ANYONE, _unknown) for path in ("", "/{rest:(?s:.*)}")]
        return self._static.routes() + [
            web.route(each.method, self._site.root + route_pattern(each.path), partial(self._serve, each))
            for each in (*self._routes, *unknown)
        ]

    async def _serve(self, route: PageRoute[C], request: web.Request) -> web.StreamResponse:
        context = self._context_class(self._backend, request, self._presentation, self._allows)
        headers = dict(self._headers)
        try:
            await self._authenticate(route, context)
            headers["X-Sign-In"] = context.sign_in.id if context.sign_in else "none"  # so that a tab notices a change
            response = await self._authorize_and_run(route, context)
        except errors.Refusal as refusal:
            response = _error_page(context, refusal)
        except Exception:
            resource = request.match_info.route.resource  # not the path, which may hold a sign-in link
            log.exception("page failed", route=resource and resource.canonical)
            response = _error_page(context, errors.Bug("The page failed"))
        response.headers.update(headers)
        if response.status == errors.RateLimited.status:
            response.headers["Retry-After"] = "1"
        return response

    async def _authenticate(self, route: PageRoute[C], context: C) -> None:
        try:
            await context.authenticate(context.cookies.get(self._site.cookie))
        except errors.Unauthorized:
            pass
        except errors.Forbidden:
            if route.roles is not None:  # the sign-in form stays open, for another account
                raise

    async def _authorize_and_run(self, route: PageRoute[C], context: C) -> web.StreamResponse:
        request, sign_in, posting = context.request, context.sign_in, context.request.method == "POST"
        if sign_in and not self._rate_limiter.allows(context.actor.credential or sign_in.id, time.monotonic()):
            raise errors.RateLimited(f"A sign-in may make {RATE} requests a second")
        if posting:
            sign_ins.check_origin(request, self._backend.settings.public_url)
        context.form = await _read_form(request) if posting else dict(request.query)
        if route.roles is None:
            return await route.page(context)
        if sign_in is None:
            return sign_ins.ask_to_sign_in(context, is_page=not (posting or route.is_download))
        if posting:
            sign_ins.check_token(sign_in, context.form.pop("csrf", ""))
        require_role(context.actor, route.roles, "This page")
        if CONTROL.search(request.path):
            raise errors.NotFound("No id holds a control character")
        try:
            return await route.page(context)
        except FORM_REFUSALS as refusal:
            if route.form is None:
                raise
            return context.page(route.form, refusals=[refusal])

    def _allows(self, role: Role, method: str, address: str) -> bool:
        path = address.partition("?")[0].removeprefix(self._site.root)
        route = next(each for each in self._routes if each.matches(method, path))
        return route.roles is None or role in route.roles


async def _unknown(_context: RequestContext) -> web.Response:
    raise errors.NotFound("There is no such page")


def _error_page(context: RequestContext, refusal: errors.Refusal) -> web.Response:
    form_page = sign_ins.referring_page(context) if context.request.method == "POST" else None
    return context.page("error", refusals=[refusal], form_page=form_page)


async def _read_form(request: web.Request) -> dict[str, str]:
    try:
        return dict(parse_qsl((await request.read()).decode(errors="replace"), keep_blank_values=True))
    except web.HTTPRequestEntityTooLarge:
        raise errors.TooLarge("The form is over the limit of 256 KiB") from None
    except (web.RequestPayloadError, HttpProcessingError, ConnectionError):
        raise errors.Invalid("The form could not be read") from None

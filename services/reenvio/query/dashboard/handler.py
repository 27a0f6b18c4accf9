"""The dashboard's front door: every request is signed in, limited and checked here, and only here."""

import time
from collections.abc import Awaitable, Callable
from functools import partial
from urllib.parse import parse_qsl

import structlog
from aiohttp import web

from reenvio.model.errors import Bug, NotFound, RateLimited, Refusal, TooLarge
from reenvio.model.types import CONTROL
from reenvio.query.dashboard import sessions
from reenvio.query.dashboard.pages import (
    attempt_detail,
    attempt_list,
    endpoints,
    events,
    overview,
    replays,
    secrets,
    sign_in,
)
from reenvio.query.dashboard.rendering import ROOT, link, static_routes
from reenvio.query.dashboard.request_context import Visit
from reenvio.query.operations.authentication import PORTAL_PATH
from reenvio.query.operations.backend import Backend
from reenvio.query.rate_limit import RATE, Throttle

log = structlog.get_logger()

Page = Callable[[Visit], Awaitable[web.Response]]


async def _unknown(_visit: Visit) -> web.Response:
    raise NotFound("There is no such page")


_ROUTES: list[tuple[str, str, Page]] = [
    ("GET", "/sign-in", sign_in.show),
    ("POST", "/sign-in", sign_in.with_key),
    ("GET", PORTAL_PATH.removeprefix(ROOT) + "/{id}", sign_in.with_link),
    ("POST", "/sign-out", sign_in.sign_out),
    ("GET", "", overview.show),
    ("GET", "/", overview.show),
    ("GET", "/endpoints", overview.show),
    ("GET", "/endpoints/new", endpoints.show_new),
    ("POST", "/endpoints/new", endpoints.create),
    ("GET", "/endpoints/{id}", overview.show_endpoint),
    ("GET", "/endpoints/{id}/edit", endpoints.show_edit),
    ("POST", "/endpoints/{id}/edit", endpoints.update),
    ("POST", "/endpoints/{id}/enable", partial(endpoints.switch, enabled=True)),
    ("POST", "/endpoints/{id}/disable", partial(endpoints.switch, enabled=False)),
    ("POST", "/endpoints/{id}/delete", endpoints.delete),
    ("POST", "/endpoints/{id}/ping", attempt_detail.ping),
    ("POST", "/endpoints/{id}/rotate", secrets.rotate_for_endpoint),
    ("GET", "/postbacks", overview.show_postbacks),
    ("POST", "/postbacks/reveal", secrets.reveal_for_postbacks),
    ("POST", "/postbacks/rotate", secrets.rotate_for_postbacks),
    ("GET", "/attempts", attempt_list.show),
    ("GET", "/attempts/{id}", attempt_detail.show),
    ("GET", "/attempts/{id}/payload", attempt_detail.download),
    ("POST", "/attempts/{id}/retry", attempt_detail.retry),
    ("GET", "/events", events.show_feed),
    ("GET", "/events/{id}", events.show),
    ("GET", "/recover", replays.show_form),
    ("POST", "/recover", replays.start),
    ("GET", "/recover/{id}", replays.show_progress),
    ("POST", "/recover/{id}/cancel", replays.cancel),
    ("*", "", _unknown),
    ("*", "/{rest:(?s:.*)}", _unknown),
]
_OPEN_TO_ALL = (sign_in.show, sign_in.with_key, sign_in.with_link, _unknown)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Dashboard:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._throttle = Throttle()

    def routes(self) -> list[web.RouteDef]:
        pages = [web.route(method, ROOT + path, partial(self._serve, page)) for method, path, page in _ROUTES]
        return [*static_routes(), *pages]

    async def _serve(self, page: Page, request: web.Request) -> web.Response:
        visit = Visit(self._backend, request)
        try:
            response = await self._admit(page, visit)
        except Refusal as refusal:
            response = visit.page("error", refusal=refusal)
        except Exception:
            route = request.match_info.route.resource  # not the path, which may hold a sign-in link
            log.exception("page failed", route=route and route.canonical)
            response = visit.page("error", refusal=Bug("Reenvio failed"))
        response.headers.update(_HEADERS)
        if response.status == RateLimited.status:
            response.headers["Retry-After"] = "1"
        return response

    async def _admit(self, page: Page, visit: Visit) -> web.Response:
        request, posting = visit.request, visit.request.method == "POST"
        session = visit.session = await sessions.find_session(self._backend, request)
        if session and not self._throttle.allows(session.key_id or session.id, time.monotonic()):
            raise RateLimited(f"A sign-in may make {RATE} requests a second")
        if posting:
            sessions.check_origin(request, self._backend.settings.public_url)
        visit.form = await _read_form(request) if posting else dict(request.query)
        if page in _OPEN_TO_ALL:
            return await page(visit)
        if session is None:
            return visit.redirect(link("sign-in", next=None if posting or request.path == ROOT else request.raw_path))
        if posting:
            sessions.check_token(session, visit.form.pop("csrf", ""))
        if CONTROL.search(request.path):
            raise NotFound("No id holds a control character")
        return await page(visit)


async def _read_form(request: web.Request) -> dict[str, str]:
    try:
        return dict(parse_qsl((await request.read()).decode(errors="replace"), keep_blank_values=True))
    except web.HTTPRequestEntityTooLarge:
        raise TooLarge("The form is over the limit of 256 KiB") from None

"""`RequestContext`: a dashboard request's session, language and form, with helpers that build the response."""

from collections.abc import Awaitable
from typing import TypeVar

import msgspec
from aiohttp import web
from msgspec import Struct

from reenvio.directory.vault import Unreadable
from reenvio.model.accounts import Endpoint
from reenvio.model.errors import Invalid, NotFound, Refusal, Unavailable
from reenvio.model.types import Scope
from reenvio.query.dashboard.error_messages import explain
from reenvio.query.dashboard.language import preferred_language
from reenvio.query.dashboard.local_time import ZONE_COOKIE, LocalTime, zone_named
from reenvio.query.dashboard.rendering import ROOT, templates
from reenvio.query.dashboard.sessions import Session
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import RequestSchema

_NOTICE_COOKIE = "reenvio_notice"

T = TypeVar("T")
G = TypeVar("G", bound=RequestSchema)


class Notice(Struct):
    """A flash message: the result of a form, shown once by the page that it redirects to."""

    name: str
    secret: str | None = None


class RequestContext:
    def __init__(self, backend: Backend, request: web.Request) -> None:
        self.backend = backend
        self.request = request
        self.language = preferred_language(request.headers.get("Accept-Language", ""))
        zone = zone_named(request.cookies.get(ZONE_COOKIE, ""), backend.settings.timezone)
        self.time = LocalTime(zone, self.language)
        self.session: Session | None = None
        self.form: dict[str, str] = {}  # the body of a POST, else the query

    @property
    def scope(self) -> Scope:
        assert self.session is not None
        return self.session.scope

    @property
    def id(self) -> str:
        """The `{id}` parameter of the path."""
        return self.request.match_info["id"]

    @property
    def endpoints(self) -> dict[str, Endpoint]:
        return {each.id: each for each in self.backend.account(self.scope.account).endpoints_in(self.scope.mode)}

    @property
    def is_paused(self) -> bool:
        """By the operator."""
        return self.session is not None and self.backend.rules.is_paused(self.backend.account(self.session.account))

    def page(self, template: str, *, refusal: Refusal | None = None, **values: object) -> web.Response:
        problem = explain(refusal, self.language) if refusal else None
        common = {
            "context": self,
            "account": self.session and self.backend.account(self.session.account),
            "endpoints": self.endpoints if self.session else {},
            "t": self.language.text,
            "language": self.language,
            "time": self.time,
            "form": self.form,
            "notice": self._notice(),
            "problem": problem,
        }
        html = templates.get_template(f"{template}.html").render(common | values)
        status = problem.status if problem else 200
        response = web.Response(body=html.encode(errors="replace"), status=status, content_type="text/html")
        response.charset = "utf-8"
        if _NOTICE_COOKIE in self.request.cookies:
            self.set_cookie(response, _NOTICE_COOKIE, "", seconds=0)
        return response

    def redirect(self, address: str, notice: Notice | None = None) -> web.Response:
        response = web.Response(status=303, headers={"Location": address})
        if notice:
            sealed = self.backend.vault.seal(msgspec.json.encode(notice).decode(), self._notice_purpose)
            self.set_cookie(response, _NOTICE_COOKIE, sealed, seconds=60)
        return response

    def set_cookie(self, response: web.Response, name: str, value: str, *, seconds: int) -> None:
        behind_tls = self.request.headers.get("X-Forwarded-Proto") == "https"
        secure = self.request.secure or behind_tls or self.backend.settings.public_url.startswith("https:")
        # With SameSite=Strict, the browser would not send the cookie after following a portal link from another site.
        response.set_cookie(name, value, max_age=seconds, path=ROOT, httponly=True, samesite="Lax", secure=secure)

    @property
    def _notice_purpose(self) -> str:
        return f"notice for {self.session and self.session.id}"

    def _notice(self) -> Notice | None:
        try:
            sealed = self.request.cookies.get(_NOTICE_COOKIE, "")
            return msgspec.json.decode(self.backend.vault.open(sealed, self._notice_purpose), type=Notice)
        except Unreadable:
            return None


def as_body(fields: dict[str, object], shape: type[G]) -> G:
    """Convert a form's fields to an operation's request body, parsing numbers from text. Raises Invalid."""
    try:
        return msgspec.convert(fields, shape, strict=False)
    except msgspec.ValidationError as error:
        raise Invalid(str(error).replace("`$.", "`")) from None


async def if_available(read: Awaitable[T]) -> T | None:
    """None if Postgres is unavailable, so that the rest of the page can still be shown."""
    try:
        return await read
    except Unavailable:
        return None


async def if_found(look_up: Awaitable[T]) -> T | None:
    try:
        return await look_up
    except NotFound:
        return None

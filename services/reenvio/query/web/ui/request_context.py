"""`RequestContext`: a page request's sign-in, language and form, with helpers that build the response."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import ClassVar, TypeVar

import msgspec
from aiohttp import web
from msgspec import Struct

from reenvio.directory.vault import Unreadable
from reenvio.model.audit import Actor, Role
from reenvio.model.errors import Refusal, Unavailable
from reenvio.model.route_segments import parameters
from reenvio.query.operations.access.masking import shown_to
from reenvio.query.operations.access.sealed_claims import Claims
from reenvio.query.operations.backend import Backend
from reenvio.query.web.ui.error_messages import Problems
from reenvio.query.web.ui.language import preferred_language
from reenvio.query.web.ui.local_time import ZONE_COOKIE, LocalTime, zone_named
from reenvio.query.web.ui.site import Site

_NOTICE_COOKIE = "reenvio_notice"

T = TypeVar("T")


class Notice(Struct):
    """A flash message: the result of a form, shown once by the page that it redirects to."""

    name: str
    secret: str | None = None
    is_warning: bool = False


class RequestContext(ABC):
    site: ClassVar[Site]
    actor: Actor  # once there is a sign-in

    def __init__(self, backend: Backend, request: web.Request, allows: Callable[[Role, str, str], bool]) -> None:
        self.backend = backend
        self.request = request
        self.language = preferred_language(request.headers.get("Accept-Language", ""))
        zone = zone_named(request.cookies.get(ZONE_COOKIE, ""), backend.settings.timezone)
        self.time = LocalTime(zone, self.language)
        self.sign_in: Claims | None = None
        self.form: dict[str, str] = {}  # the body of a POST, else the query
        self._allows = allows

    @abstractmethod
    async def authenticate(self, cookie: str) -> None:
        """Set `sign_in` and `actor`, or raise Unauthorized or Forbidden."""

    @abstractmethod
    def shared_values(self) -> dict[str, object]:
        """Return the values that every template of the site gets."""

    @property
    def id(self) -> str:
        return parameters(self.request.match_info)["id"]

    def may(self, method: str, address: str) -> bool:
        """Say whether the site's route table allows a request, so that a page offers only what would work."""
        return self.sign_in is not None and self._allows(self.actor.role, method, address)

    def shown(self, value: T) -> T:
        """Mask a value as this sign-in must see it. `page` does so for all that it is given."""
        return shown_to(self.actor, value) if self.sign_in else value

    def page(self, template: str, *, refusals: Sequence[Refusal] = (), **values: object) -> web.Response:
        common = {
            "context": self,
            "t": self.language.text,
            "language": self.language,
            "time": self.time,
            "form": self.form,
            "notice": self._notice(),
            "problems": Problems(refusals, self.language),
        }
        values = self.shown(self.shared_values() | values)
        html = self.site.templates.get_template(f"{template}.html").render(common | values)
        status = refusals[0].status if refusals else 200
        response = web.Response(body=html.encode(errors="replace"), status=status, content_type="text/html")
        response.charset = "utf-8"
        if _NOTICE_COOKIE in self.request.cookies and not self._is_from_script:
            self.set_cookie(response, _NOTICE_COOKIE, "", seconds=0)
        return response

    def redirect(self, address: str, notice: Notice | None = None) -> web.Response:
        response = web.Response(status=303, headers={"Location": address})
        if notice and not self._is_from_script:
            sealed = self.backend.accounts.vault.seal(msgspec.json.encode(notice).decode(), self._notice_purpose)
            self.set_cookie(response, _NOTICE_COOKIE, sealed, seconds=60)
        return response

    def set_cookie(self, response: web.Response, name: str, value: str, *, seconds: int) -> None:
        behind_tls = self.request.headers.get("X-Forwarded-Proto") == "https"
        secure = self.request.secure or behind_tls or self.backend.settings.public_url.startswith("https:")
        # With SameSite=Strict, the browser would not send the cookie after following a portal link from another site.
        response.set_cookie(
            name, value, max_age=seconds, path=self.site.root, httponly=True, samesite="Lax", secure=secure
        )

    @property
    def _is_from_script(self) -> bool:
        """Say whether this is a page's own refresh, which must not take a notice that is shown only once."""
        return "X-Refresh" in self.request.headers

    @property
    def _notice_purpose(self) -> str:
        return f"notice for {self.sign_in and self.sign_in.id}"

    def _notice(self) -> Notice | None:
        with suppress(Unreadable):
            sealed = self.request.cookies.get(_NOTICE_COOKIE, "")
            return msgspec.json.decode(self.backend.accounts.vault.open(sealed, self._notice_purpose), type=Notice)
        return None


async def if_available(read: Awaitable[T]) -> T | None:
    """Return None if Postgres is unavailable, so that the rest of the page can still be shown."""
    try:
        return await read
    except Unavailable:
        return None

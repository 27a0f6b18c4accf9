"""`RequestContext`: a page request's sign-in, language and form, with helpers that build the response."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import ClassVar, NamedTuple, TypeVar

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
from reenvio.query.web.ui.cookies import Cookies
from reenvio.query.web.ui.error_messages import Problems
from reenvio.query.web.ui.language import preferred_language
from reenvio.query.web.ui.local_time import ZONE_COOKIE, LocalTime, zone_named
from reenvio.query.web.ui.site import Site
from reenvio.runtime.brand import Brand

_NOTICE_COOKIE = "reenvio_notice"

T = TypeVar("T")


class Notice(Struct):
    """A flash message: the result of a form, shown once by the page that it redirects to."""

    name: str
    secret: str | None = None
    is_warning: bool = False


class Presentation(NamedTuple):
    """How the settings have a site shown."""

    brand: Brand
    static: Callable[[str], str]  # gives a static file's address
    panels: Sequence[str]  # the origins that may frame it


class RequestContext(ABC):
    site: ClassVar[Site]
    actor: Actor  # once there is a sign-in

    def __init__(
        self,
        backend: Backend,
        request: web.Request,
        presentation: Presentation,
        allows: Callable[[Role, str, str], bool],
    ) -> None:
        self.backend = backend
        self.request = request
        self.presentation = presentation
        # A browser marks a frame's navigations, and pages.js marks its own requests.
        is_marked = request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame") or "X-Framed" in request.headers
        self.in_frame = is_marked and bool(presentation.panels)
        self.cookies = Cookies(
            request, path=self.site.root, public_url=backend.settings.public_url, in_frame=self.in_frame
        )
        self.language = preferred_language(request.headers.get("Accept-Language", ""))
        zone = zone_named(self.cookies.get(ZONE_COOKIE), backend.settings.timezone)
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
            **self.presentation._asdict(),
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
        if self.cookies.get(_NOTICE_COOKIE) and not self.is_from_script:
            self.cookies.delete(response, _NOTICE_COOKIE)
        return response

    def redirect(self, address: str, notice: Notice | None = None) -> web.Response:
        response = web.Response(status=303, headers={"Location": address})
        if notice and not self.is_from_script:
            sealed = self.backend.accounts.vault.seal(msgspec.json.encode(notice).decode(), self._notice_purpose)
            self.cookies.set(response, _NOTICE_COOKIE, sealed, seconds=60)
        return response

    @property
    def is_from_script(self) -> bool:
        """Say whether this is a page's own refresh, which must not take a notice that is shown only once."""
        return "X-Refresh" in self.request.headers

    @property
    def _notice_purpose(self) -> str:
        return f"notice for {self.sign_in and self.sign_in.id}"

    def _notice(self) -> Notice | None:
        with suppress(Unreadable):
            sealed = self.cookies.get(_NOTICE_COOKIE)
            return msgspec.json.decode(self.backend.accounts.vault.open(sealed, self._notice_purpose), type=Notice)
        return None


async def if_available(read: Awaitable[T]) -> T | None:
    """Return None if Postgres is unavailable, so that the rest of the page can still be shown."""
    try:
        return await read
    except Unavailable:
        return None

"""An entry in a site's route table."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from aiohttp import web

from reenvio.query.operations.access.roles import Roles
from reenvio.query.web.ui.request_context import RequestContext

C = TypeVar("C", bound=RequestContext)

ANYONE = None  # in place of roles: it needs no sign-in


@dataclass(frozen=True)
class PageRoute(Generic[C]):
    method: str
    path: str  # after the site's root
    roles: Roles | None
    page: Callable[[C], Awaitable[web.StreamResponse]]
    is_download: bool = False
    form: str | None = None  # the template that is shown again, with the cause, if the form is refused

    def matches(self, method: str, path: str) -> bool:
        return method == self.method and self._pattern.fullmatch(path) is not None

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"{\w+}", "[^/]+", self.path))


def showing(template: str) -> Callable[[RequestContext], Awaitable[web.Response]]:
    """Make a page that only renders a template."""

    async def show(context: RequestContext) -> web.Response:
        return context.page(template)

    return show

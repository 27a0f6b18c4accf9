"""An entry in a site's route table."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from aiohttp import web

from reenvio.query.operations.roles import Roles
from reenvio.query.ui.request_context import RequestContext

C = TypeVar("C", bound=RequestContext)

ANYONE = None  # in place of roles: it needs no sign-in


@dataclass(frozen=True)
class Route(Generic[C]):
    method: str
    path: str  # after the site's root
    roles: Roles | None
    page: Callable[[C], Awaitable[web.StreamResponse]]
    is_download: bool = False

    def matches(self, method: str, path: str) -> bool:
        return method == self.method and self._pattern.fullmatch(path) is not None

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"{\w+}", "[^/]+", self.path))

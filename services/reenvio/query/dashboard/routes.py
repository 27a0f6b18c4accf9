"""The dashboard's route table, with who may open each page."""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from aiohttp import web

from reenvio.model.errors import NotFound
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
from reenvio.query.dashboard.rendering import ROOT
from reenvio.query.dashboard.request_context import RequestContext
from reenvio.query.operations.authentication import PORTAL_PATH


class Access(Enum):
    ANYONE = auto()
    SIGNED_IN = auto()


ANYONE, SIGNED_IN = Access.ANYONE, Access.SIGNED_IN


class Route(NamedTuple):
    method: str
    path: str  # after /dashboard
    access: Access
    page: Callable[[RequestContext], Awaitable[web.Response]]


async def _unknown(_context: RequestContext) -> web.Response:
    raise NotFound("There is no such page")


ROUTES = [
    Route("GET", "/sign-in", ANYONE, sign_in.show),
    Route("POST", "/sign-in", ANYONE, sign_in.with_key),
    Route("GET", PORTAL_PATH.removeprefix(ROOT) + "/{id}", ANYONE, sign_in.with_link),
    Route("POST", "/sign-out", SIGNED_IN, sign_in.sign_out),
    Route("GET", "", SIGNED_IN, overview.show),
    Route("GET", "/", SIGNED_IN, overview.show),
    Route("GET", "/endpoints", SIGNED_IN, overview.show),
    Route("GET", "/endpoints/new", SIGNED_IN, endpoints.show_new),
    Route("POST", "/endpoints/new", SIGNED_IN, endpoints.create),
    Route("GET", "/endpoints/{id}", SIGNED_IN, overview.show_endpoint),
    Route("GET", "/endpoints/{id}/edit", SIGNED_IN, endpoints.show_edit),
    Route("POST", "/endpoints/{id}/edit", SIGNED_IN, endpoints.update),
    Route("POST", "/endpoints/{id}/enable", SIGNED_IN, partial(endpoints.switch, enabled=True)),
    Route("POST", "/endpoints/{id}/disable", SIGNED_IN, partial(endpoints.switch, enabled=False)),
    Route("POST", "/endpoints/{id}/pause", SIGNED_IN, partial(endpoints.pause, paused=True)),
    Route("POST", "/endpoints/{id}/resume", SIGNED_IN, partial(endpoints.pause, paused=False)),
    Route("POST", "/endpoints/{id}/delete", SIGNED_IN, endpoints.delete),
    Route("POST", "/endpoints/{id}/ping", SIGNED_IN, attempt_detail.ping),
    Route("POST", "/endpoints/{id}/rotate", SIGNED_IN, secrets.rotate_for_endpoint),
    Route("GET", "/postbacks", SIGNED_IN, overview.show_postbacks),
    Route("POST", "/postbacks/reveal", SIGNED_IN, secrets.reveal_for_postbacks),
    Route("POST", "/postbacks/rotate", SIGNED_IN, secrets.rotate_for_postbacks),
    Route("GET", "/attempts", SIGNED_IN, attempt_list.show),
    Route("GET", "/attempts/{id}", SIGNED_IN, attempt_detail.show),
    Route("GET", "/attempts/{id}/payload", SIGNED_IN, attempt_detail.download),
    Route("POST", "/attempts/{id}/retry", SIGNED_IN, attempt_detail.retry),
    Route("GET", "/events", SIGNED_IN, events.show_feed),
    Route("GET", "/events/{id}", SIGNED_IN, events.show),
    Route("GET", "/recover", SIGNED_IN, replays.show_form),
    Route("POST", "/recover", SIGNED_IN, replays.start),
    Route("GET", "/recover/{id}", SIGNED_IN, replays.show_progress),
    Route("POST", "/recover/{id}/cancel", SIGNED_IN, replays.cancel),
    Route("*", "", ANYONE, _unknown),
    Route("*", "/{rest:(?s:.*)}", ANYONE, _unknown),
]

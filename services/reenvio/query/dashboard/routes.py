"""The dashboard's route table, with the roles that may open each page."""

from functools import partial

from reenvio.query.dashboard.context import SITE, DashboardContext
from reenvio.query.dashboard.pages import (
    attempt_detail,
    attempt_list,
    endpoints,
    event_types,
    events,
    overview,
    replays,
    secrets,
    sign_in,
)
from reenvio.query.operations.portal_links import PORTAL_PATH
from reenvio.query.operations.roles import READER, SELLER
from reenvio.query.ui import sign_ins
from reenvio.query.ui.routes import ANYONE, Route

_PORTAL = PORTAL_PATH.removeprefix(SITE.root) + "/{id}"

ROUTES: list[Route[DashboardContext]] = [
    Route("GET", "/sign-in", ANYONE, sign_ins.show_form),
    Route("POST", "/sign-in", ANYONE, sign_in.with_key),
    Route("GET", _PORTAL, ANYONE, sign_in.show_link),
    Route("POST", _PORTAL, ANYONE, sign_in.with_link),
    Route("POST", "/sign-out", READER, sign_ins.sign_out),
    Route("GET", "", READER, overview.show),
    Route("GET", "/", READER, overview.show),
    Route("GET", "/endpoints", READER, overview.show),
    Route("GET", "/endpoints/new", SELLER, endpoints.show_new),
    Route("POST", "/endpoints/new", SELLER, endpoints.create),
    Route("GET", "/endpoints/{id}", READER, overview.show_endpoint),
    Route("GET", "/endpoints/{id}/edit", SELLER, endpoints.show_edit),
    Route("POST", "/endpoints/{id}/edit", SELLER, endpoints.update),
    Route("POST", "/endpoints/{id}/enable", SELLER, partial(endpoints.switch, enabled=True)),
    Route("POST", "/endpoints/{id}/disable", SELLER, partial(endpoints.switch, enabled=False)),
    Route("POST", "/endpoints/{id}/pause", SELLER, partial(endpoints.pause, paused=True)),
    Route("POST", "/endpoints/{id}/resume", SELLER, partial(endpoints.pause, paused=False)),
    Route("POST", "/endpoints/{id}/delete", SELLER, endpoints.delete),
    Route("POST", "/endpoints/{id}/ping", SELLER, attempt_detail.ping),
    Route("POST", "/endpoints/{id}/rotate", SELLER, secrets.rotate_for_endpoint),
    Route("GET", "/postbacks", READER, overview.show_postbacks),
    Route("POST", "/postbacks/reveal", SELLER, secrets.reveal_for_postbacks),
    Route("POST", "/postbacks/rotate", SELLER, secrets.rotate_for_postbacks),
    Route("GET", "/attempts", READER, attempt_list.show),
    Route("GET", "/attempts.csv", READER, attempt_list.export, is_download=True),
    Route("GET", "/attempts/{id}", READER, attempt_detail.show),
    Route("GET", "/attempts/{id}/payload", READER, attempt_detail.download, is_download=True),
    Route("POST", "/attempts/{id}/retry", SELLER, attempt_detail.retry),
    Route("GET", "/events", READER, events.show_feed),
    Route("GET", "/events/{id}", READER, events.show),
    Route("GET", "/event-types", READER, event_types.show),
    Route("POST", "/event-types/{id}/send", SELLER, event_types.send_example),
    Route("GET", "/recover", READER, replays.show_form),
    Route("POST", "/recover", SELLER, replays.start),
    Route("GET", "/recover/{id}", READER, replays.show_progress),
    Route("POST", "/recover/{id}/cancel", SELLER, replays.cancel),
]

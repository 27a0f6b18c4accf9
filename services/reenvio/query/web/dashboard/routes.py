"""The dashboard's route table, with the roles that may open each page."""

from functools import partial

from reenvio.query.operations.access.portal_links import PORTAL_PATH
from reenvio.query.operations.access.roles import READER, SELLER
from reenvio.query.web.dashboard.context import SITE, DashboardContext
from reenvio.query.web.dashboard.pages import (
    attempt_detail,
    attempt_list,
    endpoint_switches,
    endpoints,
    event_types,
    events,
    in_frame,
    notifications,
    overview,
    replays,
    secrets,
    sign_in,
)
from reenvio.query.web.ui import sign_ins
from reenvio.query.web.ui.routes import ANYONE, PageRoute

_PORTAL = PORTAL_PATH.removeprefix(SITE.root) + "/{id}"

ROUTES: list[PageRoute[DashboardContext]] = [
    PageRoute("GET", "/sign-in", ANYONE, sign_in.show_form),
    PageRoute("POST", "/sign-in", ANYONE, sign_in.with_key),
    PageRoute("GET", _PORTAL, ANYONE, sign_in.show_link),
    PageRoute("POST", _PORTAL, ANYONE, sign_in.with_link),
    PageRoute("POST", "/sign-out", READER, sign_ins.sign_out),
    PageRoute("GET", "/new-tab", READER, in_frame.link_for_new_tab),
    PageRoute("GET", "", READER, overview.show),
    PageRoute("GET", "/", READER, overview.show),
    PageRoute("GET", "/endpoints", READER, overview.show),
    PageRoute("GET", "/endpoints/new", SELLER, endpoints.show_new),
    PageRoute("POST", "/endpoints/new", SELLER, endpoints.create),
    PageRoute("GET", "/endpoints/{id}", READER, overview.show_endpoint),
    PageRoute("GET", "/endpoints/{id}/edit", SELLER, endpoints.show_edit),
    PageRoute("POST", "/endpoints/{id}/edit", SELLER, endpoints.update),
    PageRoute("POST", "/endpoints/{id}/enable", SELLER, partial(endpoint_switches.switch, enabled=True)),
    PageRoute("POST", "/endpoints/{id}/disable", SELLER, partial(endpoint_switches.switch, enabled=False)),
    PageRoute("POST", "/endpoints/{id}/pause", SELLER, partial(endpoint_switches.pause, paused=True)),
    PageRoute("POST", "/endpoints/{id}/resume", SELLER, partial(endpoint_switches.pause, paused=False)),
    PageRoute("POST", "/endpoints/{id}/recovery-on", SELLER, partial(endpoint_switches.recover, automatically=True)),
    PageRoute("POST", "/endpoints/{id}/recovery-off", SELLER, partial(endpoint_switches.recover, automatically=False)),
    PageRoute("POST", "/endpoints/{id}/delete", SELLER, endpoints.delete),
    PageRoute("POST", "/endpoints/{id}/ping", SELLER, attempt_detail.ping),
    PageRoute("POST", "/endpoints/{id}/rotate", SELLER, secrets.rotate_for_endpoint),
    PageRoute("GET", "/postbacks", READER, overview.show_postbacks),
    PageRoute("POST", "/postbacks/reveal", SELLER, secrets.reveal_for_postbacks),
    PageRoute("POST", "/postbacks/rotate", SELLER, secrets.rotate_for_postbacks),
    PageRoute("GET", "/attempts", READER, attempt_list.show),
    PageRoute("GET", "/attempts.csv", READER, attempt_list.export, is_download=True),
    PageRoute("GET", "/attempts/{id}", READER, attempt_detail.show),
    PageRoute("GET", "/attempts/{id}/payload", READER, attempt_detail.download, is_download=True),
    PageRoute("POST", "/attempts/{id}/retry", SELLER, attempt_detail.retry),
    PageRoute("GET", "/events", READER, events.show_feed),
    PageRoute("GET", "/events/{id}", READER, events.show),
    PageRoute("GET", "/event-types", READER, event_types.show),
    PageRoute("POST", "/event-types/{id}/send", SELLER, event_types.send_example),
    PageRoute("GET", "/notifications", READER, notifications.show),
    PageRoute("POST", "/notifications", SELLER, notifications.save),
    PageRoute("GET", "/recover", READER, replays.show_form),
    PageRoute("POST", "/recover", SELLER, replays.start),
    PageRoute("GET", "/recover/{id}", READER, replays.show_progress),
    PageRoute("POST", "/recover/{id}/cancel", SELLER, replays.cancel),
]

"""The console's route table, with the roles that may open each page. A template offers only what it allows."""

from functools import partial

from reenvio.query.operations.access.roles import ADMIN, SUPPORT
from reenvio.query.web.console.context import ConsoleContext
from reenvio.query.web.console.pages import (
    attempts,
    audit,
    cancellations,
    erasures,
    pauses,
    replays,
    search,
    sellers,
    sign_in,
    status,
    tokens,
)
from reenvio.query.web.ui import sign_ins
from reenvio.query.web.ui.routes import ANYONE, PageRoute, showing

_SELLER = "/sellers/{account}/{mode}"

ROUTES: list[PageRoute[ConsoleContext]] = [
    PageRoute("GET", "/sign-in", ANYONE, showing("sign_in")),
    PageRoute("POST", "/sign-in", ANYONE, sign_in.with_token),
    PageRoute("POST", "/sign-out", SUPPORT, sign_ins.sign_out),
    PageRoute("GET", "", SUPPORT, status.show),
    PageRoute("GET", "/", SUPPORT, status.show),
    PageRoute("GET", "/failing", SUPPORT, status.show_failing),
    PageRoute("GET", "/search", SUPPORT, search.show),
    PageRoute("GET", _SELLER, SUPPORT, sellers.show),
    PageRoute("POST", _SELLER + "/dashboard", SUPPORT, sellers.open_dashboard),
    PageRoute("POST", _SELLER + "/suspend", ADMIN, partial(sellers.suspend, suspended=True)),
    PageRoute("POST", _SELLER + "/reinstate", ADMIN, partial(sellers.suspend, suspended=False)),
    PageRoute("GET", _SELLER + "/close", ADMIN, erasures.count_account),
    PageRoute("POST", _SELLER + "/close", ADMIN, erasures.close_account),
    PageRoute("POST", _SELLER + "/endpoints/{id}/ping", SUPPORT, attempts.ping),
    PageRoute("GET", _SELLER + "/attempts/{id}", SUPPORT, attempts.show),
    PageRoute("POST", _SELLER + "/attempts/{id}/resend", SUPPORT, attempts.resend),
    PageRoute("GET", "/pauses/new", ADMIN, showing("pause_form")),
    PageRoute("POST", "/pauses/new", ADMIN, pauses.create, form="pause_form"),
    PageRoute("POST", "/pauses/{id}/resume", ADMIN, pauses.resume),
    PageRoute("GET", "/cancellations", SUPPORT, cancellations.show_list),
    PageRoute("GET", "/cancellations/new", ADMIN, showing("cancellation_form")),
    PageRoute("POST", "/cancellations/new", ADMIN, cancellations.count, form="cancellation_form"),
    PageRoute("POST", "/cancellations", ADMIN, cancellations.create, form="cancellation_form"),
    PageRoute("GET", "/cancellations/{id}", SUPPORT, cancellations.show),
    PageRoute("GET", "/replays", SUPPORT, replays.show_list),
    PageRoute("GET", "/replays/new", SUPPORT, showing("replay_form")),
    PageRoute("POST", "/replays/new", SUPPORT, replays.count, form="replay_form"),
    PageRoute("POST", "/replays", SUPPORT, replays.create, form="replay_form"),
    PageRoute("GET", "/replays/{id}", SUPPORT, replays.show),
    PageRoute("POST", "/replays/{id}/cancel", ADMIN, replays.cancel),
    PageRoute("GET", "/erasures", SUPPORT, erasures.show_list),
    PageRoute("GET", "/erasures/new", ADMIN, showing("erasure_form")),
    PageRoute("POST", "/erasures/new", ADMIN, erasures.count, form="erasure_form"),
    PageRoute("POST", "/erasures", ADMIN, erasures.create, form="erasure_form"),
    PageRoute("GET", "/erasures/{id}", SUPPORT, erasures.show),
    PageRoute("GET", "/tokens", ADMIN, tokens.show),
    PageRoute("POST", "/tokens", ADMIN, tokens.issue),
    PageRoute("POST", "/tokens/{id}/revoke", ADMIN, tokens.revoke),
    PageRoute("GET", "/audit", ADMIN, audit.show),
]

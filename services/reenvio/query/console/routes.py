"""The console's route table, with the roles that may open each page. A template offers only what it allows."""

from functools import partial

from reenvio.query.console.context import ConsoleContext
from reenvio.query.console.pages import (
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
from reenvio.query.operations.roles import ADMIN, SUPPORT
from reenvio.query.ui import sign_ins
from reenvio.query.ui.routes import ANYONE, Route

_SELLER = "/sellers/{account}/{mode}"

ROUTES: list[Route[ConsoleContext]] = [
    Route("GET", "/sign-in", ANYONE, sign_ins.show_form),
    Route("POST", "/sign-in", ANYONE, sign_in.with_token),
    Route("POST", "/sign-out", SUPPORT, sign_ins.sign_out),
    Route("GET", "", SUPPORT, status.show),
    Route("GET", "/", SUPPORT, status.show),
    Route("GET", "/failing", SUPPORT, status.show_failing),
    Route("GET", "/search", SUPPORT, search.show),
    Route("GET", _SELLER, SUPPORT, sellers.show),
    Route("POST", _SELLER + "/dashboard", SUPPORT, sellers.open_dashboard),
    Route("POST", _SELLER + "/suspend", ADMIN, partial(sellers.suspend, suspended=True)),
    Route("POST", _SELLER + "/reinstate", ADMIN, partial(sellers.suspend, suspended=False)),
    Route("GET", _SELLER + "/close", ADMIN, erasures.count_account),
    Route("POST", _SELLER + "/close", ADMIN, erasures.close_account),
    Route("POST", _SELLER + "/endpoints/{id}/ping", SUPPORT, attempts.ping),
    Route("GET", _SELLER + "/attempts/{id}", SUPPORT, attempts.show),
    Route("POST", _SELLER + "/attempts/{id}/resend", SUPPORT, attempts.resend),
    Route("GET", "/pauses/new", ADMIN, pauses.show_form),
    Route("POST", "/pauses/new", ADMIN, pauses.create),
    Route("POST", "/pauses/{id}/resume", ADMIN, pauses.resume),
    Route("GET", "/cancellations", SUPPORT, cancellations.show_list),
    Route("GET", "/cancellations/new", ADMIN, cancellations.show_form),
    Route("POST", "/cancellations/new", ADMIN, cancellations.count),
    Route("POST", "/cancellations", ADMIN, cancellations.create),
    Route("GET", "/cancellations/{id}", SUPPORT, cancellations.show),
    Route("GET", "/replays", SUPPORT, replays.show_list),
    Route("GET", "/replays/new", SUPPORT, replays.show_form),
    Route("POST", "/replays/new", SUPPORT, partial(replays.submit, dry_run=True)),
    Route("POST", "/replays", SUPPORT, partial(replays.submit, dry_run=False)),
    Route("GET", "/replays/{id}", SUPPORT, replays.show),
    Route("POST", "/replays/{id}/cancel", ADMIN, replays.cancel),
    Route("GET", "/erasures/new", ADMIN, erasures.show_form),
    Route("POST", "/erasures/new", ADMIN, erasures.count),
    Route("POST", "/erasures", ADMIN, erasures.create),
    Route("GET", "/erasures/{id}", SUPPORT, erasures.show),
    Route("GET", "/tokens", ADMIN, tokens.show),
    Route("POST", "/tokens", ADMIN, tokens.issue),
    Route("POST", "/tokens/{id}/revoke", ADMIN, tokens.revoke),
    Route("GET", "/audit", ADMIN, audit.show),
]

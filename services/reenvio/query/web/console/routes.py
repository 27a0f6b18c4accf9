"""The console's route table. A page admits the roles of the API's route that does the same.

A template offers only what the table allows.
"""

from functools import partial

from reenvio.query.operations.access.roles import SUPPORT, Roles
from reenvio.query.web.api import routes as api
from reenvio.query.web.console.closed_accounts import SellerPage, unless_closed
from reenvio.query.web.console.context import ConsoleContext
from reenvio.query.web.console.pages import (
    attempts,
    audit,
    cancellations,
    erasures,
    parents,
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

_API_ROLES = {f"{route.method} {route.path}": route.roles for route in api.ROUTES}
_ACCOUNT = "admin/accounts/{account_id}"


def _like(method: str, path: str) -> Roles:
    """Return the roles of the API's route at `/v1/<path>` that can sign in here."""
    return _API_ROLES[f"{method} /v1/{path}"] & SUPPORT


def _of_seller(method: str, path: str, roles: Roles, page: SellerPage) -> PageRoute[ConsoleContext]:
    return PageRoute(method, "/sellers/{account}/{mode}" + path, roles, unless_closed(page))


_PING = _like("POST", "me/webhook-endpoints/{endpoint_id}/ping")
_PAUSE = _like("POST", "admin/pauses")
_CANCEL = _like("POST", "admin/cancellations")
_REPLAY = _like("POST", "admin/replays")
_ERASE = _like("POST", "admin/erasures")

ROUTES: list[PageRoute[ConsoleContext]] = [
    PageRoute("GET", "/sign-in", ANYONE, showing("sign_in")),
    PageRoute("POST", "/sign-in", ANYONE, sign_in.with_token),
    PageRoute("POST", "/sign-out", SUPPORT, sign_ins.sign_out),
    PageRoute("GET", "", _like("GET", "admin/pauses"), status.show),
    PageRoute("GET", "/", _like("GET", "admin/pauses"), status.show),
    PageRoute("GET", "/failing", _like("GET", "admin/failing"), status.show_failing),
    PageRoute("GET", "/search", _like("GET", "admin/events"), search.show),
    _of_seller("GET", "", _like("GET", _ACCOUNT), sellers.show),
    _of_seller("POST", "/dashboard", _like("POST", f"{_ACCOUNT}/portal-links"), sellers.open_dashboard),
    _of_seller("POST", "/suspend", _like("PATCH", _ACCOUNT), partial(sellers.suspend, suspended=True)),
    _of_seller("POST", "/reinstate", _like("PATCH", _ACCOUNT), partial(sellers.suspend, suspended=False)),
    _of_seller("GET", "/parent/new", _like("PATCH", _ACCOUNT), parents.show_form),
    _of_seller("POST", "/parent/new", _like("PATCH", _ACCOUNT), parents.set_parent),
    _of_seller("POST", "/parent/remove", _like("PATCH", _ACCOUNT), parents.remove_parent),
    _of_seller("GET", "/close", _like("DELETE", _ACCOUNT), erasures.count_account),
    _of_seller("POST", "/close", _like("DELETE", _ACCOUNT), erasures.close_account),
    _of_seller("POST", "/endpoints/{id}/ping", _PING, attempts.ping),
    _of_seller("GET", "/attempts/{id}", _like("GET", "webhook-deliveries/{attempt_id}"), attempts.show),
    _of_seller("POST", "/attempts/{id}/resend", _like("POST", "webhook-events/{code}/resend"), attempts.resend),
    PageRoute("GET", "/children/{id}", _like("GET", "admin/accounts"), parents.show_children),
    PageRoute("GET", "/pauses/new", _PAUSE, showing("pause_form")),
    PageRoute("POST", "/pauses/new", _PAUSE, pauses.create, form="pause_form"),
    PageRoute("POST", "/pauses/{id}/resume", _like("DELETE", "admin/pauses/{pause_id}"), pauses.resume),
    PageRoute("GET", "/cancellations", _like("GET", "admin/cancellations"), cancellations.show_list),
    PageRoute("GET", "/cancellations/new", _CANCEL, showing("cancellation_form")),
    PageRoute("POST", "/cancellations/new", _CANCEL, cancellations.count, form="cancellation_form"),
    PageRoute("POST", "/cancellations", _CANCEL, cancellations.create, form="cancellation_form"),
    PageRoute("GET", "/cancellations/{id}", _like("GET", "admin/cancellations/{cancellation_id}"), cancellations.show),
    PageRoute("GET", "/replays", _like("GET", "admin/replays"), replays.show_list),
    PageRoute("GET", "/replays/new", _REPLAY, showing("replay_form")),
    PageRoute("POST", "/replays/new", _REPLAY, replays.count, form="replay_form"),
    PageRoute("POST", "/replays", _REPLAY, replays.create, form="replay_form"),
    PageRoute("GET", "/replays/{id}", _like("GET", "admin/replays/{replay_id}"), replays.show),
    PageRoute("POST", "/replays/{id}/cancel", _like("DELETE", "admin/replays/{replay_id}"), replays.cancel),
    PageRoute("GET", "/erasures", _like("GET", "admin/erasures/{erasure_id}"), erasures.show_list),
    PageRoute("GET", "/erasures/new", _ERASE, showing("erasure_form")),
    PageRoute("POST", "/erasures/new", _ERASE, erasures.count, form="erasure_form"),
    PageRoute("POST", "/erasures", _ERASE, erasures.create, form="erasure_form"),
    PageRoute("GET", "/erasures/{id}", _like("GET", "admin/erasures/{erasure_id}"), erasures.show),
    PageRoute("GET", "/tokens", _like("GET", "admin/tokens"), tokens.show),
    PageRoute("POST", "/tokens", _like("POST", "admin/tokens"), tokens.issue),
    PageRoute("POST", "/tokens/{id}/revoke", _like("DELETE", "admin/tokens/{token_id}"), tokens.revoke),
    PageRoute("GET", "/audit", _like("GET", "admin/audit"), audit.show),
]

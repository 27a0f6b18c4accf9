"""Each page admits the roles that the API admits to the operations that the page calls."""

import inspect
from functools import partial
from types import ModuleType

import pytest

from reenvio.query.operations.access.roles import SUPPORT
from reenvio.query.web.api import routes as api
from reenvio.query.web.console import routes as console
from reenvio.query.web.dashboard import routes as dashboard


def reached(function, seen):
    """Collect the functions of the pages and operations that a function names, and those that they name."""
    function = inspect.unwrap(function)
    function = function.func if isinstance(function, partial) else function
    if inspect.isfunction(function) and function.__module__.startswith("reenvio.query") and function not in seen:
        seen.add(function)
        names = function.__code__.co_names
        for value in [function.__globals__[name] for name in names if name in function.__globals__]:
            for each in [getattr(value, name, None) for name in names] if isinstance(value, ModuleType) else [value]:
                reached(each, seen)
    return seen


def api_routes_of(page):
    functions = reached(page.page, set())
    return [route for route in api.ROUTES if {route.operation, route.dry_run} & functions]


def guarded(site):
    return [pytest.param(page, id=f"{page.method} {page.path}") for page in site.ROUTES if page.roles]


# These call no operation that the API has, so they are compared with the route that does the same.
STAND_INS = {
    "GET ": "GET /v1/admin/pauses",
    "GET /": "GET /v1/admin/pauses",
    "POST /sign-out": "GET /v1/admin/pauses",
    "GET /search": "GET /v1/admin/events",
    "GET /sellers/{account}/{mode}": "GET /v1/admin/accounts/{account_id}",
    "GET /sellers/{account}/{mode}/parent/new": "PATCH /v1/admin/accounts/{account_id}",
    "GET /sellers/{account}/{mode}/close": "DELETE /v1/admin/accounts/{account_id}",
    "POST /sellers/{account}/{mode}/dashboard": "POST /v1/admin/accounts/{account_id}/portal-links",
    "GET /pauses/new": "POST /v1/admin/pauses",
    "GET /cancellations": "GET /v1/admin/cancellations",
    "GET /cancellations/new": "POST /v1/admin/cancellations",
    "GET /replays/new": "POST /v1/admin/replays",
    "GET /erasures": "GET /v1/admin/erasures/{erasure_id}",
    "GET /erasures/new": "POST /v1/admin/erasures",
}


@pytest.mark.parametrize("page", guarded(console))
def test_a_console_page_admits_the_operators_that_the_api_does(page):
    stand_in = STAND_INS.get(f"{page.method} {page.path}")
    routes = api_routes_of(page) + [route for route in api.ROUTES if f"{route.method} {route.path}" == stand_in]
    assert routes, "name the API's route that does the same in STAND_INS"
    assert page.roles == SUPPORT.intersection(*(route.roles for route in routes))


@pytest.mark.parametrize("page", guarded(dashboard))
def test_a_dashboard_page_admits_sellers_and_lets_a_reader_do_only_what_support_may_read(page):
    routes = api_routes_of(page)
    assert {"admin", "seller"} <= page.roles.intersection(*(route.roles for route in routes))
    if "reader" in page.roles:
        assert [route.path for route in routes if "support" not in route.roles] == []

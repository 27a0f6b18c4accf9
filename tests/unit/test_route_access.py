"""Each route declares who may call it. tests/api/test_handler.py shows that the declarations are enforced."""

import pytest

from reenvio.query.api.routes import OPERATOR, SELLER, Route
from reenvio.query.dashboard import routes as dashboard
from reenvio.query.operations import accounts, endpoints


@pytest.mark.parametrize(
    ("access", "operation"), [(SELLER, accounts.list_accounts), (OPERATOR, endpoints.list_endpoints)]
)
def test_an_operation_that_does_not_fit_its_route_s_callers_is_refused(access, operation):
    with pytest.raises(TypeError, match="GET /v1/things: an operation takes `scope`"):
        Route("GET", "/v1/things", access, operation)


def test_only_signing_in_and_the_not_found_page_are_open_to_anyone():
    open_paths = {route.path for route in dashboard.ROUTES if route.access is dashboard.ANYONE and route.method != "*"}
    assert open_paths == {"/sign-in", "/portal/{id}"}

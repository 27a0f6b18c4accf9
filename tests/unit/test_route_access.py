"""Each route declares who may call it. tests/access/test_roles.py shows that the declarations are enforced."""

import pytest

from reenvio.query.operations.access.roles import ADMIN, SELLER
from reenvio.query.operations.accounts import accounts
from reenvio.query.operations.endpoints import endpoints
from reenvio.query.web.api.routes import ROUTES, Route


@pytest.mark.parametrize(("roles", "operation"), [(SELLER, accounts.list_accounts), (ADMIN, endpoints.list_endpoints)])
def test_an_operation_that_does_not_fit_its_route_s_callers_is_refused(roles, operation):
    with pytest.raises(TypeError, match="GET /v1/things: an operation takes `scope`"):
        Route("GET", "/v1/things", roles, operation)


def test_only_publishing_changes_anything_without_an_actor_for_the_audit():
    unaudited = {route.path for route in ROUTES if route.method != "GET" and "actor" not in route.hints}
    in_test_mode = {"/v1/test/events", "/v1/test/charges/{charge_id}/pay"}
    assert unaudited == {"/v1/admin/events", "/v1/admin/events/batch", *in_test_mode}

"""A receiver may echo just the credential that an endpoint's header holds among other words."""

import pytest

from reenvio.model.redaction import excerpt
from tests.support.values import NOON, account, attempt, endpoint, targets

SECRET = "q81Zr0-kkP4x7Tw2"


@pytest.mark.parametrize(
    "value",
    [f"Bearer {SECRET}", f'Token token="{SECRET}"', f"lang=pt; session={SECRET}; theme=dark", f"Key loja:{SECRET}"],
)
def test_the_credential_alone_is_hidden(value):
    target = targets({"loja": account(endpoint(headers=(("X-Access", value),)))}).resolve(attempt())
    _, hidden = target.request.message(attempt(), NOON)

    assert excerpt(f"No session or token {SECRET}!".encode(), hidden) == f"No session or token {'*' * len(SECRET)}!"

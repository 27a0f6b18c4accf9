"""What an endpoint's warnings say of a header that two settings give is what the dispatcher does."""

from itertools import compress, product

import pytest

from reenvio.model.accounts import OAuth2
from reenvio.model.formats import Format
from reenvio.model.urls import Url
from reenvio.query.operations.endpoints.headers import Clash, clashes
from tests.support.values import NOON, account, attempt, endpoint, targets

VALUES = {"oauth2": "Bearer token", "format": "of the format", "headers": "own", "url": "Basic YW5hOnNlbmhh"}


@pytest.mark.parametrize("given", [set(compress(VALUES, chosen)) for chosen in product((0, 1), repeat=4)][1:])
def test_every_authorization_but_the_one_that_is_sent_is_named(given):
    format = Format("own", NOON, (("AUTHORIZATION", VALUES["format"]),)) if "format" in given else None
    to = endpoint(
        url=Url("https://ana:***@loja.test/", "senha") if "url" in given else Url("https://loja.test/"),
        headers=(("authorization", VALUES["headers"]),) if "headers" in given else (),
        oauth2=OAuth2("https://loja.test/token", "id", "secret", None, "basic") if "oauth2" in given else None,
        format=format and format.name,
    )
    sent = attempt(target=to)
    request = targets({"loja": account(to)}, formats=[format] if format else []).resolve(sent).request
    message, _ = request.message(sent, NOON, *["token"] * ("oauth2" in given))
    [winner] = [source for source, value in VALUES.items() if f": {value}\r\n".encode() in message]
    assert {(each.sent, each.unsent) for each in clashes(to, format)} == {(winner, each) for each in given - {winner}}


def test_any_header_that_the_format_sets_is_named():
    to = endpoint(headers=(("x-shop", "1"), ("X-Other", "2")))
    assert clashes(to, Format("own", NOON, (("X-Shop", "{type}"),))) == [Clash("x-shop", "format", "headers")]

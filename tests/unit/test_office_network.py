"""Which proxy `reenvio listen` takes from the environment."""

import os
from unittest import mock

import pytest
from yarl import URL

from reenvio.cli.office_network import proxy_for
from reenvio.runtime.errors import Fatal


def proxy(url, **variables):
    with mock.patch.dict(os.environ, variables, clear=True):
        return (found := proxy_for(URL(url))) and str(found)


def test_the_scheme_chooses_the_variable():
    variables = {"https_proxy": "secure.test:3128", "ALL_PROXY": "http://me:p%40ss@any.test"}
    assert proxy("https://api.test", **variables) == "http://secure.test:3128"
    assert proxy("http://api.test", **variables) == "http://me:p%40ss@any.test"
    assert proxy("https://api.test", HTTP_PROXY="plain.test") is None


@pytest.mark.parametrize(
    ("host", "no_proxy", "is_direct"),
    [
        *((host, "", True) for host in ("localhost:3000", "shop.localhost", "127.0.0.2", "[::1]", "0.0.0.0")),
        *(("a.corp.test", entry, True) for entry in ("*", "corp.test", ".corp.test", "x, *.CORP.test", "corp.test:80")),
        *(("a.corp.test", entry, False) for entry in ("", ",", "orp.test", "corp.test:81", "10.0.0.0/8")),
        ("10.1.2.3", "10.0.0.0/8", True),
        ("10.1.2.3", "10.1.2.4", False),
        ("notlocalhost", "", False),
    ],
)
def test_this_machine_and_what_no_proxy_lists_are_reached_directly(host, no_proxy, is_direct):
    assert (proxy(f"http://{host}", HTTP_PROXY="proxy.test", NO_PROXY=no_proxy) is None) == is_direct


@pytest.mark.parametrize("address", ["socks5://me:s3cret@proxy.test", "http://me:s3cret@proxy.test:port"])
def test_a_proxy_that_cannot_be_used_is_named_without_its_password(address):
    with pytest.raises(Fatal, match=r"^ALL_PROXY must look like http://host:port, or NO_PROXY must list api\.test$"):
        proxy("https://api.test", ALL_PROXY=address)

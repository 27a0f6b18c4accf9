"""Reading REENVIO_FRAME_ANCESTORS."""

import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings


def origins(text):
    return Settings.read({"REENVIO_FRAME_ANCESTORS": text}).frame_ancestors


def test_origins_are_written_as_a_browser_writes_them():
    typed = '"HTTPS://Panel.Example.com:443/, http://localhost:80  https://ação.test:8443/,https://panel.example.com"'
    assert origins(typed) == ("https://panel.example.com", "http://localhost", "https://xn--ao-siap.test:8443")
    assert origins("'http://127.0.0.1:443' 'https://a.test:80'") == ("http://127.0.0.1:443", "https://a.test:80")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("*", "wildcard"),
        ("https://*.example.com", "wildcard"),
        ("panel.example.com", "does not start with https://"),
        ("'self'", "does not start with https://"),
        ("https:", "does not start with https://"),
        ("https://a.test ftp://b.test", "'ftp://b.test'"),
        ("https://a.test/panel", "a path"),
        ("https://a.test?x", "a query"),
        ("https://ana@a.test", "user name"),
        ("https://a.test; script-src https://b.test", "'https://a.test;'"),
        ("https://a.test:0", "port"),
        ("https://a.test:65536", "port"),
        ("https://a..test", "host name"),
        ("http://[::1]:3000", "IPv4"),
    ],
)
def test_what_is_no_origin_is_refused_with_the_cause(text, cause):
    with pytest.raises(Fatal, match=f"REENVIO_FRAME_ANCESTORS is wrong: .*{re.escape(cause)}"):
        origins(text)


@given(st.text("aZ9ç.-_:/;,'\"* \n%\\\uff1b\u2100", max_size=8))
def test_nothing_that_is_accepted_can_add_to_the_policy(text):
    with suppress(Fatal):
        for origin in origins(f"https://a{text}"):
            assert re.fullmatch(r"https://[a-z0-9.-]+(:[0-9]+)?", origin)

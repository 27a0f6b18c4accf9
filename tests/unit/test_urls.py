from ipaddress import ip_address
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.model.errors import Invalid
from reenvio.model.urls import MAX_LENGTH, Url, credentials, masked, parse_url, require_tls, seal_url, with_credentials
from tests.unit.strategies import spliced


def seal(text):
    return text.encode().hex()


def unseal(sealed):
    return bytes.fromhex(sealed).decode()


@pytest.mark.parametrize(
    ("url", "authority", "target"),
    [
        (" HTTPS://Loja.Test \n", "loja.test", "/"),
        ("https://loja.test:8443/a%3Ab/../c?x=%2F%40#part", "loja.test:8443", "/a%3Ab/../c?x=%2F%40"),
        ("https://ação.test/ação?a b", "xn--ao-siap.test", "/a%C3%A7%C3%A3o?a%20b"),
        ("https://my_shop.test.?to=a@b:c", "my_shop.test.", "/?to=a@b:c"),
        ("http://[::1]:8080/", "[::1]:8080", "/"),
        ("https://a@b.test:p@ss@loja.test:/", "loja.test", "/"),
    ],
)
def test_only_what_must_be_is_encoded(url, authority, target):
    assert (parse_url(url).authority, parse_url(url).target) == (authority, target)


@pytest.mark.parametrize("host", ["127.0.0.1", "127.1", "2130706433", "0x7f.1", "0177.0.0.1.", "①②⑦。0。0。1"])
def test_every_spelling_of_an_address_is_that_address(host):
    location = parse_url(f"http://{host}/")
    assert (location.host, location.address) == ("127.0.0.1", ip_address("127.0.0.1"))


@pytest.mark.parametrize(
    "url",
    [
        *("", "loja.test", "ftp://loja.test", "https://", "https:///a", "https://loja.test/a\r\nb"),
        *(f"https://{host}/" for host in ["a..b", "a b", "a\\b", "a%2Eb", "a℀b", "a" * 64, "ç" * 64, "a." * 128]),
        *(f"https://{host}/" for host in ["[::1", "[loja]", "[fe80::1%25eth0]", "1.2.3.256", "a.1", "1.2.3.4.5"]),
        *(f"https://loja.test:{port}/" for port in ["0", "65536", "-1", "http", "٨٠"]),
        "https://loja.test/".ljust(MAX_LENGTH + 1, "a"),
    ],
    ids=lambda url: url[:40],
)
def test_an_unusable_url_is_refused(url):
    with pytest.raises(Invalid, match="URL"):
        parse_url(url)


def test_masking_a_short_password_does_not_make_the_longest_url_invalid():
    url, _ = seal_url("https://a:b@loja.test/".ljust(MAX_LENGTH, "a"), seal)
    assert url.host == "loja.test"


@given(spliced("http://", "https://"), spliced("loja", ".", ":", "@", "/", "[", "]", "::1", "80", "%", "ç", "#", "***"))
def test_any_text_can_be_stored_and_what_is_stored_goes_to_the_same_place(scheme, rest):
    for text in (scheme + rest, f"https://{rest}", f"https://{rest}@loja.test/{rest}"):
        url, host = seal_url(text, seal)
        assert url.shown.isprintable()
        assert url.host == host
        if not url.invalid_because:
            given, again = parse_url(text), parse_url(with_credentials(url, credentials(url, unseal)))
            assert (again.authority, again.target, again.hidden) == (given.authority, given.target, given.hidden)
            assert masked(url.shown) == url.shown
            assert all("!" <= char <= "~" for char in parse_url(text).authority + parse_url(text).target)


@given(st.text(st.characters(codec="utf-8"), min_size=2, max_size=30))
def test_a_password_is_sealed_and_masked(password):
    url, _ = seal_url(f"https://ana:{quote(password, safe='')}@loja.test/", seal)
    assert (url.shown, unseal(url.password)) == ("https://ana:***@loja.test/", password)


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("t0ken", ("t0ken", "")),
        ("sk_live_1%2F2:", ("sk_live_1/2", "")),
        ("t0ken:X", ("t0ken", "X")),
        ("ghp_0123456789abcdefghij:x-oauth-basic", ("ghp_0123456789abcdefghij", "x-oauth-basic")),
    ],
)
def test_a_token_in_the_user_s_place_is_sealed_and_masked_but_a_query_is_left(given, sent):
    url, _ = seal_url(f"https://{given}@loja.test/?key=a@b", seal)
    assert (url.shown, credentials(url, unseal)) == ("https://***@loja.test/?key=a@b", sent)
    for mistyped in (f"htps://{given}@loja.test/", f"https://{given}@a..b/", f"{given}@loja.test/"):
        assert sent[0][:5] not in seal_url(mistyped, seal)[0].shown


def test_a_token_that_the_release_stored_in_clear_is_still_sent_and_no_longer_shown():
    token = "a-token-of-twenty-letters"
    for stored, password in (
        (Url(f"https://{token}@a.test"), ""),
        (Url(f"https://{token}:***@a.test", seal("pw")), "pw"),
    ):
        assert (masked(stored.shown), credentials(stored, unseal)) == ("https://***@a.test", (token, password))


@pytest.mark.parametrize("password", ["SESAME", *(f"{a}SESAME{b}SESAME" for a in ["", *"/?#"] for b in "/?#:@ \n")])
@pytest.mark.parametrize(
    "spell",
    [
        "https://ana:{}@loja.test/".format,
        "https://ana:{}@a..b/".format,
        "htps://ana:{}@loja.test/".format,
        "https:/ana:{}@loja.test/".format,
        "ana:{}@loja.test/?next=https://other.test".format,
        "https://ana:{}%40loja.test/".format,
        lambda password: quote(f"https://ana:{password}@loja.test/", safe=""),
        lambda password: f"https://ana:{password * 500}@loja.test/",
    ],
    ids=["plain", "bad host", "bad scheme", "one slash", "no scheme", "encoded @", "all encoded", "too long"],
)
def test_no_password_survives_in_a_url_that_is_mistyped(spell, password):
    url, host = seal_url(spell(password), seal)
    assert "sesame" not in f"{url} {host}".lower()


def test_only_live_mode_needs_tls_and_the_operator_may_waive_it():
    require_tls(parse_url("https://loja.test"), "live", allow_http=False)
    require_tls(parse_url("http://loja.test"), "test", allow_http=False)
    require_tls(parse_url("http://loja.test"), "live", allow_http=True)
    with pytest.raises(Invalid, match="https://"):
        require_tls(parse_url("HTTP://loja.test"), "live", allow_http=False)

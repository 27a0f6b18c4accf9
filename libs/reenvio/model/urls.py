"""A target's URL: what is valid, what is stored and shown, and what goes on the wire."""

import re
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address
from socket import inet_aton
from string import punctuation
from urllib.parse import quote, unquote

from msgspec import Struct, field
from yarl import URL

from reenvio.model.addresses import Address
from reenvio.model.error_details import DETAILS
from reenvio.model.errors import Invalid
from reenvio.model.types import Mode, Sealed

MAX_LENGTH = 2048
MASK = "***"
_SHORTEST_TOKEN = 20

_PARTS = re.compile(
    r"(?P<scheme>https?)://(?:(?P<user>[^/?#:]*)(?::(?P<password>[^/?#]*))?@)?"
    r"(?P<host>\[[^]/?#@]*]|[^/?#:@]*)(?::(?P<port>[0-9]{0,5}))?(?P<target>[/?][^#]*)?(?:#.*)?",
    re.IGNORECASE | re.ASCII,
)
_NAME = re.compile(r"(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?")
_ENDS_IN_A_NUMBER = re.compile(r"(?:^|\.)(?:[0-9]+|0x[0-9a-f]*)\.?$")
_ANYTHING_LIKE_CREDENTIALS = re.compile(r"^([a-z]{0,10}(?::|%3A)(?:/|%2F)++)?+.*(?:@|%40)", re.IGNORECASE)


class Url(Struct, frozen=True, gc=False, omit_defaults=True):
    """A URL as it is stored: `shown` has *** in place of the password, or of all credentials if the user is a token."""

    shown: str
    password: Sealed | None = None  # whatever *** stands for
    invalid_because: str | None = field(default=None, name="flaw")  # a code; then `shown` is only for display

    @property
    def host(self) -> str:
        return "" if self.invalid_because else parse_url(self.shown).host


class Location(Struct, frozen=True):
    """A valid URL, taken apart."""

    scheme: str
    host: str  # in ASCII, an IPv6 address without its brackets
    port: int | None
    target: str  # path and query as registered, with only spaces and non-ASCII encoded
    address: Address | None  # when the host is a literal one
    user: str | None
    password: str | None
    shown: str
    hidden: str | None  # what *** stands for in `shown`

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port is None else f"{host}:{self.port}"


def parse_url(text: str) -> Location:
    """Take a URL apart, or raise Invalid with the cause."""
    text = text.strip()
    if len(text.replace(f"{MASK}@", "*@", 1)) > MAX_LENGTH:  # masking must not push it over
        raise _invalid("url_too_long")
    if not text.isprintable():
        raise _invalid("url_invisible")
    parts = _PARTS.fullmatch(text)
    if parts is None or not parts["host"]:
        raise _invalid("url_shape")
    if parts["port"] == "" and "@" in unquote(text[parts.end("port") :]):  # or the password would show, as a path
        raise _invalid("url_password_encoding")
    port = int(parts["port"]) if parts["port"] else None
    if port is not None and not 0 < port < 65536:
        raise _invalid("url_port")
    host, address = _host(parts["host"])
    target = quote(parts["target"] or "", safe=punctuation)
    user, password = parts["user"] and unquote(parts["user"]), unquote(parts["password"] or "")
    if user and _is_token(user, password):
        hidden, shown = f"{user}:{password}", f"{text[: parts.start('user')]}{MASK}@{text[parts.start('host') :]}"
    elif password:
        hidden, shown = password, f"{text[: parts.start('password')]}{MASK}@{text[parts.start('host') :]}"
    else:
        hidden, shown = None, text
    return Location(
        scheme=parts["scheme"].lower(),
        host=host,
        port=port,
        target=target if target.startswith("/") else f"/{target}",
        address=address,
        user=user,
        password=password or None,
        shown=shown,
        hidden=hidden,
    )


def _invalid(code: str) -> Invalid:
    return Invalid(DETAILS[code], reason=code)


def _is_token(user: str, password: str) -> bool:
    """Guess whether a URL's user is a token. Such services want no password, a letter such as X, or a fixed word."""
    return len(password) <= 1 or len(user) >= _SHORTEST_TOKEN


def _host(text: str) -> tuple[str, Address | None]:
    try:
        if text.startswith("[") and "%" not in text:
            return text[1:-1].lower(), IPv6Address(text[1:-1])
        name = text.lower() if text.isascii() else _punycode(text)
        if len(name) > 254 or not _NAME.fullmatch(name):
            raise ValueError(name)
        if _ENDS_IN_A_NUMBER.search(name):  # 2130706433, 0x7f.1 and 127.1 all spell one address
            address = IPv4Address(inet_aton(name.removesuffix(".")))
            return str(address), address
    except (ValueError, OSError):
        raise _invalid("url_host") from None
    return name, None


def _punycode(name: str) -> str:
    if len(name) > 254 or max(map(len, name.split("."))) > 63:  # first, since encoding takes quadratic time
        raise ValueError(name)
    return URL.build(host=name).raw_host or ""


def seal_url(text: str, seal: Callable[[str], Sealed]) -> tuple[Url, str]:
    """Return any text as a Url with its credentials encrypted, and its host, which is empty if the URL is invalid."""
    try:
        location = parse_url(text)
    except Invalid as refusal:
        printable = "".join(char if char.isprintable() else "\ufffd" for char in text)
        shown = _ANYTHING_LIKE_CREDENTIALS.sub(rf"\1{MASK}@", printable)
        return Url(shown[:MAX_LENGTH], invalid_because=refusal.reason), ""
    return Url(location.shown, seal(location.hidden) if location.hidden else None), location.host


def require_tls(location: Location, mode: Mode, *, allow_http: bool) -> None:
    if location.scheme == "http" and mode == "live" and not allow_http:
        raise _invalid("url_https")


def masked(shown: str) -> str:
    """Mask a stored URL for display. Release 0.1.0 stored a token that was given as the user in plain text."""
    return seal_url(shown, Sealed)[0].shown if "@" in shown else shown


def credentials(url: Url, open_sealed: Callable[[Sealed], str]) -> tuple[str, str] | None:
    """Return a valid URL's user and password, or None if it has no credentials."""
    location, hidden = parse_url(url.shown), open_sealed(url.password) if url.password else ""
    if location.user is None:
        return None
    if hidden and location.password is None:
        user, _, password = hidden.partition(":")
        return user, password
    return location.user, hidden


def with_credentials(url: Url, user_and_password: tuple[str, str] | None) -> str:
    """Return a valid URL's text with these credentials, or with none."""
    parts = _PARTS.fullmatch(url.shown)
    assert parts is not None
    given = ":".join(quote(each, safe="") for each in user_and_password) + "@" if user_and_password else ""
    return f"{parts['scheme']}://{given}{url.shown[parts.start('host') :]}"

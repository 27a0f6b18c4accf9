"""The bytes of a signed POST, and of a request for an OAuth 2 token."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import quote_plus, urlencode

from msgspec import Struct
from yarl import URL

from reenvio.dispatcher.http.redaction import Hidden
from reenvio.model.accounts import OAuth2
from reenvio.model.formats import Format
from reenvio.model.records import Attempt
from reenvio.model.rendering import Rendered, render
from reenvio.model.signing import SigningKeys
from reenvio.model.types import Millis, Sealed
from reenvio.model.urls import Location, parse_url

# Some firewalls refuse a request without the first, and without the second a server may compress its answer.
DEFAULT_HEADERS = {"Accept": "*/*", "Accept-Encoding": "identity"}
_DIGEST_SIZES = {"sha1": 20, "sha256": 32, "sha512": 64}


class Server(Struct, frozen=True, cache_hash=True):
    """Only requests with equal Servers share connections."""

    origin: str  # scheme, host and port
    certificate: str | None = None  # with its key, in PEM. It is offered in place of the platform's
    authorities: str | None = None  # in PEM
    trusts_system: bool = True

    def __repr__(self) -> str:
        return self.origin


@dataclass(frozen=True, slots=True, repr=False)  # a repr would show the secrets
class TokenRequest:
    server: Server
    message: bytes
    sealed_secret: str  # it differs between endpoints, so none gets a token that another has used


@dataclass(frozen=True, slots=True, repr=False)
class Request:
    """The parts of a POST that are the same for every attempt to one target in one format."""

    server: Server
    head: str  # the request line, `Host` and DEFAULT_HEADERS
    user_agent: str
    format: Format | None
    headers: dict[str, str]  # the endpoint's own, and Authorization, which is empty if it is to hold a token
    keys: SigningKeys
    retiring_keys: tuple[tuple[SigningKeys, Millis], ...]  # each with the end of its grace
    secrets: tuple[str, ...]
    token_request: TokenRequest | None = None

    def render(self, attempt: Attempt, now: Millis, headers: Mapping[str, str] | None = None) -> Rendered:
        """`headers` replace the endpoint's own."""
        return render(
            self.format,
            attempt.delivery,
            bytes(attempt.body),
            number=attempt.number,
            at=now,
            user_agent=self.user_agent,
            own_headers=headers or self.headers,
            secrets=[self.keys, *[old for old, until in self.retiring_keys if until > now]],
        )

    def message(self, attempt: Attempt, now: Millis, *tokens: str) -> tuple[bytes, Hidden]:
        """The whole request, and what to redact if the receiver echoes it. The last of `tokens` is sent."""
        own = self.headers | {"Authorization": f"Bearer {tokens[-1]}"} if tokens else None
        headers, body, signatures = self.render(attempt, now, own)
        digest_size = _DIGEST_SIZES[self.format.algorithm if self.format else "sha256"]
        return _message(self.head, headers, body), Hidden((*signatures, *self.secrets, *tokens), digest_size)


def origin_and_head(location: Location, custom: Iterable[str]) -> tuple[str, str]:
    """`custom` are the names of the endpoint's and the format's own headers."""
    origin = f"{location.scheme}://{location.authority}"
    host = URL(origin, encoded=True).host_port_subcomponent  # without a default port
    replaced = {name.lower() for name in custom}
    defaults = (f"{name}: {value}\r\n" for name, value in DEFAULT_HEADERS.items() if name.lower() not in replaced)
    return origin, f"POST {location.target} HTTP/1.1\r\nHost: {host}\r\n{''.join(defaults)}"


def basic_auth(user: str, password: str) -> str:
    return f"Basic {b64encode(f'{user}:{password}'.encode()).decode()}"


def token_request(oauth2: OAuth2, decrypt: Callable[[Sealed], str], receiver: Server, user_agent: str) -> TokenRequest:
    """The client credentials grant of RFC 6749.

    The token server gets the endpoint's certificate, as Pix requires. It may be a public service, so the system's
    authorities are trusted too.
    """
    client_secret = decrypt(oauth2.client_secret)
    form = {"grant_type": "client_credentials"} | ({"scope": oauth2.scope} if oauth2.scope else {})
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Accept": "application/json",
        "User-Agent": user_agent,
    }
    if oauth2.client_auth == "basic":
        headers["Authorization"] = basic_auth(quote_plus(oauth2.client_id), quote_plus(client_secret))
    else:
        form |= {"client_id": oauth2.client_id, "client_secret": client_secret}
    origin, head = origin_and_head(parse_url(oauth2.token_url), headers)
    server = Server(origin, receiver.certificate, receiver.authorities)
    return TokenRequest(server, _message(head, headers, urlencode(form).encode()), oauth2.client_secret)


def _message(head: str, headers: Mapping[str, str], body: bytes) -> bytes:
    fields = "\r\n".join(map(": ".join, headers.items())) + "\r\n"
    if fields.count("\n") != len(headers) or fields.count("\r") != len(headers):
        raise ValueError("A header holds a line break")
    return f"{head}{fields}Content-Length: {len(body)}\r\n\r\n".encode() + body

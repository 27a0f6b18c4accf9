"""The bytes of a signed POST, and of a request for an OAuth 2 token."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote_plus, urlencode

from msgspec import Struct
from msgspec.structs import replace
from yarl import URL

from reenvio.model.accounts import OAuth2
from reenvio.model.bodies import event_body
from reenvio.model.error_details import ErrorDetail, detail
from reenvio.model.events import InputEvent
from reenvio.model.formats import Format
from reenvio.model.records import Attempt
from reenvio.model.redaction import Hidden
from reenvio.model.rendering import Content, Rendered, render
from reenvio.model.signing import SigningKeys
from reenvio.model.token_grants import grant_form
from reenvio.model.types import PING, Millis, Sealed
from reenvio.model.urls import Location, parse_url
from reenvio.model.verification import Offer

# Some firewalls refuse a request without the first, and without the second a server may compress its answer.
DEFAULT_HEADERS = {"Accept": "*/*", "Accept-Encoding": "identity"}
_DIGEST_SIZES = {"sha1": 20, "sha256": 32, "sha512": 64}


class Server(Struct, frozen=True, cache_hash=True):
    """An origin with its TLS settings. Only requests with equal Servers share connections."""

    origin: str  # scheme, host and port
    offer: Offer | None = None  # of the platform's certificate
    certificate: str | None = None  # the endpoint's own, with its key, in PEM
    authorities: str | None = None  # in PEM
    trusts_system: bool = True

    def __repr__(self) -> str:
        return self.origin

    @property
    def is_offered_certificate(self) -> bool:
        return self.certificate is not None or self.offer in ("live", "test")

    @property
    def why_withheld(self) -> ErrorDetail | None:
        """Return the error detail if the platform has a certificate that this server is not offered."""
        return detail(self.offer) if self.offer and not self.is_offered_certificate else None


class Verification(NamedTuple):
    """What makes a request the ping of an unverified endpoint."""

    token: str  # which the answer must have
    bare_data: bytes | None  # set if it goes with the platform's certificate


@dataclass(frozen=True, slots=True, repr=False)  # a repr would show the secrets
class TokenRequest:
    server: Server
    message: bytes
    sealed_secret: str  # it differs between endpoints, so none gets a token that another has used


@dataclass(frozen=True, slots=True, repr=False)
class Request:
    """The parts of a POST that are the same for every attempt to one target in one format."""

    server: Server
    target: str  # the URL's path and query
    head: str  # `Host` and DEFAULT_HEADERS
    user_agent: str
    format: Format | None
    headers: dict[str, str]  # the endpoint's own, and Authorization, which is empty if it is to hold a token
    keys: SigningKeys
    retiring_keys: tuple[tuple[SigningKeys, Millis], ...]  # each with the end of its grace
    secrets: tuple[str, ...]
    token_request: TokenRequest | None = None
    verification: Verification | None = None

    def render(self, attempt: Attempt, now: Millis, headers: Mapping[str, str] | None = None) -> Rendered:
        """Sign an attempt, or raise FormatFailed. `headers` replace the endpoint's own."""
        delivery, body = attempt.delivery, bytes(attempt.body)
        if self.verification and (data := self.verification.bare_data):
            # The URL may have been changed since the ping was asked for, so its stored body is not trusted.
            body = event_body(
                InputEvent(delivery.account, delivery.mode, delivery.event_id, PING, delivery.event_at, data)
            )
            delivery = replace(delivery, body_id="event")
        secrets = [self.keys]
        if self.retiring_keys:
            secrets += [old for old, until in self.retiring_keys if until > now]
        return render(
            self.format,
            Content(delivery, body, attempt.charge_code or attempt.unordered_charge_code, attempt.order_code),
            number=attempt.number,
            at=now,
            user_agent=self.user_agent,
            own_headers=headers or self.headers,
            secrets=secrets,
        )

    def message(self, attempt: Attempt, now: Millis, *tokens: str) -> tuple[bytes, Hidden]:
        """Return the request's bytes, and what to redact if the receiver echoes them. The last of `tokens` is sent."""
        own = self.headers | {"Authorization": f"Bearer {tokens[-1]}"} if tokens else None
        made = self.render(attempt, now, own)
        digest_size = _DIGEST_SIZES[self.format.algorithm if self.format else "sha256"]
        hidden = Hidden((*made.signatures, *self.secrets, *tokens), digest_size)
        return _message(made.url(self.target), self.head, made.headers, made.body), hidden


def origin_of(location: Location) -> str:
    return f"{location.scheme}://{location.authority}"


def head_of(location: Location, custom: Iterable[str]) -> str:
    """Build `Host`, and the default headers whose names are not among `custom`."""
    host = URL(origin_of(location), encoded=True).host_port_subcomponent  # without a default port
    replaced = {name.lower() for name in custom}
    defaults = (f"{name}: {value}\r\n" for name, value in DEFAULT_HEADERS.items() if name.lower() not in replaced)
    return f"Host: {host}\r\n{''.join(defaults)}"


def basic_auth(user: str, password: str) -> str:
    return f"Basic {b64encode(f'{user}:{password}'.encode()).decode()}"


def token_request(oauth2: OAuth2, decrypt: Callable[[Sealed], str], server: Server, user_agent: str) -> TokenRequest:
    """Build the request for RFC 6749's client credentials grant."""
    client_secret = decrypt(oauth2.client_secret)
    form = grant_form(oauth2.scope, oauth2.audience)
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Accept": "application/json",
        "User-Agent": user_agent,
    }
    if oauth2.client_auth == "basic":
        headers["Authorization"] = basic_auth(quote_plus(oauth2.client_id), quote_plus(client_secret))
    else:
        form |= {"client_id": oauth2.client_id, "client_secret": client_secret}
    location = parse_url(oauth2.token_url)
    message = _message(location.target, head_of(location, headers), headers, urlencode(form).encode())
    return TokenRequest(server, message, oauth2.client_secret)


def _message(target: str, head: str, headers: Mapping[str, str], body: bytes) -> bytes:
    fields, breaks = "\r\n".join(map(": ".join, headers.items())), len(headers) - 1
    if fields.count("\n") != breaks or fields.count("\r") != breaks:
        raise ValueError("A header holds a line break")
    return f"POST {target} HTTP/1.1\r\n{head}{fields}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body

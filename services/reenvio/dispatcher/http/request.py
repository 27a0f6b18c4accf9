"""The bytes of a signed POST."""

from collections.abc import Iterable
from dataclasses import dataclass

from yarl import URL

from reenvio.model import signing
from reenvio.model.bodies import delivery_body
from reenvio.model.records import Attempt
from reenvio.model.signing import SigningKeys
from reenvio.model.types import Millis
from reenvio.model.urls import Location

# Some firewalls refuse a request without the first, and without the second a server may compress its answer.
DEFAULT_HEADERS = {"Accept": "*/*", "Accept-Encoding": "identity"}


@dataclass(frozen=True, slots=True, repr=False)  # a repr would show the secrets
class Request:
    """The parts of a POST that are the same for every attempt to one target."""

    origin: str  # scheme, host and port
    head: str  # the request line, `Host` and DEFAULT_HEADERS
    user_agent: str
    headers: dict[str, str]  # the endpoint's own, and Basic auth
    keys: SigningKeys
    retiring_keys: tuple[tuple[SigningKeys, Millis], ...]  # each with the end of its grace
    secrets: tuple[str, ...]

    def render(self, attempt: Attempt, now: Millis) -> tuple[bytes, tuple[str, ...]]:
        """The whole request, and the texts to redact if the receiver echoes them."""
        delivery, t = attempt.delivery, now // 1000
        body = delivery_body(bytes(attempt.body), delivery)
        headers = signing.unsigned_headers(delivery, attempt.number, t, self.user_agent) | self.headers
        keys = [self.keys, *[old for old, until in self.retiring_keys if until > now]]
        signatures = signing.sign(headers, body, t, keys)
        fields = "".join([f"{name}: {value}\r\n" for name, value in headers.items()])
        if fields.count("\n") != len(headers) or fields.count("\r") != len(headers):
            raise ValueError("A header holds a line break")
        message = f"{self.head}{fields}Content-Length: {len(body)}\r\n\r\n".encode() + body
        return message, (*signatures, *self.secrets)


def origin_and_head(location: Location, custom: Iterable[str]) -> tuple[str, str]:
    """`custom` are the names of the endpoint's own headers."""
    origin = f"{location.scheme}://{location.authority}"
    host = URL(origin, encoded=True).host_port_subcomponent  # without a default port
    replaced = {name.lower() for name in custom}
    defaults = (f"{name}: {value}\r\n" for name, value in DEFAULT_HEADERS.items() if name.lower() not in replaced)
    return origin, f"POST {location.target} HTTP/1.1\r\nHost: {host}\r\n{''.join(defaults)}"

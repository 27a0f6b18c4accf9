"""Validates an endpoint's own headers, and finds those that are never sent."""

from typing import Literal, NamedTuple

from reenvio.directory.vault import Vault
from reenvio.model.accounts import Endpoint
from reenvio.model.errors import Invalid, Mistakes
from reenvio.model.formats import Format, check_header
from reenvio.model.rendering import RESERVED_HEADERS
from reenvio.model.types import Sealed
from reenvio.model.urls import MASK, parse_url

MAX_HEADERS = 20

HeaderSource = Literal["oauth2", "format", "headers", "url"]

_SOURCES: dict[HeaderSource, str] = {
    "oauth2": "the token of `oauth2`",
    "format": "the format's value",
    "headers": "the value in `headers`",
    "url": "the user and password in `url`",
}


class Clash(NamedTuple):
    """A header that two settings give."""

    name: str
    sent: HeaderSource
    unsent: HeaderSource


def checked_headers(given: dict[str, str], endpoint: Endpoint, vault: Vault) -> tuple[tuple[str, Sealed], ...]:
    present = {name.lower(): value for name, value in endpoint.headers}
    headers: list[tuple[str, Sealed]] = []
    taken = set(RESERVED_HEADERS)
    with Mistakes() as mistakes:
        for name, value in given.items():
            name, value = name.strip(), value.strip(" ")
            with mistakes.noted():
                _check(name, value, taken)
                headers.append((name, _sealed(name, value, present.get(name.lower()), vault)))
            taken.add(name.lower())
    return tuple(headers)


def _check(name: str, value: str, taken: set[str]) -> None:
    try:
        check_header(name, value, taken)
    except Invalid as error:
        raise Invalid(str(error), field="headers", reason=error.reason or "bad_header", name=name[:40]) from None


def _sealed(name: str, value: str, present: Sealed | None, vault: Vault) -> Sealed:
    if present and value in (MASK, vault.open(present)):
        return present
    if value == MASK:
        message = f"`headers`: give the value of {name} in place of {MASK}"
        raise Invalid(message, field="headers", reason="masked", name=name)
    return vault.seal(value)


def clashes(endpoint: Endpoint, format: Format | None) -> list[Clash]:
    """Find each value of a header that is never sent, since another setting's takes its place."""
    by_precedence: dict[HeaderSource, list[str]] = {
        "oauth2": ["Authorization"] if endpoint.oauth2 else [],
        "format": [name for name, _ in format.headers] if format else [],
        "headers": [name for name, _ in endpoint.headers],
        "url": [] if parse_url(endpoint.url.shown).user is None else ["Authorization"],
    }
    given = [(name, source) for source, names in by_precedence.items() for name in names]
    sent = {name.lower(): source for name, source in reversed(given)}
    return [Clash(name, sent[name.lower()], source) for name, source in given if source != sent[name.lower()]]


def header_warnings(found: list[Clash]) -> list[str]:
    return [
        f"The header {name} is sent with {_SOURCES[sent]}, and never with {_SOURCES[unsent]}"
        for name, sent, unsent in found
    ]

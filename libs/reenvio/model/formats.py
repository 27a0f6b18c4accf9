"""A format: the body, signature and headers that a platform's receivers expect in place of Reenvio's own."""

import re
from collections.abc import Container, Mapping
from typing import Literal

from reenvio.model.encoding import Record
from reenvio.model.errors import Invalid
from reenvio.model.types import Millis

BUILT_IN = "reenvio"
MAX_FORMATS = 100

BodyKind = Literal["envelope", "data"]
Algorithm = Literal["sha1", "sha256", "sha512"]
Encoding = Literal["hex", "base64"]

FRAMING_HEADERS = frozenset(
    {"host", "content-length", "content-encoding", "transfer-encoding", "connection", "keep-alive"}
    | {"proxy-connection", "te", "trailer", "upgrade", "expect"}
)

_HEADER_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]{1,128}")
_HEADER_VALUE = re.compile(r"[ -~]{0,4096}")
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")
_ANYWHERE = ("{timestamp}", "{timestamp_ms}", "{event_id}", "{delivery_code}", "{type}", "{attempt}")
_IN_HEADERS, _IN_SIGNED = ("{signature}", "{secret}", *_ANYWHERE), ("{body}", *_ANYWHERE)
_BRACES = re.compile(r"\{[^{}]*\}|[{}]")


class Format(Record, tag="format/1", frozen=True):
    """A request format. It never changes, so that past attempts can be shown as they were sent.

    `signed` and the headers' values are templates, whose only braces are those of known placeholders.
    """

    name: str
    created_at: Millis
    headers: tuple[tuple[str, str], ...]
    body: BodyKind = "envelope"
    signed: str = "{body}"
    algorithm: Algorithm = "sha256"
    encoding: Encoding = "hex"

    @property
    def id(self) -> str:
        return self.name


def check_format(format: Format) -> None:
    """Raise Invalid if the format's name, headers or templates are wrong."""
    if not _NAME.fullmatch(format.name):
        raise Invalid("A format's name must be 1 to 64 characters of A-Z a-z 0-9 _ . -, and begin with no symbol")
    _check_template(format.signed, "`signed`", _IN_SIGNED)
    seen = set(FRAMING_HEADERS)
    for name, template in format.headers:
        check_header(name, template, seen)
        _check_template(template, f"`headers`: {name}", _IN_HEADERS)
        seen.add(name.lower())


def check_header(name: str, value: str, taken: Container[str]) -> None:
    """Raise Invalid if a custom header is malformed, or its name in lower case is among `taken`."""
    if not _HEADER_NAME.fullmatch(name):
        raise Invalid(f"`headers` has {name[:40]!r}, which is not a header name", field="headers")
    if name.lower() in taken:
        raise Invalid(
            f"`headers` cannot set {name}, which is set already", field="headers", reason="header_taken", name=name
        )
    if not _HEADER_VALUE.fullmatch(value):
        raise Invalid(
            f"`headers`: the value of {name} must be at most 4,096 printable ASCII characters", field="headers"
        )


def known_name(given: str | None, formats: Mapping[str, Format]) -> str | None:
    """Return an account's or an endpoint's `format`, or raise Invalid if no format has that name."""
    if given is not None and given != BUILT_IN and given not in formats:
        raise Invalid(f"`format` is {given[:64]!r}, but no format has that name", field="format")
    return given


def _check_template(template: str, where: str, allowed: tuple[str, ...]) -> None:
    for found in _BRACES.findall(template):
        if found not in allowed:
            raise Invalid(f"{where} holds {found[:40]!r}, but its only placeholders are {', '.join(allowed)}")

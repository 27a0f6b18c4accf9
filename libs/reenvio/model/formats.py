"""A format: the URL, body, signature and headers that a platform's receivers expect in place of Reenvio's own."""

import re
from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from string import punctuation
from typing import Literal, NamedTuple

from reenvio.model.encoding import Record
from reenvio.model.errors import Invalid
from reenvio.model.form_bodies import FORM_TYPE
from reenvio.model.templates import Slot, Template, joined, json_pieces, percent_encoding, pieces_of
from reenvio.model.types import Millis

BUILT_IN = "reenvio"
MAX_FORMATS = 100
MAX_TEMPLATE = 16 * 1024  # characters

BodyKind = Literal["envelope", "data", "form", "template"]
Algorithm = Literal["sha1", "sha256", "sha512"]
Encoding = Literal["hex", "base64"]
KeyEncoding = Literal["text", "hex", "base64"]

FRAMING_HEADERS = frozenset(
    {"host", "content-length", "content-encoding", "transfer-encoding", "connection", "keep-alive"}
    | {"proxy-connection", "te", "trailer", "upgrade", "expect"}
)
DOT_SEGMENT = re.compile(r"/(?:\.|%2[eE]){1,2}(?:/|\Z)")  # a server would resolve it, and reach another path

_HEADER_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]{1,128}")
_HEADER_VALUE = re.compile(r"[ -~]{0,4096}")
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")
_JSON_TYPES = re.compile(r".*json.*|.*javascript|text/plain|application/octet-stream")
_OTHER_CHARSET = re.compile(r'charset=(?!"?utf-?8)', re.IGNORECASE)
_ANYWHERE = (
    *("timestamp", "timestamp_ms", "event_id", "delivery_code", "type", "attempt"),
    *("account", "mode", "live", "created_at", "charge_code", "order_code", "data"),
)
_WITH_SIGNATURE = ("signature", *_ANYWHERE)

_in_url = percent_encoding("*")  # a masked signature stays legible
_in_path = percent_encoding("/!$&'()*+,;=:@%")
_in_header = percent_encoding(f" {punctuation}")
_in_header_parameter = percent_encoding(re.sub(r'[,;&"\\]', "", f" {punctuation}"))


class Format(Record, tag="format/1", frozen=True, cache_hash=True):
    """A request format. It never changes, so that past attempts can be shown as they were sent."""

    name: str
    created_at: Millis
    headers: tuple[tuple[str, str], ...]
    body: BodyKind = "envelope"
    signed: str = "{body}"
    algorithm: Algorithm = "sha256"
    encoding: Encoding = "hex"
    key: KeyEncoding = "text"
    template: str | None = None  # compact JSON
    url_suffix: str = ""
    query: tuple[tuple[str, str], ...] = ()

    @property
    def id(self) -> str:
        return self.name


class FormatTemplates(NamedTuple):
    """A format's templates, parsed."""

    headers: dict[str, Template]
    url_suffix: Template
    query: Template
    body: Template
    signed: Template
    is_signed: bool  # the request has a signature
    signs_body: bool


@lru_cache(maxsize=2 * MAX_FORMATS)
def templates_of(format: Format) -> FormatTemplates:
    """Parse a format's templates, or raise Invalid naming the one that is wrong."""
    headers = {name: _header(name, text) for name, text in format.headers}
    suffix = joined("url_suffix", pieces_of(format.url_suffix, "url_suffix", _ANYWHERE, _in_url, _in_path))
    query = joined("query", _query_pieces(format.query))
    body = joined("template", json_pieces(format.template or "", "template", _WITH_SIGNATURE))
    signed = joined("signed", pieces_of(format.signed, "signed", ("body", *_ANYWHERE), bytes))
    is_signed = any(each.uses("signature") for each in (*headers.values(), query, body))
    return FormatTemplates(headers, suffix, query, body, signed, is_signed, signed.uses("body"))


def check_format(format: Format) -> None:
    """Raise Invalid if the format cannot work."""
    if not _NAME.fullmatch(format.name):
        raise Invalid("A format's name must be 1 to 64 characters of A-Z a-z 0-9 _ . -, and begin with no symbol")
    seen = set(FRAMING_HEADERS)
    for name, text in format.headers:
        check_header(name, text, seen)
        seen.add(name.lower())
        if name.lower() == "content-type":
            _check_content_type(text, format.body)
    if (format.body == "template") != (format.template is not None):
        raise Invalid('`template` and "body": "template" must be given together', field="template")
    if len(format.template or "") > MAX_TEMPLATE:
        raise Invalid(f"`template` may have {MAX_TEMPLATE:,} characters, not counting spaces", field="template")
    _check_suffix(format.url_suffix)
    templates = templates_of(format)
    if templates.signs_body and templates.body.uses("signature"):
        message = "`template` holds {signature}, so `signed` cannot hold {body}; give the values that are signed"
        raise Invalid(message, field="signed")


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


def _check_content_type(text: str, body: BodyKind) -> None:
    media_type = text.lower().partition(";")[0].strip()
    fits = media_type == FORM_TYPE if body == "form" else _JSON_TYPES.fullmatch(media_type)
    if not fits or _OTHER_CHARSET.search(text):
        right = FORM_TYPE if body == "form" else "application/json"
        raise Invalid(f'`headers`: the Content-Type contradicts "body": "{body}", which is {right} in UTF-8')


def _check_suffix(suffix: str) -> None:
    if re.search("[?#]", suffix):
        raise Invalid("`url_suffix` is added to the path, so give parameters in `query`", field="url_suffix")
    if suffix and not suffix.startswith("/"):
        raise Invalid(f"`url_suffix` must begin with a slash, as in /{suffix[:40]}", field="url_suffix")
    if DOT_SEGMENT.search(suffix):
        raise Invalid("`url_suffix` cannot have a segment that is . or ..", field="url_suffix")


def _header(name: str, text: str) -> Template:
    """Parse a header's value. If it has parameters, as in `t=1,v1=abc`, no value may hold what separates them."""
    where = f"headers.{name}"
    escape = _in_header_parameter if "=" in text else _in_header
    pieces = pieces_of(text, where, ("secret", *_WITH_SIGNATURE), escape)
    for index, piece in enumerate(pieces):
        if isinstance(piece, Slot) and piece.placeholder.name == "secret":  # receivers compare it as it is
            pieces[index] = Slot(piece.placeholder, bytes)
    return joined(where, pieces)


def _query_pieces(query: tuple[tuple[str, str], ...]) -> Iterator[bytes | Slot]:
    for index, (name, text) in enumerate(query):
        if not name or re.search("[{}]", name):
            raise Invalid(f"`query` has the name {name[:40]!r}; a name is text, without placeholders", field="query")
        yield b"%b%b=" % (b"&" if index else b"", _in_url(name.encode()))
        yield from pieces_of(text, f"query.{name}", _WITH_SIGNATURE, _in_url, _in_url)

"""Masking the secrets that a URL's path and query may hold, in the URL itself and in text or JSON that quotes it."""

import json
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from urllib.parse import quote_plus, unquote, unquote_plus

from reenvio.model.urls import MASK, masked

_PARTS = re.compile(r"((?:[^/?#]*//(?:[^/?#]*@)?[^/?#&=]*)?)([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.DOTALL)
_NAMES_A_SECRET = re.compile(r"(?:.*[-_]|api)?(?:token|key|secret|password|chave|senha)", re.IGNORECASE)
_SHORTEST_TOKEN = 6
_WORD = re.compile(
    r"""(?: [a-z]* (?:[A-Z][a-z]{2,})* | [A-Z]* ) [0-9]{0,4}  # pix, PaymentHook, IPN or oauth2
    | [0-9]{1,8}
    | [a-z0-9]{3}  # b2b""",
    re.VERBOSE,
)
_TOO_RANDOM = re.compile(
    r"""[a-z]{16} | [A-Z]{16} | [A-Za-z]{11}[0-9]
    | (?i:[b-df-hj-np-tv-xz]{6})  # consonants
    | [0-9]\D+[0-9]+\D+[0-9]  # three numbers""",
    re.VERBOSE,
)

_URL_IN_TEXT = re.compile(r"""(https?:\\*/\\*/)((?:[^\s"<>\\]|\\++[/u])++)""", re.IGNORECASE)
_ESCAPED_SLASH = re.compile(r"(?<!\\)\\++/")
_LOCATION = re.compile(r"(?<= Location: ).*", re.DOTALL)  # of a redirect, in an `error_detail`; it may be relative
_STRING_IN_JSON = re.compile(rb'("[^"\\]*+(?:\\.[^"\\]*+)*+")(\s*:\s*(?="))?')


def without_secrets(url: str) -> str:
    """Put *** for a URL's credentials, its query's values, its fragment, and each path segment that may be a token.

    It takes any text, since a postback's URL may be invalid.
    """
    return masked("".join(MASK if is_secret else text for text, is_secret in _pieces(url)))


def secrets_of(url: str) -> list[str]:
    """Return the parts after a URL's host that `without_secrets` masks."""
    return [text for text, is_secret in _pieces(url) if is_secret]


def text_without_secrets(text: str, name: str = "") -> str:
    """Mask each URL in a text. If its field's `name` says that it is a URL, it may have spaces or lack a scheme."""
    if name == "url" or name.endswith("_url"):
        return without_secrets(text)
    return _URL_IN_TEXT.sub(_quoted_url, _LOCATION.sub(lambda found: without_secrets(found[0]), text))


def json_without_secrets(raw: bytes) -> bytes:
    """Mask each URL in a JSON text's strings. All else keeps its bytes."""
    name = ""  # of the member whose value is the next string

    def shown(found: re.Match[bytes]) -> bytes:
        nonlocal name
        literal, colon = found.groups(b"")
        text = json.loads(literal) if b"\\" in literal else literal[1:-1].decode(errors="replace")
        result, name = text_without_secrets(text, name), text if colon else ""
        return found[0] if result == text else json.dumps(result).encode() + colon

    return _STRING_IN_JSON.sub(shown, raw)


def form_without_secrets(form: str) -> str:
    """Mask each URL in a form's values. All else keeps its bytes."""

    def shown(field: re.Match[str]) -> str:
        text, name = unquote_plus(field[2]), unquote(field[1]).removesuffix("]").rpartition("[")[2]
        result = text_without_secrets(text, name)
        return field[0] if result == text else f"{field[1]}={quote_plus(result, safe='*')}"

    return re.sub(r"(?<![^&])([^&=]*+)=([^&]*)", shown, form)


def _quoted_url(found: re.Match[str]) -> str:
    url = _ESCAPED_SLASH.sub("/", found[0])
    return without_secrets(url) if secrets_of(url) or "@" in url else found[0]


def _pieces(url: str) -> Iterator[tuple[str, bool]]:
    """Split a URL into pieces that join to it again, each with whether it is a secret."""
    parts = _PARTS.fullmatch(url)
    assert parts is not None
    origin, path, query, fragment = parts.groups()
    yield origin, False
    for index, (before, segment) in enumerate(pairwise(["", *path.split("/")])):
        yield "/" if index else "", False
        yield segment, bool(segment and (_NAMES_A_SECRET.fullmatch(before) or _may_be_token(segment)))
    for index, parameter in enumerate([] if query is None else query.split("&")):
        name, equals, value = parameter.partition("=")
        yield "&" if index else "?", False
        if value.strip("=") and not _may_be_token(re.sub(r"[][]|%5[BD]", ".", name)):
            yield from ((name + equals, False), (value, True))
        else:  # a token may stand alone, and end in Base64's padding
            yield parameter, bool(parameter)
    if fragment is not None:
        yield from (("#", False), (fragment, bool(fragment)))


def _may_be_token(segment: str) -> bool:
    """Tell whether a segment is anything but very short, or a few words and small numbers. In doubt, it is a token."""
    text = unicodedata.normalize("NFKD", unquote(segment)).encode("ascii", "ignore").decode()
    if len(text) < _SHORTEST_TOKEN:
        return "=" in text or MASK in text
    return bool(_TOO_RANDOM.search(text)) or not all(map(_WORD.fullmatch, re.split(r"[-_. ]", text)))

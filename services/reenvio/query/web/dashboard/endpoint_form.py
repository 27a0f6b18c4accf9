"""Turns an endpoint into the text of its form, and typed text into the API's fields.

Text that cannot be read is passed on as it is, so that the operations refuse it, by its field.
"""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from hashlib import blake2b

from msgspec.structs import asdict

from reenvio.model.accounts import DEFAULT_MAX_ATTEMPTS, DEFAULT_MAX_CONCURRENCY
from reenvio.model.encoding import encode
from reenvio.model.errors import Invalid
from reenvio.model.json_input import read_json
from reenvio.model.times import parse_duration
from reenvio.model.types import CONTROL
from reenvio.model.urls import MASK
from reenvio.query.operations.endpoints.endpoints import EndpointView
from reenvio.query.operations.endpoints.fields import EndpointChanges

Form = Mapping[str, str]

BLANK = {"events": "*", "max_attempts": str(DEFAULT_MAX_ATTEMPTS), "max_concurrency": str(DEFAULT_MAX_CONCURRENCY)}

_CHECKBOXES = ("auto_disable", "auto_recover", "paused", "ordered")
# Fields that have several controls, each with its main part and its secret one.
_GROUPS = {"client_certificate": ("cert", "key"), "oauth2": ("token_url", "client_secret")}
_TICKED = "events."  # before a type, it names that type's checkbox
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


def to_form(endpoint: EndpointView) -> dict[str, str]:
    groups = {name: asdict(group) for name in _GROUPS if (group := getattr(endpoint, name))}
    return {
        "url": endpoint.url,
        "description": CONTROL.sub(" ", endpoint.description),  # which a control cannot hold
        "events": ", ".join(endpoint.events),
        "filter": _filter_text(endpoint),
        "max_attempts": str(endpoint.max_attempts),
        "retry_schedule": ", ".join(endpoint.retry_schedule or ()),
        "rate_limit": str(endpoint.rate_limit or ""),
        "max_concurrency": str(endpoint.max_concurrency),
        "headers": "\n".join(f"{name}: {value}" for name, value in endpoint.headers.items()),
        "body_id": endpoint.body_id,
        "format": endpoint.format or "",
        "ca_certificate": endpoint.ca_certificate or "",
        **{name: "on" for name in _CHECKBOXES if getattr(endpoint, name)},
        **{f"{name}.{part}": value or "" for name, parts in groups.items() for part, value in parts.items()},
        "oauth2.client_auth": endpoint.oauth2.client_auth if endpoint.oauth2 else "basic",
    }


def from_form(form: Form) -> dict[str, object]:
    """Read the fields. An empty control means the default, and one that the form lacks is left out."""
    fields = {name: read(form[name].strip()) for name, read in _READERS.items() if name in form}
    groups = {name: _group(parts, *_GROUPS[name]) for name in _GROUPS if (parts := controls(form, name))}
    return fields | groups | {name: bool(form.get(name)) for name in _CHECKBOXES}


def with_ticked_types(form: Form) -> dict[str, str]:
    """Return the form with the types that were ticked in the catalogue moved into the text of `events`."""
    ticked = [name.removeprefix(_TICKED) for name in form if name.startswith(_TICKED)]
    rest = {name: text for name, text in form.items() if not name.startswith(_TICKED)}
    return rest | {"events": ", ".join([*ticked, *_events(form.get("events", ""))])} if ticked else rest


def split_events(form: Form, types: Collection[str]) -> tuple[list[str], str]:
    """Return the types to tick, and the text for the rest of `events`. All events are shown as no choice."""
    patterns = _events(form.get("events", ""))
    rest = [] if patterns == ["*"] else [each for each in patterns if each not in types]
    return [each for each in patterns if each in types], ", ".join(rest)


def controls(form: Form, field: str) -> dict[str, str]:
    return {name: text for name, text in form.items() if name.partition(".")[0] == field}


def fingerprints(form: Form) -> dict[str, str]:
    """Hash each field's text. A form carries the hashes that it was opened with, so that only edits are saved."""

    # Ticked types come back in the catalogue's order.
    form = {**form, "events": ", ".join(sorted(_events(form.get("events", "")) or ["*"]))}

    def of(field: str) -> str:
        lines = [(name, text.strip().splitlines()) for name, text in controls(form, field).items() if text.strip()]
        return blake2b(ascii(sorted(lines)).encode(), digest_size=8).hexdigest()

    return {field: of(field) for field in (*_READERS, *_GROUPS, *_CHECKBOXES)}


def whole_number(text: str) -> int | str:
    digits = re.sub("[.,]", "", text) if _THOUSANDS.fullmatch(text) else text
    return int(digits) if re.fullmatch("[0-9]{1,18}", digits) else text


def _decimal(text: str) -> float | str:
    """Read a number with a point or a comma. 1,500 and 1.500 each mean two numbers, by country, and are not read."""
    is_plain = re.fullmatch(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+", text) and not _THOUSANDS.fullmatch(text)
    return float(text.replace(",", ".")) if is_plain else text


def _events(text: str) -> list[str]:
    """Split a list of types. Spaces separate only plain types, since `charge paid` may mean `charge.paid`."""
    items = [item.strip() for item in re.split(r",|;\s", text) if item.strip()]  # a type may hold a semicolon
    words = " ".join(items).split()
    return words if all("." in word or word == "*" for word in words) else items


def _filter_text(endpoint: EndpointView) -> str:
    lines = [b"  %b: %b" % (encode(path), bytes(condition)) for path, condition in (endpoint.filter or {}).items()]
    return (b"{\n%b\n}" % b",\n".join(lines)).decode() if lines else ""


def _filter(text: str) -> object:
    try:
        return read_json(b'{"filter":%b}' % (text or "null").encode(), EndpointChanges).filter
    except Invalid:
        return text


def _schedule(text: str) -> list[str]:
    """Split a list of waits. Spaces separate only waits that grow, since `1h 30m` may be one wait."""
    words = re.split(r"[\s,;]+", text.strip(",; "))
    with suppress(Invalid):
        if sorted(words, key=parse_duration) == words:
            return words
    return _items(text)


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split("[,;]", text) if item.strip()]


def _headers(text: str) -> dict[str, str] | str:
    lines = [line.partition(":") for line in text.splitlines() if line.strip()]
    headers = {name: value for name, colon, value in lines if colon}
    return headers if len(headers) == len(lines) else text


def _group(form: Form, main: str, secret: str) -> dict[str, str] | None:
    """Read a field that has several controls. Emptying its main one removes it, unless a new secret was typed."""
    parts = {name.partition(".")[2]: text.strip() for name, text in form.items()}
    return None if not parts.get(main) and parts.get(secret) in ("", MASK) else parts


_READERS: dict[str, Callable[[str], object]] = {
    "url": str,
    "description": str,
    "events": lambda text: _events(text) or ["*"],
    "filter": _filter,
    "max_attempts": lambda text: whole_number(text) if text else DEFAULT_MAX_ATTEMPTS,
    "retry_schedule": lambda text: _schedule(text) or None,
    "rate_limit": lambda text: _decimal(text) if text else None,
    "max_concurrency": lambda text: whole_number(text) if text else None,
    "headers": _headers,
    "body_id": lambda text: text or "event",
    "format": lambda text: text or None,
    "ca_certificate": lambda text: text or None,
}

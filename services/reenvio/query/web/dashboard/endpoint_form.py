"""Turns an endpoint into the text of its form, and typed text into the API's fields.

Text that cannot be read is passed on as it is, so that the operations refuse it, by its field.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import asdict

from reenvio.model.accounts import DEFAULT_MAX_ATTEMPTS, DEFAULT_MAX_CONCURRENCY
from reenvio.model.encoding import encode
from reenvio.model.errors import Invalid, Mistakes, TooLarge
from reenvio.model.json_input import checked_json, convert_each, read_json
from reenvio.model.times import parse_duration
from reenvio.model.types import CONTROL
from reenvio.model.urls import MASK
from reenvio.query.operations.endpoints.certificates import GivenCertificate
from reenvio.query.operations.endpoints.endpoints import EndpointView
from reenvio.query.operations.endpoints.fields import EndpointChanges, GivenOAuth2
from reenvio.query.operations.endpoints.headers import MAX_HEADERS

Form = Mapping[str, str]
C = TypeVar("C", bound=EndpointChanges)

BLANK = {
    "events": "*",
    "max_attempts": str(DEFAULT_MAX_ATTEMPTS),
    "max_concurrency": str(DEFAULT_MAX_CONCURRENCY),
    "oauth2.client_auth": "basic",
}
# Fields that have a control for each of their parts, such as `oauth2.scope`, and the checkbox `oauth2.remove`.
GROUPS = {"client_certificate": GivenCertificate.__struct_fields__, "oauth2": GivenOAuth2.__struct_fields__}

_SWITCHES = ("auto_disable", "auto_recover", "paused", "ordered", "include_children")
_TICKED = "events."  # before a type, it names that type's checkbox
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


def to_form(endpoint: EndpointView) -> dict[str, str]:
    groups = {name: asdict(group) for name in GROUPS if (group := getattr(endpoint, name))}
    return BLANK | {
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
        **{name: "on" for name in _SWITCHES if getattr(endpoint, name)},
        **{f"{name}.{part}": value or "" for name, parts in groups.items() for part, value in parts.items()},
    }


def read_form(form: Form, names: Collection[str], shape: type[C], mistakes: Mistakes) -> C:
    """Read the fields that have these names. One that cannot be read is noted, and left out."""
    if "headers" in names:
        _check_header_lines(form["headers"], mistakes)
    return convert_each({name: value for name, value in from_form(form).items() if name in names}, shape, mistakes)


def from_form(form: Form) -> dict[str, object]:
    """Read the fields. An empty control means the default."""
    fields = {name: read(form.get(name, "").strip()) for name, read in _READERS.items()}
    groups = {name: None if is_without(form, name) else _group(form, name) for name in GROUPS}
    return fields | groups | {name: bool(form.get(name)) for name in _SWITCHES}


def is_without(form: Form, group: str) -> bool:
    """Say whether a group is ticked for removal, or has nothing typed in it."""
    texts = (form.get(name, "").strip() for name in controls_of(group) if name not in BLANK)
    return bool(form.get(f"{group}.remove")) or all(text in ("", MASK) for text in texts)


def filled_fields(form: Form) -> list[str]:
    return [field_of(name) for name, text in form.items() if text.strip() != BLANK.get(name, "")]


def controls_of(group: str) -> list[str]:
    return [f"{group}.{part}" for part in GROUPS[group]]


def field_of(control: str) -> str:
    return control.partition(".")[0]


def with_ticked_types(form: Form) -> dict[str, str]:
    """Return the form with the types that were ticked in the catalogue moved into the text of `events`."""
    ticked = [name.removeprefix(_TICKED) for name in form if name.startswith(_TICKED)]
    rest = {name: text for name, text in form.items() if not name.startswith(_TICKED)}
    return rest | {"events": ", ".join([*ticked, *patterns_in(form.get("events", ""))])} if ticked else rest


def split_events(form: Form, types: Collection[str]) -> tuple[list[str], str]:
    """Return the types to tick, and the text for the rest of `events`. All events are shown as no choice."""
    patterns = patterns_in(form.get("events", ""))
    rest = [] if patterns == ["*"] else [each for each in patterns if each not in types]
    return [each for each in patterns if each in types], ", ".join(rest)


def header_lines(text: str) -> list[tuple[str, str]]:
    """Return each line that is not blank, with its header's name."""
    return [(line.partition(":")[0].strip(), line) for line in text.splitlines() if line.strip()]


def whole_number(text: str) -> int | str:
    digits = re.sub("[.,]", "", text) if _THOUSANDS.fullmatch(text) else text
    return int(digits) if re.fullmatch("[0-9]{1,18}", digits) else text


def _decimal(text: str) -> float | str:
    """Read a number with a point or a comma. 1,500 and 1.500 each mean two numbers, by country, and are not read."""
    is_plain = re.fullmatch(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+", text) and not _THOUSANDS.fullmatch(text)
    return float(text.replace(",", ".")) if is_plain else text


def patterns_in(text: str) -> list[str]:
    """Split a list of types. Spaces separate only plain types, since `charge paid` may mean `charge.paid`."""
    items = [item.strip() for item in re.split(r",|;\s", text) if item.strip()]  # a type may hold a semicolon
    words = " ".join(items).split()
    return words if all("." in word or word == "*" for word in words) else items


def _filter_text(endpoint: EndpointView) -> str:
    lines = [b"  %b: %b" % (encode(path), bytes(condition)) for path, condition in (endpoint.filter or {}).items()]
    return (b"{\n%b\n}" % b",\n".join(lines)).decode() if lines else ""


def _filter(text: str) -> object:
    try:
        return read_json(b'{"filter":%b}' % checked_json((text or "null").encode()), EndpointChanges).filter
    except (Invalid, TooLarge):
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


def _headers(text: str) -> dict[str, str]:
    return {name: line.partition(":")[2] for name, line in header_lines(text) if ":" in line}


def _check_header_lines(text: str, mistakes: Mistakes) -> None:
    """Note the lines that `_headers` loses: those with no colon, and those that repeat a name."""
    lines = header_lines(text)
    counts = Counter(name for name, line in lines if ":" in line)
    lost = [(name, line) for name, line in lines if ":" not in line or counts[name] > 1]
    for name, line in lost[:MAX_HEADERS]:
        reason = "header_twice" if ":" in line else "header_line"
        mistakes.note(Invalid("`headers` has a wrong line", field="headers", reason=reason, name=name[:40]))


def _group(form: Form, name: str) -> dict[str, str]:
    return {part: form.get(f"{name}.{part}", "").strip() for part in GROUPS[name]}


_READERS: dict[str, Callable[[str], object]] = {
    "url": str,
    "description": str,
    "events": lambda text: patterns_in(text) or ["*"],
    "filter": _filter,
    "max_attempts": lambda text: whole_number(text) if text else DEFAULT_MAX_ATTEMPTS,
    "retry_schedule": lambda text: _schedule(text) or None,
    "rate_limit": lambda text: _decimal(text) if text else None,
    "max_concurrency": lambda text: whole_number(text) if text else None,
    "headers": _headers,
    "body_id": lambda text: text or "event",
    "format": lambda text: text or None,
    "ca_certificate": lambda text: text or None,
    "secret": lambda text: text or None,
}
CHECKBOXES = (*_SWITCHES, *(f"{name}.remove" for name in GROUPS))
CONTROLS = (*_READERS, *(each for name in GROUPS for each in controls_of(name)), *CHECKBOXES)

"""Merges what was typed in an endpoint's form with what somebody else has saved since the form was opened.

They are compared by parts: each control is one, and so is each header. The form's hidden `opened` has a hash of each
part as it was. A secret always reads ***, so its encrypted value is hashed too.
"""

from collections.abc import Iterator, Mapping
from hashlib import blake2b
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from reenvio.model.accounts import Endpoint
from reenvio.model.errors import Conflict, Invalid, Mistakes
from reenvio.model.urls import MASK
from reenvio.query.web.dashboard.endpoint_form import (
    BLANK,
    CHECKBOXES,
    CONTROLS,
    GROUPS,
    Form,
    controls_of,
    field_of,
    header_lines,
    is_without,
    patterns_in,
)
from reenvio.query.web.ui.site import shortened

_HEADER = "headers."  # before a header's name in lower case, it names that header's part
_SEALED = "sealed."  # before a part's name in `opened`


class Merged(NamedTuple):
    form: dict[str, str]  # as if it had been opened just now, and then edited
    edited: set[str]  # the API's fields


def opened(stored: Form, endpoint: Endpoint | None) -> dict[str, str]:
    """Return the form to show for editing. An endpoint of None is a new one."""
    return {**stored, "opened": urlencode(_hashes(stored, endpoint))}


def merge(typed: Form, stored: Form, endpoint: Endpoint | None, mistakes: Mistakes) -> Merged:
    """Take the edited parts from `typed`, and the others from `stored`, which is the endpoint's form as it is now.

    A part that both have changed is noted as a conflict. The merged form then saves it, if it is sent again.
    """
    typed = {**stored, **dict.fromkeys(CHECKBOXES, ""), **typed}  # a browser leaves out a box that is not ticked
    mine, theirs, now = _parts(typed), _parts(stored), _hashes(stored, endpoint)
    before = dict(parse_qsl(typed["opened"])) if "opened" in typed else now
    parts = list(mine | theirs)
    edited = {part for part in parts if _hash(part, mine.get(part, "")) != before.get(part)}
    wanted = {part: mine.get(part, "") for part in parts if part in edited}

    for group in GROUPS.keys() & map(field_of, edited):
        controls = controls_of(group)
        if typed[box := f"{group}.remove"]:
            wanted |= {part: BLANK.get(part, "") for part in controls}
            if any(mine[part].strip() for part in edited.intersection(controls)):
                mistakes.note(Invalid(f"`{group}` is both changed and removed", field=box, reason="also_changed"))
        elif is_without(typed, group) or is_without(stored, group):  # then it comes or goes as a whole
            wanted |= {part: mine[part] for part in controls}
            edited.update(controls)

    for part, text in wanted.items():
        compared = [part] if MASK in text else [part, _SEALED + part]
        if _hash(part, text) != now.get(part) and any(before.get(each) != now.get(each) for each in compared):
            mistakes.note(_conflict(part, mine, theirs))

    merged = {part: (mine if part in edited else theirs).get(part, "") for part in parts}
    return Merged(opened(stored, endpoint) | _joined(merged), set(map(field_of, edited)))


def _parts(form: Form) -> dict[str, str]:
    headers: dict[str, list[str]] = {}
    for name, line in header_lines(form.get("headers", "")):
        headers.setdefault(_HEADER + name.lower(), []).append(line)
    controls = {name: form.get(name, "") for name in CONTROLS if name != "headers"}
    return controls | {part: "\n".join(lines) for part, lines in headers.items()}


def _joined(parts: Mapping[str, str]) -> dict[str, str]:
    headers = "\n".join(text for part, text in parts.items() if text and part.startswith(_HEADER))
    return {part: text for part, text in parts.items() if part in CONTROLS} | {"headers": headers}


def _hashes(form: Form, endpoint: Endpoint | None) -> dict[str, str]:
    texts = _parts(form) | {_SEALED + part: sealed for part, sealed in (_secrets(endpoint) if endpoint else ())}
    return {part: hashed for part, text in texts.items() if (hashed := _hash(part, text))}


def _secrets(endpoint: Endpoint) -> Iterator[tuple[str, str]]:
    yield "url", endpoint.url.password or ""
    yield from ((_HEADER + name.lower(), value) for name, value in endpoint.headers)
    if endpoint.client_certificate:
        yield "client_certificate.key", endpoint.client_certificate.key
    if endpoint.oauth2:
        yield "oauth2.client_secret", endpoint.oauth2.client_secret


def _hash(part: str, text: str) -> str | None:
    """Hash a text without what a browser changes: its line endings, and the order of the ticked types."""
    lines = sorted(patterns_in(text) or ["*"]) if part == "events" else text.strip().splitlines()
    return blake2b(ascii(lines).encode(), digest_size=8).hexdigest() if lines else None


def _conflict(part: str, mine: Form, theirs: Form) -> Conflict:
    message, text = f"`{part}` has been changed meanwhile", theirs.get(part, "")
    if part.startswith(_HEADER):
        name = (text or mine[part]).partition(":")[0]
        return Conflict(message, field="headers", reason=f"header_{'set' if text else 'removed'}_meanwhile", name=name)
    reason = {"": "emptied_meanwhile", MASK: "replaced_meanwhile"}.get(text, "changed_meanwhile")
    return Conflict(message, field=part, reason=reason, text=shortened(text, 300))

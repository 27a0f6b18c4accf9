"""What support and a read-only sign-in see of a URL: no query value and no token.

The API's handler passes every answer through `shown_to`, and `RequestContext.page` every value of a template. It goes
through all that they hold, so a new route, page or field is masked without asking.
"""

from typing import Any, TypeVar, cast

from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

from reenvio.model.audit import Actor
from reenvio.model.errors import Forbidden
from reenvio.model.form_bodies import is_form
from reenvio.model.redaction import EXCERPT_BYTES, Hidden, excerpt
from reenvio.model.url_secrets import (
    form_without_secrets,
    json_without_secrets,
    secrets_of,
    text_without_secrets,
    without_secrets,
)
from reenvio.model.urls import Url, masked
from reenvio.query.operations.access.portal_links import Link

_MASKED_ROLES = ("support", "reader")
_JSON_TEXTS = ("payload", "payload_raw", "filter")
# An id or a type may look like a URL, and its links and searches need it whole.
_NAMES = ("id", "event_id", "event_ids", "type", "event_type", "events", "term")
_CUT_MARGIN = 64  # characters at the end of a cut excerpt, which may hold too little of a secret to recognise

T = TypeVar("T")


def shown_to(actor: Actor, value: T) -> T:
    """Return the value, or for a role that may not see the secrets of URLs, a copy without them."""
    return cast(T, _masked(value, "")) if actor.role in _MASKED_ROLES else value


def refuse_guessing(actor: Actor, url: str) -> None:
    """Refuse a search by a URL's masked parts, since its result would tell whether they were guessed."""
    if actor.role in _MASKED_ROLES and (secrets_of(url) or masked(url) != url):
        message = f"The role `{actor.role}` cannot filter by a URL's masked parts; use `charge_code` or `order_code`"
        raise Forbidden(message, reason="role", field="url")


def _masked(value: Any, name: str) -> Any:
    """Copy a value without its secrets. `name` is that of the field or key that holds it."""
    match value:
        case Link():  # it is the caller's own
            return value
        case Url():
            return replace(value, shown=without_secrets(value.shown))
        case Raw():
            return Raw(json_without_secrets(bytes(value)))
        case str() if name in _NAMES:
            return value
        case str() if name == "payload_raw" and is_form(value):
            return form_without_secrets(value)
        case str() if name in _JSON_TEXTS:
            return json_without_secrets(value.encode(errors="replace")).decode()
        case str():
            return text_without_secrets(value, name)
        case Struct():
            return replace(value, **_masked(_without_echo(asdict(value)), name))
        case tuple() if hasattr(value, "_asdict"):
            return type(value)(**_masked(value._asdict(), name))
        case dict():
            return {key: _masked(each, str(key)) for key, each in value.items()}
        case list() | tuple():
            return type(value)(_masked(each, name) for each in value)
    return value


def _without_echo(fields: dict[str, Any]) -> dict[str, Any]:
    """Blank a URL's secrets in the answer that it got, where they may stand alone or be escaped."""
    if (answer := fields.get("response_body_excerpt")) and (secrets := secrets_of(fields["url"])):
        is_cut = len(answer.encode()) > EXCERPT_BYTES - 4  # less a character that the cut split
        blanked = excerpt(answer.encode(), Hidden(secrets))
        return fields | {"response_body_excerpt": blanked[:-_CUT_MARGIN] if is_cut else blanked}
    return fields

"""An event as a producer publishes it, and its validation."""

import re
from collections.abc import Callable
from datetime import tzinfo
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct, field

from reenvio.model.errors import Invalid
from reenvio.model.json_input import read_json
from reenvio.model.times import LAST_TIME, parse_time
from reenvio.model.types import CONTROL, PING, Millis, Mode

TYPE_PATTERN = r"[A-Za-z0-9_-]+(?:\.[A-Za-z0-9_-]+)*"
MAX_NAME = 128

_TYPE = re.compile(TYPE_PATTERN)
_ID = re.compile(r"[A-Za-z0-9_:-]{1,128}")


class Publication(Struct, omit_defaults=True):
    """An event as it is published. Unknown fields are ignored."""

    account: Annotated[str, Meta(max_length=MAX_NAME)]
    mode: Mode
    type: Annotated[str, Meta(description="Dot-separated words, as in `charge.paid`.")]
    data: Annotated[Raw, Meta(description="Any JSON object. Receivers get these very bytes.")]
    id: str | None = None
    created_at: str | None = None
    # Raw, because a postback URL of the wrong type fails its own delivery and not the event.
    postback_url: Annotated[Raw, Meta(description="A URL that also gets this event.")] = field(
        default_factory=lambda: Raw(b"null")
    )
    charge_code: str | None = None
    order_code: str | None = None
    deliver: bool | None = None


class Event(Struct, frozen=True, gc=False):
    """A valid publication, with its defaults filled in."""

    account: str
    mode: Mode
    id: str
    type: str
    created_at: Millis
    data: bytes
    postback_url: str | None = None
    charge_code: str | None = None
    order_code: str | None = None
    is_charge: bool = False  # `data.object` is the state of the charge that `charge_code` names
    deliver: bool = True


class _Object(Struct):
    id: str | int | None = None


class _Data(Struct):
    object: _Object | None = None


_data = msgspec.json.Decoder(_Data)


def read_event(raw: bytes | None, *, default_id: Callable[[], str], default_time: Millis, zone: tzinfo) -> Event:
    """Read a published event, or raise Invalid or TooLarge with the cause."""
    if not raw:
        raise Invalid("The event is empty; it must be a JSON object")
    given = read_json(raw, Publication)
    data = bytes(given.data)
    _check(given, data)
    about_a_charge = given.charge_code or given.type.startswith(("charge.", "transaction."))
    object_id = _object_id(data) if about_a_charge else None
    charge_code = given.charge_code or object_id
    return Event(
        account=given.account,
        mode=given.mode,
        id=given.id or default_id(),
        type=given.type,
        created_at=_created_at(given.created_at, default_time, zone),
        data=data,
        postback_url=_postback_url(bytes(given.postback_url)),
        charge_code=charge_code,
        order_code=given.order_code or None,
        is_charge=object_id is not None and object_id == charge_code,
        deliver=given.deliver is not False,
    )


def _check(given: Publication, data: bytes) -> None:
    if len(given.type) > MAX_NAME or not _TYPE.fullmatch(given.type):
        raise Invalid("`type` must be dot-separated words of A-Z a-z 0-9 _ -, at most 128 characters")
    if given.type == PING:
        raise Invalid("`type` cannot be `ping`, which is kept for endpoint tests")
    if given.id is not None and not _ID.fullmatch(given.id):
        raise Invalid("`id` must be 1 to 128 characters of A-Z a-z 0-9 _ : -")
    if not data.startswith(b"{"):
        raise Invalid("`data` must be a JSON object")
    for name, code in (("charge_code", given.charge_code), ("order_code", given.order_code)):
        if code and not is_code(code):
            raise Invalid(f"`{name}` must be printable text of at most 128 characters")


def _created_at(given: str | None, default: Millis, zone: tzinfo) -> Millis:
    if given:
        return parse_time(given, zone, name="created_at")
    if default > LAST_TIME:
        raise Invalid("`created_at` is missing, and the record's own timestamp is not in milliseconds")
    return default


def is_code(text: str) -> bool:
    return 0 < len(text) <= MAX_NAME and not CONTROL.search(text)


def _object_id(data: bytes) -> str | None:
    """`data` may have any shape, so an id that cannot be a charge code is ignored and not refused."""
    try:
        subject = _data.decode(data).object
    except msgspec.ValidationError:
        return None
    if subject is None or subject.id is None:
        return None
    return str(subject.id) if is_code(str(subject.id)) else None


def _postback_url(raw: bytes) -> str | None:
    if raw == b"null":
        return None
    text = msgspec.json.decode(raw, type=str) if raw.startswith(b'"') else raw.decode()
    return text.strip() or None

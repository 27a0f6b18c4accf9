"""An event as a producer publishes it, and its validation."""

import json
import re
from collections.abc import Callable
from datetime import UTC, tzinfo
from typing import Annotated, NamedTuple

from msgspec import Meta, Raw, Struct, field
from msgspec.structs import replace

from reenvio.model.errors import Invalid
from reenvio.model.json_input import read_json
from reenvio.model.surrogates import Decoder
from reenvio.model.times import LAST_TIME, from_epoch, parse_time
from reenvio.model.types import CONTROL, MODES, PING, Millis, Mode

MAX_NAME = 128
ID_RULE = "1 to 128 printable ASCII characters, with no space"
TYPE_RULE = f"{ID_RULE}, `*` or comma, and no dot at the end"

EVENT_ID = re.compile(r"[!-~]{1,128}")
# A pattern's `*` and last dot, and the comma between patterns, can never be mistaken for part of a type.
_IN_TYPE = r"[!-)+\--~]"
_TYPE = re.compile(rf"{_IN_TYPE}{{1,128}}(?<!\.)")
_PATTERN = re.compile(rf"{_IN_TYPE}+|(?:{_IN_TYPE}*\.)?\*")
_DIGITS = re.compile(r"[0-9]{9,19}(?:\.[0-9]{1,9})?")
_MODES: dict[str, Mode] = {mode: mode for mode in MODES}
_FLAGS: dict[object, bool] = {None: True, True: True, False: False, "true": True, "false": False, "1": True, "0": False}


class Publication(Struct, omit_defaults=True):
    """An event as it is published. Unknown fields are ignored."""

    account: Annotated[str, Meta(max_length=MAX_NAME)]
    mode: Mode
    type: Annotated[str, Meta(description=f"Such as `charge.paid`: {TYPE_RULE}.")]
    data: Annotated[Raw, Meta(description="Any JSON object. Receivers get these very bytes.")]
    id: Annotated[str, Meta(description=f"{ID_RULE}.")] | None = None
    created_at: str | None = None
    postback_url: Annotated[Raw, Meta(description="A URL that also gets this event.")] = field(
        default_factory=lambda: Raw(b"null")
    )
    charge_code: str | None = None
    order_code: str | None = None
    deliver: bool | None = None


class Given(Struct):
    """A Publication, with every type that serialisers write for its fields."""

    account: str | int | float
    mode: str
    type: str
    data: Raw
    id: str | int | float | None = None
    created_at: str | int | float | None = None
    # Raw, because a postback URL of the wrong type fails its own delivery and not the event.
    postback_url: Raw = field(default_factory=lambda: Raw(b"null"))
    charge_code: str | int | float | None = None
    order_code: str | int | float | None = None
    deliver: bool | int | str | None = None


class InputEvent(Struct, frozen=True, gc=False):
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
    is_charge: bool = False  # `data` holds the state of the charge that `charge_code` names
    charge_pointer: str | None = None  # where it does, if not at /object
    deliver: bool = True
    published_at: Millis | None = None  # if its source maps one
    origin: str | None = None  # a CloudEvent's `source`, within which its id is unique


class MappedState(NamedTuple):
    pointer: str
    text: bytes  # of what `data` has there


class _Object(Struct):
    id: str | int | float | None = None


class _Data(Struct):
    object: _Object | None = None


_data: Decoder[_Data] = Decoder(_Data)


def read_event(raw: bytes | None, *, default_id: Callable[[], str], default_time: Millis, zone: tzinfo) -> InputEvent:
    """Read a published event, or raise Invalid or TooLarge with the cause."""
    if not raw:
        raise Invalid("The event is empty; it must be a JSON object")
    given = read_json(raw, Given, unique=Given.__struct_fields__)
    return checked_event(given, default_id=default_id, default_time=default_time, zone=zone)


def checked_event(
    given: Given, *, default_id: Callable[[], str], default_time: Millis, zone: tzinfo, state: MappedState | None = None
) -> InputEvent:
    """Validate an event, or raise Invalid with its `field`. `state` is for a source that maps its charges."""
    data, account = bytes(given.data), _account(given.account)
    check_type(given.type)
    if not data.startswith(b"{"):
        raise _wrong("data", "must be a JSON object" + (", not a string" if data.startswith(b'"') else ""))
    charge_code = _code(given.charge_code, "charge_code")
    if state is None:
        object_id = _object_id(data) if charge_code or given.type.startswith(("charge.", "transaction.")) else None
        charge_code = charge_code or object_id
        is_charge = object_id is not None and object_id == charge_code
    else:
        charge_code = charge_code or _object_id(b'{"object":%b}' % state.text)
        is_charge = charge_code is not None and state.text.startswith(b"{")
    return InputEvent(
        account=account,
        mode=_mode(given.mode),
        id=default_id() if given.id is None else _id(given.id),
        type=given.type,
        created_at=_created_at(given.created_at, default_time, zone),
        data=data,
        postback_url=_postback_url(bytes(given.postback_url)),
        charge_code=charge_code,
        order_code=_code(given.order_code, "order_code"),
        is_charge=is_charge,
        charge_pointer=state.pointer if state and is_charge else None,
        deliver=_deliver(given.deliver),
    )


def checked_pattern(text: str, name: str) -> str:
    """Return a type, a prefix or `*` without the spaces around it, or raise Invalid naming the field."""
    text = text.strip()
    if len(text) > MAX_NAME or not _PATTERN.fullmatch(text):
        raise Invalid(
            f"`{name}` holds {text[:40]!r}; give a type like charge.paid, a prefix like charge.*, or *", field=name
        )
    return text


def check_field(name: str, value: str | int) -> None:
    """Raise Invalid if no event could have this value in this field."""
    valid = Given("account", "live", "type", Raw(b"{}"))
    if name == "published_at":
        read_time(value, UTC, name)
    elif name != "postback_url":
        given = replace(valid, **{name: value if name == "deliver" else str(value)})
        checked_event(given, default_id=str, default_time=0, zone=UTC)


def _wrong(field: str, rule: str) -> Invalid:
    return Invalid(f"`{field}` {rule}", field=field)


def _account(given: str | float) -> str:
    if len(account := _text(given, "account")) > MAX_NAME:
        raise _wrong("account", "must be at most 128 characters")
    return account


def _text(given: str | float, name: str) -> str:
    if isinstance(given, str):
        return given
    if isinstance(given, float):  # as a serialiser writes 7.0 for 7
        if not given.is_integer() or abs(given) >= 2**53:
            raise _wrong(name, f"must be text or a whole number, not {given}")
        return str(int(given))
    return str(given)


def check_type(given: str) -> None:
    if not _TYPE.fullmatch(given):
        raise _wrong("type", f"must be {TYPE_RULE}")
    if given == PING:
        raise _wrong("type", "cannot be `ping`, which is kept for endpoint tests")


def _mode(given: str) -> Mode:
    if (mode := _MODES.get(given) or _MODES.get(given.strip().lower())) is None:
        raise _wrong("mode", f"must be live or test, not {given[:40]!r}")
    return mode


def _id(given: str | float) -> str:
    if not EVENT_ID.fullmatch(text := _text(given, "id")):
        raise _wrong("id", f"must be {ID_RULE}")
    return text


def _code(given: str | float | None, name: str) -> str | None:
    if given is None:
        return None
    text = _text(given, name)
    if len(text) > MAX_NAME or CONTROL.search(text):
        raise _wrong(name, "must be printable text of at most 128 characters")
    return text or None


def _deliver(given: int | str | None) -> bool:
    if (deliver := _FLAGS.get(given.strip().lower() if isinstance(given, str) else given)) is None:
        raise _wrong("deliver", f"must be true or false, not {str(given)[:40]!r}")
    return deliver


def _created_at(given: str | float | None, default: Millis, zone: tzinfo) -> Millis:
    if given is None or given == "":
        if not -1 <= default <= LAST_TIME:  # Kafka writes -1 for none
            raise _wrong("created_at", "is missing, and the record's own timestamp is not in milliseconds")
        return default
    return read_time(given, zone, "created_at")


def read_time(given: str | float, zone: tzinfo, name: str) -> Millis:
    """Read a time as a producer writes it: as text, or as a Unix time in any unit."""
    if isinstance(given, str):
        if not _DIGITS.fullmatch(given):
            return parse_time(given, zone, name=name)
        given = float(given) if "." in given else int(given)
    if (moment := from_epoch(given)) is None:
        raise _wrong(name, f"as a number must be a Unix time from 2000 to 2100, not {str(given)[:40]}")
    return moment


def _object_id(data: bytes) -> str | None:
    """Return `data.object.id` if it can be a charge code. Any other is ignored, since `data` may have any shape."""
    try:
        subject = _data.decode(data).object
        return _code(subject.id, "id") if subject else None
    except (ValueError, Invalid):
        return None


def _postback_url(raw: bytes) -> str | None:
    if raw == b"null":
        return None
    text: str = json.loads(raw) if raw.startswith(b'"') else raw.decode()
    return text.strip() or None

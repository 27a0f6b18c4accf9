"""Reading untrusted JSON: an event from Kafka or the body of a request."""

import codecs
import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from itertools import accumulate
from typing import Any, TypeVar, get_args

import msgspec

from reenvio.model.errors import Invalid, Mistakes, TooLarge
from reenvio.model.json_mistakes import explain, field_at_fault, other_format
from reenvio.model.surrogates import Decoder, hide_halves, restore_halves

MAX_BYTES = 256 * 1024
# Far below the decoder's own limit, which moves with the depth of the call stack: what is accepted
# here must also decode inside every record that later carries it.
MAX_DEPTH = 200

_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"')
_BRACKET = re.compile(rb"[][{}]")
_decoder: Callable[[Any], Decoder[Any]] = cache(Decoder)
_fields = msgspec.json.Decoder(dict[str, msgspec.Raw])
_items = msgspec.json.Decoder(list[msgspec.Raw])

T = TypeVar("T")
S = TypeVar("S", bound=msgspec.Struct)


def read_json(raw: bytes, shape: type[T], *, unique: Collection[str] | None = None) -> T:
    """Decode `raw`, or raise Invalid or TooLarge with the cause.

    A field that is given twice with different values is refused: any at any depth, or just the top-level `unique` ones.
    """
    raw = _within_limit(raw)
    document = _decode(raw, shape)
    if unique is None:
        _parse_pairs(raw, _refuse_repeats)
    elif _may_repeat_a_field(raw):
        _refuse_repeats((name, value) for name, value in _parse_pairs(raw, list) if name in unique)
    return document


def read_items(raw: bytes, shape: type[Any], name: str) -> list[bytes]:
    """Return the text of each item of `name`, a Raw list field of `shape`. Checks only syntax, and raises Invalid."""
    raw = raw.removeprefix(codecs.BOM_UTF8)
    items = bytes(getattr(_decode(raw, shape, checks_depth=False), name))
    if _may_repeat_a_field(raw):
        _refuse_repeats(_parse_pairs(raw, list))
    if not items.startswith(b"["):
        raise Invalid(f"`{name}` must be an array", field=name)
    try:
        return list(map(bytes, _items.decode(items)))
    except ValueError:
        return [restore_halves(bytes(item)) for item in _items.decode(hide_halves(items))]


def convert(fields: Mapping[str, object], shape: type[T]) -> T:
    """Convert fields that are already parsed, such as a query or a form, to `shape`. Raises Invalid."""
    try:
        return msgspec.convert(fields, shape)
    except msgspec.ValidationError as error:
        raise Invalid(str(error).replace("`$.", "`"), field=field_at_fault(error)) from None


def convert_each(fields: Mapping[str, object], shape: type[S], mistakes: Mistakes, prefix: str = "") -> S:
    """Convert a form's fields one by one, noting each that does not fit, so that the others can still be checked.

    Such a field is left at its default or, if it is required, empty.
    """
    values: dict[str, object] = {}
    for field in msgspec.structs.fields(shape):
        if field.required or field.encode_name in fields:
            name, given = prefix + field.encode_name, fields.get(field.encode_name, "")
            parts = next((each for each in get_args(field.type) if hasattr(each, "__struct_fields__")), None)
            try:
                if parts and isinstance(given, dict):
                    given = convert_each(given, parts, mistakes, f"{name}.")
                values[field.name] = msgspec.convert(given, field.type)
            except msgspec.ValidationError as error:
                mistakes.note(Invalid(str(error)).of_field(name))
                if field.required:
                    values[field.name] = ""
    return shape(**values)


def checked_json(raw: bytes) -> bytes:
    """Validate any JSON value, and return its text without the spaces around it. Raises Invalid or TooLarge."""
    _decode(raw := _within_limit(raw), msgspec.Raw)
    return raw.strip()


def ambiguous_fields(raw: bytes, fields: dict[str, msgspec.Raw]) -> Collection[str]:
    """Return the names of the fields that an object's text gives twice, with different values."""
    if not _lost_a_field(raw, fields):
        return ()
    pairs = _parse_pairs(raw, list)
    last = dict(pairs)
    return {name for name, value in pairs if value != last[name]}


def _within_limit(raw: bytes) -> bytes:
    if len(raw) > MAX_BYTES:
        raise TooLarge(f"The JSON is {len(raw):,} bytes, over the limit of 256 KiB")
    return raw.removeprefix(codecs.BOM_UTF8)


def _decode(raw: bytes, shape: type[T], *, checks_depth: bool = True) -> T:
    try:
        raw.decode()  # msgspec does not check the parts that it skips or keeps raw
    except UnicodeDecodeError as error:
        raise Invalid(other_format(raw) or f"The JSON is not UTF-8 (byte {error.start})") from None
    try:
        document: T = _decoder(shape).decode(raw)
    except ValueError as error:
        raise Invalid(
            other_format(raw) or explain(error, hide_halves(raw), shape), field=field_at_fault(error)
        ) from None
    except RecursionError:
        pass
    else:
        if not (checks_depth and _too_deep(raw)):
            return document
    raise Invalid(f"The JSON is nested more than {MAX_DEPTH} deep")


def _too_deep(raw: bytes) -> bool:
    if len(raw) - len(raw.replace(b"[", b"").replace(b"{", b"")) <= MAX_DEPTH:  # three times as fast as `count`
        return False
    brackets = _BRACKET.findall(_STRING.sub(b"", raw))
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0) > MAX_DEPTH


def _may_repeat_a_field(raw: bytes) -> bool:
    try:
        return _lost_a_field(raw, _fields.decode(raw))
    except ValueError:  # half of a surrogate pair
        return True


def _lost_a_field(raw: bytes, fields: dict[str, msgspec.Raw]) -> bool:
    """Detect a repeated field quickly: a dict keeps one of two equal names, so it encodes with fewer colons."""
    again = msgspec.json.encode(fields)
    return len(again) != len(raw) and again.count(b":") != raw.count(b":")


def _parse_pairs(raw: bytes, of_pairs: Any) -> Any:
    return json.loads(raw.decode(), object_pairs_hook=of_pairs, parse_int=str, parse_float=str)


def _refuse_repeats(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if fields.setdefault(name, value) != value:
            raise Invalid(f"`{name[:40]}` is given twice, with different values")
    return fields

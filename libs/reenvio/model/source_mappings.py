"""The file of REENVIO_SOURCES: for each of the platform's topics, where its records have an event's fields."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from reenvio.model.errors import Invalid
from reenvio.model.events import Publication, check_field
from reenvio.model.json_pointer import Pointer, parts_of_path
from reenvio.model.topics import TOPIC_NAME
from reenvio.model.types import MODES

Scalar = str | int | bool

REQUIRED = ("account", "mode", "type", "data")
PER_SECOND = {"s": 1, "ms": 10**3, "us": 10**6}
_KEYS = (*Publication.__struct_fields__, "published_at", "charge", "only", "encoding")
_TIMES = ("created_at", "published_at")
_PLACES = ("pointer", "header", "key", "value")
_PASTED = re.compile("[\u00a0\u200b\u2018\u2019\u201c\u201d]")  # from a page or a word processor
_NO_POINTER = re.compile(r"^[^/]|[/\s]$|//|\[\d*]")  # RFC 6901 allows all but the first, and no record has them


@dataclass(frozen=True, slots=True)
class FieldMapping:
    """The source of one event field: exactly one of `pointer`, `header`, `key` and `value`."""

    pointer: Pointer | None = None
    header: str | None = None
    key: bool = False  # the record's
    value: Scalar | None = None
    values: Mapping[str, Scalar] = field(default_factory=dict)  # replacements
    unit: str | None = None

    @property
    def place(self) -> str:
        if self.pointer:
            return f'the pointer "{self.pointer.text}"'
        return f"the header {self.header}" if self.header else "the key" if self.key else "the constant"


@dataclass(frozen=True, slots=True)
class CloudEventMapping:
    """Where a record has the attribute `source`, if its id is a CloudEvent's."""

    source: FieldMapping
    version: Pointer | None = None  # of `specversion`, which shows that the record's value is a CloudEvent


@dataclass(frozen=True, slots=True)
class SourceMapping:
    topic: str
    is_avro: bool
    fields: Mapping[str, FieldMapping]  # empty if the records have Reenvio's own shape
    charge: Pointer | None
    published_at: FieldMapping | None
    only: Mapping[Pointer, frozenset[str]]  # a record must have one of the texts at each pointer
    cloud_event: CloudEventMapping | None


def read_mappings(text: str) -> tuple[SourceMapping, ...]:
    """Parse the TOML of REENVIO_SOURCES, or raise Invalid naming the table and the key."""
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        pasted = _PASTED.search(text)
        hint = f"; it has a {unicodedata.name(pasted[0]).lower()}, which must be typed plainly" if pasted else ""
        raise Invalid(f"it is not TOML: {error}{hint}") from None
    tables = document.pop("sources", None)
    if document or not tables or not isinstance(tables, dict):
        found = f", and not `{next(iter(document))}`" if document else ""
        raise Invalid(f'it must have tables like [sources."my.topic"]{found}')
    return tuple(_source(topic, table) for topic, table in tables.items())


def _source(topic: str, table: Any) -> SourceMapping:
    where = f'[sources."{topic}"]'
    if not (isinstance(table, dict) and re.fullmatch(TOPIC_NAME, topic)):
        raise Invalid(f"{where} must be a table, with the name of a Kafka topic")
    read = {}
    for key, given in table.items():
        try:
            read[key] = _setting(key, given)
        except Invalid as error:
            raise Invalid(f"{where}, `{key}`: {error}") from None
    is_avro, charge = read.pop("encoding", False), read.pop("charge", None)
    published_at, only = read.pop("published_at", None), read.pop("only", {})
    for name in REQUIRED if read or charge else ():
        if name not in read:
            raise Invalid(f"{where} lacks `{name}`; it needs {', '.join(REQUIRED)}")
    return SourceMapping(topic, is_avro, read, charge, published_at, only, _cloud_event(read.get("id", FieldMapping())))


def _cloud_event(event_id: FieldMapping) -> CloudEventMapping | None:
    if event_id.header in ("ce_id", "ce-id"):
        return CloudEventMapping(FieldMapping(header=event_id.header.replace("id", "source")))
    if event_id.pointer and event_id.pointer.text.endswith("/id"):
        envelope = event_id.pointer.text.removesuffix("/id")
        source, version = Pointer.parse(f"{envelope}/source"), Pointer.parse(f"{envelope}/specversion")
        return CloudEventMapping(FieldMapping(source), version)
    return None


def _setting(key: str, given: Any) -> Any:
    if key == "encoding":
        if given not in ("json", "avro"):
            raise Invalid('it must be "json" or "avro"')
        return given == "avro"
    if key == "only":
        return _only(given)
    if key not in _KEYS:
        is_table = isinstance(given, dict) and not given.keys() & _PLACES
        hint = "; a topic with a dot in its name needs quotes" if is_table else _did_you_mean(key, _KEYS)
        raise Invalid(f"it is not one of {', '.join(_KEYS)}{hint}")
    if key == "mode" and given in MODES:
        raise Invalid(f'for a constant, write {{ value = "{given}" }}')
    mapped = _field(key, given if isinstance(given, dict) else {"pointer": given})
    return mapped.pointer if key == "charge" else mapped


def _field(name: str, given: dict[str, Any]) -> FieldMapping:
    places = ("pointer",) if name in ("data", "charge") else _PLACES
    allowed = [*places, *(["values"] if len(places) > 1 else []), *(["unit"] if name in _TIMES else [])]
    if unknown := [key for key in given if key not in allowed]:
        raise Invalid(f"`{unknown[0]}` is not one of {', '.join(allowed)}{_did_you_mean(unknown[0], allowed)}")
    if sum(place in given for place in places) != 1:
        raise Invalid(f"it needs exactly one of {', '.join(places)}")
    if not isinstance(given.get("pointer", ""), str):
        raise Invalid("a pointer must be a string; for a constant, write { value = … }")
    if not (isinstance(header := given.get("header", "absent"), str) and header) or given.get("key", True) is not True:
        raise Invalid("`header` must be a name, and `key` must be true")
    if given.get("unit", "s") not in list(PER_SECOND):
        raise Invalid(f"`unit` must be one of {', '.join(PER_SECOND)}")
    if not isinstance(values := given.get("values", {}), dict) or dict in map(type, values.values()):
        raise Invalid('`values` must be like { "payment.received" = "charge.paid" }, with quotes around a dot')
    for constant in [*values.values(), *([given["value"]] if "value" in given else [])]:
        if not isinstance(constant, Scalar):
            raise Invalid(f"{constant} must be a string, a whole number, true or false")
        check_field(name, constant)
    if given.get("pointer") == "" and len(places) > 1:
        raise Invalid(f'"" is the whole record; point to a value in it, such as "/{name}"')
    if "pointer" in given:
        given["pointer"] = _pointer(given["pointer"])
    return FieldMapping(**given)


def _only(given: Any) -> dict[Pointer, frozenset[str]]:
    wrong = Invalid('it must be like { "/op" = "c" }, or { "/op" = ["c", "r"] } for any of several values')
    if not isinstance(given, dict):
        raise wrong
    only = {}
    for pointer, wanted in given.items():
        values = wanted if isinstance(wanted, list) else [wanted]
        if not (values and all(isinstance(each, Scalar) for each in values)):
            raise wrong
        only[_pointer(pointer)] = frozenset(each if isinstance(each, str) else str(each).lower() for each in values)
    return only


def _pointer(text: str) -> Pointer:
    """Parse a pointer. For a path in another notation, such as `$.pix[0].txid`, raise Invalid with its spelling."""
    parts = parts_of_path(text)
    if "*" in parts:
        raise Invalid(f"{text!r} has a `*`, but a JSON Pointer names one value, such as the first of a list by /0")
    if _NO_POINTER.search(text):
        right = "".join(f"/{part}" for part in parts)
        raise Invalid(f'{text!r} is not a JSON Pointer; write "{right}"')
    return Pointer.parse(text)


def _did_you_mean(name: str, known: Sequence[str]) -> str:
    return "".join(f". Did you mean `{each}`?" for each in get_close_matches(name.lower(), known, n=1))

"""The file of REENVIO_SOURCES: for each of the platform's topics, where its records have an event's fields."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from reenvio.model.errors import Invalid
from reenvio.model.events import Publication, check_field
from reenvio.model.json_pointer import Pointer
from reenvio.model.topics import TOPIC_NAME

Scalar = str | int | bool

REQUIRED = ("account", "mode", "type", "data")
PER_SECOND = {"s": 1, "ms": 10**3, "us": 10**6}
_FIELDS = Publication.__struct_fields__
_PLACES = ("pointer", "header", "key", "value")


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
class SourceMapping:
    topic: str
    is_avro: bool
    fields: Mapping[str, FieldMapping]  # empty if the records have Reenvio's own shape
    charge: Pointer | None


def read_mappings(text: str) -> tuple[SourceMapping, ...]:
    """Parse the TOML of REENVIO_SOURCES, or raise Invalid naming the table and the key."""
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Invalid(f"it is not TOML: {error}") from None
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
    for name in REQUIRED if read or charge else ():
        if name not in read:
            raise Invalid(f"{where} lacks `{name}`; it needs {', '.join(REQUIRED)}")
    return SourceMapping(topic, is_avro, read, charge)


def _setting(key: str, given: Any) -> Any:
    if key == "encoding":
        if given not in ("json", "avro"):
            raise Invalid('it must be "json" or "avro"')
        return given == "avro"
    if key not in (*_FIELDS, "charge"):
        hint = "; a topic with a dot in its name needs quotes" if isinstance(given, dict) else ""
        raise Invalid(f"it is not one of {', '.join(_FIELDS)}, charge, encoding{hint}")
    mapped = _field(key, given if isinstance(given, dict) else {"pointer": given})
    return mapped.pointer if key == "charge" else mapped


def _field(name: str, given: dict[str, Any]) -> FieldMapping:
    places = ("pointer",) if name in ("data", "charge") else _PLACES
    allowed = [*places, *(["values"] if len(places) > 1 else []), *(["unit"] if name == "created_at" else [])]
    if unknown := [key for key in given if key not in allowed]:
        raise Invalid(f"`{unknown[0]}` is not one of {', '.join(allowed)}")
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
    if "pointer" in given:
        given["pointer"] = Pointer.parse(given["pointer"])
    return FieldMapping(**given)

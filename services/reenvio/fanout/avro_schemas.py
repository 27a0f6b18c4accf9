"""Rewrites a registry's Avro schemas into one that fastavro can read any record with.

Only what decides a record's bytes is kept, so a wrong default does no harm. Recursive types are unrolled, since
fastavro's reader would crash the process on a record that is nested too deep.
"""

from collections import ChainMap
from collections.abc import MutableMapping
from ctypes import c_float
from dataclasses import dataclass, field
from typing import Any, NoReturn

import fastavro
from fastavro.read import LOGICAL_READERS

from reenvio.model.errors import Invalid
from reenvio.model.json_input import MAX_DEPTH

VALUE = "value"  # the one field of the record around the schema. fastavro finds named types only from within a record

_PRIMITIVES = ("null", "boolean", "int", "long", "double", "bytes", "string")
_ATTRIBUTES = ("type", "symbols", "size", "logicalType", "precision", "scale")
_FLOAT = {"type": "float", "logicalType": "shortest"}
_TOO_DEEP = {"type": "null", "logicalType": "too-deep"}


def _shortest(value: float, *_: object) -> float:
    """Round a 32-bit float to the fewest digits that give the same one."""
    for digits in range(1, 10):
        if c_float(rounded := float(f"{value:.{digits}g}")).value == value:
            return rounded
    return value  # NaN


def _refuse_depth(*_: object) -> NoReturn:
    raise Invalid(f"The Avro record is nested over {MAX_DEPTH} deep")


LOGICAL_READERS.update({"float-shortest": _shortest, "null-too-deep": _refuse_depth})


@dataclass(eq=False)
class _Record:
    """A record type, which stands wherever a schema defines or names it."""

    fields: dict[str, Any] = field(default_factory=dict)


def readable_schema(definitions: list[Any]) -> Any:
    """Parse the last definition, which may name the types of those before it."""
    parsed: dict[str, Any] = {}
    known: dict[str, Any] = {}
    for definition in definitions:
        own: dict[str, Any] = {}
        schema = _linked(definition, "", ChainMap(own, known), parsed)
        known = own | known  # of two versions of a type, Confluent's serialiser uses the first
    *_, root = [fastavro.parse_schema(each, parsed) for each in reversed(_unrolled(_Record({VALUE: schema})))]
    return root


def _linked(schema: Any, namespace: str, named: MutableMapping[str, Any], parsed: dict[str, Any]) -> Any:
    """Replace each name with its type. New types are added to `named`, and enums and fixed ones to `parsed` too."""
    match schema:
        case "float":
            return _FLOAT
        case str() if schema in _PRIMITIVES:
            return schema
        case str() if found := named.get(_full_name(schema, namespace)) or named.get(schema):
            return found
        case list():
            return [_linked(each, namespace, named, parsed) for each in schema]
        case {"type": "array", "items": items}:
            return {"type": "array", "items": _linked(items, namespace, named, parsed)}
        case {"type": "map", "values": values}:
            return {"type": "map", "values": _linked(values, namespace, named, parsed)}
        case {"type": "record" | "error", "name": name, "fields": fields}:
            name = _full_name(name, schema.get("namespace", namespace))
            named[name] = record = _Record()
            for each in fields:
                record.fields[each["name"]] = _linked(each["type"], name.rpartition(".")[0], named, parsed)
            return record
        case {"type": "enum" | "fixed", "name": name}:
            named[_full_name(name, schema.get("namespace", namespace))] = unique = f"type_{len(parsed)}"
            fastavro.parse_schema(_attributes(schema) | {"name": unique}, parsed)
            return unique
        case {"type": kind}:
            return _attributes(schema) if kind in _PRIMITIVES else _linked(kind, namespace, named, parsed)
    raise ValueError(f"{str(schema)[:100]} is no known type")


def _full_name(name: str, namespace: str | None) -> str:
    return name if "." in name or not namespace else f"{namespace}.{name}"


def _attributes(schema: dict[str, Any]) -> dict[str, Any]:
    return {name: schema[name] for name in _ATTRIBUTES if name in schema}


def _unrolled(root: _Record) -> list[dict[str, Any]]:
    """Define each record once for every depth at which it can occur, the outermost first."""
    occurrences = [(root, 0)]
    names = {(root, 0): "record_0"}

    def at(depth: int, schema: Any) -> Any:
        match schema:
            case _Record() if depth > MAX_DEPTH:
                return _TOO_DEEP
            case _Record():
                if (schema, depth) not in names:
                    names[schema, depth] = f"record_{len(names)}"
                    occurrences.append((schema, depth))
                return names[schema, depth]
            case list():
                return [at(depth, each) for each in schema]
            case {"type": "array" | "map"}:
                return {key: at(depth, each) for key, each in schema.items()}
        return schema

    definitions = []
    for record, depth in occurrences:  # the list grows meanwhile
        fields = [{"name": name, "type": at(depth + 1, kind)} for name, kind in record.fields.items()]
        definitions.append({"type": "record", "name": names[record, depth], "fields": fields})
    return definitions

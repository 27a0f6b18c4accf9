"""Parses and validates a query string into a typed query."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

from msgspec import inspect

from reenvio.model.errors import Invalid
from reenvio.model.json_input import convert
from reenvio.model.types import CONTROL
from reenvio.query.operations.schemas import RequestSchema

Q = TypeVar("Q", bound=RequestSchema)

_INDEX = re.compile(r"\[[0-9]*]\Z")  # as Rails and PHP write a list
_FLAGS = {"true": True, "1": True, "false": False, "0": False}


def read_query(pairs: Iterable[tuple[str, str]], shape: type[Q]) -> Q:
    """Read a query. An empty parameter counts as absent, and enumerated values are case-insensitive. Raises Invalid."""
    kinds = _kinds(shape)
    values: dict[str, Any] = {}
    for given_name, text in pairs:
        name = _INDEX.sub("", given_name)
        kind = kinds.get(name)
        if kind is None or (name != given_name and not isinstance(kind, inspect.VarTupleType)):
            known = f"this route takes {', '.join(kinds)}" if kinds else "this route takes none"
            raise Invalid(f"Unknown query parameter {given_name[:40]!r}; {known}")
        if not text.strip():
            continue
        if CONTROL.search(text.strip()):
            raise Invalid(f"`{name}` holds a control character", field=name)
        if isinstance(kind, inspect.VarTupleType):
            values.setdefault(name, []).extend(filter(None, map(str.strip, text.split(","))))
        elif values.setdefault(name, value := _value(name, text.strip(), kind)) != value:
            raise Invalid(f"`{name}` is given more than once", field=name)
    return convert(values, shape)


def _value(name: str, text: str, kind: inspect.Type) -> object:
    match kind:
        case inspect.BoolType():
            if text.lower() not in _FLAGS:
                raise Invalid(f"`{name}` must be true or false", field=name)
            return _FLAGS[text.lower()]
        case inspect.LiteralType(values=words):
            if text.lower() not in words:
                raise Invalid(f"`{name}` must be one of {', '.join(map(str, words))}", field=name)
            return text.lower()
        case inspect.IntType():
            if not (text.isascii() and text.isdigit()):
                raise Invalid(f"`{name}` must be a whole number from 1", field=name)
            return int(text.lstrip("0")[:18] or 0)  # 18 digits already exceed every maximum
    return text


@cache
def _kinds(shape: type[RequestSchema]) -> dict[str, inspect.Type]:
    described = inspect.type_info(shape)
    assert isinstance(described, inspect.StructType)
    return {field.encode_name: _unwrapped(field.type) for field in described.fields}


def _unwrapped(kind: inspect.Type) -> inspect.Type:
    """Return the type without its Meta annotation and without `| None`."""
    if isinstance(kind, inspect.Metadata):
        return _unwrapped(kind.type)
    return _unwrapped(kind.types[0]) if isinstance(kind, inspect.UnionType) else kind

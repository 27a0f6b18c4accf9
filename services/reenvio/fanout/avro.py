"""Turning an Avro record into JSON. docs/sources.md says how each type is written."""

from io import BytesIO
from typing import Any

import fastavro
import msgspec
from fastavro import _read_py

from reenvio.model.errors import Invalid, TooLarge
from reenvio.model.json_input import MAX_BYTES

_encode = msgspec.json.Encoder(decimal_format="number").encode


class AvroSchema:
    def __init__(self, definitions: list[Any]) -> None:
        """Parse the definitions. The record's own comes last, after those that it refers to. Raises Invalid."""
        named: dict[str, Any] = {}
        try:
            *_, self._parsed = [fastavro.parse_schema(each, named) for each in definitions]
        except Exception as error:  # fastavro raises many kinds
            raise Invalid(f"it is not a valid Avro schema: {error}") from None
        # fastavro's compiled reader crashes the process on a record that is nested too deep.
        is_recursive = any(_contains_itself(each, ()) for each in named.values())
        self._read = _read_py.schemaless_reader if is_recursive else fastavro.schemaless_reader

    def to_json(self, encoded: bytes) -> bytes:
        """Decode an Avro record to JSON. Raises Invalid or TooLarge."""
        if len(encoded) > MAX_BYTES:
            raise TooLarge(f"The Avro record is {len(encoded):,} bytes, over the limit of 256 KiB")
        stream = BytesIO(encoded)
        try:
            text = _encode(self._read(stream, self._parsed))
        except Exception as error:
            raise Invalid(f"The record does not fit its Avro schema ({type(error).__name__})") from None
        if stream.read(1):
            raise Invalid("The record is longer than its Avro schema allows")
        return text


def _contains_itself(schema: Any, enclosing: tuple[str, ...]) -> bool:
    if isinstance(schema, dict):
        inner = [*(field["type"] for field in schema.get("fields", ())), schema.get("items"), schema.get("values")]
        return _contains_itself(inner, (*enclosing, schema["name"]) if "fields" in schema else enclosing)
    return (
        any(_contains_itself(each, enclosing) for each in schema) if isinstance(schema, list) else schema in enclosing
    )

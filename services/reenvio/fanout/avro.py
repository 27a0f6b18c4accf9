"""Turning an Avro record into JSON. docs/sources.md says how each type is written."""

from io import BytesIO
from typing import Any

import fastavro
import msgspec

from reenvio.fanout.avro_schemas import VALUE, readable_schema
from reenvio.model.errors import Invalid, TooLarge
from reenvio.model.json_input import MAX_BYTES

_encode = msgspec.json.Encoder(decimal_format="number").encode


class AvroSchema:
    def __init__(self, definitions: list[Any]) -> None:
        """Parse the definitions. The record's own comes last, after those that it refers to. Raises Invalid."""
        try:
            self._parsed = readable_schema(definitions)
        except Exception as error:  # fastavro raises many kinds
            raise Invalid(f"it is not a valid Avro schema: {error}") from None
        own = definitions[-1]
        # For this schema, Confluent's serialisers write the producer's bytes as they are.
        self._is_unencoded = (own["type"] if isinstance(own, dict) else own) == "bytes"

    def to_json(self, encoded: bytes) -> bytes:
        """Decode an Avro record to JSON. Raises Invalid or TooLarge."""
        if len(encoded) > MAX_BYTES:
            raise TooLarge(f"The Avro record is {len(encoded):,} bytes, over the limit of 256 KiB")
        if self._is_unencoded:
            return encoded
        stream = BytesIO(encoded)
        try:
            wrapped: Any = fastavro.schemaless_reader(stream, self._parsed)
            text = _encode(wrapped[VALUE])
        except Invalid:
            raise
        except Exception as error:
            raise Invalid(f"The record does not fit its Avro schema ({type(error).__name__})") from None
        if stream.read(1):
            raise Invalid("The record is longer than its Avro schema allows")
        return text

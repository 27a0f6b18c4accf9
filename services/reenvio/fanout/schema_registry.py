"""Looking up Avro schemas in a registry that has Confluent's API."""

import asyncio
import json
import time
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import quote

import aiohttp
import msgspec

from reenvio.fanout.avro import AvroSchema
from reenvio.model.errors import Invalid, Refusal, Unavailable
from reenvio.runtime.tasks import retry_outages
from reenvio.runtime.tls import for_https

TIMEOUT = 10  # seconds
REFUSALS_KEPT = 5  # seconds; after that, a schema that was not found is looked up again
_MOST_REFERENCES = 500  # that one schema has, directly or not
_NOT_FOUND = range(40401, 40500)  # the registry's own codes for a missing subject, version or schema


class _Reference(msgspec.Struct):
    subject: str
    version: int


class _Entry(msgspec.Struct, rename="camel"):
    schema: str
    schema_type: str | None = None
    references: list[_Reference] | None = None


class _Failure(msgspec.Struct):
    error_code: int


class SchemaRegistry:
    def __init__(self, url: str) -> None:
        self._url = url
        self._schemas: dict[int, AvroSchema] = {}  # an id's schema never changes
        self._refusals: dict[int, tuple[float, str]] = {}  # with when they were made, oldest first
        self._lookups: dict[int, asyncio.Task[None]] = {}

    def schema(self, schema_id: int) -> AvroSchema:
        """Return a schema whose lookup has ended, or raise Invalid if it cannot be used."""
        if schema_id not in self._schemas:
            raise Invalid(f"The record's Avro schema {schema_id} cannot be used: {self._refusals[schema_id][1]}")
        return self._schemas[schema_id]

    def lookup(self, schema_id: int) -> asyncio.Task[None] | None:
        """Return the task that looks up a schema, or None if that has ended. It retries while the registry is down."""
        if schema_id in self._schemas or schema_id in self._refusals:
            return None
        if schema_id not in self._lookups:
            step = retry_outages("read a schema", partial(self._load, schema_id))
            self._lookups[schema_id] = asyncio.create_task(step)
        return self._lookups[schema_id]

    def forget_refusals(self) -> None:
        oldest = time.monotonic() - REFUSALS_KEPT
        self._refusals = {each: refusal for each, refusal in self._refusals.items() if refusal[0] > oldest}

    async def _load(self, schema_id: int) -> None:
        try:
            definitions: dict[str, Any] = {}
            await self._read(f"schemas/ids/{schema_id}", definitions, set())
            self._schemas[schema_id] = AvroSchema(list(definitions.values()))
        except Invalid as error:
            self._refusals[schema_id] = time.monotonic(), str(error)
        del self._lookups[schema_id]

    async def _read(self, path: str, definitions: dict[str, Any], seen: set[str]) -> None:
        """Add a schema to `definitions`, after those that it refers to."""
        seen.add(path)
        entry = await self._get(path)
        if entry.schema_type not in (None, "AVRO") or len(seen) > _MOST_REFERENCES:
            raise Invalid(f"it is not Avro, or refers to over {_MOST_REFERENCES} others")
        for reference in entry.references or ():
            # A version that was soft-deleted still serves the schemas that refer to it.
            other = f"subjects/{quote(reference.subject, safe='')}/versions/{reference.version}?deleted=true"
            if other not in seen:
                await self._read(other, definitions, seen)
        try:
            definitions[path] = json.loads(entry.schema)
        except ValueError:
            raise Invalid("it is not Avro") from None

    async def _get(self, path: str) -> _Entry:
        timeout = aiohttp.ClientTimeout(TIMEOUT)
        try:
            async with aiohttp.request("GET", f"{self._url}/{path}", timeout=timeout, ssl=for_https()) as answer:
                if answer.status == 404:
                    raise _not_found(path, await answer.read())
                if answer.status != 200:
                    raise Unavailable(f"The registry of REENVIO_SCHEMA_REGISTRY_URL answered {answer.status}")
                return msgspec.json.decode(await answer.read(), type=_Entry)
        except (aiohttp.ClientError, OSError, ValueError) as error:
            cause = type(error).__name__  # the message could quote the URL's password
            raise Unavailable(f"The registry of REENVIO_SCHEMA_REGISTRY_URL gave no schema ({cause})") from None


def _not_found(path: str, body: bytes) -> Refusal:
    """Tell the registry's answer that it lacks a schema from any other 404, for which no record is to blame."""
    path = path.partition("?")[0]
    with suppress(ValueError):
        if msgspec.json.decode(body, type=_Failure).error_code in _NOT_FOUND:
            lacking = "it" if path.startswith("schemas/") else f"{path}, which it refers to"
            return Invalid(f"the registry does not have {lacking}")
    return Unavailable(
        f"REENVIO_SCHEMA_REGISTRY_URL answered 404 for /{path}, but not as a schema registry does. "
        "Check the URL's path, such as /apis/ccompat/v7 for Apicurio, and any proxy before it"
    )

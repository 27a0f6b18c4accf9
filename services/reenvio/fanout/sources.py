"""Reading an input record as an event."""

import asyncio
import time
from codecs import BOM_UTF8
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from reenvio.controls.rules import Subject
from reenvio.directory.vault import Unreadable, Vault
from reenvio.fanout.avro import AvroSchema
from reenvio.fanout.fields import Fields
from reenvio.fanout.mapping import map_record
from reenvio.fanout.schema_registry import SchemaRegistry
from reenvio.kafka.headers import header, traceparent_of
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.rejects import Source, source_of
from reenvio.model.errors import Invalid, Refusal
from reenvio.model.events import MAX_NAME, InputEvent, read_event
from reenvio.model.ordering import input_of
from reenvio.model.source_mappings import SourceMapping
from reenvio.model.times import FIRST_PLAUSIBLE_TIME
from reenvio.model.topics import OWN_HEADER, POSTBACK_HEADER
from reenvio.model.types import Millis
from reenvio.runtime.settings import Settings

_RECENT_AVRO = 64  # decoded records that are kept, since each is read again just after its account is


class ReadRecord(Struct, frozen=True, gc=False):
    event: InputEvent
    at: Millis  # the record's time
    traceparent: str | None
    input: int
    source: Source
    is_own: bool = False  # Reenvio made it: a test payment, an example or a notice

    @property
    def published_at(self) -> Millis:
        """Return the publishing time that the operator's rules go by. A mapped one cannot be after the record's."""
        return min(self.event.published_at or self.at, self.at)

    @property
    def subject(self) -> Subject:
        event, at = self.event, self.published_at
        return Subject(event.account, event.mode, event.id, event.type, at, event.charge_code, event.order_code)


class _OnlyAccount(Struct, gc=False):
    account: str | int


_account_only = msgspec.json.Decoder(_OnlyAccount).decode


class TryLater(NamedTuple):
    """A record cannot be read until the registry has answered."""

    position: int  # among the records
    lookup: asyncio.Task[None]


class Reader:
    def __init__(self, settings: Settings, *, needs_schemas: bool = True) -> None:
        self._topics = settings.topics
        self._zone = settings.timezone  # of a `created_at` that has no offset
        self._mappings = {mapping.topic: mapping for mapping in settings.sources}
        self._has_avro = any(mapping.is_avro for mapping in settings.sources)
        if self._has_avro and needs_schemas:
            settings.require("schema_registry_url")
        self._registry = SchemaRegistry(settings.schema_registry_url)
        self._from_avro = lru_cache(_RECENT_AVRO)(AvroSchema.to_json)

    async def load_schemas(self, records: Sequence[KafkaRecord], *, patience: float = 0.25) -> TryLater | None:
        """Look up the records' schemas just before reading them. Return TryLater for the first that is pending."""
        if not self._has_avro:
            return None
        self._registry.forget_refusals()
        deadline = time.monotonic() + patience
        for position, record in enumerate(records):
            mapping = self._mapping(record, source_of(self._topics, record))
            framed = _unframe(record.value or b"") if mapping and mapping.is_avro else None
            if framed and (lookup := self._registry.lookup(framed[0])):
                await asyncio.wait([lookup], timeout=deadline - time.monotonic())
                if not lookup.done():
                    return TryLater(position, lookup)
                lookup.result()
        return None

    def is_tombstone(self, record: KafkaRecord) -> bool:
        """Tell whether a record is a tombstone in a mapped topic, where it only lets Kafka delete earlier records."""
        return record.value is None and record.topic in self._mappings and not record.unreadable_because

    def account_of(self, record: KafkaRecord) -> str:
        """Return the account that `read` would give, at a fraction of its cost. For a bad record, return anything."""
        try:
            text, mapping = record.value or b"", None
            if self._mappings and (mapping := self._mapping(record, source_of(self._topics, record))):
                text = self._as_json(mapping, text)
            if mapping and mapping.fields:
                account = Fields(record.key, record.headers, text).read("account", mapping.fields["account"])
            else:
                account = _account_only(text).account
            if account is not None:
                return str(account)[:MAX_NAME]
        except (ValueError, RecursionError, Refusal):
            pass
        try:
            return self.read(record).event.account
        except Refusal:
            return ""

    def read(self, record: KafkaRecord, *, is_decoded: bool = False) -> ReadRecord:
        """Read a record as an event, or raise as `map_record` does. An Avro record that `is_decoded` is JSON."""
        topics, source = self._topics, source_of(self._topics, record)
        event = self._event(record, source, is_decoded)
        at = source.timestamp if source.timestamp >= FIRST_PLAUSIBLE_TIME else event.created_at
        if FIRST_PLAUSIBLE_TIME <= record.timestamp < at and source.topic == topics.events:
            at = record.timestamp  # the broker's; with a producer's clock ahead, an erasure would miss it
        if not record.headers:
            return ReadRecord(event, at, None, input_of(record.topic, record.partition), source)
        is_redriven = source.topic in topics.inputs and source[:3] != (record.topic, record.partition, record.offset)
        is_own = record.topic == topics.events and OWN_HEADER in record.headers
        input = input_of(record.topic, record.partition, is_redriven, is_own)
        return ReadRecord(event, at, traceparent_of(record), input, source, is_own)

    def _event(self, record: KafkaRecord, source: Source, is_decoded: bool) -> InputEvent:
        text = record.value or b""
        mapping = self._mapping(record, source) if self._mappings else None
        if mapping and not (is_decoded and mapping.is_avro):
            text = self._as_json(mapping, text)
        is_mapped = mapping and (mapping.fields or mapping.only or mapping.published_at)
        read = partial(map_record, mapping, record.key, record.headers) if mapping and is_mapped else read_event
        return read(text, default_id=source.event_id, default_time=source.timestamp, zone=self._zone)

    def _mapping(self, record: KafkaRecord, source: Source) -> SourceMapping | None:
        """Return a record's mapping. A redriven record has that of the topic that it came from."""
        return self._mappings.get(source.topic if record.topic == self._topics.events else record.topic)

    def _as_json(self, mapping: SourceMapping, value: bytes) -> bytes:
        framed = _unframe(value)
        if not mapping.is_avro:
            if framed and not framed[1].removeprefix(BOM_UTF8).lstrip().startswith((b"{", b"[", b'"')):
                raise Invalid('No JSON follows the five bytes of a schema\'s id. If it is Avro, set encoding = "avro"')
            return framed[1] if framed else value
        if framed is None:
            raise Invalid("An Avro record must begin with a zero byte and its schema's id, as Confluent's do")
        return self._from_avro(self._registry.schema(framed[0]), framed[1])


def _unframe(value: bytes) -> tuple[int, bytes] | None:
    """Return the schema's id and the rest, if the value has the prefix of Confluent's serialisers."""
    return (int.from_bytes(value[1:5]), value[5:]) if len(value) >= 5 and value[0] == 0 else None


def other_key(event: InputEvent, record: KafkaRecord) -> str | None:
    """Return the start of the record's key, if its event has a charge and that is not the key."""
    if event.charge_code is None:
        return None
    key = (record.key or b"")[:MAX_NAME].decode("utf-8", "backslashreplace")
    return None if key == event.charge_code else key


def with_sealed_postback(event: InputEvent, record: KafkaRecord, vault: Vault) -> InputEvent:
    """Restore a test event's postback credentials from their encrypted header, since `events` is not encrypted."""
    if record.headers and (sealed := header(record, POSTBACK_HEADER)):
        with suppress(Unreadable):
            return replace(event, postback_url=vault.open(sealed.decode(errors="replace"), POSTBACK_HEADER))
    return event

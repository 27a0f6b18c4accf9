"""Reading an input record as an event."""

import zlib
from contextlib import suppress
from datetime import tzinfo
from typing import NamedTuple

from msgspec.structs import replace

from reenvio.controls.rules import Subject
from reenvio.directory.vault import Unreadable, Vault
from reenvio.kafka.headers import header
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.rejects import Source, source_of
from reenvio.model.events import Event, read_event
from reenvio.model.times import FIRST_PLAUSIBLE_TIME
from reenvio.model.topics import POSTBACK_HEADER, Topics
from reenvio.model.tracing import read_traceparent
from reenvio.model.types import Millis


class Published(NamedTuple):
    event: Event
    at: Millis
    traceparent: str | None
    input: int
    source: Source

    @property
    def subject(self) -> Subject:
        event = self.event
        return Subject(event.account, event.mode, event.id, event.type, self.at, event.charge_code, event.order_code)


def read_record(topics: Topics, record: KafkaRecord, zone: tzinfo) -> Published:
    """Raises Invalid or TooLarge. `zone` applies to a `created_at` that has no offset."""
    source = source_of(topics, record)
    event = read_event(record.value, default_id=source.event_id, default_time=source.timestamp, zone=zone)
    at = source.timestamp if source.timestamp >= FIRST_PLAUSIBLE_TIME else event.created_at
    if source.topic == topics.events and record.timestamp >= FIRST_PLAUSIBLE_TIME:
        at = min(at, record.timestamp)  # the broker's; with a producer's clock ahead, an erasure would miss the event
    # A redriven record follows records that were published after it, so its offset is not compared with theirs.
    is_redriven = source.topic in topics.inputs and source[:3] != (record.topic, record.partition, record.offset)
    input = zlib.crc32(f"{record.topic} {record.partition} {is_redriven}".encode())
    return Published(event, at, read_traceparent(header(record, "traceparent")), input, source)


def with_sealed_postback(event: Event, record: KafkaRecord, vault: Vault) -> Event:
    """A test event has its postback's credentials in a header, since `events` is not encrypted."""
    if sealed := header(record, POSTBACK_HEADER):
        with suppress(Unreadable):
            return replace(event, postback_url=vault.open(sealed.decode(errors="replace"), POSTBACK_HEADER))
    return event

"""Reading an input record as an event."""

from datetime import tzinfo
from typing import NamedTuple

from aiokafka import ConsumerRecord

from reenvio.kafka.headers import header
from reenvio.kafka.rejects import source_of
from reenvio.model.events import Event, read_event
from reenvio.model.tracing import read_traceparent
from reenvio.model.types import Millis


class Published(NamedTuple):
    event: Event
    at: Millis
    traceparent: str | None


def read_record(record: ConsumerRecord, zone: tzinfo) -> Published:
    """Raises Invalid or TooLarge. `zone` applies to a `created_at` that has no offset."""
    source = source_of(record)
    event = read_event(record.value, default_id=source.event_id, default_time=source.timestamp, zone=zone)
    return Published(event, source.timestamp, read_traceparent(header(record, "traceparent")))

"""Reading a record's headers."""

from reenvio.kafka.record_format import KafkaRecord
from reenvio.model.topics import DUE_HEADER
from reenvio.model.tracing import TRACEPARENT, read_traceparent
from reenvio.model.types import Millis


def header(record: KafkaRecord, name: str) -> bytes | None:
    for key, value in record.headers:
        if key == name:
            return value
    return None


def due_of(record: KafkaRecord) -> Millis:
    """Return when an attempt is due: at the time in its header or, without one, when it was written."""
    due = header(record, DUE_HEADER)
    return int(due) if due and due.isdigit() and len(due) < 16 else record.timestamp


def traceparent_of(record: KafkaRecord) -> str | None:
    """Return a record's trace context. Kafka Connect may write a header as a JSON string."""
    given = header(record, TRACEPARENT)
    return read_traceparent(given and given.strip(b'"'))

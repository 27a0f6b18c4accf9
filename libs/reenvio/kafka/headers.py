"""Reading a record's headers."""

from reenvio.kafka.record_format import KafkaRecord
from reenvio.model.topics import DUE_HEADER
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

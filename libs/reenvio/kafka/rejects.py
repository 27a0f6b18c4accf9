"""Moving a bad record to the `rejected` topic, with the reason and the place that it came from."""

from typing import NamedTuple

import structlog
from aiokafka import ConsumerRecord

from reenvio.kafka.headers import header
from reenvio.model.topics import Outgoing, Topics
from reenvio.model.types import Millis, derived_id
from reenvio.runtime import metrics

log = structlog.get_logger()

MAX_REJECTED_BYTES = 16 * 1024 * 1024
_SOURCE = ("source_topic", "source_partition", "source_offset", "source_timestamp")


class Source(NamedTuple):
    """Where and when a record was first published. It stays the same through redrives."""

    topic: str
    partition: int
    offset: int
    timestamp: Millis

    def headers(self) -> list[tuple[str, bytes]]:
        return [(name, str(part).encode()) for name, part in zip(_SOURCE, self, strict=True)]

    def event_id(self) -> str:
        """The id of an event that was published without one."""
        return derived_id("evt", *self)


def source_of(record: ConsumerRecord) -> Source:
    if record.headers and (topic := header(record, _SOURCE[0])):
        try:
            partition, offset, timestamp = (int(header(record, name) or b"") for name in _SOURCE[1:])
            if 0 <= timestamp <= record.timestamp + 86_400_000:
                return Source(topic.decode(), partition, offset, timestamp)
        except ValueError:  # a producer's own headers that happen to have these names
            pass
    return _place_of(record)


def _place_of(record: ConsumerRecord) -> Source:
    return Source(record.topic, record.partition, record.offset, record.timestamp)


def reject(topics: Topics, record: ConsumerRecord, reason: str, *, role: str) -> Outgoing:
    key, value = record.key, record.value
    kept = [(name, content) for name, content in record.headers if name != "reason" and name not in _SOURCE]
    size = len(key or b"") + len(value or b"") + sum(len(name) + len(content or b"") for name, content in kept)
    if size > MAX_REJECTED_BYTES * 0.9:
        key, value, kept, reason = None, None, [], f"{reason} (too large to copy; read it at its source)"
    source = source_of(record)
    if source.topic in topics.own and (source.topic, source.partition) != (record.topic, record.partition):
        source = _place_of(record)  # a producer's headers must not direct a redrive into another topic
    metrics.REJECTED.labels(role).inc()
    log.warning("record rejected", reason=reason, topic=source.topic, partition=source.partition, offset=source.offset)
    return Outgoing(topics.rejected, key, value, [("reason", reason.encode()), *source.headers(), *kept])

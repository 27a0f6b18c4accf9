"""Moving a bad record to the `rejected` topic, with the reason and the place that it came from."""

from operator import itemgetter
from typing import NamedTuple

import structlog

from reenvio.kafka.headers import traceparent_of
from reenvio.kafka.record_format import KafkaRecord
from reenvio.model.times import DAY, HOUR, is_plausible
from reenvio.model.topics import Outgoing, Topics
from reenvio.model.tracing import trace_id_of
from reenvio.model.types import Millis, derived_id
from reenvio.runtime import metrics

log = structlog.get_logger()

MAX_REJECTED_BYTES = 8 * 1024 * 1024  # the most that some managed clusters allow
# The source of an event whose id follows from a key. Its partition and offset hold a hash. No topic has this name.
BY_KEY = "idempotency key"
CONFLICTING_REPEAT = (
    "It is a repeat of an earlier event, but has other data, or another `postback_url` or `deliver`. "
    "To send it, publish it with a new id"
)
_SOURCE = ("source_topic", "source_partition", "source_offset", "source_timestamp")
_of_source = itemgetter(*_SOURCE)


class Source(NamedTuple):
    """Where and when a record was first published. It stays the same through redrives."""

    topic: str
    partition: int
    offset: int
    timestamp: Millis

    def headers(self) -> list[tuple[str, bytes]]:
        return [(name, str(part).encode()) for name, part in zip(_SOURCE, self, strict=True)]

    def event_id(self) -> str:
        """Derive an id for an event published without one. A repeated request has another time, and the same id."""
        return derived_id("evt", *self[:3]) if self.topic == BY_KEY else derived_id("evt", *self)


def source_of(topics: Topics, record: KafkaRecord) -> Source:
    """Return where a record was first published. A mapped topic's headers are its producer's, so they are ignored."""
    if record.headers and record.topic not in topics.mapped:
        try:
            topic, *numbers = _of_source(dict(reversed(record.headers)))
            partition, offset, timestamp = map(int, numbers)
            if (
                0 <= timestamp <= record.timestamp + DAY
                and 0 < len(topic) < 250
                and max(abs(partition), abs(offset)) < 2**63
            ):
                return Source(topic.decode(), partition, offset, timestamp)
        except (KeyError, ValueError):  # they are a producer's own headers
            pass
    return _place_of(topics, record)


def _place_of(topics: Topics, record: KafkaRecord) -> Source:
    # The broker stamps `events`, so that retention counts from the append. The producer's time is still the event's.
    is_dated = record.topic == topics.events and is_plausible(record.produced_at, record.timestamp + HOUR)
    return Source(record.topic, record.partition, record.offset, record.produced_at if is_dated else record.timestamp)


def reject(topics: Topics, record: KafkaRecord, reason: str, *, role: str) -> Outgoing:
    key, value = record.key, record.value
    kept = [(name, content) for name, content in record.headers if name != "reason" and name not in _SOURCE]
    size = len(key or b"") + len(value or b"") + sum(len(name.encode()) + len(content) for name, content in kept)
    if record.unreadable_because or size > MAX_REJECTED_BYTES * 0.9:
        key, value, kept = None, None, []
        reason = f"{record.unreadable_because or reason} (it cannot be copied; read it at its source)"
    source = source_of(topics, record)
    if source.topic in topics.own and (source.topic, source.partition) != (record.topic, record.partition):
        source = _place_of(topics, record)  # a producer's headers must not direct a redrive into another topic
    metrics.REJECTED.labels(role).inc()
    place = {"topic": source.topic, "partition": source.partition, "offset": source.offset}
    log.warning("record rejected", reason=reason, **place, trace_id=trace_id_of(traceparent_of(record)))
    return Outgoing(topics.rejected, key, value, [("reason", reason.encode()), *source.headers(), *kept])

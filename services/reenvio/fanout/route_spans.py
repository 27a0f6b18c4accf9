"""The `route` spans. Each lasts until Kafka has what was written for its record."""

from reenvio.fanout.sources import ReadRecord
from reenvio.kafka.headers import traceparent_of
from reenvio.kafka.record_format import KafkaRecord
from reenvio.runtime.traces.spans import Attributes, Tracer, TraceSpan, of_event, of_topic


class RouteSpans:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer
        self._open: list[tuple[TraceSpan, Attributes, str | None]] = []  # each with its error

    def accepted(self, record: KafkaRecord, published: ReadRecord) -> str:
        """Start an event's span, and return the trace context of its attempts."""
        return self._start(record, published.traceparent, _about(published, "accepted")).traceparent

    def repeated(self, record: KafkaRecord, published: ReadRecord) -> None:
        """Show a producer where its trace ends. Like a rejected record, a repeat starts no trace of its own."""
        if published.traceparent:
            self._start(record, published.traceparent, _about(published, "repeated"))

    def rejected(self, record: KafkaRecord) -> None:
        if parent := traceparent_of(record):
            self._start(record, parent, {"reenvio.result": "rejected"}, "rejected")

    def end_all(self) -> None:
        written, self._open = self._open, []
        for span, attributes, error in written:
            span.end(attributes, error=error)

    def _start(self, record: KafkaRecord, parent: str | None, about: Attributes, error: str | None = None) -> TraceSpan:
        span, attributes = self._tracer.start("route", "CONSUMER", parent), of_topic("process", record.topic) | about
        attributes["messaging.destination.partition.id"] = str(record.partition)
        attributes["messaging.kafka.offset"] = record.offset
        self._open.append((span, attributes, error))
        return span


def _about(published: ReadRecord, result: str) -> Attributes:
    event = published.event
    return of_event(event.account, event.mode, event.id, event.type) | {"reenvio.result": result}

"""What a role needs to make spans. Without traces it has None in place of a `Tracer`.

An erasure cannot reach a collector. So an attribute is an id, a number, a host or a fixed word: never a charge's or an
order's code, a record's key, more of a URL, or an exception's text.
"""

from typing import Literal, Protocol

from reenvio.model.types import Millis, Mode

Attributes = dict[str, str | int | None]  # one that is None is left out
SpanKindName = Literal["PRODUCER", "CONSUMER", "CLIENT"]


class TraceSpan(Protocol):
    @property
    def traceparent(self) -> str:
        """Return the context that makes another span this one's child."""

    def end(self, attributes: Attributes, *, error: str | None = None, at: Millis | None = None) -> None:
        """End the span, by default now. `error` is a code, and marks it as failed."""


class Tracer(Protocol):
    def start(self, name: str, kind: SpanKindName, parent: str | None, *, at: Millis | None = None) -> TraceSpan:
        """Start a span, by default now. Without a parent's `traceparent`, it starts a trace."""


def of_event(account: str, mode: Mode, event_id: str, event_type: str) -> Attributes:
    return {
        "reenvio.account": account,
        "reenvio.mode": mode,
        "reenvio.event.id": event_id,
        "reenvio.event.type": event_type,
    }


def of_topic(operation: Literal["send", "process"], topic: str) -> Attributes:
    return {
        "messaging.system": "kafka",
        "messaging.operation.type": operation,
        "messaging.operation.name": operation,
        "messaging.destination.name": topic,
    }

"""The `publish` span of an operator's request. A seller's has none, so that she cannot choose a trace."""

from collections.abc import Iterator
from contextlib import contextmanager

from reenvio.model.errors import Refusal
from reenvio.model.topics import Headers
from reenvio.model.tracing import TRACEPARENT, read_traceparent
from reenvio.query.operations.backend import Backend
from reenvio.runtime.traces.spans import Attributes, of_topic


@contextmanager
def publish_span(backend: Backend, header: str) -> Iterator[tuple[Headers, Attributes]]:
    """Yield the headers that continue the request's trace in its records, and attributes that the block may add to."""
    parent = read_traceparent(header.encode(errors="replace"))
    if backend.tracer is None:
        yield [(TRACEPARENT, parent.encode())] if parent else [], {}
        return
    span, error = backend.tracer.start("publish", "PRODUCER", parent), None
    attributes = of_topic("send", backend.kafka.topics.events)
    try:
        yield [(TRACEPARENT, span.traceparent.encode())], attributes
    except BaseException as failure:
        error = failure.code if isinstance(failure, Refusal) else type(failure).__name__
        raise
    finally:
        span.end(attributes, error=error)

"""The `Tracer` that uses OpenTelemetry's SDK. A thread exports its spans, from a queue that drops them when full."""

import os
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from importlib.metadata import version

import structlog
from opentelemetry import trace
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, SpanExporter
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from reenvio.model.tracing import TRACEPARENT
from reenvio.model.types import Millis
from reenvio.runtime.traces.http_session import collector_session
from reenvio.runtime.traces.sdk_logs import quieted
from reenvio.runtime.traces.spans import Attributes, SpanKindName, Tracer, TraceSpan
from reenvio.runtime.traces.variables import uses_grpc

log = structlog.get_logger()

FLUSH_WAIT = 2  # seconds that a stopping process waits for the collector
_propagator = TraceContextTextMapPropagator()


class _SdkSpan:
    def __init__(self, span: trace.Span) -> None:
        self._span = span

    @property
    def traceparent(self) -> str:
        carrier: dict[str, str] = {}
        _propagator.inject(carrier, trace.set_span_in_context(self._span))
        return carrier[TRACEPARENT]

    def end(self, attributes: Attributes, *, error: str | None = None, at: Millis | None = None) -> None:
        span = self._span
        if span.is_recording():
            span.set_attributes({name: value for name, value in attributes.items() if value is not None})
            if error:
                span.set_attribute("error.type", error)
                span.set_status(trace.StatusCode.ERROR)
            span.end(_nanoseconds(at))


class _SdkTracer:
    def __init__(self, tracer: trace.Tracer) -> None:
        self._tracer = tracer

    def start(self, name: str, kind: SpanKindName, parent: str | None, *, at: Millis | None = None) -> TraceSpan:
        context = _propagator.extract({TRACEPARENT: parent} if parent else {})
        return _SdkSpan(self._tracer.start_span(name, context, trace.SpanKind[kind], start_time=_nanoseconds(at)))


@contextmanager
def exporting(roles: Collection[str]) -> Iterator[Tracer]:
    """Export spans as the environment says, and at the end those that are still queued."""
    with quieted():
        release = version("reenvio")
        ours = {"service.name": "reenvio", "service.version": release, "reenvio.roles": ",".join(sorted(roles))}
        resource = Resource.create(ours).merge(OTELResourceDetector().detect())  # the operator's come last, and win
        provider = TracerProvider(resource=resource, shutdown_on_exit=False)
        provider.add_span_processor(BatchSpanProcessor(_exporter()))
        try:
            yield _SdkTracer(provider.get_tracer("reenvio", release))
        finally:
            flush = threading.Thread(target=provider.shutdown, daemon=True)  # by itself, it waits for 30 seconds
            flush.start()
            flush.join(FLUSH_WAIT)
            if flush.is_alive():
                log.warning("the collector did not take the last spans in time")


def _exporter() -> SpanExporter:
    if uses_grpc(os.environ):
        os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # its core would write each failure to standard error
        from opentelemetry.exporter.otlp.proto.grpc import trace_exporter as over_grpc

        return over_grpc.OTLPSpanExporter()
    from opentelemetry.exporter.otlp.proto.http import trace_exporter as over_http

    return over_http.OTLPSpanExporter(session=collector_session())


def _nanoseconds(moment: Millis | None) -> int | None:
    return None if moment is None else moment * 1_000_000

"""The metrics, log lines and spans of attempts."""

from collections.abc import Sequence

import structlog

from reenvio.directory.vault import Unreadable
from reenvio.dispatcher.job import Job
from reenvio.dispatcher.state import HELD, Effect
from reenvio.model.errors import Unavailable
from reenvio.model.records import AttemptFinished
from reenvio.model.tracing import trace_id_of
from reenvio.runtime import logs, metrics
from reenvio.runtime.traces.spans import Attributes, Tracer, of_event

log = structlog.get_logger()


class Telemetry:
    """The core's Observer."""

    def __init__(self, tracer: Tracer | None) -> None:
        self._tracer = tracer
        self._successes = metrics.ATTEMPTS.labels("success", "")  # looked up once, since most attempts succeed

    def ended(self, job: Job, effects: Sequence[Effect]) -> None:
        if effects and isinstance(effects[0], AttemptFinished):
            self._report(effects[0], job.attempt.traceparent)
        elif job.state is HELD and not job.held_as:
            metrics.HELD.inc()

    def failed(self, job: Job, failure: Exception) -> None:
        about = {"code": job.attempt.delivery.code, "trace_id": trace_id_of(job.attempt.traceparent)}
        if isinstance(failure, Unreadable):
            metrics.OUTAGE_RETRIES.labels("decrypt a secret").inc()
            log.error("REENVIO_SECRET_KEY cannot open a secret; its attempts wait", **about)
        elif isinstance(failure, Unavailable):
            metrics.OUTAGE_RETRIES.labels("send a webhook").inc()
            log.warning("will try again", step="send a webhook", **about, cause=str(failure))
        else:
            metrics.OUTAGE_RETRIES.labels("make an attempt").inc()
            log.error("could not make an attempt", **about, exc_info=failure)

    def _report(self, fact: AttemptFinished, traceparent: str | None) -> None:
        (metrics.ATTEMPTS.labels(fact.status, fact.error) if fact.error else self._successes).inc()
        if fact.response_ms is not None:
            metrics.RESPONSE_TIME.observe(fact.response_ms / 1000)
        to, context = fact.delivery, _add_span(self._tracer, fact, traceparent) if self._tracer else traceparent
        fields: dict[str, object] = {
            "id": fact.id,
            "code": to.code,
            "account": to.account,
            "mode": to.mode,
            "event_id": to.event_id,
            "endpoint_id": to.endpoint_id,
            "host": fact.host,
            "attempt": fact.number,
            "trigger": fact.trigger,
            "status": fact.status,
            "status_code": fact.status_code,
            "response_ms": fact.response_ms,
            "error": fact.error,
            "traceparent": traceparent,
            "trace_id": context and trace_id_of(context),
        }
        logs.info_quickly("attempt", fields)


def _add_span(tracer: Tracer, fact: AttemptFinished, parent: str | None) -> str:
    """Record an attempt with the times that the history shows, and return its trace context."""
    to, span = fact.delivery, tracer.start("attempt", "CLIENT", parent, at=fact.started_at)
    attributes: Attributes = {
        **of_event(to.account, to.mode, to.event_id, to.event_type),
        "reenvio.child": to.child,
        "reenvio.endpoint.id": to.endpoint_id,
        "reenvio.delivery.code": to.code,
        "reenvio.replay.id": fact.replay_id,
        "reenvio.attempt.id": fact.id,
        "reenvio.attempt.number": fact.number,
        "reenvio.attempt.trigger": fact.trigger,
        "reenvio.attempt.status": fact.status,
        "server.address": fact.host or None,
        "http.request.method": "POST" if fact.user_agent else None,
        "http.response.status_code": fact.status_code,
    }
    span.end(attributes, error=fact.error, at=fact.started_at + (fact.response_ms or 0))
    return span.traceparent

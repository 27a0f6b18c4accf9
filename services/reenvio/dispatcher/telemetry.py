"""The metrics and the log line of a finished attempt."""

import structlog

from reenvio.model.records import AttemptFinished
from reenvio.runtime import metrics

log = structlog.get_logger()


class Telemetry:
    def __init__(self) -> None:
        self._successes = metrics.ATTEMPTS.labels("success", "")  # looked up once, since most attempts succeed

    def report(self, fact: AttemptFinished, traceparent: str | None) -> None:
        (metrics.ATTEMPTS.labels(fact.status, fact.error) if fact.error else self._successes).inc()
        if fact.response_ms is not None:
            metrics.RESPONSE_TIME.observe(fact.response_ms / 1000)
        log.info(
            "attempt",
            id=fact.id,
            code=fact.delivery.code,
            account=fact.delivery.account,
            mode=fact.delivery.mode,
            event_id=fact.delivery.event_id,
            endpoint_id=fact.delivery.endpoint_id,
            host=fact.host,
            attempt=fact.number,
            trigger=fact.trigger,
            status=fact.status,
            status_code=fact.status_code,
            response_ms=fact.response_ms,
            error=fact.error,
            traceparent=traceparent,
        )

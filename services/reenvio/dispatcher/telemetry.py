"""The metrics and log lines of attempts."""

from collections.abc import Sequence

import structlog

from reenvio.directory.vault import Unreadable
from reenvio.dispatcher.job import Job
from reenvio.dispatcher.state import HELD, Effect
from reenvio.model.errors import Unavailable
from reenvio.model.records import AttemptFinished
from reenvio.runtime import logs, metrics

log = structlog.get_logger()


class Telemetry:
    """The core's Observer."""

    def __init__(self) -> None:
        self._successes = metrics.ATTEMPTS.labels("success", "")  # looked up once, since most attempts succeed

    def ended(self, job: Job, effects: Sequence[Effect]) -> None:
        if effects and isinstance(effects[0], AttemptFinished):
            self._report(effects[0], job.attempt.traceparent)
        elif job.state is HELD and not job.held_as:
            metrics.HELD.inc()

    def failed(self, job: Job, failure: Exception) -> None:
        code = job.attempt.delivery.code
        if isinstance(failure, Unreadable):
            metrics.OUTAGE_RETRIES.labels("decrypt a secret").inc()
            log.error("REENVIO_SECRET_KEY cannot open a secret; its attempts wait", code=code)
        elif isinstance(failure, Unavailable):
            metrics.OUTAGE_RETRIES.labels("send a webhook").inc()
            log.warning("will try again", step="send a webhook", code=code, cause=str(failure))
        else:
            metrics.OUTAGE_RETRIES.labels("make an attempt").inc()
            log.error("could not make an attempt", code=code, exc_info=failure)

    def _report(self, fact: AttemptFinished, traceparent: str | None) -> None:
        (metrics.ATTEMPTS.labels(fact.status, fact.error) if fact.error else self._successes).inc()
        if fact.response_ms is not None:
            metrics.RESPONSE_TIME.observe(fact.response_ms / 1000)
        to = fact.delivery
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
        }
        logs.info_quickly("attempt", fields)

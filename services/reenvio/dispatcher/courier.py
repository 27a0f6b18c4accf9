"""Making one attempt, and drawing up all that follows from it."""

from dataclasses import dataclass
from importlib.metadata import version

import structlog
from msgspec.structs import replace

from reenvio.dispatcher import notices
from reenvio.dispatcher.auto_disable import Disabler
from reenvio.dispatcher.called_off import CalledOffList
from reenvio.dispatcher.http.sender import Sender
from reenvio.dispatcher.retries import Outcome, judge
from reenvio.dispatcher.targets import Request, Target
from reenvio.kafka.connection import Kafka
from reenvio.kafka.writer import Outgoing
from reenvio.model import signing
from reenvio.model.bodies import delivery_body
from reenvio.model.encoding import encode
from reenvio.model.records import Attempt, AttemptFinished, AttemptWithdrawn, destination
from reenvio.model.times import DAY
from reenvio.model.types import NOTICES, Millis
from reenvio.runtime import metrics
from reenvio.runtime.clock import new_id, now

log = structlog.get_logger()

USER_AGENT = f"Reenvio/{version('reenvio')}"
CALL_OFF_MARGIN = 7 * DAY  # how late a retry may come and still find that it was called off


@dataclass(slots=True)
class Report:
    """The records that an attempt leaves."""

    records: list[Outgoing]
    retry: Outgoing | None = None


class Courier:
    def __init__(self, kafka: Kafka, sender: Sender, called_off: CalledOffList, disabler: Disabler) -> None:
        self._kafka = kafka
        self._sender = sender
        self._called_off = called_off
        self._disabler = disabler
        self._successes = metrics.ATTEMPTS.labels("success", "")

    async def post(self, attempt: Attempt, request: Request, started_at: Millis) -> Outcome:
        delivery, t = attempt.delivery, started_at // 1000
        body = delivery_body(bytes(attempt.body), delivery)
        headers = signing.unsigned_headers(delivery, attempt.number, t, USER_AGENT) | request.headers
        signatures = signing.sign(headers, body, t, request.keys(started_at))
        if attempt.number == 1 and attempt.trigger == "automatic":
            metrics.FIRST_ATTEMPT_DELAY.observe((started_at - delivery.published_at) / 1000)
        return await self._sender.post(
            request.route, request.route.message(headers, body), (*signatures, *request.confidential)
        )

    def withdraw(self, attempt: Attempt) -> list[Outgoing]:
        """For an attempt that was called off. Only one that was asked for has anybody waiting on it."""
        return [self._kafka.fact(AttemptWithdrawn(attempt.delivery, attempt.id))] if attempt.id else []

    def report(self, attempt: Attempt, target: Target, started_at: Millis, outcome: Outcome) -> Report:
        ended_at = now() + 1  # rounded up, so that no wait is ever short
        status, next_attempt_at = judge(outcome, attempt.trigger, attempt.number, target.policy, ended_at)
        sent = target.request if isinstance(target.request, Request) else None
        fact = AttemptFinished(
            delivery=attempt.delivery,
            id=attempt.id or new_id("att"),
            number=attempt.number,
            trigger=attempt.trigger,
            status=status,
            url=target.url,
            host=target.host,
            started_at=started_at,
            user_agent=USER_AGENT if sent else None,
            masked_headers=tuple(sent.headers) if sent else (),
            status_code=outcome.status_code,
            response_ms=outcome.response_ms,
            excerpt=outcome.excerpt,
            error=outcome.error,
            error_detail=outcome.detail,
            next_attempt_at=next_attempt_at,
            replay_id=attempt.replay_id,
        )
        self._announce(fact, attempt.traceparent)
        if sent and target.endpoint and target.endpoint.auto_disable:
            self._disabler.note(attempt.delivery, target.endpoint, outcome)
        report = Report([self._kafka.fact(fact)])
        if next_attempt_at is not None:
            retry = encode(replace(attempt, number=attempt.number + 1))
            report.retry = self._kafka.due_at(next_attempt_at, ended_at, destination(fact.delivery, fact.host), retry)
        elif status == "dead":
            report.records += self._notice(fact)
        elif status == "success" and (attempt.number > 1 or attempt.id):
            self._called_off.note_success(attempt.delivery.code)
            if attempt.calls_off is not None:
                until = max(attempt.calls_off, ended_at) + CALL_OFF_MARGIN
                report.records.append(self._called_off.add(attempt.delivery.code, until))
        return report

    def _notice(self, last: AttemptFinished) -> list[Outgoing]:
        subject = f"notice {destination(last.delivery, last.host).decode()}"
        if last.delivery.event_type in NOTICES or self._called_off.has(subject):
            return []
        notice = notices.delivery_dead(last)
        return [self._called_off.add(subject, now() + notices.QUIET_FOR), self._kafka.publication(notice)]

    def _announce(self, fact: AttemptFinished, traceparent: str | None) -> None:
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

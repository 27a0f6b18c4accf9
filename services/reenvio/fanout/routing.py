"""One batch of input records in; the facts, attempts and rejects to write out."""

from dataclasses import dataclass, field

from aiokafka import ConsumerRecord

from reenvio.directory.directory import Directory
from reenvio.directory.vault import Vault
from reenvio.fanout.deduplication import RecentEvents
from reenvio.kafka.connection import Kafka, header
from reenvio.kafka.rejects import Source, set_aside, source_of
from reenvio.kafka.writer import Outgoing
from reenvio.model import deliveries
from reenvio.model.accounts import Account, Endpoint
from reenvio.model.deliveries import subscribes
from reenvio.model.encoding import encode
from reenvio.model.errors import Invalid, Refusal
from reenvio.model.events import Event, read_event
from reenvio.model.records import Attempt, destination
from reenvio.model.tracing import read_traceparent
from reenvio.model.types import NotSentReason
from reenvio.model.urls import conceal
from reenvio.runtime import metrics
from reenvio.runtime.clock import now


def route(event: Event, account: Account, *, too_old: bool) -> tuple[list[Endpoint], NotSentReason | None]:
    """The endpoints that get the event, or why neither they nor its postback do.

    A disabled endpoint is among them: its delivery leaves the row that a replay later finds.
    """
    if not event.deliver:
        return [], "deliver_false"
    if too_old:
        return [], "too_old"
    endpoints = account.endpoints_in(event.mode)
    subscribed = [endpoint for endpoint in endpoints if subscribes(endpoint.events, event.type)]
    if subscribed or event.postback_url:
        return subscribed, None
    return [], "not_subscribed" if endpoints else "no_endpoint"


@dataclass
class Routed:
    facts: list[Outgoing] = field(default_factory=list)
    attempts: list[Outgoing] = field(default_factory=list)
    rejects: list[Outgoing] = field(default_factory=list)


class Router:
    def __init__(self, kafka: Kafka, directory: Directory, vault: Vault) -> None:
        self._kafka = kafka
        self._directory = directory
        self._vault = vault
        self._deliver_from = kafka.settings.delivers_from()

    def read(self, record: ConsumerRecord, source: Source) -> Event:
        return read_event(
            record.value,
            default_id=source.event_id,
            default_time=source.timestamp,
            zone=self._kafka.settings.timezone,
        )

    def route(self, records: list[ConsumerRecord], recent: RecentEvents, into: Routed) -> list[int]:
        """Route one partition's records, and return the offsets of those that were not rejected."""
        kept, new = [], 0
        for record in records:
            source = source_of(record)
            try:
                event = self.read(record, source)
                account = self._account(event)
            except Refusal as refusal:
                into.rejects.append(set_aside(self._kafka, record, str(refusal), role="fanout"))
                continue
            kept.append(record.offset)
            if recent.is_new(event):
                new += 1
                self._accept(event, account, source, read_traceparent(header(record, "traceparent")), into)
        metrics.EVENTS.labels("accepted").inc(new)
        metrics.EVENTS.labels("repeated").inc(len(kept) - new)
        metrics.EVENTS.labels("rejected").inc(len(records) - len(kept))
        return kept

    def _account(self, event: Event) -> Account:
        if (account := self._directory.accounts.by_id.get(event.account)) is None:
            raise Invalid(f"Unknown account {event.account!r}")
        return account

    def _accept(self, event: Event, account: Account, source: Source, trace: str | None, into: Routed) -> None:
        too_old = self._deliver_from is not None and source.timestamp < self._deliver_from
        endpoints, not_sent_reason = route(event, account, too_old=too_old)
        postback, host = conceal(event.postback_url, self._vault.seal) if event.postback_url else (None, "")
        fact = deliveries.accept(
            event,
            endpoints,
            published_at=source.timestamp,
            now=now(),
            stamp=self._directory.stamp,
            postback=postback,
            not_sent_reason=not_sent_reason,
        )
        into.facts.append(self._kafka.fact(fact))
        for endpoint in [*endpoints, None] if postback and not not_sent_reason else endpoints:
            delivery = deliveries.delivery_to(endpoint, fact)
            attempt = Attempt(
                delivery, fact.stamp, fact.body, postback=None if endpoint else postback, traceparent=trace
            )
            into.attempts.append(Outgoing(self._kafka.topics.deliveries, destination(delivery, host), encode(attempt)))

"""Who gets an event, and the records that say so: one fact, and a first attempt for each target."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from reenvio.controls.rules import Rules
from reenvio.controls.stopping import closing_fact, erased_event, subject_of_event
from reenvio.model import outgoing
from reenvio.model.accounts import Account, Endpoint
from reenvio.model.bodies import event_body
from reenvio.model.deliveries import accept, choose_endpoints, delivery_to, first_attempt, recipients
from reenvio.model.encoding import encode
from reenvio.model.events import InputEvent
from reenvio.model.records import EventAccepted, Fact, destination
from reenvio.model.shares import Shares
from reenvio.model.topics import Outgoing, Topics
from reenvio.model.types import NOTICES, Millis, NotSentReason, Sealed, StopReason
from reenvio.model.urls import masked, seal_url


def window_reason(account: Account, published_at: Millis, deliver_from: Millis | None) -> NotSentReason | None:
    """Return why an event of that time is not Reenvio's to send, or None. `deliver_from` is the installation's."""
    if account.deliver_until is not None and published_at > account.deliver_until:
        return "outside_window"
    if account.deliver_from is not None:
        return "outside_window" if published_at < account.deliver_from else None
    return "too_old" if deliver_from is not None and published_at < deliver_from else None


def route(
    event: InputEvent, account: Account, outside: NotSentReason | None
) -> tuple[list[Endpoint], NotSentReason | None]:
    """Return the endpoints that get the event, or why neither they nor its postback do."""
    if not event.deliver:
        return [], "deliver_false"
    if outside:
        return [], outside
    body = partial(event_body, event)
    return choose_endpoints(account, event.mode, event.type, body, has_postback=bool(event.postback_url))


@dataclass(frozen=True)
class Router:
    topics: Topics
    seal: Callable[[str], Sealed]  # encrypts the password of a postback URL
    deliver_from: Millis | None  # events that were published earlier are listed but not sent
    rules: Rules
    shares: Shares = field(default_factory=Shares)

    def records(
        self,
        event: InputEvent,
        account: Account,
        *,
        published_at: Millis,
        now: Millis,
        counts_at: Millis | None,
        directory_offset: int,
        traceparent: str | None,
        sequence: int,
        input: int,
        source: tuple[str, int, int],
        is_own: bool = False,
        variant: int | None = None,
        record_key: str | None = None,
    ) -> tuple[list[Outgoing], list[Outgoing]]:
        """Return the records to write first, which begin with the event's fact, and then its first attempts.

        `published_at` is the record's time. The window goes by the event's own, if its source maps one.
        The attempts count against the account's share of the second `counts_at`. With None, they are beyond it.
        """
        recorded_at, is_mapped = published_at, event.published_at is not None
        published_at = event.published_at or recorded_at
        outside = None if is_own else window_reason(account, published_at, self.deliver_from)
        if is_mapped and not outside:  # a passed-over event keeps the time by which `send_missed` must find it
            published_at = min(published_at, recorded_at)
        endpoints, not_sent_reason = route(event, account, outside)
        postback, host = seal_url(event.postback_url, self.seal) if event.postback_url else (None, "")
        fact = accept(
            event,
            endpoints,
            published_at=published_at,
            now=now,
            directory_offset=directory_offset,
            postback=postback,
            not_sent_reason=not_sent_reason,
            sequence=sequence,
            input=input,
            variant=variant,
            record_key=record_key,
        )
        targets = recipients(fact, endpoints)
        size = len(fact.body)
        in_share = counts_at is not None and self.shares.spend_on_targets(account.id, size, counts_at, len(targets))
        if self.rules.revision and self.rules.revision_of(account.id):
            subject = subject_of_event(fact)
            if (corrected := self.rules.publishing_time(subject, *source, is_mapped=is_mapped)) != fact.published_at:
                subject = subject_of_event(fact := replace(fact, published_at=corrected))
            if reason := self.rules.stop_reason(subject):
                return self._stopped(account, fact, targets, reason), []
        attempts = []
        for endpoint in targets:
            attempt = first_attempt(account, endpoint, fact, traceparent, recorded_at if is_mapped else None)
            is_ordered = endpoint and endpoint.ordered  # order would be lost between two topics
            topic = self.topics.deliveries if in_share or is_ordered else self.topics.bulk
            attempts.append(Outgoing(topic, destination(attempt.delivery, host), encode(attempt)))
        facts = [outgoing.fact(self.topics, fact)]
        if event.type in NOTICES:
            facts.append(outgoing.notice(self.topics, fact))
        return facts, attempts

    def _stopped(
        self, account: Account, event: EventAccepted, targets: list[Endpoint | None], reason: StopReason
    ) -> list[Outgoing]:
        """Return the facts that list a cancelled or erased event, and end each of its deliveries at once."""
        facts: list[Fact] = [erased_event(event) if reason == "erased" else event]
        for endpoint in targets:
            url = endpoint.url if endpoint else event.postback
            assert url is not None
            delivery, shown = delivery_to(account, endpoint, event), masked(url.shown)
            facts.append(closing_fact(delivery, reason, number=1, url=shown, host=url.host, now=event.accepted_at))
        return [outgoing.fact(self.topics, fact) for fact in facts]

"""Who gets an event, and the records that say so: one fact, and a first attempt for each target."""

from collections.abc import Callable, Mapping, Sequence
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
from reenvio.model.marketplaces import copy_for
from reenvio.model.records import EventAccepted, Fact, destination
from reenvio.model.shares import Shares
from reenvio.model.times import SECOND
from reenvio.model.topics import Outgoing, Topics
from reenvio.model.types import NOTICES, Millis, NotSentReason, Sealed, StopReason
from reenvio.model.urls import masked, seal_url
from reenvio.model.windows import window_reason

_Routed = tuple[Account, EventAccepted, Sequence[Endpoint | None]]  # an event or its copy, with its targets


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
    accounts: Mapping[str, Account] = field(default_factory=dict)  # where a child's parent is looked up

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
            traceparent=traceparent,
        )
        rules = self.rules
        if rules.revision:
            fact = self._with_true_time(fact, source, is_mapped)
        targets = recipients(fact, endpoints)
        routed: list[_Routed] = [(account, fact, targets)]
        count, size = len(targets), len(fact.body)
        if account.parent or account.former_parents:
            parent = self._parent_of(account, published_at, None if is_mapped else counts_at)
            if parent and (copy := copy_for(parent, fact, self.deliver_from, is_own=is_own)):
                copied, its_endpoints = copy
                if rules.revision and not rules.stop_reason(subject_of_event(fact)):  # or it could leave that rule
                    copied = self._with_true_time(copied, source, is_mapped)
                routed.append((parent, copied, its_endpoints))
                count += len(its_endpoints)
        in_share = counts_at is not None and self.shares.spend_on_targets(account.id, size, counts_at, count)
        facts, attempts = [], []
        for owner, each, its_targets in routed:
            has_rules = rules.revision and (each.child or rules.revision_of(owner.id))
            if has_rules and (reason := rules.stop_reason(subject_of_event(each))):
                facts += self._stopped(owner, each, its_targets, reason)
                continue
            facts.append(outgoing.fact(self.topics, each))
            if event.type in NOTICES:
                facts.append(outgoing.notice(self.topics, each))
            for endpoint in its_targets:
                attempt = first_attempt(owner, endpoint, each, recorded_at if is_mapped else None)
                is_ordered = endpoint and endpoint.ordered  # order would be lost between two topics
                topic = self.topics.deliveries if in_share or is_ordered else self.topics.bulk
                attempts.append(Outgoing(topic, destination(attempt.delivery, host), encode(attempt)))
        return facts, attempts

    def _with_true_time(self, event: EventAccepted, source: tuple[str, int, int], is_mapped: bool) -> EventAccepted:
        """Correct a publishing time that is on the wrong side of a rule of the event's account."""
        if not self.rules.revision_of(event.account):
            return event
        corrected = self.rules.publishing_time(subject_of_event(event), *source, is_mapped=is_mapped)
        return event if corrected == event.published_at else replace(event, published_at=corrected)

    def _parent_of(self, child: Account, published_at: Millis, counts_at: Millis | None) -> Account | None:
        """Return the parent that the account had when the event was published.

        A producer's clock may be behind. But a record was written at most a moment before it counts against the share.
        """
        parent = child.parent_at(max(published_at, (counts_at or 0) - SECOND))
        return self.accounts[parent] if parent else None

    def _stopped(
        self, account: Account, event: EventAccepted, targets: Sequence[Endpoint | None], reason: StopReason
    ) -> list[Outgoing]:
        """Return the facts that list a cancelled or erased event, and end each of its deliveries at once."""
        facts: list[Fact] = [erased_event(event) if reason == "erased" else event]
        for endpoint in targets:
            url = endpoint.url if endpoint else event.postback
            assert url is not None
            delivery, shown = delivery_to(account, endpoint, event), masked(url.shown)
            facts.append(closing_fact(delivery, reason, number=1, url=shown, host=url.host, now=event.accepted_at))
        return [outgoing.fact(self.topics, fact) for fact in facts]

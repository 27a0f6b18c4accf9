"""Who gets an event, and the records that say so: one fact, and a first attempt for each target."""

from collections.abc import Callable
from dataclasses import dataclass, field

from reenvio.model import outgoing
from reenvio.model.accounts import Account, Endpoint
from reenvio.model.deliveries import accept, delivery_to, subscribes
from reenvio.model.encoding import encode
from reenvio.model.events import Event
from reenvio.model.records import Attempt, destination
from reenvio.model.shares import CalmAccounts, Shares
from reenvio.model.topics import Outgoing, Topics
from reenvio.model.types import Millis, NotSentReason, Sealed
from reenvio.model.urls import seal_url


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


@dataclass(frozen=True)
class Router:
    topics: Topics
    seal: Callable[[str], Sealed]  # encrypts the password of a postback URL
    deliver_from: Millis | None  # events that were published earlier are listed but not sent
    shares: Shares = field(default_factory=Shares)
    calm: CalmAccounts = field(default_factory=CalmAccounts)

    def records(
        self,
        event: Event,
        account: Account,
        *,
        published_at: Millis,
        now: Millis,
        directory_offset: int,
        traceparent: str | None,
        sequence: int,
        input: int,
    ) -> tuple[Outgoing, list[Outgoing]]:
        """The event's fact, and its first attempts."""
        too_old = self.deliver_from is not None and published_at < self.deliver_from
        endpoints, not_sent_reason = route(event, account, too_old=too_old)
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
        )
        attempts = []
        for endpoint in [*endpoints, None] if postback and not not_sent_reason else endpoints:
            delivery, url = delivery_to(endpoint, fact), None if endpoint else postback
            attempt = Attempt(
                delivery,
                directory_offset,
                fact.body,
                postback=url,
                traceparent=traceparent,
                charge_code=event.charge_code,
                sequence=sequence,
            )
            value = encode(attempt)
            size = len(value)
            in_share = self.shares.spend(account.id, size, now) | self.calm.spend(account.id, size, published_at)
            is_ordered = endpoint and endpoint.ordered  # order would be lost between two topics
            topic = self.topics.deliveries if in_share or is_ordered else self.topics.bulk
            attempts.append(Outgoing(topic, destination(delivery, host), value))
        return outgoing.fact(self.topics, fact), attempts

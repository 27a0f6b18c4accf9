"""Requests attempts by hand or for a replay.

Their facts go to Postgres as well as Kafka, so that the next request sees them without waiting for the projector.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Raw

from reenvio.history.rows import StoredDelivery, WholeEvent
from reenvio.history.session import Session
from reenvio.kafka.connection import Kafka
from reenvio.model import outgoing
from reenvio.model.accounts import Account
from reenvio.model.deliveries import delivery_to
from reenvio.model.encoding import encode
from reenvio.model.ordering import sequence_of
from reenvio.model.records import Attempt, AttemptRequested, Delivery, Fact, destination
from reenvio.model.topics import Outgoing, Topics
from reenvio.model.types import POSTBACK, Target
from reenvio.model.urls import Url, masked
from reenvio.runtime.clock import new_id, now


class Wanted(NamedTuple):
    attempt: Attempt
    url: Url


def next_attempt(
    account: Account,
    event: WholeEvent,
    target: Target,
    tried: StoredDelivery | None,
    directory_offset: int,
    replay_id: str | None = None,
) -> Wanted | None:
    """Make a delivery's next attempt, or its first if it was never `tried`. Return None if the target has no URL.

    A replay's attempt takes its event's place in the charge's order. Any other does not, since somebody is waiting.
    """
    endpoint = account.endpoint_of(event.scope.mode, target)
    if (url := endpoint.url if endpoint else event.postback if target == POSTBACK else None) is None:
        return None
    attempt = Attempt(
        tried.record if tried else delivery_to(account, endpoint, event.fact),
        directory_offset,
        Raw(event.body),
        number=max(tried.last_number, tried.pending_number or 0) + 1 if tried else 1,
        trigger="manual",
        postback=None if endpoint else url,
        id=new_id("att"),
        replay_id=replay_id,
        calls_off=(tried.retry_at or (now() if tried.pending_by == "replay" else None)) if tried else None,
        traceparent=event.traceparent,
        charge_code=event.charge_code if replay_id else None,
        sequence=sequence_of(event.variant, event.input, event.sequence) if replay_id else 0,
        order_code=event.order_code,
        unordered_charge_code=None if replay_id else event.charge_code,
    )
    return Wanted(attempt, url)


async def record(kafka: Kafka, session: Session, facts: Sequence[Fact], first: Sequence[Outgoing] = ()) -> None:
    """Project `facts` in the caller's transaction, then write `first` to Kafka, and then the facts."""
    await session.projection.add(facts)
    await kafka.writer.write_now(first)
    await kafka.writer.write_now(outgoing.fact(kafka.topics, fact) for fact in facts)


def bulk_unless_ordered(topics: Topics, account: Account, delivery: Delivery) -> str:
    """Choose the topic for work that fresh events may overtake. Order would be lost between two topics."""
    endpoint = account.endpoint_of(delivery.mode, delivery.target)
    return topics.deliveries if endpoint and endpoint.ordered else topics.bulk


async def request_attempts(kafka: Kafka, session: Session, topic: str, wanted: Sequence[Wanted]) -> None:
    """Queue attempts in one of the dispatcher's topics, and record them as pending.

    The attempts go to Kafka before their facts. In the other order, a crash could leave one pending for ever.
    """
    attempts, facts = [], []
    for attempt, url in wanted:
        request, host = (attempt.delivery, str(attempt.id), attempt.number, attempt.trigger), url.host
        attempts.append(Outgoing(topic, destination(attempt.delivery, host), encode(attempt)))
        facts.append(AttemptRequested(*request, masked(url.shown), host, now(), attempt.replay_id))
    await record(kafka, session, facts, first=attempts)

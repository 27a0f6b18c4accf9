"""Writes facts to both Kafka and Postgres, so that the next request sees them without waiting for the projector."""

from collections.abc import Sequence

from reenvio.kafka.connection import Kafka
from reenvio.model import outgoing
from reenvio.model.accounts import Account
from reenvio.model.encoding import encode
from reenvio.model.records import Attempt, AttemptRequested, Delivery, Fact, destination
from reenvio.model.topics import Outgoing, Topics
from reenvio.model.urls import Url, masked
from reenvio.postgres.database import Connection
from reenvio.postgres.projection import project
from reenvio.runtime.clock import now


async def record(kafka: Kafka, connection: Connection, facts: Sequence[Fact], first: Sequence[Outgoing] = ()) -> None:
    """Project `facts` in the caller's transaction, then write `first` to Kafka, and then the facts."""
    await project(connection, facts)
    await kafka.writer.write_now(first)
    await kafka.writer.write_now(outgoing.fact(kafka.topics, fact) for fact in facts)


def bulk_unless_ordered(topics: Topics, account: Account, delivery: Delivery) -> str:
    """Choose the topic for work that fresh events may overtake. Order would be lost between two topics."""
    endpoint = account.endpoint(delivery.mode, delivery.endpoint_id or "")
    return topics.deliveries if endpoint and endpoint.ordered else topics.bulk


async def request_attempts(
    kafka: Kafka, connection: Connection, topic: str, wanted: Sequence[tuple[Attempt, Url]]
) -> None:
    """Queue attempts in one of the dispatcher's topics, and record them as pending.

    The attempts go to Kafka before their facts. In the other order, a crash could leave one pending for ever.
    """
    attempts, facts = [], []
    for attempt, url in wanted:
        assert attempt.id is not None
        host = url.host
        attempts.append(Outgoing(topic, destination(attempt.delivery, host), encode(attempt)))
        facts.append(
            AttemptRequested(
                attempt.delivery,
                attempt.id,
                attempt.number,
                attempt.trigger,
                masked(url.shown),
                host,
                now(),
                attempt.replay_id,
            )
        )
    await record(kafka, connection, facts, first=attempts)

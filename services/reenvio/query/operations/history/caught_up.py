"""Whether Postgres has caught up with the `history` topic."""

import asyncio

from reenvio.history.session import Session
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.model.errors import Unavailable


async def has_projected(session: Session, kafka: Kafka, offsets: Offsets) -> bool:
    stored = await session.positions.read(kafka.topics.history)
    return all(stored.get(each.partition, 0) >= offset for each, offset in offsets.items())


async def require_projected(session: Session, kafka: Kafka, offsets: Offsets) -> None:
    """Raise Unavailable if Postgres no longer has the offsets that `until_projected` returned."""
    if not await has_projected(session, kafka, offsets):
        raise Unavailable("The database has been restored, and is catching up")


async def until_projected(session: Session, kafka: Kafka) -> Offsets:
    """Wait until Postgres has every fact that Kafka has now, and return the offsets that this took."""
    ends = await kafka.ends(kafka.partitions(kafka.topics.history))
    while not await has_projected(session, kafka, ends):
        await asyncio.sleep(0.05)
    return ends

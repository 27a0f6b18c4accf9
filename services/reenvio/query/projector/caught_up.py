"""Whether Postgres has caught up with the `history` topic."""

import asyncio

from reenvio.kafka.connection import Kafka, Offsets
from reenvio.postgres import positions
from reenvio.postgres.database import Connection


async def has_projected(connection: Connection, kafka: Kafka, offsets: Offsets) -> bool:
    stored = await positions.read(connection, kafka.topics.history)
    return all(stored.get(each.partition, 0) >= offset for each, offset in offsets.items())


async def until_projected(connection: Connection, kafka: Kafka) -> Offsets:
    """Wait until Postgres has every fact that Kafka has now. Returns the offsets that this took."""
    ends = await kafka.ends(kafka.partitions(kafka.topics.history))
    while not await has_projected(connection, kafka, ends):
        await asyncio.sleep(0.05)
    return ends

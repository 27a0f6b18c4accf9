"""Checks whether Postgres has caught up with given offsets of the `history` topic."""

from reenvio.kafka.connection import Kafka, Offsets
from reenvio.postgres import positions
from reenvio.postgres.database import Connection


async def has_projected(connection: Connection, kafka: Kafka, offsets: Offsets) -> bool:
    stored = await positions.read(connection, kafka.topics.history)
    return all(stored.get(each.partition, 0) >= offset for each, offset in offsets.items())

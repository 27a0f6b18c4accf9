"""Whether Postgres has caught up with the `history` topic, and with what an older release's projectors write."""

import asyncio
from contextlib import suppress

from reenvio.kafka.connection import Kafka, Offsets
from reenvio.model.errors import Unavailable
from reenvio.postgres import positions
from reenvio.postgres.database import Connection, Database
from reenvio.postgres.old_tables import copying


async def has_projected(connection: Connection, kafka: Kafka, offsets: Offsets) -> bool:
    stored = await positions.read(connection, kafka.topics.history)
    return all(stored.get(each.partition, 0) >= offset for each, offset in offsets.items())


async def until_projected(connection: Connection, kafka: Kafka) -> Offsets:
    """Wait until Postgres has every fact that Kafka has now. Returns the offsets that this took."""
    ends = await kafka.ends(kafka.partitions(kafka.topics.history))
    while not await has_projected(connection, kafka, ends):
        await asyncio.sleep(0.05)
    await copying.copy_changes(connection)
    return ends


async def follow_old_tables(database: Database) -> None:
    """Until they are dropped. API processes do it too, since they may be new before any projector is."""
    while True:
        with suppress(Unavailable):
            async with database.connection() as connection:
                if not await copying.exist(connection):
                    return
                await copying.copy_changes(connection)
        await asyncio.sleep(0.2)

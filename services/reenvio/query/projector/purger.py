"""The loop that deletes expired rows. Every projector runs it, and they take turns."""

import asyncio
import time
from contextlib import suppress

from reenvio.model.errors import Unavailable
from reenvio.model.types import Millis
from reenvio.postgres import retention
from reenvio.postgres.database import Database
from reenvio.runtime import metrics
from reenvio.runtime.clock import now

EVERY = 5  # seconds


async def keep_purging(database: Database, kept_for: Millis) -> None:
    while True:
        await asyncio.sleep(EVERY)
        with suppress(Unavailable):  # the projector reports the outage
            while await purge(database, now(), kept_for):
                pass


async def purge(database: Database, moment: Millis, kept_for: Millis) -> bool:
    """Delete one batch from each table. True if expired rows may remain."""
    more = False
    for table, statement, before in retention.steps(moment, kept_for):
        began = time.monotonic()
        async with database.connection() as connection:
            deleted = await retention.purge_batch(connection, statement, before)
        metrics.PURGED.labels(table).inc(deleted)
        if deleted == retention.BATCH:
            more = True
            await asyncio.sleep(time.monotonic() - began)  # so that purging runs at most half of the time
    return more

"""The loop that removes what has expired. Every projector runs it, and they take turns."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from reenvio.model.errors import Unavailable
from reenvio.model.times import SECOND
from reenvio.model.types import Millis
from reenvio.postgres import charges, periods, retention
from reenvio.postgres.database import Connection, Database
from reenvio.runtime import metrics
from reenvio.runtime.clock import now

EVERY = 5  # seconds
# After a full batch it rests for so many times as long as that took. Under load it gives way, unless it is behind.
REST, REST_UNDER_LOAD = 1, 30
# A projector may be committing an event just as that expires.
_DELAY = 5 * SECOND

Batch = Callable[[Connection], Awaitable[int]]


async def keep_purging(database: Database, kept_for: Millis, is_busy: Callable[[], bool]) -> None:
    while True:
        with suppress(Unavailable):  # the projector reports the outage
            while await purge(database, now(), kept_for, is_busy):
                pass
        await asyncio.sleep(EVERY)


async def purge(database: Database, moment: Millis, kept_for: Millis, is_busy: Callable[[], bool] = bool) -> bool:
    """Take one step in each table. True if there may be more to do."""
    horizon, more = moment - kept_for - _DELAY, False
    async with database.connection() as connection:
        await periods.set_length(connection, kept_for)
        is_behind = await charges.has_unkept(connection, horizon - kept_for // periods.PERIODS_IN_RETENTION)
    batches: dict[str, Batch] = {
        step.table: partial(retention.purge_batch, step=step) for step in retention.steps(moment, kept_for)
    }
    batches |= {"events": partial(retention.keep_charges, horizon=horizon), "streams": retention.delete_unused_streams}

    for table, batch in batches.items():
        began = time.monotonic()
        async with database.connection() as connection:
            count = await batch(connection)
        metrics.PURGED.labels(table).inc(count)
        if count >= retention.BATCH:
            more = True
            await asyncio.sleep((time.monotonic() - began) * (REST_UNDER_LOAD if is_busy() and not is_behind else REST))

    async with database.connection() as connection:
        dropped = await retention.drop_periods(connection, horizon)
    for table in ("attempts", "deliveries") if dropped else ():
        metrics.PURGED.labels(table).inc(dropped[table])
    return more or bool(dropped)

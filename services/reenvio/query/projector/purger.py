"""The job that removes what has expired. Every projector runs it, and they take turns."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial

from reenvio.model.times import SECOND
from reenvio.model.types import Millis
from reenvio.postgres import charges, periods, retention
from reenvio.postgres.database import Connection, Database
from reenvio.runtime import metrics
from reenvio.runtime.clock import now
from reenvio.runtime.jobs import Job, Part

EVERY = 5  # seconds
# After a full batch it rests for so many times as long as that took. Under load it gives way, unless it is behind.
REST, REST_UNDER_LOAD = 1, 30
# A projector may be committing an event just as that expires.
_DELAY = 5 * SECOND

Batch = Callable[[Connection], Awaitable[int]]


class Purger:
    def __init__(self, database: Database, kept_for: Millis, is_busy: Callable[[], bool] = bool) -> None:
        self.job = Job("purge", EVERY, lambda: self.parts(now()))
        self._database = database
        self._kept_for = kept_for
        self._is_busy = is_busy
        self._is_behind = False

    async def parts(self, moment: Millis) -> list[Part]:
        """Return a part for each table, which removes one batch at a time."""
        horizon = moment - self._kept_for - _DELAY
        async with self._database.connection() as connection:
            await periods.set_length(connection, self._kept_for)
            period = self._kept_for // periods.PERIODS_IN_RETENTION
            self._is_behind = await charges.has_unkept(connection, horizon - period)
        batches: dict[str, Batch] = {
            step.table: partial(retention.purge_batch, step=step) for step in retention.steps(moment, self._kept_for)
        }
        batches["events"] = partial(retention.keep_charges, horizon=horizon)
        return [
            *(Part(table, partial(self._purge, table, batch)) for table, batch in batches.items()),
            Part("periods", partial(self._drop_periods, horizon)),
            Part("streams", partial(self._purge, "streams", retention.delete_unused_streams)),
        ]

    async def _purge(self, table: str, batch: Batch) -> bool:
        began = time.monotonic()
        async with self._database.connection() as connection:
            count = await batch(connection)
        metrics.PURGED.labels(table).inc(count)
        if count < retention.BATCH:
            return False
        gives_way = self._is_busy() and not self._is_behind
        await asyncio.sleep((time.monotonic() - began) * (REST_UNDER_LOAD if gives_way else REST))
        return True

    async def _drop_periods(self, horizon: Millis) -> bool:
        async with self._database.connection() as connection:
            dropped = await retention.drop_periods(connection, horizon)
        for table in ("attempts", "deliveries"):
            metrics.PURGED.labels(table).inc(dropped[table])
        return bool(dropped)

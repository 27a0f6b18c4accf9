"""The job that removes what has expired. Every projector runs it, and they take turns."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial

from reenvio.history.session import History, Session
from reenvio.model.times import SECOND
from reenvio.model.types import Millis
from reenvio.runtime import metrics
from reenvio.runtime.clock import now
from reenvio.runtime.jobs import BackgroundJob, Part

EVERY = 5  # seconds
# After a full batch it rests for so many times as long as that took. Under load it gives way, unless it is behind.
REST, REST_UNDER_LOAD = 1, 30
# A projector may be committing an event just as that expires.
_DELAY = 5 * SECOND

_Batch = Callable[[Session], Awaitable[tuple[int, bool]]]  # how many it removed, and whether there may be more


class Purger:
    def __init__(
        self, history: History, kept_for: Millis, charges_kept_for: Millis | None, is_busy: Callable[[], bool] = bool
    ) -> None:
        self.job = BackgroundJob("purge", EVERY, lambda: self.parts(now()))
        self._history = history
        self._kept_for = kept_for
        self._charges_kept_for = charges_kept_for
        self._is_busy = is_busy
        self._is_behind = False

    async def parts(self, moment: Millis) -> list[Part]:
        """Return a part for each kind of data, which removes one batch at a time."""
        horizon = moment - self._kept_for - _DELAY
        async with self._history.session() as session:
            kinds = await session.purge.set_retention(self._kept_for)
            charge_horizon = moment - await session.purge.charge_retention(self._charges_kept_for)
            self._is_behind = await session.purge.is_behind(horizon, charge_horizon, self._kept_for)
        return [
            *(Part(kind, partial(self._delete_expired, kind, moment)) for kind in kinds),
            Part("old_charges", partial(self._delete_old_charges, charge_horizon)),
            Part("events", partial(self._purge, "events", lambda session: session.purge.keep_charges(horizon))),
            Part("periods", partial(self._drop_periods, horizon)),
            Part("streams", partial(self._purge, "streams", lambda session: session.purge.delete_unused_streams())),
        ]

    async def _delete_expired(self, kind: str, moment: Millis) -> bool:
        return await self._purge(kind, lambda session: session.purge.delete_expired(kind, moment, self._kept_for))

    async def _delete_old_charges(self, charge_horizon: Millis) -> bool:
        return await self._purge("old_charges", lambda session: session.purge.delete_old_charges(charge_horizon))

    async def _purge(self, kind: str, batch: _Batch) -> bool:
        began = time.monotonic()
        async with self._history.session() as session:
            count, has_more = await batch(session)
        metrics.PURGED.labels(kind).inc(count)
        if has_more:
            gives_way = self._is_busy() and not self._is_behind
            await asyncio.sleep((time.monotonic() - began) * (REST_UNDER_LOAD if gives_way else REST))
        return has_more

    async def _drop_periods(self, horizon: Millis) -> bool:
        async with self._history.session() as session:
            dropped = await session.purge.drop_periods(horizon)
        for kind in ("attempts", "deliveries"):
            metrics.PURGED.labels(kind).inc(dropped[kind])
        return bool(dropped)

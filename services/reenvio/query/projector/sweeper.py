"""The job that applies each cancellation and erasure to the rows that Postgres had before it.

No row is missed. A rule is swept once Postgres has every fact that is older than the rule, and a projector reads the
rules after it has fetched a later fact. The position in `controls` and the sweeps that wait are stored with the rows,
so a restored backup is swept again from where it was. Each kind of sweep has its own connections, so it never waits
for another kind.
"""

import asyncio
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import aclosing
from functools import partial
from typing import get_args

from msgspec.structs import replace

from reenvio.controls.follower import Controls, read_control
from reenvio.controls.records import Cancellation, Control, Erasure
from reenvio.controls.stopping import closing_fact
from reenvio.history.rows import Swept
from reenvio.history.session import History, Session
from reenvio.kafka.connection import Kafka
from reenvio.model import outgoing
from reenvio.model.types import StopReason
from reenvio.query.operations.history.caught_up import until_projected
from reenvio.query.projector.sweep_plans import SweepId, SweepKind, after_failure, sweeps_for
from reenvio.runtime.clock import new_id, now
from reenvio.runtime.jobs import BackgroundJob, Part

EVERY = 0.25  # seconds
OF_EACH_KIND = 2  # sweeps at once
AT_ONCE = OF_EACH_KIND * len(get_args(SweepKind))


class Sweeper:
    def __init__(self, kafka: Kafka, controls: Controls, history: History) -> None:
        self.job = BackgroundJob("sweep", EVERY, self._parts, at_once=sys.maxsize)
        self._slots = {kind: asyncio.Semaphore(OF_EACH_KIND) for kind in get_args(SweepKind)}
        self._kafka = kafka
        self._controls = controls
        self._history = history
        self._name = kafka.topics.controls

    async def catch_up(self) -> None:
        """Make every sweep, one after the other. Raises Unavailable."""
        while parts := await self._parts():
            for part in parts:
                await part.step()

    async def _parts(self) -> list[Part]:
        if not self._controls.rules.revision:
            return []
        async with self._history.session() as session:
            await self._plan(session)
            waiting = await session.sweeps.waiting()
        return [Part(each, partial(self._make_in_turn, each), SweepId.read(each).group) for each in waiting]

    async def _plan(self, session: Session) -> None:
        """Store a sweep for each rule past the position."""
        while True:
            start, version = await session.positions.read_versioned(self._name)
            if start >= (end := self._controls.rules.revision):
                return
            batch, reached = await self._read(start, end)
            await until_projected(session, self._kafka)
            async with session.transaction():
                if await session.positions.advance_versioned(self._name, version, reached):
                    await session.sweeps.add(sweeps_for(batch))

    async def _make_in_turn(self, sweep_id: str) -> None:
        async with self._slots[SweepId.read(sweep_id).kind]:
            await self._make(sweep_id)

    async def _make(self, sweep_id: str) -> None:
        async with self._history.transaction() as session:
            await session.positions.read_versioned(self._name)  # it fails until a restore has loaded every table
            if not (sweep := await session.sweeps.get(sweep_id)):
                return
        try:
            async with self._history.session() as session:
                counts = await self._sweep(session, sweep.rules)
                async with session.transaction():
                    if await session.sweeps.remove(sweep):
                        await session.sweeps.save_counts(counts)
        except Exception:
            if len(sweep.rules) > 1:
                async with self._history.transaction() as session:
                    if await session.sweeps.remove(sweep):
                        await session.sweeps.add(after_failure(sweep_id, sweep.rules))
            raise

    async def _read(self, start: int, end: int) -> tuple[list[Control], int]:
        """Return the next controls, and the offset after them."""
        [partition] = self._kafka.partitions(self._name)
        async with aclosing(self._kafka.read({partition: start}, {partition: end})) as batches:
            async for batch in batches:
                return list(filter(None, map(read_control, batch))), batch[-1].offset + 1
        return [], end

    async def _sweep(self, session: Session, rules: Sequence[Cancellation | Erasure]) -> Counter[str]:
        """Apply a sweep's rules, and return the number of events of each erasure."""
        erasures = [each for each in rules if isinstance(each, Erasure)]
        if charges := await session.incidents.charges_of_orders(erasures):
            await self._controls.erase_with_their_orders(charges)
            await until_projected(session, self._kafka)  # their rules may be newer than the plan
        counts, follow_ups = Counter({each.id: 0 for each in erasures}), []
        if erasures:
            async for swept in session.sweeps.erase(erasures):
                counts.update(swept.counts)
                await self._close_retries(swept, "erased")
                follow_ups += await self._erase_by_id(swept, erasures[-1])
        if follow_ups:
            await until_projected(session, self._kafka)
            await self._sweep(session, follow_ups)
        async for swept in session.sweeps.cancel(*(each for each in rules if isinstance(each, Cancellation))):
            await self._close_retries(swept, "cancelled")
        return counts

    async def _close_retries(self, swept: Swept, reason: StopReason) -> None:
        """End the deliveries whose retry waits in a delay tier. They would otherwise end only when it is due."""
        facts = (
            closing_fact(last.delivery, reason, number=last.number + 1, url=last.url, host=last.host, now=now())
            for last in swept.waiting_retries
        )
        await self._kafka.writer.write_now(outgoing.fact(self._kafka.topics, fact) for fact in facts)

    async def _erase_by_id(self, swept: Swept, cause: Erasure) -> list[Erasure]:
        """Write and return erasures that name by id what the codes cannot reach."""
        ids = defaultdict(list)
        for event in swept.to_erase_by_id:
            if not self._controls.rules.is_erased(event):
                ids[event.account, event.mode].append(event.id)
        blank = replace(cause, created_at=now(), charge_codes=(), order_codes=(), input_ends={})
        follow_ups = [
            replace(blank, id=new_id("era"), account=account, mode=mode, event_ids=tuple(of_scope), only_of=account)
            for (account, mode), of_scope in ids.items()
        ]
        if follow_ups:
            await self._controls.add(*follow_ups)
        return follow_ups

"""Applying each cancellation and erasure to the rows that Postgres had before it.

No row is missed. A rule is swept once Postgres has every fact that is older than the rule, and a projector reads the
rules after it has fetched a later fact. The position in `controls` and the sweeps that wait are stored with the rows,
so a restored backup is swept again from where it was. Sweeps do not wait for each other.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import aclosing
from functools import partial

from msgspec.structs import replace

from reenvio.controls.follower import Controls, read_control
from reenvio.controls.records import Cancellation, Control, Erasure
from reenvio.controls.rules import Subject
from reenvio.controls.stopping import closing_fact
from reenvio.kafka.connection import Kafka
from reenvio.model import outgoing
from reenvio.model.types import DELIVERY_DEAD, PING, StopReason, dead_notice_id
from reenvio.postgres import covered_events, positions, stopped_events, sweeps
from reenvio.postgres.database import Connection, Database, Row, scope_of
from reenvio.postgres.events import key_in, key_of
from reenvio.query.projector.caught_up import until_projected
from reenvio.query.records_from_rows import delivery_of
from reenvio.query.stopped_rows import subject_of
from reenvio.runtime.clock import new_id, now
from reenvio.runtime.jobs import Job, Part

EVERY = 0.25  # seconds
AT_ONCE = 2  # sweeps


class RuleSweeper:
    def __init__(self, kafka: Kafka, controls: Controls, database: Database) -> None:
        self.job = Job("sweep", EVERY, self._parts, at_once=AT_ONCE)
        self._kafka = kafka
        self._controls = controls
        self._database = database
        self._name = kafka.topics.controls

    async def catch_up(self) -> None:
        """Make every sweep, one after the other. Raises Unavailable."""
        while parts := await self._parts():
            for part in parts:
                await part.step()

    async def _parts(self) -> list[Part]:
        if not self._controls.rules.revision:
            return []
        async with self._database.connection() as connection:
            await self._plan(connection)
            return [Part(each, partial(self._make, each)) for each in await sweeps.waiting(connection)]

    async def _plan(self, connection: Connection) -> None:
        """Store a sweep for each rule past the position."""
        while True:
            start, version = await positions.read_versioned(connection, self._name)
            if start >= (end := self._controls.rules.revision):
                return
            batch, reached = await self._read(start, end)
            await until_projected(connection, self._kafka)
            async with connection.transaction():
                if await positions.advance_versioned(connection, self._name, version, reached):
                    await sweeps.add(connection, _groups(batch))

    async def _make(self, sweep_id: str) -> None:
        async with self._database.transaction() as connection:
            await positions.read_versioned(connection, self._name)  # it fails until a restore has loaded every table
            if not (sweep := await sweeps.get(connection, sweep_id)):
                return
        try:
            async with self._database.connection() as connection:
                counts = await self._sweep(connection, sweep.rules)
                async with connection.transaction():
                    if await sweeps.remove(connection, sweep):
                        await stopped_events.save_counts(connection, counts)
        except Exception:
            if len(sweep.rules) > 1:  # the fault may be of one rule
                async with self._database.transaction() as connection:
                    if await sweeps.remove(connection, sweep):
                        await sweeps.add(connection, ([rule] for rule in sweep.rules))
            raise

    async def _read(self, start: int, end: int) -> tuple[list[Control], int]:
        """The next controls, and the offset after them."""
        [partition] = self._kafka.partitions(self._name)
        async with aclosing(self._kafka.read({partition: start}, {partition: end})) as batches:
            async for batch in batches:
                return list(filter(None, map(read_control, batch))), batch[-1].offset + 1
        return [], end

    async def _sweep(self, connection: Connection, rules: Sequence[sweeps.Rule]) -> Counter[str]:
        """Apply one of `_groups`, and return the number of events of each erasure."""
        erasures = [each for each in rules if isinstance(each, Erasure)]
        if charges := await covered_events.charges_of_orders(connection, erasures):
            await self._controls.erase_with_their_orders(charges)
            await until_projected(connection, self._kafka)  # their rules may be newer than the plan
        counts = Counter(dict.fromkeys((each.id for each in erasures), 0))
        if erasures:
            await self._erase(connection, erasures, counts)
        for cancellation in rules:
            if isinstance(cancellation, Cancellation):
                async for events in covered_events.pages(connection, covered_events.cancelled_by(cancellation)):
                    await stopped_events.cancel(connection, [key_of(each) for each in events if not each["cancelled"]])
                    await self._close_retries(connection, events, "cancelled")
        return counts

    async def _erase(self, connection: Connection, erasures: Sequence[Erasure], counts: Counter[str]) -> None:
        follow_ups = []
        async for events in covered_events.pages(connection, covered_events.erased_by(erasures)):
            counts.update(event["rule"] for event in events if event["type"] != PING)
            await stopped_events.erase(connection, list(set(map(key_of, events))))
            await self._close_retries(connection, events, "erased")
            if not erasures[0].whole_account:
                follow_ups += await self._follow_up(connection, erasures[-1], events)
        # After the events, since the purge may be moving one of those here.
        async for charges in covered_events.pages(connection, covered_events.old_charges_erased_by(erasures)):
            await stopped_events.erase_old_charges(connection, charges)
        if follow_ups:
            await until_projected(connection, self._kafka)
            await self._sweep(connection, follow_ups)

    async def _close_retries(self, connection: Connection, events: list[Row], reason: StopReason) -> None:
        """A retry that waits in a delay tier would otherwise get its last row only when it is due."""
        by_key, moment, facts = {key_of(event): event for event in events}, now(), []
        for row in await stopped_events.waiting_retries(connection, list(by_key), moment):
            delivery = delivery_of(row, by_key[key_in(row)])
            fact = closing_fact(
                delivery, reason, number=row["number"] + 1, url=row["url"], host=row["host"], now=moment
            )
            facts.append(outgoing.fact(self._kafka.topics, fact))
        await self._kafka.writer.write_now(facts)

    async def _follow_up(self, connection: Connection, cause: Erasure, events: list[Row]) -> list[Erasure]:
        """Write erasures that name by id what the codes cannot reach.

        The notice of a dead postback quotes its URL. And the attempts that release 0.1.0 left waiting carry no codes.
        """
        subjects = [subject_of(event) for event in events if not event["input"]]
        for dead in await stopped_events.dead_postbacks(connection, list(map(key_of, events))):
            notice_id = dead_notice_id(dead["code"])
            subjects.append(Subject(*scope_of(dead["scope"]), notice_id, DELIVERY_DEAD, 0, None, None))
        ids = defaultdict(list)
        for subject in subjects:
            if not self._controls.rules.is_erased(subject._replace(charge_code=None, order_code=None)):
                ids[subject.account, subject.mode].append(subject.id)
        blank = replace(cause, created_at=now(), charge_codes=(), order_codes=())
        follow_ups = [
            replace(blank, id=new_id("era"), account=account, mode=mode, event_ids=tuple(of_scope))
            for (account, mode), of_scope in ids.items()
        ]
        if follow_ups:
            await self._controls.add(*follow_ups)
        return follow_ups


def _groups(controls: Sequence[Control]) -> list[list[sweeps.Rule]]:
    """Return the rules of each sweep. Erasures by code share one, since a single query finds the events of all."""
    shared: list[sweeps.Rule] = []
    groups = [shared]
    for each in controls:
        if isinstance(each, Erasure) and not each.whole_account:
            shared.append(each)
        elif isinstance(each, Erasure | Cancellation):
            groups.append([each])
    return list(filter(None, groups))

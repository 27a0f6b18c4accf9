"""Sweeps, each of which applies some cancellations or erasures to the rows that are older. All are safe to repeat."""

from collections import Counter
from collections.abc import AsyncIterator, Collection, Mapping, Sequence

import msgspec

from reenvio.controls.records import Cancellation, Erasure
from reenvio.controls.rules import Rules, Subject
from reenvio.history.reading import values
from reenvio.history.rows import Sweep, Swept
from reenvio.history.sql import covered_events
from reenvio.history.sql.columns import RowKey, key_of_row, scope_of
from reenvio.history.sql.database import Queries, Row, execute_by_column, fetch_by_column
from reenvio.history.sql.lookups import RETRY_AT, delivery_with, with_events
from reenvio.history.writing import stopped_events
from reenvio.model.encoding import encode
from reenvio.model.types import PING, dead_notice_id
from reenvio.runtime.clock import now

_ADD = """
insert into sweeps (id, rules) select * from unnest($1::text[], $2::text[])
on conflict (id) do update set rules = excluded.rules
"""
_WAITING = """
select id from (
    select id, row_number() over (partition by left(id, 3), substring(id from ' .*') order by id) as place from sweeps
) as queued
where place <= 100 order by place limit 1000
"""
_GET = "select rules, xmin::text from sweeps where id = $1"
_REMOVE = "delete from sweeps where id = $1 and xmin::text = $2 returning 1"
_SAVE_COUNT = """
insert into erasures as old (id, events) values ($1, $2)
on conflict (id) do update set events = greatest(old.events, excluded.events)
"""
_WAITING_RETRIES = with_events(f"""
select distinct on (code) * from ({stopped_events.ATTEMPTS} where next_attempt_at > $4 and not resolved) as failed
where (select {RETRY_AT} from {delivery_with("failed.packed_code", "failed.period")} as delivery) > $4
order by code, number desc
""")
_DEAD_POSTBACKS = f"""
select distinct scope, code from ({stopped_events.ATTEMPTS} where endpoint_id = '' and status = 'dead') as dead
"""


class Sweeps(Queries):
    async def add(self, sweeps: Mapping[str, Sequence[Cancellation | Erasure]]) -> None:
        await execute_by_column(
            self._connection, _ADD, [(id_, encode(rules).decode()) for id_, rules in sweeps.items()]
        )

    async def waiting(self) -> list[str]:
        """Return the ids of the first sweeps of each kind and queue. An id has its queue after a space."""
        return [id_ for (id_,) in await self._connection.fetch(_WAITING)]

    async def get(self, sweep_id: str) -> Sweep | None:
        if (row := await self._connection.fetchrow(_GET, sweep_id)) is None:
            return None
        return Sweep(sweep_id, msgspec.json.decode(row["rules"], type=list[Cancellation | Erasure]), row["xmin"])

    async def remove(self, sweep: Sweep) -> bool:
        """Remove a sweep, unless it has another version by now. Return whether it was removed."""
        return bool(await self._connection.fetch(_REMOVE, sweep.id, sweep.version))

    async def save_counts(self, events_by_erasure: Mapping[str, int]) -> None:
        """Record that these erasures are done."""
        await self._connection.executemany(_SAVE_COUNT, events_by_erasure.items())

    async def cancel(self, *cancellations: Cancellation) -> AsyncIterator[Swept]:
        async for events in self._cancelled_by(cancellations):
            await stopped_events.cancel(self._connection, [key_of_row(row) for row in events if not row["cancelled"]])
            yield await self._swept(events, set(map(key_of_row, events)))

    async def erase(self, erasures: Sequence[Erasure]) -> AsyncIterator[Swept]:
        """Apply one erasure of a whole account, or any number that name codes."""
        connection = self._connection
        async for events in covered_events.pages(connection, covered_events.erased_by(erasures)):
            originals = {key_of_row(row) for row in events if not row["child"]}
            copies = await fetch_by_column(connection, covered_events.COPIES, originals)  # they lose their body too
            await stopped_events.erase(connection, keys := list(set(map(key_of_row, events + copies))))
            swept = await self._swept(events, keys)
            if not erasures[0].whole_account:
                # The attempts that release 0.1.0 left waiting carry no codes, and a dead postback's notice has its URL.
                old = [row for row in events if not (row["input"] or row["child"])]
                named = [(row["scope"], row["id"], row["published_at"]) for row in old]
                dead = await fetch_by_column(connection, _DEAD_POSTBACKS, keys)
                named += [(scope, dead_notice_id(code), 0) for scope, code in dead]
                swept.to_erase_by_id.extend(
                    Subject(*scope_of(scope), id_, "", at, None, None) for scope, id_, at in named
                )
            yield swept
        # This follows the events, since the purge may be moving one of those here.
        async for charges in covered_events.pages(connection, covered_events.old_charges_erased_by(erasures)):
            await stopped_events.erase_old_charges(connection, charges)

    async def _cancelled_by(self, cancellations: Sequence[Cancellation]) -> AsyncIterator[list[Row]]:
        """Yield pages of the covered events. Several windows share one scan."""
        shares_scan = sum(not each.event_ids for each in cancellations) > 1
        rules = Rules()
        for cancellation in cancellations:
            if shares_scan and not cancellation.event_ids:
                rules.add(cancellation, 0)
                continue
            async for page in covered_events.pages(self._connection, covered_events.cancelled_by(cancellation)):
                yield page
        if windows := list(rules.cancellations.values()):
            async for page in covered_events.pages(self._connection, covered_events.maybe_cancelled_by(windows)):
                if covered := [row for row in page if rules.is_cancelled(values.subject(row, row["id"], row["type"]))]:
                    yield covered

    async def _swept(self, events: list[Row], marked: Collection[RowKey]) -> Swept:
        retries = await fetch_by_column(self._connection, _WAITING_RETRIES, marked, now())
        counts = Counter(row["rule"] for row in events if row["in_scope"] and row["type"] != PING)
        return Swept([values.attempt(self._rules, row) for row in retries], counts, [])

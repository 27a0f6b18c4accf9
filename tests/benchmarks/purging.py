"""Delivering at full speed while a large expired history is purged, and the disk that this gives back."""

import time
from functools import partial

from reenvio.history.sql.charges import KEPT_BEFORE, LOCK
from reenvio.model.times import DAY, MINUTE
from reenvio.runtime.clock import now
from tests.benchmarks import history
from tests.benchmarks.comparing import compare
from tests.benchmarks.runs import push
from tests.support import load
from tests.support.waiting import eventually

EXPIRED = 900_000  # attempts
EVENTS = 50_000  # in a turn, which must be long enough for several of the purge's batches
ROUNDS = 8
_UNKEPT = "select count(*) from event_rows where accepted_at between $1 and $2"
_SIZES = "select pg_database_size(current_database()), pg_total_relation_size('old_charges')"


async def measure(rig):
    """The purge is held up by taking its lock."""
    async with rig.installation() as installation:
        database, accounts = installation.database, await installation.sellers(50, [rig.nginx.url])
        end = (now() - 30 * DAY - MINUTE) // history.PERIOD * history.PERIOD - 1
        await database.execute(f"select pg_advisory_lock({LOCK})")
        empty, url = (await installation.disk())["postgres"], installation.stack.database_url
        events = await history.fill(url, rig.sized(EXPIRED), end=end, span=10 * MINUTE, real_bodies=True)
        expired = (await installation.disk())["postgres"] - empty

        usual = partial(push, installation, accounts)

        async def unlock_and_send(*arguments):
            await database.execute(f"select pg_advisory_unlock({LOCK})")
            await load.to_kafka(*arguments)

        async def purging(count):
            reached = await database.fetchval(f"select {KEPT_BEFORE}")
            done = await usual(count, send=unlock_and_send)
            await database.execute(f"select pg_advisory_lock({LOCK})")
            purged.append(
                await database.fetchval(_UNKEPT, reached, await database.fetchval(f"select {KEPT_BEFORE}") - 1)
            )
            return done

        purged = []
        comparison = await compare(rig, {"not purging": usual, "purging": purging}, events=EVENTS, rounds=ROUNDS)
        comparison.report("purging", of="not purging", target=0.97)
        del purged[0]  # that turn warmed up
        assert all(purged), "The purge did nothing in some turn"
        rig.report.figure(
            "purged in those turns", f"{sum(purged) / len(purged) / rig.sized(EVENTS):.2f} events for each delivered"
        )
        left = await database.fetchval(_UNKEPT, await database.fetchval(f"select {KEPT_BEFORE}"), end)
        assert left > events / 20, "The purge ended too soon"

        (before, charges_before), cpu, began = await database.fetchrow(_SIZES), installation.cpu(), time.monotonic()
        await database.execute(f"select pg_advisory_unlock({LOCK})")
        expired_periods = "select count(*) from periods where ends_at <= $1"
        await eventually(lambda: database.fetchval(expired_periods, end + 1), lambda count: not count, timeout=600)
        spent, elapsed = installation.cpu()["postgres"] - cpu["postgres"], time.monotonic() - began
        after, charges = await database.fetchrow(_SIZES)

    rig.report.figure(
        "the purge at rest", f"{left / elapsed:,.0f} events/s, {spent / left * 1e6:.0f} µs of Postgres's CPU each"
    )
    freed = (before - charges_before) - (after - charges)
    figure = f"{freed / 1e6:,.0f} MB of the {expired / 1e6:,.0f} that had expired"
    rig.report.figure("disk given back", figure, target="0.95 of it", met=freed >= 0.95 * expired)
    rig.report.figure("kept in old_charges", f"{charges / events:,.0f} bytes a charge")

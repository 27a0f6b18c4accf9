"""`reenvio migrate` on a million attempts of the last release, whose processes keep delivering meanwhile."""

import asyncio
import time
from itertools import takewhile

from reenvio.cli.local.process import Process
from reenvio.cli.local.reenvio_process import REENVIO
from reenvio.runtime.clock import now
from tests.benchmarks import history, load
from tests.benchmarks.receivers import timing_receiver
from tests.support.release import install_release
from tests.support.stack import environment
from tests.support.usage import percentile

ATTEMPTS = 1_000_000
RATE = 100  # events a second
_COUNTS = "select (select count(*) from {}), (select count(*) from {}), (select count(*) from {})"
_BYTES = "select pg_database_size(current_database())"


async def measure(rig):
    release = await install_release()
    async with rig.installation(program=release.program) as installation, timing_receiver() as (url, arrivals):
        stack, database = installation.stack, installation.database
        await history.fill_as_release(database, rig.sized(ATTEMPTS), end=now())
        accounts, listed = await installation.sellers(50, [url]), await installation.listed()
        before, stack.program = await database.fetchval(_BYTES), REENVIO

        migrating, began = asyncio.create_task(_migrate_with_a_kill(stack)), time.monotonic()
        events = takewhile(lambda _: not migrating.done(), load.events(installation.kafka, accounts, 10**9))
        sent_at = await load.produce_at(RATE, installation.kafka, events)
        await migrating
        elapsed = time.monotonic() - began

        await installation.until_listed(listed + len(sent_at))
        await asyncio.gather(*(process.stop() for process in installation.roles.values()))
        old = await database.fetchrow(_COUNTS.format("events", "attempts", "deliveries"))
        await stack.cli("migrate", "--finish")
        new = await database.fetchrow(_COUNTS.format("event_rows", "attempt_rows", "delivery_rows"))
        after = await database.fetchval(_BYTES)

    figure = f"{old[1]:,} attempts in {elapsed:.0f} s, with one kill; {before / 1e6:,.0f} MB became {after / 1e6:,.0f}"
    rig.report("migrate", figure, target="every row", met=old == new)
    p99 = percentile([arrivals[event_id] - at for event_id, at in sent_at.items()], 0.99)
    rig.report("deliveries meanwhile", f"p99 {p99 * 1000:.0f} ms for {len(sent_at):,}", target="1 s", met=p99 < 1)


async def _migrate_with_a_kill(stack):
    command, env = [*REENVIO, "migrate"], environment(**stack.settings)
    first = Process("migrate", command, log=stack.folder / "migrate.log", env=env)
    await first.wait_until_logged("Rows copied")
    await first.kill()
    await stack.cli("migrate", timeout=3600)

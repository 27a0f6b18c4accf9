"""Delivering at full speed while retention deletes a large expired history."""

import asyncio
import time

from reenvio.model.times import DAY
from reenvio.runtime.clock import now
from tests.benchmarks import history
from tests.benchmarks.throughput import EVENTS, push, top_rate

EXPIRED = 600_000
_LEFT = """
select (select count(*) from attempts where accepted_at < $1), (select count(*) from events where accepted_at < $1)
"""


async def measure(rig):
    first_row, expired, events = await top_rate(rig), rig.sized(EXPIRED), rig.sized(EVENTS)
    async with rig.installation() as installation:
        database, end = installation.database, now() - 31 * DAY
        accounts = await installation.sellers(50, [rig.nginx.url])
        await installation.roles["projector"].stop()
        await history.fill(database, expired, end=end, span=DAY, padding=850)
        installation.roles["projector"] = await installation.stack.serve("projector")
        oldest = await database.fetchval("select min(accepted_at) from attempts")
        while await database.fetchval("select min(accepted_at) from attempts") == oldest:
            await asyncio.sleep(0.1)
        began = time.monotonic()
        done = await push(installation, accounts, events, events)
        attempts_left, _ = await database.fetchrow(_LEFT, end + 1)
        while any(await database.fetchrow(_LEFT, end + 1)):
            await asyncio.sleep(1)
        elapsed = time.monotonic() - began
    rig.report("while purging", f"{done.rate / first_row:.2f} of the first row; {done}")
    rig.report("the purge", f"{expired:,} attempts in {elapsed:.0f} s; {attempts_left:,} were left when the load ended")

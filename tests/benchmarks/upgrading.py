"""`reenvio migrate` on a million attempts of release 0.1.0, whose tables it must copy."""

import time

from reenvio.cli.local.process import Process
from reenvio.cli.local.reenvio_process import REENVIO
from reenvio.runtime.clock import now
from tests.benchmarks import history
from tests.support.release import install_release
from tests.support.stack import environment
from tests.support.tables import connected

ATTEMPTS = 1_000_000
_COUNTS = "select (select count(*) from {}), (select count(*) from {}), (select count(*) from {})"
_BYTES = "select pg_database_size(current_database())"


async def measure(rig):
    release = await install_release("0.1.0")
    async with rig.stack(program=release.program) as stack, connected(stack.database_url) as database:
        await history.fill_as_release(stack.database_url, rig.sized(ATTEMPTS), end=now())
        old = await database.fetchrow(_COUNTS.format("events", "attempts", "deliveries"))
        before, stack.program, began = await database.fetchval(_BYTES), REENVIO, time.monotonic()
        await _migrate_with_a_kill(stack)
        elapsed = time.monotonic() - began
        new = await database.fetchrow(_COUNTS.format("event_rows", "attempt_rows", "delivery_rows"))
        after = await database.fetchval(_BYTES)

    figure = f"{old[1]:,} attempts in {elapsed:.0f} s, with one kill; {before / 1e6:,.0f} MB became {after / 1e6:,.0f}"
    rig.report.figure("migrate", figure, target="every row", met=old == new)


async def _migrate_with_a_kill(stack):
    command, env = [*REENVIO, "migrate"], environment(**stack.settings)
    first = Process("migrate", command, log=stack.folder / "migrate.log", env=env)
    await first.wait_until_logged("Rows copied")
    await first.kill()
    await stack.cli("migrate", timeout=3600)

"""An export of a million attempts: the API's memory against that of a small one, and what other sellers notice."""

import asyncio
import time

from reenvio.client import Client
from reenvio.runtime.clock import now
from tests.benchmarks import history
from tests.support.paths import ATTEMPTS
from tests.support.tables import connected
from tests.support.usage import peak_megabytes, percentile

ROWS = 1_000_000


async def _export(stack, **filters):
    """How many rows."""
    async with Client(stack.url, stack.admin.token, account="big") as client:
        return sum([piece.count(b"\n") async for piece in client.export_attempts(**filters)]) - 1


async def _milliseconds_while(caller, busy):
    times = []
    while not busy.done():
        began = time.perf_counter()
        await caller.get(ATTEMPTS)
        times.append((time.perf_counter() - began) * 1000)
        await asyncio.sleep(0.05)
    return f"{percentile(times, 0.5):.0f} ms, and {percentile(times, 0.99):.0f} at p99"


async def measure(rig):
    async with rig.stack() as stack:
        async with connected(stack.database_url) as database:
            await history.fill(database, rig.sized(2 * ROWS), end=now())
        api = await stack.serve("api")
        _, neighbour = [await stack.seller("live", id=name) for name in ("big", "loja_1")]
        alone = await _milliseconds_while(neighbour, asyncio.create_task(asyncio.sleep(5)))
        few = await _export(stack, status="dead")
        before, began = peak_megabytes(api.pid), time.monotonic()
        beside = await _milliseconds_while(neighbour, export := asyncio.create_task(_export(stack)))
        seconds, after = time.monotonic() - began, peak_megabytes(api.pid)
        [[expected]] = await stack.sql("select count(*) from attempt_view where scope = 'live:big'")
    assert export.result() == expected
    rig.report(f"{expected:,} rows", f"{seconds:.0f} s")
    figure = f"{before:.0f} MB after {few:,} rows, and {after:.0f} MB after all ({after / before:.2f})"
    rig.report("the API's peak memory", figure, target="1.1 times", met=after <= 1.1 * before)
    rig.report("another seller's listing", f"alone {alone}; beside it {beside}")

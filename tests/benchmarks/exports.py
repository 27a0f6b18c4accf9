"""An export of a million attempts: the API's memory against that of a small one, and what other sellers notice."""

import asyncio
import time

from reenvio.client import Client
from reenvio.model.times import format_time
from tests.benchmarks import shared
from tests.support.paths import ATTEMPTS
from tests.support.tables import connected
from tests.support.usage import peak_megabytes, percentile

ROWS = 1_000_000
_FROM = "select created_at from attempt_view where scope = 'live:big' order by created_at desc offset $1 - 1 limit 1"
_COUNT = "select count(*) from attempt_view where scope = 'live:big' and created_at >= $1"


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
    url = (await rig.shared(shared.long_history)).database_url
    async with rig.stack(database_url=url) as stack, connected(url) as database:
        since = await database.fetchval(_FROM, rig.sized(ROWS))
        expected, window = await database.fetchval(_COUNT, since), {"since": format_time(since)}
        api = await stack.serve("api")
        _, neighbour = [await stack.seller("live", id=name) for name in ("big", "loja_1")]
        alone = await _milliseconds_while(neighbour, asyncio.create_task(asyncio.sleep(5)))
        few = await _export(stack, status="dead", **window)
        before, began = peak_megabytes(api.pid), time.monotonic()
        beside = await _milliseconds_while(neighbour, export := asyncio.create_task(_export(stack, **window)))
        seconds, after = time.monotonic() - began, peak_megabytes(api.pid)
    assert export.result() == expected
    rig.report.figure(f"{expected:,} rows", f"{seconds:.0f} s")
    figure = f"{before:.0f} MB after {few:,} rows, and {after:.0f} MB after all ({after / before:.2f})"
    rig.report.figure("the API's peak memory", figure, target="1.1 times", met=after <= 1.1 * before)
    rig.report.figure("another seller's listing", f"alone {alone}; beside it {beside}")

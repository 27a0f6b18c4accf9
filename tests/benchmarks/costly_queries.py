"""One seller's listings beside another's dry runs and deep pages."""

import asyncio
import time
from collections import Counter

from reenvio.runtime.clock import now
from tests.benchmarks import history
from tests.support.usage import percentile

ATTEMPTS = 720_000  # of which the costly seller has those of 300,000 events
SECONDS = 15


async def measure(rig):
    async with rig.installation() as installation:
        stack = installation.stack
        await history.fill(stack.database_url, rig.sized(ATTEMPTS), end=now())
        big, other = await stack.seller("live", id="big"), await stack.seller("live", id="loja_1")
        endpoint = await big.add_endpoint(rig.nginx.url)
        backfill = {"from": "2020-01-01", "endpoint_id": endpoint["id"], "backfill": True, "dry_run": True}
        loads = {
            "20 backfill dry runs": (20, lambda: big.request("POST", "/v1/replays", json=backfill)),
            "40 of page 999": (40, lambda: big.request("GET", "/v1/webhook-events?page=999&per_page=200")),
        }
        for name, (at_once, call) in loads.items():
            until = time.monotonic() + SECONDS
            (statuses, waits), *costly = await asyncio.gather(
                _repeat(lambda: other.request("GET", "/v1/webhook-deliveries"), until),
                *(_repeat(call, until) for _ in range(at_once)),
            )
            p99, own = percentile(waits, 0.99), sum((each for each, _ in costly), Counter())
            figure = f"p99 {p99 * 1000:.0f} ms, statuses {dict(statuses)}; the costly seller got {dict(own)}"
            rig.report.figure(
                f"listings beside {name}", figure, target="1 s, no error", met=p99 < 1 and set(statuses) == {200}
            )


async def _repeat(call, until):
    statuses, waits = Counter(), []
    while (began := time.monotonic()) < until:
        statuses[(await call()).status] += 1
        waits.append(time.monotonic() - began)
        await asyncio.sleep(0.05)
    return statuses, waits

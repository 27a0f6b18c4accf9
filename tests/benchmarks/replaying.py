"""The operator's replay for every seller, and the fresh events meanwhile."""

import asyncio
import json
import time
from itertools import takewhile

from tests.benchmarks.receivers import timing_receiver
from tests.benchmarks.runs import push
from tests.support import load
from tests.support.sink import FAILURE, OK, Sink
from tests.support.usage import percentile
from tests.support.waiting import eventually

SELLERS, UNDELIVERED, FRESH_RATE = 5000, 100_000, 100


async def measure(rig):
    count, sink = rig.sized(UNDELIVERED), Sink(lambda number: FAILURE if number == 1 else OK)
    async with rig.installation() as installation, sink, timing_receiver() as (url, arrivals):
        stack, accounts = installation.stack, [f"loja_{number}" for number in range(rig.sized(SELLERS))]
        endpoints = [{"mode": "live", "url": sink.url, "max_attempts": 1}]
        sellers = [{"id": each, "name": each, "endpoints": endpoints} for each in accounts]
        await stack.cli("import", "-", stdin=json.dumps(sellers).encode())
        await push(installation, accounts, count)
        healthy = await installation.sellers(50, [url])
        fresh = list(load.events(installation.kafka, healthy, 600 * FRESH_RATE, first=count))

        async def replay():
            began = time.monotonic()
            started = await stack.admin.post("/v1/admin/replays", {"from": "2020-01-01"})
            answered, state = time.monotonic() - began, started
            while state["status"] == "running":
                await asyncio.sleep(1)
                state = await stack.admin.get(f"/v1/admin/replays/{started['id']}")
            return started["total"], answered, time.monotonic() - began

        replaying = asyncio.create_task(replay())
        sent_at = await load.produce_at(
            FRESH_RATE, installation.kafka, takewhile(lambda _: not replaying.done(), fresh)
        )
        total, answered, elapsed = await replaying
        await eventually(lambda: arrivals.keys() >= sent_at.keys())
    once = sum(posts == 1 for (_, number), posts in sink.posts.items() if number == 2)
    figure = f"{once:,} of {count:,} once, in {elapsed:.0f} s; counting {total:,} took {answered:.1f} s"
    rig.report.figure(
        f"a replay for {len(accounts):,} sellers",
        figure,
        target="each once",
        met=2 * once == 2 * count == len(sink.times),
    )
    p99 = percentile([arrivals[event_id] - at for event_id, at in sent_at.items()], 0.99)
    rig.report.figure("fresh events meanwhile", f"p99 {p99:.2f} s of {len(sent_at):,}", target="1 s", met=p99 < 1)

"""The scenario in which many endpoints hang, beside healthy ones on the same partitions."""

import asyncio
import time

import psutil

from tests.faults.checker import check
from tests.faults.lab import PATIENCE
from tests.faults.traffic import Gate, Traffic, quick
from tests.support.waiting import eventually

MAX_PARKING = 300  # seconds
MAX_GROWTH = 1.25  # of the dispatcher's memory, while the backlog grows from a third to all of it


async def hanging(lab, *, rate, sellers, endpoints, events, over, then_for, timeout, p99_under, on_recovery=None):
    """`sellers` times `endpoints` hang. Each gets `events` in `over` seconds, and recovers `then_for` later."""
    stack = await lab.stack(delivery_timeout=f"{timeout}s")
    dispatcher, *_ = await asyncio.gather(
        stack.serve("dispatcher"), stack.serve("fanout", "scheduler"), stack.serve("api"), stack.serve("projector")
    )
    gate, healthy = Gate(), await Traffic.start(lab, stack, [quick] * 4)
    stuck = await asyncio.gather(
        *(Traffic.start(lab, stack, [gate] * endpoints, max_attempts=20) for _ in range(sellers))
    )
    memory = []

    async with healthy.flowing(rate):
        began = time.time()
        for _ in range(events):
            await asyncio.gather(*(each.burst(1) for each in stuck), asyncio.sleep(over / events))
            memory.append(psutil.Process(dispatcher.pid).memory_info().rss >> 20)
        for _ in range(then_for):
            await asyncio.sleep(1)
            memory.append(psutil.Process(dispatcher.pid).memory_info().rss >> 20)
    gate.open()
    recovered_at, backlog = time.time(), sellers * endpoints * events
    if on_recovery:
        on_recovery()
    await eventually(
        lambda: sum(len(each.taken) for each in stuck),
        lambda taken: taken == backlog,
        timeout=MAX_PARKING + PATIENCE,
        what="the backlog to drain",
    )
    drain = time.time() - recovered_at

    verdict = await check(stack, healthy, *stuck)
    verdict.require_exactly_once()  # a row without a POST would be an attempt spent by waiting
    published = ((healthy.offered[post.headers["X-Event-Id"]], post.time) for post in healthy.receiver.requests)
    delays = sorted(arrived - at for at, arrived in published if at >= began)
    p99, early, peak = delays[len(delays) * 99 // 100], memory[events // 3], max(memory)
    verdict.require(p99 < p99_under, f"healthy endpoints waited {p99:.2f} s at the 99th percentile")
    verdict.require(peak <= early * MAX_GROWTH, f"memory grew from {early} MiB to {peak} MiB")
    verdict.measured = {
        "backlog": f"{backlog:,}",
        "healthy p99": f"{p99 * 1000:.0f} ms",
        "memory at a third of it": f"{early} MiB",
        "at most": f"{peak} MiB",
        "drained in": f"{drain:.0f} s",
    }
    return verdict

"""The scenario in which many endpoints hang, beside healthy ones on the same partitions."""

import asyncio
import time

import psutil

from reenvio.dispatcher.limits import MAX_PARKING, SLOTS
from reenvio.runtime.tasks import run_all
from tests.faults.checker import check
from tests.faults.lab import PATIENCE
from tests.faults.traffic import Traffic, quick
from tests.support.receiver import Gate
from tests.support.waiting import eventually

BYTES_PER_SLOT = 16 * 1024
UNEARNED_SLOTS = SLOTS // 2  # all that destinations which do not answer can take
MAX_GROWTH = 1.25  # of the dispatcher's memory, while the backlog grows from a third to all of it
BURST, BURST_AT_ONCE = 40, 6  # events for a slow but healthy endpoint, and the POSTs at once that it must earn


async def hanging(
    lab, *, rate, sellers, endpoints, events, weight, over, then_for, timeout, p99_under=None, on_recovery=None
):
    """`sellers` times `endpoints` hang. Each gets `events` in `over` seconds, and recovers `then_for` later.

    Each of those events is large enough to take `weight` slots. Together they want more than there are.
    """
    assert sellers * endpoints * events * weight > SLOTS
    stack = await lab.stack(delivery_timeout=f"{timeout}s")
    others = ["fanout", "scheduler"], ["api"], ["projector"]
    # Separate processes matter only where latency is judged.
    others = others if p99_under else [[role for roles in others for role in roles]]
    dispatcher, *_ = await asyncio.gather(stack.serve("dispatcher"), *(stack.serve(*roles) for roles in others))
    gate, slow = Gate(), Gate(after=0.2, opened=True)
    healthy, bursty = await Traffic.start(lab, stack, [quick] * 4), await Traffic.start(lab, stack, [slow])
    stuck = await asyncio.gather(
        *(Traffic.start(lab, stack, [gate] * endpoints, max_attempts=20) for _ in range(sellers))
    )
    padding, memory, ended_first = "x" * ((weight - 1) * BYTES_PER_SLOT), [], None

    async def until_slots_are_full():
        await eventually(
            lambda: gate.under_way * weight,
            lambda slots: slots >= 0.98 * UNEARNED_SLOTS,
            timeout=PATIENCE,
            what="hanging POSTs to fill the slots",
        )

    async def build_backlog():
        for number in range(events):
            await asyncio.gather(*(each.burst(1, padding=padding) for each in stuck), asyncio.sleep(over / events))
            if number == events // 3:  # full slots take memory, but from here on the backlog should not
                await until_slots_are_full()
            memory.append(psutil.Process(dispatcher.pid).memory_info().rss >> 20)
        for _ in range(then_for):
            await asyncio.sleep(1)
            memory.append(psutil.Process(dispatcher.pid).memory_info().rss >> 20)

    async def deliver_beside_full_slots():
        """A neighbour that had to wait for a slot could not finish this before a hanging POST has ended."""
        nonlocal ended_first
        await until_slots_are_full()
        await asyncio.gather(*(bursty.burst(1) for _ in range(BURST)))
        await eventually(lambda: len(bursty.taken), BURST.__eq__, timeout=PATIENCE, what="the burst to arrive")
        await healthy.wait_for_progress()
        ended_first = gate.ended

    async with healthy.flowing(rate):
        began = time.time()
        await run_all(build_backlog(), deliver_beside_full_slots())
    held = gate.most_at_once * weight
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

    verdict = await check(stack, healthy, bursty, *stuck)
    verdict.require_exactly_once()  # a row without a POST would be an attempt spent by waiting
    # A destination with nothing under way may always start one POST.
    verdict.require(held <= UNEARNED_SLOTS + sellers * endpoints * weight, f"hanging POSTs took {held} slots")
    verdict.require(ended_first == 0, "healthy endpoints were served only after hanging POSTs had ended")
    verdict.require(slow.most_at_once >= BURST_AT_ONCE, f"a burst earned only {slow.most_at_once} POSTs at once")
    published = ((healthy.offered[post.headers["X-Event-Id"]], post.time) for post in healthy.receiver.requests)
    delays = sorted(arrived - at for at, arrived in published if at >= began)
    p99, early, peak = delays[len(delays) * 99 // 100], memory[events // 3], max(memory)
    if p99_under:
        verdict.require(p99 < p99_under, f"healthy endpoints waited {p99:.2f} s at the 99th percentile")
    verdict.require(peak <= early * MAX_GROWTH, f"memory grew from {early} MiB to {peak} MiB")
    verdict.measured = {
        "backlog": f"{backlog:,}",
        "slots that it held": f"{held:,}",
        "healthy p99": f"{p99 * 1000:.0f} ms",
        "POSTs at once for a burst": str(slow.most_at_once),
        "memory at a third of the backlog": f"{early} MiB",
        "at most": f"{peak} MiB",
        "drained in": f"{drain:.0f} s",
    }
    return verdict

"""Scenarios in which many receivers hang, beside healthy ones on the same partitions."""

import asyncio
import time

from reenvio.dispatcher.limits import SLOTS
from reenvio.model.limits import BYTES_PER_SLOT, slots_for
from reenvio.runtime.tasks import run_all
from tests.faults.neighbourhood import Neighbourhood
from tests.faults.traffic import Traffic
from tests.support.receiver import Gate
from tests.support.waiting import PATIENCE, eventually

FULL = SLOTS // 4  # about as many slots as one seller's destinations can take without answering
BURST, BURST_AT_ONCE = 40, 6  # events for a slow but healthy endpoint, and the POSTs at once that it must get


async def _until_slots_are_full(under_way, weight):
    await eventually(
        under_way, lambda posts: posts * weight >= 0.98 * FULL, timeout=PATIENCE, what="hanging POSTs to fill the slots"
    )


async def endpoints(lab, *, partitions, sellers, each, events, weight, over, then_for, timeout, p99_under=None):
    """`sellers` times `each` endpoints hang. Each gets `events` in `over` seconds, and recovers `then_for` later.

    Each of those events is large enough to take `weight` slots. Together they want more than there are.
    """
    backlog = sellers * each * events
    assert backlog * weight > SLOTS
    place = await Neighbourhood.start(lab, partitions=partitions, delivery_timeout=f"{timeout}s")
    stack, gate, slow = place.stack, Gate(), Gate(after=0.2, opened=True)
    bursty = await Traffic.start(lab, stack, [slow])
    stuck = await asyncio.gather(*(Traffic.start(lab, stack, [gate] * each, max_attempts=20) for _ in range(sellers)))
    padding, ended_first = "x" * ((weight - 1) * BYTES_PER_SLOT), None

    async def build_backlog():
        for _ in range(events):
            await asyncio.gather(*(one.burst(1, padding=padding) for one in stuck), asyncio.sleep(over / events))
        await asyncio.sleep(then_for)

    async def deliver_beside_full_slots():
        """A neighbour that had to wait for a slot could not finish this before a hanging POST has ended."""
        nonlocal ended_first
        await _until_slots_are_full(lambda: gate.under_way, weight)
        await asyncio.gather(*(bursty.burst(1) for _ in range(BURST)))
        await eventually(lambda: len(bursty.taken), BURST.__eq__, timeout=PATIENCE, what="the burst to arrive")
        await place.healthy.wait_for_progress()
        ended_first = gate.ended

    async with place.measuring():
        await run_all(build_backlog(), deliver_beside_full_slots())
    slots, recovered_at = gate.most_at_once * weight, time.time()
    gate.open()
    await eventually(lambda: sum(len(one.taken) for one in stuck), backlog.__eq__, timeout=PATIENCE, what="the backlog")
    drain = time.time() - recovered_at

    verdict = await place.check(bursty, *stuck, p99_under=p99_under)
    verdict.require(slots <= SLOTS, f"hanging POSTs took {slots} slots")
    verdict.require(ended_first == 0, "healthy endpoints were served only after hanging POSTs had ended")
    verdict.require(slow.most_at_once >= BURST_AT_ONCE, f"a burst got only {slow.most_at_once} POSTs at once")
    verdict.measured |= {"slots taken": f"{slots:,}", "drained in": f"{drain:.0f} s"}
    return verdict


async def hosts(lab, *, partitions, count, padding, then_for, timeout, p99_under=None):
    """Every event has a postback to a new host that hangs. They come in 4 seconds, and recover `then_for` later."""
    place = await Neighbourhood.start(lab, partitions=partitions, delivery_timeout=f"{timeout}s")
    stuck = await place.add_load(lambda number: None, endpoints=0)
    await stuck.prepare(count, padding=padding)
    async with place.measuring():
        await stuck.publish(rate=count / 4)
        await _until_slots_are_full(lambda: len(stuck.sink.hanging), slots_for(padding))
        await asyncio.sleep(then_for)
    started = len(stuck.sink.posts)
    stuck.sink.recover()
    await stuck.until_taken()
    verdict = await place.check(p99_under=p99_under)
    verdict.require(started < count, "every hanging host got a slot")
    return verdict

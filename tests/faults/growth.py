"""Scenarios in which partitions are added, or a backlog outgrows its disk, while processes are killed."""

import asyncio
import random
from contextlib import AsyncExitStack

from tests.faults.checker import check
from tests.faults.lab import SHORT_SESSION
from tests.faults.soak import Processes
from tests.faults.traffic import Traffic, flaky, quick
from tests.support.groups import Groups
from tests.support.waiting import PATIENCE, eventually

PADDING = 20_000  # bytes in each event that is to fill the disk


async def _start(lab, seed, file_limit=None, **settings):
    stack, chance = await lab.stack(kafka_session_timeout=SHORT_SESSION, **settings), random.Random(seed)
    processes = Processes(lab, stack, None, chance, file_limit)
    await processes.start()
    return stack, processes, chance


async def _kill(processes, chance, times, *, within):
    """Mostly dispatchers, at seeded moments."""
    for _ in range(times):
        await asyncio.sleep(chance.uniform(0, within / times))
        await processes.strike("kill", chance.choice([0, 1, None]))


async def added_partitions(lab, *, rate, held, rounds, kills, seed=7):
    """Each round adds partitions while ordered endpoints have a backlog, and then lets the backlog go."""
    stack, processes, chance = await _start(lab, seed)
    groups = await lab.enter(Groups(stack))
    *_, paused = traffics = await asyncio.gather(
        Traffic.start(lab, stack, varied=True),
        Traffic.start(lab, stack, [quick, flaky], varied=True, ordered=True),
        Traffic.start(lab, stack, [quick, flaky] * 3, varied=True, ordered=True),
    )
    async with AsyncExitStack() as flows:
        await asyncio.gather(*(flows.enter_async_context(each.flowing(rate)) for each in traffics[:2]))
        for _ in range(rounds):
            await paused.change_endpoints(paused=True)
            await paused.burst(held)
            await processes.strike("growth")
            await _kill(processes, chance, kills, within=12)  # the hand-over takes about as long
            await processes.until_grown()
            await paused.change_endpoints(paused=False)
            await _kill(processes, chance, 1, within=1)
            await paused.burst(held // 4)

    verdict = await check(stack, *traffics, faults=lab.faults)
    verdict.require_every_outcome()
    last_used = max(each.partition for each, end in (await groups.ends("dispatcher")).items() if end)
    verdict.require(last_used >= stack.partitions, "no added partition was used")
    verdict.measured |= {
        "partitions": f"{stack.partitions} to {processes.partitions}",
        "kills": str(rounds * (kills + 1)),
    }
    return verdict


async def full_disk(lab, *, rate, held, disk, kills, is_known, seed=9):
    """A paused seller's backlog grows to several times a dispatcher's `disk`, in bytes.

    If that `is_known`, it is the budget. Otherwise it limits each file's size, so writes fail as on a full disk.
    """
    limit = {"backlog_disk": f"{disk // 1000}KB"} if is_known else {"file_limit": disk, "log_level": "warning"}
    stack, processes, chance = await _start(lab, seed, **limit)
    *others, hoarder = traffics = await asyncio.gather(
        Traffic.start(lab, stack, varied=True),
        Traffic.start(lab, stack, [quick, flaky], varied=True, ordered=True),
        Traffic.start(lab, stack, [quick, flaky], varied=True, padding=PADDING, ordered=True, paused=True),
    )

    async def over_budget():
        return sum([await each.metric("reenvio_backlog_over_budget_bytes") for each in processes.dispatchers])

    async with AsyncExitStack() as flows:
        await asyncio.gather(*(flows.enter_async_context(each.flowing(rate)) for each in others))
        await asyncio.gather(hoarder.burst(held), _kill(processes, chance, kills, within=3 * kills))
        await eventually(over_budget, lambda size: size > held * PADDING, timeout=PATIENCE)
        for each in others:
            await each.wait_for_progress()
        await hoarder.change_endpoints(paused=False)
        await _kill(processes, chance, kills, within=3 * kills)

    verdict = await check(stack, *traffics, faults=lab.faults)
    verdict.require_every_outcome()
    verdict.measured |= {
        "disk": f"{disk / 1e6:g} MB",
        "held": f"{len(hoarder.paths) * held * PADDING / 1e6:g} MB",
        "kills": str(2 * kills),
    }
    return verdict

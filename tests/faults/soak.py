"""The scenario in which a seed chooses fault after fault, under plain, ordered, paused and rate-limited endpoints."""

import asyncio
import random
from collections import Counter
from contextlib import AsyncExitStack, nullcontext, suppress

import aiohttp

from tests.faults.checker import check
from tests.faults.groups import Groups
from tests.faults.lab import PATIENCE, SHORT_SESSION
from tests.faults.traffic import Traffic, flaky, quick
from tests.support.waiting import eventually

ROLES = ("dispatcher", "dispatcher", "fanout", "scheduler", "projector")
FAULTS = ("kill",) * 9 + ("freeze",) * 6 + ("rebalance",) * 4 + ("broker restart",)


class _Processes:
    """A process for each of ROLES, and the faults that can strike them."""

    def __init__(self, lab, stack, broker, chance):
        self._lab, self._stack, self._broker, self._chance = lab, stack, broker, chance
        self._running = {}

    async def start_missing(self):
        for place, role in enumerate(ROLES):
            if place not in self._running or not self._running[place].running:
                self._running[place] = await self._stack.serve(role, wait=False)
        await asyncio.gather(*(each.ready() for each in self._running.values()))

    async def strike(self, fault):
        victim = self._running[self._chance.randrange(len(ROLES))]
        is_harmless = fault in ("kill", "freeze") and "dispatcher" not in victim.roles
        with nullcontext() if is_harmless else self._lab.fault():
            if fault == "kill":
                await victim.kill()
            elif fault == "freeze":  # for less or for more than a session
                victim.freeze()
                await asyncio.sleep(self._chance.uniform(0.5, 5))
                victim.thaw()
            elif fault == "rebalance":
                await self._running[self._chance.randrange(2)].stop()
            else:
                await self._broker.kill()
                await self._broker.start()
            await self.start_missing()

    async def restart_dispatchers(self):
        """What a frozen one wrote late stays in the backlog until its partition is next restored."""
        with self._lab.fault():
            await asyncio.gather(self._running[0].stop(), self._running[1].stop())
            await self.start_missing()


async def soak(lab, *, rate, faults, deliveries, seed=12):
    [broker], chance = (await lab.use_own_kafka()).nodes, random.Random(seed)
    stack = await lab.stack(partitions=4, kafka_session_timeout=SHORT_SESSION)
    processes = _Processes(lab, stack, broker, chance)
    await asyncio.gather(stack.serve("api"), processes.start_missing())
    _, _, paused, limited = traffics = await asyncio.gather(
        Traffic.start(lab, stack),
        Traffic.start(lab, stack, [quick, flaky], ordered=True),
        Traffic.start(lab, stack, [quick, flaky], ordered=True),
        Traffic.start(lab, stack, [quick, flaky], rate_limit=rate / 2),
    )
    kinds = list(dict.fromkeys(FAULTS))  # each comes at least once
    plan = kinds + chance.choices(FAULTS, k=faults - len(kinds))

    async with AsyncExitStack() as flows:
        await asyncio.gather(*(flows.enter_async_context(each.flowing(rate)) for each in traffics))
        for fault in plan:
            with suppress(aiohttp.ClientError, AssertionError):  # the API may still be reconnecting to the broker
                await paused.change_endpoints(paused=chance.random() < 0.5)
            await asyncio.sleep(chance.uniform(0, 1))
            await processes.strike(fault)
        await eventually(lambda: paused.change_endpoints(paused=False), lambda _: True, timeout=PATIENCE)
        await limited.change_endpoints(rate_limit=None)
        await eventually(
            lambda: sum(len(each.accepted) * len(each.paths) for each in traffics), deliveries.__le__, timeout=3600
        )
    async with Groups(stack) as groups:
        await groups.until_idle("fanout", "dispatcher")
    await processes.restart_dispatchers()

    verdict = await check(stack, *traffics, faults=lab.faults)
    verdict.measured = {f"{fault}s": str(times) for fault, times in Counter(plan).items()}
    verdict.measured["out of order"] = str(verdict.disordered)
    return verdict

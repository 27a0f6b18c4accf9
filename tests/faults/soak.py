"""The scenario in which a seed chooses fault after fault, under plain, ordered, paused and rate-limited endpoints."""

import asyncio
import json
import random
import resource
from collections import Counter
from contextlib import AsyncExitStack, nullcontext, suppress

import aiohttp

from reenvio.runtime.tasks import background, every
from tests.faults.checker import check
from tests.faults.lab import SHORT_SESSION
from tests.faults.traffic import Traffic, flaky, quick
from tests.support.groups import Groups
from tests.support.topics import grow_topics
from tests.support.waiting import PATIENCE, eventually

ROLES = ("dispatcher", "dispatcher", "fanout", "scheduler", "projector")
FAULTS = ("kill",) * 9 + ("freeze",) * 6 + ("rebalance",) * 4 + ("broker restart", "growth")
GROWING = ("deliveries", "bulk", "urgent", "backlog", "backlog-sizes")  # the runbook's


class Processes:
    """A process for each of ROLES, and the faults that can strike them. No dispatcher's file can pass `file_limit`."""

    def __init__(self, lab, stack, broker, chance, file_limit=None):
        self._file_limit = file_limit
        self._lab, self._stack, self._broker, self._chance = lab, stack, broker, chance
        self._running = {}
        self._ended = set()  # by a fault
        self.partitions = stack.partitions

    @property
    def dispatchers(self):
        return self._running[0], self._running[1]

    async def start(self):
        """Start the API too. From then on, the scenario fails as soon as a process ends by itself."""
        await asyncio.gather(self._stack.serve("api"), self._start_missing())
        await self._lab.enter(background(every(1, self._check_running)))

    def _check_running(self):
        for each in set(self._stack.processes) - self._ended:
            assert each.running, f"{each.log} ends with {each.output()[-2000:]}"

    async def _start_missing(self):
        for place, role in enumerate(ROLES):
            if place not in self._running or self._running[place] in self._ended:
                self._running[place] = await self._stack.serve(role, wait=False)
                if self._file_limit and role == "dispatcher":
                    resource.prlimit(self._running[place].pid, resource.RLIMIT_FSIZE, (self._file_limit,) * 2)
        await asyncio.gather(*(each.ready() for each in self._running.values()))

    async def strike(self, fault, place=None):
        victim = self._running[self._chance.randrange(len(ROLES)) if place is None else place]
        is_harmless = fault == "growth" or (fault in ("kill", "freeze") and "dispatcher" not in victim.roles)
        with nullcontext() if is_harmless else self._lab.fault():
            if fault == "kill":
                self._ended.add(victim)
                await victim.kill()
            elif fault == "freeze":  # for less or for more than a session
                victim.freeze()
                await asyncio.sleep(self._chance.uniform(0.5, 5))
                victim.thaw()
            elif fault == "rebalance":
                self._ended.add(leaving := self._chance.choice(self.dispatchers))
                await leaving.stop()
            elif fault == "growth":
                await self._add_partitions()
            else:
                await self._broker.kill()
                await self._broker.start()
            await self._start_missing()

    async def restart_dispatchers(self):
        """What a frozen one wrote late stays in the backlog until its partition is next restored."""
        with self._lab.fault():
            self._ended.update(self.dispatchers)
            await asyncio.gather(*(each.stop() for each in self.dispatchers))
            await self._start_missing()

    async def until_grown(self):
        """Until each partition has handed over the work that now belongs in another."""

        async def handed_over():
            records = [json.loads(each.value) for each in await self._stack.read("started")]
            return {each["partition"] for each in records if each.get("of") == self.partitions}

        await eventually(handed_over, set(range(self.partitions)).__eq__, timeout=PATIENCE)

    async def _add_partitions(self):
        """One topic after another, as the runbook does. Reenvio starts to use them a few seconds later."""
        self.partitions += self._chance.randint(1, 2)
        for topic in GROWING:
            await grow_topics(self._stack.brokers, self.partitions, self._stack.topic(topic))
            await asyncio.sleep(self._chance.uniform(0, 0.5))


async def soak(lab, *, rate, faults, deliveries, disk, seed=12):
    """`disk` is a dispatcher's budget, which the held work outgrows again and again."""
    [broker], chance = (await lab.use_own_kafka()).nodes, random.Random(seed)
    stack = await lab.stack(partitions=4, kafka_session_timeout=SHORT_SESSION, backlog_disk=disk)
    processes = Processes(lab, stack, broker, chance)
    await processes.start()
    _, _, paused, limited = traffics = await asyncio.gather(
        Traffic.start(lab, stack, varied=True),
        Traffic.start(lab, stack, [quick, flaky], varied=True, ordered=True),
        Traffic.start(lab, stack, [quick, flaky], varied=True, ordered=True),
        Traffic.start(lab, stack, [quick, flaky], varied=True, rate_limit=rate / 2),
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
    verdict.require_every_outcome()
    verdict.require(any("outgrown the disk" in each.output() for each in stack.processes), "the disk was enough")
    verdict.measured["out of order"] = str(verdict.disordered)
    return verdict

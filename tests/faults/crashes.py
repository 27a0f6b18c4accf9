"""Scenarios in which Reenvio's own processes are killed, replaced or frozen."""

import asyncio
import random
import time

from tests.faults.checker import check
from tests.faults.groups import Groups
from tests.faults.lab import PATIENCE, WORKERS
from tests.faults.traffic import Gate, Traffic, quick
from tests.support.waiting import eventually


async def kills(lab, *, rate, rounds, seed=4):
    """Each role, in a process of its own, is killed `rounds` times while it is at work."""
    stack = await lab.stack()
    roles = ("api", *WORKERS)
    processes = dict(zip(roles, await asyncio.gather(*map(stack.serve, roles)), strict=True))
    traffic, groups = await Traffic.start(lab, stack), await lab.enter(Groups(stack))
    # The most POSTs that one uncommitted record leads to: an attempt may be followed by one retry.
    posts_per_record = {"fanout": len(traffic.paths) + 1, "dispatcher": 2, "scheduler": 1}

    async def hound(role):
        chance, uncommitted = random.Random(f"{seed} {role}"), 0
        for _ in range(rounds):
            await asyncio.sleep(chance.uniform(0.1, 2))
            await processes[role].kill()
            starting = asyncio.create_task(stack.serve(role))
            if role in posts_per_record:
                uncommitted += posts_per_record[role] * await groups.lag(role)
            processes[role] = await starting
        return uncommitted

    async with traffic.flowing(rate):
        allowed = sum(await asyncio.gather(*map(hound, roles)))
    verdict = await check(stack, traffic)
    verdict.require(verdict.repeats <= allowed, f"{verdict.repeats} repeats, with only {allowed} POSTs uncommitted")
    verdict.measured = {"kills": str(rounds * len(roles)), "uncommitted at the kills": f"{allowed:,}"}
    return verdict


async def rolling(lab, *, rate, replaced, session):
    """From one worker to three, `replaced` of them restarted in turn, and back to one."""
    stack = await lab.stack(partitions=3, kafka_session_timeout=session, delivery_timeout="10m")
    _, *workers = await asyncio.gather(stack.serve("api"), stack.serve(*WORKERS))
    traffic, gate = await Traffic.start(lab, stack), Gate()
    hanging = await Traffic.start(lab, stack, [gate] * 6)
    await hanging.burst(2)
    await hanging.receiver.received(12, timeout=PATIENCE)
    leaving, pauses = [], []

    async def add():
        workers.append(await stack.serve(*WORKERS))
        await traffic.moves_on()

    async def remove():
        # It stays until its hanging POSTs end, but its partitions must move on without waiting for that.
        worker, joins = workers.pop(0), _joins(workers[0])
        leaving.append(asyncio.create_task(worker.stop(grace=10 * PATIENCE)))
        began = time.monotonic()
        await eventually(lambda: _joins(workers[0]) > joins, timeout=PATIENCE, what="the dispatchers to rebalance")
        pauses.append(time.monotonic() - began)
        await traffic.moves_on()

    async with traffic.flowing(rate):
        for step in (add, add, *(remove, add) * replaced, remove, remove):
            await step()
    gate.open()
    statuses = await asyncio.gather(*leaving)
    verdict, behind_gate = await check(stack, traffic), await check(stack, hanging)
    verdict.require_exactly_once()
    behind_gate.require_none("unrecorded")
    verdict.broken += [f"of the hanging POSTs, {each}" for each in behind_gate.broken]
    verdict.require(not any(statuses), f"workers exited with {statuses}")
    verdict.measured = {"stops": str(len(leaving)), "longest hand-over": f"{max(pauses):.1f} s"}
    return verdict


def _joins(process):
    return sum('"joined"' in line and ".dispatcher" in line for line in process.output().splitlines())


async def frozen(lab, *, rate, session):
    """A worker with a queue is frozen until another has done all of its work, and then thawed."""
    stack = await lab.stack(kafka_session_timeout=session, delivery_timeout="10m")
    _, sleeper = await asyncio.gather(stack.serve("api"), stack.serve(*WORKERS))
    traffic, paced = await Traffic.start(lab, stack), await Traffic.start(lab, stack, [quick], rate_limit=5)
    groups = await lab.enter(Groups(stack))

    async def queued():
        async with stack.http.get(f"{sleeper.url}/metrics") as answer:
            [line] = [line for line in (await answer.text()).splitlines() if line.startswith("reenvio_posts_queued")]
        return int(float(line.split()[1]))

    async with traffic.flowing(rate):
        while (stale := await queued()) < 15:
            # No more than its queue holds: what is parked may be repeated, whoever has the partition.
            await asyncio.gather(*(paced.publish() for _ in range(24 - len(paced.accepted) + len(paced.taken))))
            await groups.until_committed("fanout")  # or the next fan-out would make them again
        sleeper.freeze()
        await stack.serve(*WORKERS)
        await eventually(lambda: len(paced.taken) == len(paced.accepted), timeout=PATIENCE, what="the takeover")
        await traffic.moves_on()
        joins, before = _joins(sleeper), len(paced.receiver.requests)
        sleeper.thaw()
        await eventually(lambda: _joins(sleeper) > joins, timeout=PATIENCE, what="the thawed worker to join again")
    verdict = await check(stack, traffic, paced)
    # It may finish the one POST that it had begun.
    late = len(paced.receiver.requests) - before
    verdict.require(late <= 1, f"{late} POSTs came from the stale queue")
    verdict.measured = {"queued when frozen": str(stale), "of them sent after the thaw": str(late)}
    return verdict

"""Scenarios in which Reenvio's own processes are killed, replaced or frozen."""

import asyncio
import random
import time
from contextlib import nullcontext

from tests.faults.checker import check
from tests.faults.lab import SHORT_SESSION
from tests.faults.repeats import Crashes
from tests.faults.traffic import Traffic, flaky, quick
from tests.support.groups import Groups
from tests.support.receiver import Gate
from tests.support.stack import ROLES, WORKERS
from tests.support.waiting import PATIENCE, eventually

SENDING_ROLES = ("fanout", "dispatcher", "scheduler")  # whose records lead to POSTs


async def serve_each_role(stack):
    return dict(zip(ROLES, await asyncio.gather(*map(stack.serve, ROLES)), strict=True))


async def kill_each_role(lab, stack, processes, crashes, *, rounds, seed):
    """Kill and restart each of `processes` at random times."""

    async def kill_repeatedly(role):
        chance = random.Random(f"{seed} {role}")
        for _ in range(rounds):
            await asyncio.sleep(chance.uniform(0.1, 2))
            with lab.fault() if role == "dispatcher" else nullcontext():
                await processes[role].kill()
            if role in SENDING_ROLES:
                await crashes.note(role)
            processes[role] = await stack.serve(role)

    await asyncio.gather(*map(kill_repeatedly, list(processes)))


async def kills(lab, *, rate, rounds, seed=4):
    """Each role, in a process of its own, is killed `rounds` times while it is at work."""
    stack = await lab.stack(kafka_session_timeout=SHORT_SESSION)
    processes = await serve_each_role(stack)
    traffic = await Traffic.start(lab, stack, varied=True)
    ordered = await Traffic.start(lab, stack, [flaky], varied=True, ordered=True)
    crashes = Crashes(stack, await lab.enter(Groups(stack)))
    async with traffic.flowing(rate), ordered.flowing(rate / 2):
        await kill_each_role(lab, stack, processes, crashes, rounds=rounds, seed=seed)
    verdict = await check(stack, traffic, ordered, faults=lab.faults)
    verdict.measured["kills"] = str(rounds * len(processes))
    await crashes.judge(verdict, traffic, ordered)
    return verdict


async def rolling(lab, *, rate, replaced, session):
    """From one worker to three, `replaced` of them restarted in turn, and back to one."""
    stack = await lab.stack(partitions=3, kafka_session_timeout=session, delivery_timeout="10m")
    _, *workers = await asyncio.gather(stack.serve("api"), stack.serve(*WORKERS))
    traffic, gate = await Traffic.start(lab, stack, varied=True, ordered=True), Gate()
    hanging = await Traffic.start(lab, stack, [gate] * 6)
    await hanging.burst(2)
    await hanging.receiver.received(12, timeout=PATIENCE)
    leaving, pauses = [], []

    async def add():
        workers.append(await stack.serve(*WORKERS))
        await traffic.wait_for_progress()

    async def remove():
        # It stays until its hanging POSTs end, but its partitions must move on without waiting for that.
        worker, joins = workers.pop(0), _joins(workers[0])
        leaving.append(asyncio.create_task(worker.stop(grace=10 * PATIENCE)))
        began = time.monotonic()
        await eventually(lambda: _joins(workers[0]) > joins, timeout=PATIENCE, what="the dispatchers to rebalance")
        pauses.append(time.monotonic() - began)
        await traffic.wait_for_progress()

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
    """A worker with waiting work is frozen until another has done all of its work, and then thawed."""
    stack = await lab.stack(kafka_session_timeout=session, delivery_timeout="10m")
    _, stalled = await asyncio.gather(stack.serve("api"), stack.serve(*WORKERS))
    traffic, paced = await Traffic.start(lab, stack), await Traffic.start(lab, stack, [quick], rate_limit=4)
    groups = await lab.enter(Groups(stack))
    crashes = Crashes(stack, groups)

    async def add_waiting_work():
        await asyncio.gather(*(paced.burst(1) for _ in range(24)))
        await groups.until_committed("fanout")  # or the next fan-out would make them again
        return len(paced.accepted) - len(paced.taken)

    async with traffic.flowing(rate):
        # On a busy machine, most of the first burst has been sent by the time that it is committed.
        stale = await eventually(add_waiting_work, lambda waiting: waiting >= 12, timeout=PATIENCE)
        with lab.fault():
            stalled.freeze()
        await crashes.note(*SENDING_ROLES)
        await crashes.note(*SENDING_ROLES)  # a write that the freeze interrupts times out, and is made once more
        other = await stack.serve(*WORKERS)
        await eventually(lambda: len(paced.taken) == len(paced.accepted), timeout=PATIENCE, what="the takeover")
        await traffic.wait_for_progress()
        joins, before = _joins(stalled), len(paced.receiver.requests)
        with lab.fault():
            stalled.thaw()
            await eventually(lambda: _joins(stalled) > joins, timeout=PATIENCE, what="the thawed worker to join again")
            late = len(paced.receiver.requests) - before
            await other.stop()  # so that whatever the thawed worker wrote late is restored, and the backlog empties
            await traffic.wait_for_progress()
    verdict = await check(stack, traffic, paced, faults=lab.faults)
    verdict.require(late <= 1, f"{late} POSTs came from stale work")  # it may finish the one that it had begun
    verdict.measured = {"waiting when frozen": str(stale), "of them sent after the thaw": str(late)}
    await crashes.judge(verdict, traffic, paced)
    return verdict

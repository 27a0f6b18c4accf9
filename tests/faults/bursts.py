"""A scenario in which the fan-out is killed, and stopped, while it has routed some records ahead of deferred ones."""

import asyncio
import heapq
from collections import Counter

from reenvio.kafka.connection import connect
from tests.faults.accounting import event_in
from tests.faults.checker import check
from tests.faults.lab import SHORT_SESSION
from tests.faults.neighbourhood import Load
from tests.faults.repeats import Crashes
from tests.faults.traffic import Traffic, quick
from tests.support.groups import Groups
from tests.support.waiting import PATIENCE, eventually

QUIET_EVENTS = 8  # in each burst
_TRIES = 4  # on a busy machine a burst may be over before the fan-out is interrupted, so each is twice the last


def _interleaved(*runs):
    """Spread each run of records evenly among the others, in its own order."""
    placed = ([(number / len(run), record) for number, record in enumerate(run)] for run in runs)
    return [record for _, record in heapq.merge(*placed, key=lambda each: each[0])]


async def interrupted(lab, *, partitions, heavy, ordered, rounds):
    """Each burst has `heavy` events of one seller, `ordered` varied ones of another, and a few of a third."""
    stack = await lab.stack(partitions=partitions, kafka_session_timeout=SHORT_SESSION)
    await asyncio.gather(stack.serve("api", "scheduler", "projector"), stack.serve("dispatcher"))
    kafka, groups = await lab.enter(connect(stack.parsed_settings)), await lab.enter(Groups(stack))
    load, crashes = await Load.start(lab, stack, kafka), Crashes(stack, groups)
    busy, quiet = [await Traffic.start(lab, stack, [quick], varied=True, ordered=True) for _ in range(2)]
    left_behind = {"stop": Counter(), "kill": Counter()}  # deferred records, by account

    async def interrupt(how, count):
        """Return whether that found an ordered event deferred."""
        await load.prepare(count)
        burst = _interleaved(load.take_prepared(), busy.records(ordered), quiet.records(QUIET_EVENTS))
        accounts = {
            (batch.topic, batch.partition, offset): (event_in(record.value) or {}).get("account")
            for batch in await kafka.writer.write(burst)
            for offset, record in enumerate(batch.records, batch.offset)
        }

        async def deferred():
            return Counter(map(accounts.get, await groups.deferred()))

        async def is_time():
            return (await deferred())[busy.seller.account] or not await groups.lag("fanout")

        fanout = await stack.serve("fanout", wait=False)
        await eventually(is_time, timeout=PATIENCE, what="records to be deferred")
        await getattr(fanout, how)()
        if how == "kill":
            await crashes.note("fanout")
        left_behind[how] += (found := await deferred())
        fanout = await stack.serve("fanout")
        await groups.until_idle("fanout", "dispatcher", timeout=2 * PATIENCE)
        await fanout.stop()
        return found[busy.seller.account]

    repeats = {}
    for how in left_behind:
        for _ in range(rounds):
            for misses in range(_TRIES):
                if await interrupt(how, heavy * 2**misses):
                    break
        repeats[how] = sum(posts.total() - len(posts) for posts in (load.sink.posts, busy.posts(), quiet.posts()))
    verdict = await check(stack, busy, quiet, timeout=2 * PATIENCE)
    verdict.require_every_outcome()
    await crashes.judge(verdict, busy, quiet)
    await load.compare(verdict)
    verdict.require(not repeats["stop"], f"{repeats['stop']} repeats with no crash")
    for how, accounts in left_behind.items():
        verdict.require(accounts[busy.seller.account], f"no {how} found an ordered event deferred")
        verdict.require(not accounts[quiet.seller.account], "the quiet seller's events were deferred")
        verdict.measured[f"deferred at the {how}s"] = f"{accounts.total():,}"
    return verdict

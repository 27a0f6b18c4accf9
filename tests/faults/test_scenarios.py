"""The fault scenarios in their quick size, and proof that their checks can fail."""

import asyncio
import json

import pytest

from tests.faults.checker import check
from tests.faults.lab import SHORT_SESSION
from tests.faults.repeats import Crashes
from tests.faults.scenarios import SCENARIOS
from tests.faults.traffic import Traffic, flaky, quick
from tests.support.groups import Groups
from tests.support.receiver import Gate
from tests.support.waiting import PATIENCE, eventually

AT_ONCE = 3  # they mostly wait


@pytest.fixture(scope="module")
async def runs(servers, request):
    """The selected scenarios, all under way."""
    room = asyncio.Semaphore(AT_ONCE)

    async def run(name):
        async with room, servers.for_scenario(name) as lab:
            return await SCENARIOS[name].run(lab, **SCENARIOS[name].quick)

    selected = [item.callspec.params["scenario"] for item in request.session.items if "runs" in item.fixturenames]
    tasks = {name: asyncio.create_task(run(name)) for name in selected}
    yield tasks
    for task in tasks.values():
        task.cancel()
    await asyncio.gather(*tasks.values(), return_exceptions=True)


@pytest.mark.parametrize(
    "scenario", [pytest.param(name, marks=[pytest.mark.slow] if each.slow else []) for name, each in SCENARIOS.items()]
)
async def test_the_promises_hold(runs, scenario):
    verdict = await runs[scenario]
    print(verdict)  # shown on a failure, or with -rP
    assert verdict.broken == []


async def test_the_checker_catches_offsets_that_were_committed_early(lab):
    stack = await lab.stack(kafka_session_timeout=SHORT_SESSION)
    dispatcher, _ = await asyncio.gather(
        stack.serve("dispatcher"), stack.serve("api", "fanout", "scheduler", "projector")
    )
    gate, groups = Gate(), await lab.enter(Groups(stack))
    traffic = await Traffic.start(lab, stack, [quick, gate])
    await traffic.burst(5)
    await traffic.receiver.received(10, timeout=PATIENCE)
    await traffic.seller.attempts(5, timeout=PATIENCE)

    # What a dispatcher that commits as it fetches would leave behind.
    await dispatcher.kill()
    await groups.commit("dispatcher", await groups.ends("dispatcher"))
    gate.open()
    await stack.serve("dispatcher")

    verdict = await check(stack, traffic)
    assert (verdict.deliveries, verdict.broken) == (10, ["5 lost", "5 unlisted", "5 vanished"])


async def test_the_checker_catches_a_doubled_chain_and_events_out_of_order(lab):
    stack = await lab.stack(partitions=1)
    await stack.serve()
    traffic = await Traffic.start(lab, stack, [flaky], ordered=True)
    await traffic.change_endpoints(ordered=False)
    await traffic.burst(5)
    await traffic.receiver.received(5, timeout=PATIENCE)
    # The dispatcher takes a copy with another code for another delivery, and gives it a chain of its own.
    copy = json.loads((await stack.read("deliveries"))[-1].value)
    copy["delivery"]["code"] += "x"
    await stack.produce(json.dumps(copy).encode(), topic="deliveries")
    await traffic.burst(6)  # the tenth event fails three times, and the eleventh is of the same charge

    verdict = await check(stack, traffic)
    assert verdict.doubled == 1
    assert 1 <= verdict.disordered <= 4
    assert verdict.broken == ["1 doubled", f"{verdict.disordered} disordered"]


async def test_the_checker_catches_a_repeat_of_what_was_committed_before_a_kill(lab):
    stack = await lab.stack(partitions=1, kafka_session_timeout=SHORT_SESSION)
    dispatcher, _ = await asyncio.gather(
        stack.serve("dispatcher"), stack.serve("api", "fanout", "scheduler", "projector")
    )
    gate, groups = Gate(), await lab.enter(Groups(stack))
    traffic, crashes = await Traffic.start(lab, stack, [quick, gate]), Crashes(stack, groups)
    await traffic.burst(5)
    await gate.holding(5)
    await groups.until_committed("fanout")
    await eventually(lambda: groups.uncommitted("dispatcher"), lambda places: len(places) == 5, timeout=PATIENCE)
    await dispatcher.kill()
    await crashes.note("dispatcher")

    # As if the next dispatcher ignored the commit. The kill explains the five held POSTs, but not the five others.
    await groups.commit("dispatcher", dict.fromkeys(await groups.ends("dispatcher"), 0))
    gate.open()
    await stack.serve("dispatcher")

    verdict = await check(stack, traffic)
    assert (verdict.repeats, verdict.broken) == (10, [])
    await crashes.judge(verdict, traffic)
    [broken] = verdict.broken
    assert broken.startswith("5 POSTs that no crash explains")

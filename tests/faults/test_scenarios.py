"""The fault scenarios in their quick size, and proof that their checker can fail."""

import asyncio

import pytest

from tests.faults.checker import check
from tests.faults.groups import Groups
from tests.faults.lab import PATIENCE
from tests.faults.scenarios import SCENARIOS
from tests.faults.traffic import Gate, Traffic, quick

AT_ONCE = 3  # they mostly wait


@pytest.fixture(scope="module")
async def plays(servers, request):
    """The selected scenarios, all under way."""
    room = asyncio.Semaphore(AT_ONCE)

    async def play(name):
        async with room, servers.bench(name) as lab:
            return await SCENARIOS[name].play(lab, **SCENARIOS[name].quick)

    selected = [item.callspec.params["scenario"] for item in request.session.items if "plays" in item.fixturenames]
    tasks = {name: asyncio.create_task(play(name)) for name in selected}
    yield tasks
    for task in tasks.values():
        task.cancel()
    await asyncio.gather(*tasks.values(), return_exceptions=True)


@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_the_promises_hold(plays, scenario):
    verdict = await plays[scenario]
    assert verdict.broken == []


async def test_the_checker_catches_offsets_that_were_committed_early(lab):
    stack = await lab.stack()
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
    assert (verdict.deliveries, verdict.broken) == (10, ["5 lost", "5 unlisted"])

import asyncio

import pytest

from reenvio.dispatcher import timers as module
from reenvio.dispatcher.timers import Timers
from reenvio.model.records import Chain
from reenvio.runtime.tasks import background
from tests.support.values import NOON
from tests.support.waiting import eventually
from tests.unit.limits_simulation import Simulation


async def turns_of_the_loop():
    for _ in range(50):
        await asyncio.sleep(0)


@pytest.mark.parametrize("step_says_so", [False, True])
async def test_a_step_repeats_while_there_is_work_and_then_rests_until_resumed(step_says_so):
    work, calls = [1, 2, 3], []

    def step():
        calls.append(work.pop() if work else None)
        return step_says_so and bool(work)

    timers = Timers(lambda: not step_says_so and bool(work))
    async with background(timers.every(0, step)):
        await turns_of_the_loop()
        assert calls == [3, 2, 1]
        work += [4, 5]
        timers.resume()
        await turns_of_the_loop()
        assert calls == [3, 2, 1, 5, 4]


async def test_a_rest_ends_by_itself(monkeypatch):
    monkeypatch.setattr(module, "LONGEST_REST", 0)
    calls = []
    async with background(Timers(lambda: False).every(0, lambda: calls.append(1))):
        await eventually(lambda: len(calls) > 2)


@pytest.mark.parametrize("paused", [False, True], ids=["sent", "held"])
def test_the_core_has_work_until_an_attempt_has_ended(paused):
    simulation, seen = Simulation(), []
    server = simulation.server("we_1", latency=10, paused=paused)
    simulation.send(server, at=1)
    simulation.change(server, at=6, paused=False)
    for moment in (0.5, 5):
        simulation.plan(moment, lambda: seen.append(simulation.core.has_work()))
    simulation.run()
    assert [*seen, simulation.core.has_work()] == [False, True, False]


def test_the_core_has_work_while_a_chain_has_expired_or_a_copy_is_being_restored():
    simulation = Simulation()
    core = simulation.core
    core.backlog.copies[0].save_chain(Chain("hook_1", NOON + 1000))
    assert not core.has_work()
    simulation.now = 1
    assert core.has_work()
    core.tick()
    assert not core.has_work()
    core.backlog.assign([0, 1], 2)
    assert core.has_work()
    core.backlog.close()

import asyncio
import time

import pytest

from reenvio.dispatcher.http.deadlines import Deadlines


async def wait_for_ever(deadlines, *, after=0):
    await asyncio.sleep(after)
    began = time.monotonic()
    with pytest.raises(TimeoutError), deadlines:
        await asyncio.Event().wait()
    return time.monotonic() - began


async def test_each_task_gets_its_whole_time_whenever_it_begins():
    deadlines = Deadlines(0.03)
    assert min(await asyncio.gather(*(wait_for_ever(deadlines, after=n / 100) for n in range(9)))) >= 0.03


async def test_a_task_that_has_left_the_block_is_not_cancelled_later():
    with (deadlines := Deadlines(0.01)):
        pass
    await asyncio.create_task(wait_for_ever(deadlines))
    assert asyncio.current_task().cancelling() == 0


async def test_a_cancellation_from_outside_is_no_timeout():
    task = asyncio.create_task(wait_for_ever(Deadlines(60)))
    await asyncio.sleep(0.01)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task

import asyncio
import time

from reenvio.dispatcher.http.deadlines import Deadlines
from tests.support.waiting import eventually


async def test_each_item_gets_its_own_time_and_a_removed_one_never_expires():
    waited = {}
    deadlines = Deadlines(0.03, lambda item: waited.setdefault(item[0], time.monotonic() - item[1]))
    for number in range(9):
        deadlines.add(item := (number, time.monotonic()))
        if number % 3 == 0:
            deadlines.remove(item)
        await asyncio.sleep(0.01)
    await eventually(lambda: 8 in waited)
    assert list(waited) == [1, 2, 4, 5, 7, 8]
    assert min(waited.values()) >= 0.03

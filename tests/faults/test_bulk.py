"""What a dispatcher sends first when both `deliveries` and `bulk` have a backlog."""

import asyncio
import json

import pytest

from tests.faults.neighbourhood import Neighbourhood

pytestmark = pytest.mark.slow


async def test_little_of_bulk_goes_ahead_of_work_that_was_within_its_share(lab):
    place = await Neighbourhood.start(lab, partitions=2, without=["dispatcher"])
    heavy = await place.add_load(sellers=20)
    for _ in range(4):  # each second has its own shares
        await heavy.prepare(6000)
        await heavy.publish()
        await asyncio.sleep(1)
    await place.groups.until_idle("fanout")
    within = {json.loads(each.value)["delivery"]["event_id"] for each in await place.stack.read("deliveries")}
    assert len(within) < heavy.owed / 2

    await place.serve("dispatcher")
    await heavy.until_taken()
    sent_by_the_last = max(number for number, each in enumerate(heavy.sink.event_ids, 1) if each in within)
    assert sent_by_the_last < 1.5 * len(within)

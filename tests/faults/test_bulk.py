"""What a dispatcher sends first when both `deliveries` and `bulk` have a backlog."""

import json

import pytest

from tests.faults.neighbourhood import Neighbourhood

pytestmark = pytest.mark.slow


async def test_little_of_bulk_goes_ahead_of_work_that_was_within_its_share(lab):
    place = await Neighbourhood.start(lab, partitions=2, without=["fanout", "dispatcher"])
    heavy = await place.add_load(sellers=20)
    for _ in range(4):  # each burst has its own shares
        await heavy.prepare(4000)
        await heavy.publish_in_one_second()
        await place.serve("fanout")
        await place.groups.until_idle("fanout")
        await place.roles["fanout"].stop()
    within = {json.loads(each.value)["delivery"]["event_id"] for each in await place.stack.read("deliveries")}
    assert 5000 < len(within) < heavy.owed / 2

    await place.serve("dispatcher")
    await heavy.until_taken()
    assert len(within.intersection(heavy.sink.event_ids[:4000])) > 2600  # half, if both were fetched alike

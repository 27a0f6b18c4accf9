"""Scenarios in which one seller or many have far more work than a dispatcher can do at once, for a quick receiver."""

import time

from tests.faults.neighbourhood import Neighbourhood
from tests.support.sink import FAILURE, OK

MOST_OVERTAKEN = 0.5  # in one shared queue, nearly all of a flood would go ahead of a healthy delivery


async def judge(place, heavy, began, p99_under):
    verdict, overtaken = await place.check(p99_under=p99_under), await place.most_overtaken_by(heavy)
    verdict.require(overtaken < MOST_OVERTAKEN, f"a healthy delivery waited for {overtaken:.0%} of the flood")
    verdict.measured["drained in"] = f"{heavy.sink.times[-1] - began:.0f} s"
    return verdict


async def events(lab, *, partitions, count, rate=None, padding=0, p99_under=None, p99_share=None, **load):
    """Published at `rate`, or at once. `p99_share` limits the healthy p99 to that share of the flood's duration.

    `load` is for `add_load`.
    """
    place = await Neighbourhood.start(lab, partitions=partitions)
    heavy = await place.add_load(**load)
    await heavy.prepare(count, padding=padding)
    began = await (beside(place, heavy, rate) if rate or p99_under or p99_share else _ahead(place, heavy))
    return await judge(place, heavy, began, p99_share * (heavy.sink.times[-1] - began) if p99_share else p99_under)


async def beside(place, heavy, rate=None):
    async with place.measuring():
        began = time.time()
        await heavy.publish(rate)
        await heavy.until_taken()
    return began


async def _ahead(place, heavy):
    """Put the whole flood ahead of ten healthy events, which are within their share however slow the machine is."""
    await place.roles["fanout"].stop()
    began = time.time()
    await heavy.publish_in_one_second()
    await place.healthy.burst(10)
    await place.serve("fanout")
    await heavy.until_taken()
    await place.note_waits(began, time.time())
    return began


async def retries(lab, *, partitions, count, p99_under=None):
    """They are all due at once, because the scheduler was down."""
    place = await Neighbourhood.start(lab, partitions=partitions, without=["scheduler"])
    heavy = await place.add_load(lambda number: FAILURE if number == 1 else OK)
    await heavy.prepare(count)
    await heavy.publish()
    await heavy.until_posted()
    await place.groups.until_idle("dispatcher", "projector")
    heavy.sink.times.clear()
    async with place.measuring():
        await place.serve("scheduler")
        await heavy.until_taken()
    return await judge(place, heavy, heavy.sink.times[0], p99_under)

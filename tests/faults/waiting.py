"""Scenarios in which much of one seller's work waits for its rate limit."""

import asyncio
import time

from tests.faults.neighbourhood import Neighbourhood
from tests.support.paths import ENDPOINTS

MOST_RECORDS = 1000  # a minute


async def _hold(lab, partitions, events, rate, **fields):
    place = await Neighbourhood.start(lab, partitions=partitions)
    limited = await place.add_load(rate_limit=1, **fields)
    await limited.prepare(events)
    await limited.publish(rate)
    for role in ("fanout", "dispatcher"):
        await place.groups.until_committed(role)
    return place, limited


async def _lift(limited):
    await limited.seller.patch(f"{ENDPOINTS}/{limited.endpoints[0]['id']}", {"rate_limit": None})
    await limited.until_taken()


async def rate_limited(lab, *, partitions, events, watch_for):
    """Waiting writes nothing: there are only the records of one POST a second."""
    place, limited = await _hold(lab, partitions, events, rate=None)
    began, before, sent = time.monotonic(), await place.groups.records_written(), len(limited.sink.times)
    await asyncio.sleep(watch_for)
    records, posts = await place.groups.records_written() - before, len(limited.sink.times) - sent
    minutes = (time.monotonic() - began) / 60
    await _lift(limited)
    verdict = await place.check()
    verdict.require(records / minutes < MOST_RECORDS, f"{records / minutes:.0f} records were written in a minute")
    verdict.measured = {"records a minute": f"{records / minutes:,.0f}", "POSTs a minute": f"{posts / minutes:.0f}"}
    return verdict


async def limit_lifted(lab, *, partitions, events, max_concurrency, within=None):
    """The backlog goes at once, and oldest first, as far as POSTs that run at the same time can show."""
    place, limited = await _hold(lab, partitions, events, rate=events / 2, max_concurrency=max_concurrency)
    began, sent = time.time(), len(limited.sink.times)
    await _lift(limited)
    seconds = limited.sink.times[-1] - began

    arrived = {event_id: rank for rank, event_id in enumerate(limited.sink.event_ids[sent:])}
    published = [event_id for event_id in limited.event_ids if event_id in arrived]
    displaced = max(abs(rank - arrived[event_id]) for rank, event_id in enumerate(published))
    verdict = await place.check()
    verdict.require(displaced < events / 5, f"a delivery arrived {displaced} places from its turn")
    verdict.require(within is None or seconds < within, f"the backlog took {seconds:.0f} s")
    verdict.measured = {"all sent in": f"{seconds:.1f} s", "most places from its turn": str(displaced)}
    return verdict

"""Paths, and steps that many of these tests take."""

import asyncio

from reenvio.model.times import format_time
from reenvio.runtime.clock import now
from tests.api.steps import ATTEMPTS, DELIVERIES, ENDPOINTS, refused
from tests.support.waiting import eventually

PAUSES, CANCELLATIONS, ERASURES, REPLAYS = (
    f"/v1/admin/{name}" for name in ("pauses", "cancellations", "erasures", "replays")
)


async def this_moment():
    """A time after all that has happened, and before all that will."""
    await asyncio.sleep(0.002)
    moment = format_time(now())
    await asyncio.sleep(0.002)
    return moment


async def held(caller, endpoint, count):
    path = f"{ENDPOINTS}/{endpoint['id']}"
    await eventually(lambda: caller.get(path), lambda seen: seen["backlog"]["count"] == count)


async def refusals_by_hand(caller, attempt):
    """The status and reason of a retry, and of a resend."""
    paths = f"{ATTEMPTS}/{attempt['id']}/retry", f"{DELIVERIES}/{attempt['code']}/resend"
    return {(error["status"], error["reason"]) for error in [await refused(caller, "POST", path) for path in paths]}


async def ended(fetch, started):
    """An erasure or a replay, once it is no longer running."""
    return await eventually(lambda: fetch(started.id), lambda seen: seen.status != "running", timeout=60)

"""Makes an endpoint miss events, and watches what a replay then does."""

from tests.support.endpoints import change
from tests.support.events import publish_many
from tests.support.waiting import eventually

EVER = {"from": "2020-01-01"}


async def miss(seller, count, *receivers, **controls):
    """Give each receiver an endpoint that was disabled for `count` events. Return their ids, then the endpoints."""
    endpoints = [await seller.add_endpoint(each.url, enabled=False, **controls) for each in receivers]
    ids = await publish_many(seller, count)
    await seller.attempts(count * len(endpoints))
    return ids, *[await change(seller, each, enabled=True) for each in endpoints]


async def dry_run(seller, **fields):
    return (await seller.post("/v1/replays", EVER | fields | {"dry_run": True}, expect=200))["total"]


async def start(seller, **fields):
    return await seller.post("/v1/replays", EVER | fields, expect=202)


async def reaches(seller, replay, *, timeout=60, **wanted):
    """Wait until the replay shows these values, and return it."""
    return await eventually(
        lambda: seller.get(f"/v1/replays/{replay['id']}"),
        lambda seen: wanted.items() <= seen.items(),
        timeout=timeout,
        what=f"a replay with {wanted}",
    )


async def done(seller, replay):
    """Wait until the replay is done, and return its `total`, `succeeded` and `failed`."""
    replay = await reaches(seller, replay, status="done")
    return replay["total"], replay["succeeded"], replay["failed"]


async def recover(seller, **fields):
    return await done(seller, await start(seller, **fields))

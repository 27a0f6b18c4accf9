"""A replay to an ordered endpoint keeps each charge's order."""

import asyncio
import json

import pytest
from aiohttp import web

from tests.support.endpoints import change
from tests.support.replays import EVER, recover
from tests.support.waiting import eventually

STEPS = ["charge.created", "charge.paid", "charge.refunded"]
CHARGES = 12


class SlowOnPayments:
    """Notes the order in which each charge's POSTs end."""

    def __init__(self):
        self.ended = {}

    async def __call__(self, request):
        event = await request.json()
        await asyncio.sleep(0.15 if event["type"] == "charge.paid" else 0)
        self.ended.setdefault(event["data"]["object"]["id"], []).append(event["type"])
        return web.Response()


async def publish_charges(seller):
    """A third of the charges have their events' times in order, a third equal, and a third backwards.

    Half of the charges end in another partition, at a lower offset.
    """
    events = [
        seller.event(
            type=type,
            data={"object": {"id": f"ch_{charge}"}},
            created_at=f"2026-03-01T12:{30 + step * (charge % 3 - 1)}:00Z",
        )
        for charge in range(CHARGES)
        for step, type in enumerate(STEPS)
    ]
    moved = events[2::6]
    for partition, some in enumerate([[event for event in events if event not in moved], moved]):
        await seller.stack.produce(*(json.dumps(event).encode() for event in some), partition=partition)
    await eventually(lambda: seller.every("/v1/events"), lambda listed: len(listed) == len(events))


@pytest.mark.parametrize("how", ["replay", "backfill", "operator's replay", "operator's replay of too old events"])
async def test_each_charge_s_events_end_in_the_order_of_publication(stack, new_stack, new_receiver, how):
    if is_too_old := "too old" in how:
        stack = await new_stack(deliver_from="2100-01-01")
        await stack.serve()
    seller, shop = await stack.seller(), SlowOnPayments()
    receiver = await new_receiver(shop)
    # So few at once that a page of the seller's replay ends inside a charge.
    settings = {"ordered": True, "max_concurrency": 3}
    if how != "backfill":
        endpoint = await seller.add_endpoint(receiver.url, enabled=False, **settings)
    await publish_charges(seller)
    if how == "backfill":
        endpoint = await seller.add_endpoint(receiver.url, **settings)
    else:
        await seller.attempts(0 if is_too_old else 3 * CHARGES)
        await change(seller, endpoint, enabled=True)

    if how.startswith("operator"):
        whose = {"account": seller.account, "mode": "test", "include_too_old": True}
        await stack.admin.post("/v1/admin/replays", EVER | whose)
        await seller.attempts(3 * CHARGES, status="success")
    else:
        assert await recover(seller, endpoint_id=endpoint["id"], backfill=True) == (3 * CHARGES, 3 * CHARGES, 0)

    assert shop.ended == {f"ch_{charge}": STEPS for charge in range(CHARGES)}

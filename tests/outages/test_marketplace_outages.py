"""Automatic recovery of a parent's endpoint, whose children may be paused."""

import pytest

from reenvio.query.operations.recovery.outages import MOST_PROBED
from tests.support.child_pauses import hold_of, paused, suspended
from tests.support.events import produce_in_order, publish_many
from tests.support.marketplace import Marketplace
from tests.support.outages import at_rest, looked_at, probes
from tests.support.replays import reaches
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
async def market(stack, receiver):
    return await Marketplace.open(stack, receiver, max_attempts=1, events=["charge.*"], auto_recover=False)


async def dies(seller, market):
    event = await seller.publish()
    await market.parent.attempts(event_id=event["id"], status="dead")
    return event["id"]


async def test_probes_and_a_second_outage_go_past_a_suspended_child_which_is_sent_afterwards(market, shop):
    parent, child = market.parent, market.child
    of_child = await publish_many(child, MOST_PROBED + 20)
    await parent.attempts(len(of_child), status="dead", timeout=90)
    first = [await dies(market.sibling, market) for _ in range(2)]

    async with suspended(child):
        await market.change_endpoint(auto_recover=True)
        assert {each["account"] for each in await probes(parent, 2)} == {market.sibling.account}
        shop.come_back(2)
        await shop.has(first)
        [replay] = await eventually(lambda: parent.every("/v1/replays"))
        await reaches(parent, replay, status="running", succeeded=1, waiting=True, held_by=[hold_of(child)])

        second = [await dies(market.sibling, market) for _ in range(2)]
        await probes(parent, len(await probes(parent)) + 1)
        shop.come_back()
        await shop.has(second)
        [latest, earlier] = await eventually(lambda: parent.every("/v1/replays"), lambda found: len(found) == 2)
        assert earlier["status"] == "done"
        await reaches(parent, latest, status="running", waiting=True, held_by=[hold_of(child)])
        assert len(shop.taken) == 4
    await shop.has(of_child)
    await at_rest(parent)
    assert sorted(shop.taken) == sorted(of_child + first + second)


async def test_with_only_a_paused_child_s_deliveries_probing_waits_for_the_end_of_the_pause(market, shop):
    event_id = await dies(market.child, market)
    async with paused(market.child):
        await market.change_endpoint(auto_recover=True)
        shop.come_back()
        await looked_at(market.parent)
        assert await market.parent.stack.sql("select from requests where child = $1", market.child.account) == []
    await shop.has([event_id])


async def test_each_child_s_first_event_of_a_shared_charge_code_is_probed_and_the_rest_follow_in_order(market, shop):
    await market.change_endpoint(ordered=True)
    charges = []
    for seller in (market.child, market.sibling):
        events = [seller.event(data={"object": {"id": "ch_1"}}) for _ in range(3)]
        await produce_in_order(seller, *events)
        charges.append([each["id"] for each in events])
    await market.parent.attempts(6, status="dead")
    await market.change_endpoint(auto_recover=True)
    assert {each["event_id"] for each in await probes(market.parent, 3)} == {ids[0] for ids in charges}
    shop.come_back()
    await shop.has(charges[0] + charges[1])
    assert [[each for each in shop.taken if each in ids] for ids in charges] == charges

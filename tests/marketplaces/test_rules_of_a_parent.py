"""A rule that names the parent keeps apart children who share codes, and goes by a record's place in the input."""

import json

import pytest

from reenvio.model.times import MINUTE
from reenvio.runtime.clock import now
from tests.support.endpoints import change, held
from tests.support.marketplace import Marketplace
from tests.support.paths import EVENTS
from tests.support.stopped_copies import BUYER, all_answers, apply, sell, senders
from tests.support.topics import create_topic
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("owner", ["child", "parent"])
async def test_an_order_stands_only_for_the_charges_of_the_account_that_has_it(stack, receiver, owner):
    market = await Marketplace.open(stack, receiver, paused=True)
    seller = getattr(market, owner)
    others = [each for each in (market.parent, market.child, market.sibling) if each is not seller]
    await sell(seller)
    await sell(seller, id="evt_2", order_code=None)
    for other in others:
        await sell(other, "Ana", order_code="or_2")
    await held(market.parent, market.endpoint, 4)

    await apply(stack, "erase an order", market.parent, counts=2)

    await change(market.parent, market.endpoint, paused=False)
    await market.parent.attempts(4)
    assert senders(receiver) == sorted(each.account for each in others)
    assert BUYER not in await all_answers(market.parent)


async def test_a_corrected_event_with_its_old_timestamp_is_outside_the_parent_s_cancellation(stack, market):
    earlier = now()
    await apply(stack, "cancel a window", market.parent)
    await stack.produce(json.dumps(market.child.event()).encode(), timestamp_ms=earlier)
    assert [each["error"] for each in await market.parent.attempts()] == [None]


async def test_the_parent_s_erasure_covers_an_unread_event_from_a_clock_that_is_ahead(new_stack, receiver):
    stack = await new_stack(deliver_from="2020-01-01")
    stack.settings["event_topics"] = stack.topic("charges")
    await create_topic(stack.brokers, stack.topic("charges"))
    await stack.serve("api", "dispatcher", "projector")
    market = await Marketplace.open(stack, receiver)
    record = json.dumps(market.child.event(order_code="or_1")).encode()
    await stack.produce(record, topic="charges", timestamp_ms=now() + 30 * MINUTE)
    await apply(stack, "erase an order", market.parent)
    await stack.serve("fanout")
    assert [each["error"] for each in await market.parent.attempts()] == ["erased"]
    assert [bool(each["data"]) for each in await eventually(lambda: market.child.every(EVENTS))] == [True]

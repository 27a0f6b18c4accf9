"""A parent's copies of the events that a window passed over."""

import pytest

from tests.support.events import in_the_feed, produce_in_order
from tests.support.marketplace import Marketplace
from tests.support.paths import ACCOUNTS, EVENTS
from tests.support.receiver import event_ids
from tests.support.replays import EVER
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

CLOSED, OPENED = {"deliver_from": "2100-01-01"}, {"deliver_from": "2020-01-01", "send_missed": True}


async def change(seller, fields):
    await seller.stack.admin.patch(f"{ACCOUNTS}/{seller.account}", fields)


async def cancel(seller, event):
    rule = {"account": seller.account, "mode": "test", "event_ids": [event["id"]], "reason": "wrong"}
    await seller.stack.admin.post("/v1/admin/cancellations", rule)


def steps(seller, count):
    return [seller.event(data={"object": {"id": "ch_1", "step": step}}) for step in range(count)]


async def test_a_child_s_missed_events_go_to_the_parent_that_it_had_then(stack, market, new_receiver):
    await market.change_endpoint(ordered=True)
    child, own = await stack.seller(**CLOSED), await new_receiver()
    await child.add_endpoint(own.url)
    await produce_in_order(child, before := child.event())
    await change(child, {"parent": market.parent.account})
    await produce_in_order(child, *(events := steps(child, 5)))
    await change(child, {"parent": None})
    await produce_in_order(child, after := child.event())
    await cancel(child, at_child := events.pop(1))
    await cancel(market.parent, at_parent := events.pop(1))
    assert await market.parent.every(EVENTS) == []

    await change(child, OPENED)

    await child.attempts(6), await market.parent.attempts(3)
    assert market.received() == [(child.account, each["id"]) for each in events]
    assert sorted(event_ids(own)) == sorted(each["id"] for each in (before, at_parent, *events, after))
    assert at_child["id"] not in event_ids(own)
    assert len(await market.parent.every(EVENTS)) == 3


async def test_a_parent_s_missed_copies_go_only_to_endpoints_with_children_and_keep_their_bodies(
    stack, market, new_receiver
):
    parent, child, plain, own = market.parent, market.child, await new_receiver(), await new_receiver()
    await parent.add_endpoint(plain.url)
    await child.add_endpoint(own.url)
    await market.change_endpoint(ordered=True)
    await change(parent, CLOSED)
    await produce_in_order(child, *(events := steps(child, 4)))
    assert (await in_the_feed(parent, events[-1]))["not_sent_reason"] == "outside_window"
    await child.attempts(4)
    await cancel(child, events.pop(1))

    await change(parent, OPENED)

    await parent.attempts(3)
    assert market.received() == [(child.account, each["id"]) for each in events]
    assert [each.json["data"] for each in market.receiver.requests] == [each["data"] for each in events]
    assert (len(plain.requests), len(own.requests)) == (0, 4)
    # Retention counts from this time, and the body is only in the child's row.
    sql = "select scope, accepted_at from event_view where id = $1"
    accepted_at = dict(await stack.sql(sql, events[0]["id"]))
    assert accepted_at[f"test:{child.account}"] == accepted_at[f"test:{parent.account}"]
    [delivery] = (await child.get(f"{EVENTS}/{events[0]['id']}"))["deliveries"]
    assert delivery["status"] == "success"


async def test_too_old_copies_are_sent_once_by_the_operator_s_replay_or_by_moving_both_windows(
    new_stack, receiver, new_receiver
):
    stack = await new_stack(deliver_from="2100-01-01")
    await stack.serve()
    market, own, plain = await Marketplace.open(stack, receiver), await new_receiver(), await new_receiver()
    parent, child = market.parent, market.child
    await child.add_endpoint(own.url)
    await parent.add_endpoint(plain.url)
    await produce_in_order(child, replayed := child.event(type="a.b"), missed := child.event())
    assert (await in_the_feed(parent, missed))["not_sent_reason"] == "too_old"

    asked = EVER | {"mode": "test", "include_too_old": True, "event_type": "a.b"}
    for whose, total in (({"account": child.account}, 1), ({"account": parent.account}, 1), ({}, 2)):
        assert (await stack.admin.post("/v1/admin/replays", asked | whose | {"dry_run": True}))["total"] == total
    replay = await stack.admin.post("/v1/admin/replays", asked)
    await eventually(lambda: stack.admin.get(f"/v1/admin/replays/{replay['id']}"), lambda seen: seen["settled"])
    assert event_ids(receiver) == event_ids(own) == [replayed["id"]]

    await change(parent, OPENED)
    await change(child, OPENED)
    await parent.attempts(2), await child.attempts(2)
    last = await child.publish()
    await parent.attempts(3), await child.attempts(3)
    assert event_ids(receiver) == event_ids(own) == [replayed["id"], missed["id"], last["id"]]
    assert plain.requests == []

"""Which of a child's events reach its parent, and how."""

import json

import pytest

from tests.support.api import as_admin
from tests.support.marketplace import Marketplace, until_indexed_by_child
from tests.support.receiver import signed_by
from tests.support.waiting import eventually


async def test_a_child_s_event_reaches_both_accounts_and_its_body_is_stored_once(stack, market, new_receiver):
    own = await new_receiver()
    await market.child.add_endpoint(own.url)
    event = await market.child.publish()
    [at_parent], [at_child] = await market.receiver.received(), await own.received()
    assert at_parent.json == at_child.json | {"account": market.child.account}
    assert "account" not in at_child.json
    assert at_parent.headers["X-Account"] == market.child.account
    assert signed_by(at_parent, market.endpoint["secret"])

    [of_parent], [of_child] = await market.parent.attempts(), await market.child.attempts()
    assert (of_parent["endpoint_id"], of_parent["code"]) == (market.endpoint["id"], at_parent.headers["X-Hook-Id"])
    assert of_child["code"] == at_child.headers["X-Hook-Id"] != of_parent["code"]
    shown = await market.parent.get(f"/v1/webhook-deliveries/{of_parent['id']}")
    assert shown["payload_raw"] == at_parent.body.decode()
    stored = dict(await stack.sql("select scope, body = '{}' from event_view where id = $1", event["id"]))
    assert stored == {f"test:{market.parent.account}": True, f"test:{market.child.account}": False}

    await market.parent.post(f"/v1/webhook-events/{of_parent['code']}/resend")
    assert market.receiver.requests[1].body == at_parent.body


async def test_children_that_share_an_event_id_are_each_delivered(market):
    event = await market.child.publish()
    for other in (market.sibling, market.parent):
        await other.publish(**event | {"account": other.account})
    attempts = await market.parent.attempts(3)
    assert len({each["code"] for each in attempts}) == 3
    accounts = market.parent, market.child, market.sibling
    assert sorted(market.received()) == sorted((each.account, event["id"]) for each in accounts)
    assert len(await market.parent.every("/v1/events")) == 3


async def test_a_change_of_parent_acts_on_later_events_even_if_earlier_ones_are_yet_to_be_routed(new_stack, receiver):
    stack = await new_stack()
    await stack.serve("api", "dispatcher")
    market = await Marketplace.open(stack, receiver)
    seller, events = await stack.seller(), []
    for parent in (market.parent.account, None, market.parent.account):
        events.append(await seller.publish())
        await stack.admin.patch(f"/v1/admin/accounts/{seller.account}", {"parent": parent})
    events.append(await seller.publish())
    await stack.serve("fanout")
    await receiver.received(2)
    facts = await eventually(lambda: accepted(stack), lambda found: len(found) >= 6)
    copied = {each["id"] for each in facts if "child" in each}
    assert copied == {id_ for _, id_ in market.received()} == {events[1]["id"], events[3]["id"]}


async def accepted(stack):
    facts = [json.loads(each.value) for each in await stack.read("history")]
    return [each for each in facts if each["record"] == "event_accepted/1"]


async def test_a_pause_of_either_account_holds_the_copy_and_the_sibling_s_go_on(stack, market):
    await market.change_endpoint(ordered=True)
    pause = await stack.admin.post("/v1/admin/pauses", {"account": market.child.account, "reason": "fraud"})
    charge = {"object": {"id": "ch_1"}}
    held = [await market.child.publish(data=charge) for _ in range(3)]
    await held_at_endpoint(market, 3)
    sent = await market.sibling.publish(data=charge)
    await market.parent.attempts()
    await stack.admin.patch(f"/v1/admin/accounts/{market.parent.account}", {"suspended": True})
    last = await market.sibling.publish(data=charge)
    await stack.admin.delete(f"/v1/admin/pauses/{pause['id']}")
    await held_at_endpoint(market, 4)
    assert market.received() == [(market.sibling.account, sent["id"])]

    await stack.admin.patch(f"/v1/admin/accounts/{market.parent.account}", {"suspended": False})
    await market.receiver.received(5)
    assert [id_ for _, id_ in market.received()[1:] if id_ != last["id"]] == [each["id"] for each in held]


async def held_at_endpoint(market, count):
    path, admin = f"/v1/me/webhook-endpoints/{market.endpoint['id']}", as_admin(market.parent)
    await eventually(lambda: admin.get(path), lambda endpoint: endpoint["backlog"]["count"] == count)


@pytest.mark.slow
async def test_the_projector_indexes_the_history_by_child_once_it_has_a_copy(stack, market):
    await market.child.publish()
    await market.parent.attempts()
    await until_indexed_by_child(stack)
    assert len(await market.parent.attempts(account=market.child.account)) == 1

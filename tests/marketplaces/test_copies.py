"""Which of a child's events reach its parent, and how."""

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
    assert (await market.parent.get(f"/v1/webhook-deliveries/{of_parent['id']}"))[
        "payload_raw"
    ] == at_parent.body.decode()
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
    assert {account for account, _ in market.received()} == {
        each.account for each in (market.parent, market.child, market.sibling)
    }
    assert len(await market.parent.every("/v1/events")) == 3


async def test_an_erasure_of_the_child_clears_the_parent_s_copy_and_not_the_sibling_s(stack, market):
    event = await market.child.publish(order_code="or_1")
    await market.sibling.publish(order_code="or_1")
    await market.parent.attempts(2)
    await stack.admin.post(
        "/v1/admin/erasures", {"account": market.child.account, "mode": "test", "order_codes": ["or_1"]}
    )
    listed = await market.parent.every("/v1/events")
    assert {each["id"] for each in listed if not each["data"]} == {event["id"]}
    sql = "select id from event_view where scope = $1 and erased"
    marked = await eventually(lambda: stack.sql(sql, f"test:{market.parent.account}"))
    assert marked == [(event["id"],)]

"""An endpoint that includes children: saving it, filtering on the child, and what its receiver gets."""

import json

import pytest

from reenvio.client import verify
from tests.support.pages import Visitor, text_of
from tests.support.paths import ENDPOINTS
from tests.support.refusals import assert_invalid, refused
from tests.support.waiting import eventually


@pytest.mark.parametrize("base", [ENDPOINTS, "/v1/webhook-endpoints"])
async def test_it_is_made_once_and_changed_with_an_audit_entry(stack, market, new_receiver, base):
    parent, receiver, key = market.parent, await new_receiver(), {"Idempotency-Key": "one"}
    body = {"url": receiver.url, "include_children": True}
    made, again = [(await parent.request("POST", base, json=body, headers=key)).json for _ in range(2)]
    assert (made["include_children"], again) == (True, made)
    assert (await refused(parent, "POST", base, {"url": receiver.url}, headers=key))["reason"] == "key_reused"
    event = await market.child.publish()
    [request] = await receiver.received()
    received = verify(request.body, request.headers, made["secret"])
    assert (received["account"], received.get("event_id", received["id"])) == (market.child.account, event["id"])

    path = f"{base}/{made['id']}"
    assert (await parent.patch(path, {"description": "all"}))["include_children"]
    assert not (await parent.patch(path, {"include_children": False}))["include_children"]
    assert_invalid(await refused(parent, "PATCH", path, {"include_children": "yes"}), "include_children")
    later = await market.child.publish()
    assert [each["endpoint_id"] for each in await parent.attempts(event_id=later["id"])] == [market.endpoint["id"]]
    assert len((await parent.get(f"/v1/events/{later['id']}"))["deliveries"]) == 1
    await eventually(
        lambda: stack.admin.every("/v1/admin/audit", account=parent.account),
        lambda entries: (made["id"], "include_children") in [(each["target"], each["detail"]) for each in entries],
    )


async def test_a_filter_chooses_children(market, new_receiver):
    parent, sellers, own = market.parent, (market.parent, market.child, market.sibling), await new_receiver()
    saved = await market.change_endpoint(filter={"account": {"in": [market.child.account]}})
    await parent.add_endpoint(own.url, include_children=True, filter={"account": {"exists": False}})
    assert "warnings" not in saved
    for each in reversed(sellers):
        await each.publish(id="evt_1", charge_code="ch_1")
    await parent.attempts(2)
    assert market.received() == [(market.child.account, "evt_1")]
    assert [each.headers["X-Account"] for each in own.requests] == [parent.account]


async def test_a_condition_on_the_account_that_cannot_work_gets_a_warning(market, catalogue):
    of_child = {"account": market.child.account}
    assert "warnings" not in await market.change_endpoint(filter=of_child)
    [without] = (await market.parent.add_endpoint(market.receiver.url, filter=of_child))["warnings"]
    [own] = (await market.change_endpoint(filter={"account": {"ne": market.parent.account}}))["warnings"]
    assert ("set `include_children`" in without, "your own id" in own) == (True, True)
    page = await (await Visitor.by_key(market.parent)).request("GET", f"/dashboard/endpoints/{market.endpoint['id']}")
    assert "compares account with your own ID" in text_of(page)


async def test_a_standard_webhooks_receiver_can_tell_apart_events_that_share_an_id(market):
    for each in (market.parent, market.child, market.sibling):
        await each.publish(id="evt_1", charge_code="ch_1")
    by_account = {}
    for request in await market.receiver.received(3):
        standard = {name: value for name, value in request.headers.items() if name.startswith("webhook-")}
        assert verify(request.body, standard, market.endpoint["secret"])["id"] == "evt_1"
        by_account[request.headers["X-Account"]] = standard["webhook-id"]
    assert (len(set(by_account.values())), by_account[market.parent.account]) == (3, "evt_1")


async def test_a_preview_has_the_parent_s_request(stack, market, tmp_path):
    event = await market.child.publish(created_at="2026-03-01T12:00:00Z")
    (path := tmp_path / "events.json").write_text(json.dumps([event, event | {"deliver": False}]))
    shown, silent = map(json.loads, (await stack.cli("preview", "--json", path)).stdout.splitlines())
    [request], [post] = await market.receiver.received(), shown["requests"]
    assert (post["parent"], post["body"].encode()) == (market.parent.account, request.body)
    assert ("not_sent_reason" in shown, silent["not_sent_reason"], silent["requests"]) == (False, "deliver_false", [])

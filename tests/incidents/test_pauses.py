"""Holding one seller's deliveries or everybody's, and suspending an account."""

from urllib.parse import urlsplit

import pytest

from tests.support.api import Caller
from tests.support.attempts import failed_once, finished
from tests.support.endpoints import held
from tests.support.paths import ACCOUNTS, ENDPOINTS, EVENTS, PAUSES, REPLAYS
from tests.support.receiver import event_ids
from tests.support.refusals import assert_invalid, refusals_by_hand, refused
from tests.support.replays import EVER, dry_run


async def test_an_account_s_pause_holds_its_endpoints_and_postbacks_and_nobody_else_s(
    stack, operator, seller, new_receiver
):
    receiver, bystander, others = await new_receiver(), await stack.seller(), await new_receiver()
    endpoint, dead = await failed_once(seller, receiver, max_concurrency=1)
    receiver.answer(200)
    receiver.requests.clear()
    pause = await operator.pause("their\nserver  is being moved", account=seller.account)
    events = [await seller.publish(postback_url=f"{receiver.url}/pix", charge_code="ch_1") for _ in range(3)]
    await bystander.publish(postback_url=others.url)
    await others.received()
    await held(seller, endpoint, 3)

    assert receiver.requests == []
    assert [each async for each in operator.pauses()] == [pause]
    assert (pause.account, pause.reason) == (seller.account, "their server is being moved")
    deliveries = (await seller.get(f"{EVENTS}/{events[0]['id']}"))["deliveries"]
    assert [(each["status"], each["waiting_for"]) for each in deliveries] == [("pending", "pause")] * 2
    assert await refusals_by_hand(seller, dead) == {(409, "paused")}
    assert (await refused(seller, "POST", "/v1/replays", EVER))["reason"] == "paused"
    assert (await refused(stack.admin, "POST", REPLAYS, EVER | {"account": seller.account}))["reason"] == "paused"
    assert await dry_run(seller) == 1
    assert (await finished(seller, await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping")))["status"] == "success"

    await operator.resume(pause.id)
    requests = (await receiver.received(7))[1:]
    assert [each.json["id"] for each in requests if each.path == "/"] == [each["id"] for each in events]
    assert {each.headers["X-Attempt"] for each in requests} == {"1"}
    await stack.admin.delete(f"{PAUSES}/{pause.id}", expect=404)


async def test_a_pause_of_everybody_outlasts_an_account_s_own_and_shows_in_the_metrics(
    stack, operator, seller, receiver
):
    endpoint, [process] = await seller.add_endpoint(receiver.url), stack.processes
    own, everybody = await operator.pause("why", account=seller.account), await operator.pause("why")
    try:
        event = await seller.publish()
        assert await process.metric("reenvio_pauses") == 2
        await operator.resume(own.id)
        await held(seller, endpoint, 1)
        assert (await refused(stack.admin, "POST", REPLAYS, EVER))["reason"] == "paused"
        assert 0 < await process.metric("reenvio_pause_age_seconds") < 60
        assert receiver.requests == []
    finally:
        await operator.resume(everybody.id)
    await receiver.received()
    assert (event_ids(receiver), await process.metric("reenvio_pauses")) == ([event["id"]], 0)


async def test_a_suspended_account_is_locked_out_and_its_deliveries_wait(stack, operator, seller, receiver):
    endpoint, browser = await seller.add_endpoint(receiver.url), Caller(stack)
    signed_in = await browser.request("POST", "/dashboard/sign-in", data={"key": seller.token})
    browser.headers["Cookie"] = signed_in.headers["Set-Cookie"].partition(";")[0]
    link = urlsplit((await stack.admin.post(f"{ACCOUNTS}/{seller.account}/portal-links"))["url"]).path

    account = await operator.update_account(seller.account, suspended=True, name="Loja Nova")
    await seller.publish()
    await held(Caller(stack, stack.admin.token, {"account": seller.account, "mode": "test"}), endpoint, 1)

    assert (account.name, account.suspended, receiver.requests) == ("Loja Nova", True, [])
    await seller.get(ENDPOINTS, expect=403)
    assert [(await browser.request("GET", path)).status for path in ("/dashboard", link, "/dashboard/sign-in")] == [
        403,
        403,
        200,
    ]
    assert (await browser.request("POST", "/dashboard/sign-in", data={"key": seller.token})).status == 403

    assert (await operator.update_account(seller.account, suspended=False)).name == "Loja Nova"
    await receiver.received()
    assert (await browser.request("GET", "/dashboard")).status == 200
    assert (await browser.request("POST", link)).status == 303


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "reason"),
        ({"reason": " "}, "`reason`"),
        ({"reason": "why", "account": ""}, "`account`"),
        ({"reason": "why", "account": "nobody"}, "Unknown account 'nobody'"),
        ({"reason": "why", "acount": "loja"}, "acount"),
    ],
)
async def test_a_bad_pause_names_its_cause(stack, body, cause):
    assert_invalid(await refused(stack.admin, "POST", PAUSES, body), cause)

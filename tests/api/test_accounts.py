"""The operator's routes: accounts, their keys, and links to the dashboard."""

import asyncio
import re
from datetime import UTC, datetime

import pytest
from standardwebhooks import Webhook

from tests.support.api import Caller, unique, walk
from tests.support.paths import ACCOUNTS, ENDPOINTS
from tests.support.receiver import signed_by
from tests.support.refusals import assert_invalid, refused
from tests.support.waiting import eventually


async def test_an_account_s_keys_are_shown_only_when_it_is_opened(stack):
    made = await stack.admin.post(ACCOUNTS, {"name": "Padaria São João"}, expect=201)
    keys = made.pop("api_keys")
    assert made["id"].startswith("acct_")
    assert (keys["live"][:8], keys["test"][:8]) == ("sk_live_", "sk_test_")
    assert await stack.admin.get(f"{ACCOUNTS}/{made['id']}") == made
    assert made["name"] == "Padaria São João"

    listed = await stack.admin.every(f"{ACCOUNTS}/{made['id']}/keys")
    assert {key["mode"]: key["hint"] for key in listed} == {mode: key[-4:] for mode, key in keys.items()}
    stored = repr(listed) + repr([record.value for record in await stack.read("directory")])
    assert not any(key in stored for key in keys.values())


async def test_of_simultaneous_claims_to_an_id_one_wins(stack, via_other_api):
    body = {"id": unique("loja"), "name": "Loja"}
    callers = [stack.admin, via_other_api(stack.admin)] * 3
    answers = await asyncio.gather(*(caller.request("POST", ACCOUNTS, json=body) for caller in callers))

    won, *lost = sorted(answers, key=lambda answer: answer.status)
    assert (won.status, won.json["id"]) == (201, body["id"])
    assert [(each.status, each.json["error"]["code"]) for each in lost] == [(409, "invalid_state")] * 5
    await Caller(stack, won.json["api_keys"]["live"]).get(ENDPOINTS)


async def test_one_key_is_never_given_to_two_accounts(stack, via_other_api):
    body = {"name": "Loja", "api_keys": {"live": unique("brought")}}
    callers = [stack.admin, via_other_api(stack.admin)] * 3
    answers = await asyncio.gather(*(caller.request("POST", ACCOUNTS, json=body) for caller in callers))
    assert sorted(answer.status for answer in answers) == [201] + [409] * 5


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": ""}, "`name`"),
        ({"id": "a/b"}, "`id`"),
        ({"id": ".."}, "`id`"),
        ({"api_keys": {"live": "short"}}, "`api_keys.live`"),
        ({"api_keys": {"live": "sk_test_0123456789abcdef"}}, "live mode"),
        ({"api_keys": {"live": "0123456789abcdef", "test": "0123456789abcdef"}}, "differ"),
        ({"api_keys": {"sandbox": "0123456789abcdef"}}, "sandbox"),
        ({"postback_secrets": {"test": "short"}}, "`postback_secrets.test`"),
    ],
)
async def test_a_bad_account_is_refused(stack, fields, cause):
    assert_invalid(await refused(stack.admin, "POST", ACCOUNTS, {"name": "Loja"} | fields), cause)


async def test_a_seller_who_moves_in_keeps_its_keys_and_secrets(stack, receiver):
    keys = {"live": unique("old-live"), "test": unique("old-test")}
    secrets = {"live": "a phrase, with spaces", "test": "x" * 256}
    seller = await stack.seller(api_keys=keys, postback_secrets=secrets)
    assert seller.keys == keys

    for count, (mode, secret) in enumerate(secrets.items(), 1):
        assert await seller.in_mode(mode).get("/v1/me/postback-secret") == {"secret": secret}
        await seller.in_mode(mode).publish(postback_url=receiver.url)
        request = (await receiver.received(count))[-1]
        assert signed_by(request, secret)
        assert Webhook(secret.encode()).verify(request.body, dict(request.headers))["mode"] == mode


async def test_a_key_works_everywhere_from_its_issue_to_its_revocation(stack, seller, receiver, via_other_api):
    keys, endpoint = f"{ACCOUNTS}/{seller.account}/keys", await seller.add_endpoint(receiver.url)
    issued = await stack.admin.post(keys, {"mode": "test"}, expect=201)
    here = Caller(stack, issued["key"])
    await via_other_api(here).get(f"{ENDPOINTS}/{endpoint['id']}")
    pages = await walk(stack.admin, keys, limit=2)
    assert ([len(page) for page in pages], pages[0][0]["id"]) == ([2, 1], issued["id"])

    await stack.admin.delete(f"{keys}/{issued['id']}", expect=204)
    await here.get(ENDPOINTS, expect=401)
    await eventually(lambda: via_other_api(here).get(ENDPOINTS, expect=401), timeout=5)
    await stack.admin.delete(f"{keys}/{issued['id']}", expect=404)
    await seller.get(ENDPOINTS)


async def test_accounts_are_paged_newest_first(stack):
    made = [(await stack.seller()).account for _ in range(3)]
    first = await stack.admin.get(ACCOUNTS, limit=2)
    second = await stack.admin.get(ACCOUNTS, limit=1, cursor=first["next_cursor"])
    assert [each["id"] for each in first["data"] + second["data"]] == made[::-1]


async def test_an_unknown_account_is_not_found(stack):
    for method, path, body in (
        ("GET", "", None),
        ("GET", "/keys", None),
        ("POST", "/keys", {"mode": "live"}),
        ("DELETE", "/keys/key_1", None),
        ("POST", "/portal-links", None),
    ):
        assert (await refused(stack.admin, method, f"{ACCOUNTS}/nobody{path}", body))["status"] == 404


async def test_a_portal_link_leads_to_the_dashboard_for_an_hour(stack, seller):
    link = await stack.admin.post(f"{ACCOUNTS}/{seller.account}/portal-links", {"mode": "test"}, expect=201)
    assert re.fullmatch(rf"{stack.url}/dashboard/portal/[^/?#\s]+", link["url"])
    assert 3000 < (datetime.fromisoformat(link["expires_at"]) - datetime.now(UTC)).total_seconds() <= 3600

"""No route lets one account or mode see or touch another's things."""

import re
from types import SimpleNamespace

import pytest

from reenvio.query.web.api.routes import ROUTES
from tests.support.api import Caller
from tests.support.attempts import failed_once, finished
from tests.support.exports import rows_of
from tests.support.paths import ATTEMPTS, DELIVERIES, ENDPOINTS, EVENTS, EXPORT
from tests.support.receiver import Receiver
from tests.support.refusals import assert_invalid, refused
from tests.support.waiting import eventually

BOTH = ENDPOINTS, "/v1/webhook-endpoints"
WINDOW = {"from": "2000-01-01", "dry_run": True}

# Routes that take an id, each with what its owner gets.
BY_ID = {
    **{("GET", f"{base}/{{endpoint_id}}"): 200 for base in BOTH},
    **{("PATCH", f"{base}/{{endpoint_id}}"): 200 for base in BOTH},
    **{("POST", f"{base}/{{endpoint_id}}/ping"): 202 for base in BOTH},
    **{("POST", f"{base}/{{endpoint_id}}/rotate-secret"): 200 for base in BOTH},
    ("GET", f"{ATTEMPTS}/{{attempt_id}}"): 200,
    ("POST", f"{ATTEMPTS}/{{attempt_id}}/retry"): 409,
    ("POST", f"{DELIVERIES}/{{code}}/resend"): 200,
    ("GET", f"{EVENTS}/{{event_id}}"): 200,
    ("GET", "/v1/charges/{charge_id}"): 200,
    ("GET", "/v1/replays/{replay_id}"): 200,
    ("DELETE", "/v1/replays/{replay_id}"): 200,
    **{("DELETE", f"{base}/{{endpoint_id}}"): 204 for base in BOTH},
}
# Lists, each with the filters that take an id.
LISTS = {
    **dict.fromkeys([*BOTH, "/v1/replays"], ()),
    ATTEMPTS: ("endpoint_id", "event_id", "code", "charge_code", "order_code"),
    DELIVERIES: ("url", "charge_code", "order_code"),
    EVENTS: ("charge_code", "order_code"),
}
# Routes that act on the caller's own things, which `test_what_a_stranger_makes_is_its_own` calls.
OWN = {
    *(("POST", base) for base in BOTH),
    ("GET", "/v1/me/postback-secret"),
    ("POST", "/v1/me/postback-secret/rotate"),
    ("POST", "/v1/test/charges/{charge_id}/pay"),
    ("POST", "/v1/replays"),
}
# Routes whose answers have other shapes. The last two are tried in test_event_types.py and test_forwarding.py.
OTHERS = {("GET", EXPORT), ("POST", "/v1/test/events"), ("GET", "/v1/test/events")}
# Routes for live mode only, which are tried in tests/mail/test_addresses.py.
LIVE = {("GET", "/v1/me/notifications"), ("PATCH", "/v1/me/notifications"), ("POST", "/v1/me/notifications/test")}


@pytest.fixture(scope="module")
async def owner(stack):
    """A seller with one of everything, and the strangers to it."""
    seller = await stack.seller()
    async with Receiver() as receiver:
        endpoint, dead = await failed_once(seller, receiver)
        receiver.answer(200)
        event = await seller.publish(order_code="or_1", postback_url=receiver.url)
        replay = await seller.post("/v1/replays", {"from": "2000-01-01"})
        await eventually(lambda: seller.get(f"/v1/replays/{replay['id']}"), lambda now: now["status"] == "done")
        await seller.attempts(4)
        charge = event["data"]["object"]["id"]
        ids = {"endpoint_id": endpoint["id"], "attempt_id": dead["id"], "code": dead["code"], "url": receiver.url}
        ids |= {"event_id": event["id"], "charge_id": charge, "charge_code": charge, "order_code": "or_1"}
        other = await stack.seller()
        strangers = [other, seller.in_mode("live")]
        strangers += [
            Caller(stack, stack.admin.token, {"account": each.account, "mode": each.mode}) for each in strangers
        ]
        ids["replay_id"] = replay["id"]
        yield SimpleNamespace(seller=seller, receiver=receiver, ids=ids, strangers=strangers)


def test_the_tables_hold_every_route_of_a_seller():
    assert {(route.method, route.path) for route in ROUTES if route.is_scoped} == {
        *BY_ID,
        *(("GET", path) for path in LISTS),
        *OWN,
        *OTHERS,
        *LIVE,
    }


@pytest.mark.parametrize("path", LISTS)
async def test_a_list_shows_nothing_of_another(owner, path):
    for filters in [{}, *({name: owner.ids[name]} for name in LISTS[path])]:
        assert (await owner.seller.get(path, **filters))["data"]
        for stranger in owner.strangers:
            assert (await stranger.get(path, **filters))["data"] == []


async def test_an_export_has_nothing_of_another(owner):
    for filters in [{}, *({name: owner.ids[name]} for name in LISTS[ATTEMPTS])]:
        assert rows_of((await owner.seller.request("GET", EXPORT, params=filters)).body)
        for stranger in owner.strangers:
            assert rows_of((await stranger.request("GET", EXPORT, params=filters)).body) == []


@pytest.mark.parametrize(("method", "template"), BY_ID)
async def test_another_s_id_is_answered_like_one_that_never_was(owner, method, template):
    ids = owner.ids
    if (method, template[-13:]) == ("DELETE", "{endpoint_id}"):
        ids = {"endpoint_id": (await owner.seller.add_endpoint(owner.receiver.url))["id"]}
    path = template.format(**ids)
    for stranger in owner.strangers:
        error, unknown = [await refused(stranger, method, each) for each in (path, re.sub(r"{\w+}", "x", template))]
        assert (error["status"], error["code"], error["message"]) == (404, "not_found", unknown["message"])
    assert (await owner.seller.request(method, path)).status == BY_ID[method, template]


async def test_another_s_id_is_no_good_in_a_query_a_body_or_while_pending(owner):
    ping = await owner.seller.post(f"{ENDPOINTS}/{owner.ids['endpoint_id']}/ping")
    for stranger in owner.strangers:
        await stranger.get(f"{ATTEMPTS}/{ping['delivery_id']}", expect=404)
        await stranger.post("/v1/replays", WINDOW | {"endpoint_id": owner.ids["endpoint_id"]}, expect=404)
        assert_invalid(await refused(stranger, "GET", DELIVERIES, after=owner.ids["code"]), "`after`")
    await finished(owner.seller, ping)


async def test_what_a_stranger_makes_is_its_own(stack, seller, receiver):
    await failed_once(seller, receiver)
    await seller.publish(data={"object": {"id": "ch_1", "status": "pending"}}, order_code="or_1")
    await seller.attempts(2)
    paths = ENDPOINTS, "/v1/me/postback-secret", "/v1/charges/ch_1"
    before = [await eventually(lambda path=path: seller.get(path)) for path in paths]

    other = await stack.seller()
    paid = await other.post("/v1/test/charges/ch_1/pay")
    assert (await eventually(lambda: other.get(f"{EVENTS}/{paid['id']}")))["order_code"] is None
    for stranger in (other, seller.in_mode("live")):
        assert await stranger.get("/v1/me/postback-secret") != before[1]
        await stranger.post("/v1/me/postback-secret/rotate")
        for base in BOTH:
            await stranger.post(base, {"url": receiver.url})
        assert await stranger.post("/v1/replays", WINDOW) == {"total": 0}
    assert [await seller.get(path) for path in paths] == before
    assert await seller.post("/v1/replays", WINDOW) == {"total": 2}


async def test_a_key_is_revoked_only_under_its_own_account(stack, seller):
    key, _ = await stack.admin.every(f"/v1/admin/accounts/{seller.account}/keys")
    await stack.admin.delete(f"/v1/admin/accounts/{(await stack.seller()).account}/keys/{key['id']}", expect=404)
    await seller.in_mode(key["mode"]).get(ENDPOINTS)

"""A token in a URL's path or query, as each role sees it on every route and page."""

import json
import re
from itertools import product
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from aiohttp import web

from reenvio.query.web.api.routes import ROUTES
from reenvio.query.web.console import routes as console
from reenvio.query.web.dashboard import routes as dashboard
from tests.support.api import Caller, unique
from tests.support.attempts import finished
from tests.support.pages import Visitor
from tests.support.paths import ATTEMPTS, DELIVERIES, ENDPOINTS, EVENTS
from tests.support.receiver import Receiver
from tests.support.refusals import refused
from tests.support.waiting import eventually

IN_PATH, IN_QUERY = "9f8e7d6c5b4a39281706f5e4d3c2b1a0", "kq7Zr2+Lm9/Xv4Tb8Wn3"
# It is long enough for pages to cut it in the middle.
TARGET = f"/hooks/{'pix/' * 8}{IN_PATH}?token={quote(IN_QUERY, safe='')}"
MASKED = f"/hooks/{'pix/' * 8}***?token=***"
PIECES = re.compile("9f8e7d6c|d3c2b1a0|kq7Zr2|Xv4Tb8Wn3")
DEAD = "webhook.delivery_dead"


async def echo(request):
    said = {"error": f"Cannot POST {request.raw_path}", "got": request.query["token"], "url": str(request.url)}
    return web.Response(status=308, headers={"Location": request.raw_path}, text=json.dumps(said).replace("/", r"\/"))


@pytest.fixture(scope="module")
async def shop(stack):
    """A seller with the token in every URL that she can have, whose server repeats what it gets."""
    async with Receiver(echo) as server, Receiver() as watcher:
        seller, url, charge = await stack.seller(), server.url + TARGET, unique("ch")
        oauth2 = {"token_url": url, "client_id": "shop", "client_secret": "hunter2"}
        plain = await seller.add_endpoint(url, max_attempts=1)
        guarded = await seller.add_endpoint(url, max_attempts=1, oauth2=oauth2, description=f"Moved from {url}")
        deleted = await seller.add_endpoint(url, max_attempts=1)
        await seller.add_endpoint(watcher.url, events=[DEAD])
        await seller.publish(postback_url=url, data={"object": {"id": charge, "postback_url": url}})
        await seller.publish(postback_url=f"ftp://loja.example{TARGET}", type="payout.paid")
        await seller.publish(type=DEAD, id="evt_of_0_2_0", data={"object": {"url": url}})
        await finished(seller, await seller.post(f"{ENDPOINTS}/{plain['id']}/ping"))
        await eventually(lambda: seller.every(ATTEMPTS, target="postback"), lambda rows: len(rows) >= 2)
        await seller.attempts(6, target="endpoint", status="dead")
        await seller.attempts(5, event_type=DEAD)
        await seller.delete(f"{ENDPOINTS}/{deleted['id']}")
        attempts = await seller.every(ATTEMPTS)
        ids = {
            "endpoint": [each["id"] for each in (plain, guarded, deleted)],
            "attempt": list({(each["endpoint_id"], each["event_id"]): each["id"] for each in attempts}.values()),
            "event": [each["id"] for each in await seller.every(EVENTS)],
            "charge": [charge],
            "account": [seller.account],
            "mode": [seller.mode],
        }
        yield SimpleNamespace(seller=seller, url=url, masked=server.url + MASKED, ids=ids, watcher=watcher)


async def everything(caller, root, routes, ids):
    """The text of each GET that answers this caller, with every id that its path can take."""
    [charge], texts = ids["charge"], {}
    queries = {"/v1/admin/events": [f"?charge_code={charge}"]} if not root else {}
    for route in (each for each in routes if each.method == "GET"):
        # A page's `{id}` is of the kind that the segment before it names.
        names = re.findall(r"{(\w+?)(?:_id)?}", re.sub(r"(\w+)s/{id}", r"{\1}", route.path))
        for values in product(*(ids.get(name, ["x"]) for name in names)):
            path = root + re.sub(r"{\w+}", "{}", route.path).format(*values)
            for query in queries.get(path, ["", f"?q={charge}"] if root and not names else [""]):
                answer = await caller.request("GET", path + query)
                assert answer.status < 500, path
                texts[route.path] = texts.get(route.path, "") + answer.body.decode()
    return texts


def with_tokens(texts):
    return {path for path, text in texts.items() if PIECES.search(text)}


async def test_no_route_shows_support_a_token_that_the_seller_and_an_admin_see(stack, shop):
    scope = {"account": shop.seller.account, "mode": "test"}
    support, admin = await stack.operator("support", **scope), Caller(stack, stack.admin.token, scope)
    shown, whole = [await everything(each, "", ROUTES, shop.ids) for each in (support, admin)]

    assert with_tokens(shown) == set()
    assert len(with_tokens(whole)) >= 12
    assert [path for path in with_tokens(whole) if MASKED not in shown[path]] == []
    path = f"{ENDPOINTS}/{shop.ids['endpoint'][0]}"
    assert [(await each.get(path))["url"] for each in (shop.seller, admin, support)] == [shop.url] * 2 + [shop.masked]


async def test_no_page_shows_one_to_support_or_through_a_link_of_theirs(stack, shop):
    support = await stack.operator("support")
    for site, limited, full in [
        (console, await Visitor.by_token(support), await Visitor.by_token(stack.admin)),
        (dashboard, await Visitor.by_link(shop.seller, support, read_only=True), await Visitor.by_link(shop.seller)),
    ]:
        shown, whole = [await everything(each, each.root, site.ROUTES, shop.ids) for each in (limited, full)]
        assert with_tokens(shown) == set()
        assert len(with_tokens(whole)) >= 3
        assert [path for path in with_tokens(whole) if "***" not in shown[path]] in ([], ["/endpoints/{id}/edit"])


async def test_support_reads_the_rest_of_an_answer_and_cannot_get_or_guess_the_token(stack, shop):
    support = await stack.operator("support", account=shop.seller.account, mode="test")
    [attempt, *_] = await shop.seller.attempts(endpoint_id=shop.ids["endpoint"][0])
    assert "Cannot POST" in (await support.get(f"{ATTEMPTS}/{attempt['id']}"))["response_body_excerpt"]
    resent = await refused(support, "POST", f"{DELIVERIES}/{attempt['code']}/resend")
    assert resent["message"].endswith(f"Location: {MASKED}")

    assert (await shop.seller.get(DELIVERIES, url=shop.url))["data"]
    for guess in (shop.url, shop.url + "x", shop.url.partition("?")[0], shop.masked):
        assert (await refused(support, "GET", DELIVERIES, url=guess))["status"] == 403
    assert (await support.get(DELIVERIES, url=shop.watcher.url))["data"]


async def test_no_notice_has_one_in_the_topic_or_at_a_receiver(stack, shop):
    in_topic = [each.value for each in await stack.read("notices") if each.key == shop.seller.account.encode()]
    sent = [each.body for each in shop.watcher.requests if each.json["id"] != "evt_of_0_2_0"]

    for notices in (in_topic, sent):
        assert shop.masked in {json.loads(each)["data"]["object"]["url"] for each in notices}
        assert not PIECES.search(b"".join(notices).decode())

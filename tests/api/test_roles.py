"""Every route and page against every role, and the life of a token and of a portal sign-in."""

import re

import pytest

from reenvio.client import Client
from reenvio.query.web.api.routes import ROUTES
from reenvio.query.web.console import routes as console
from reenvio.query.web.dashboard import routes as dashboard
from tests.support.api import Caller
from tests.support.pages import Visitor
from tests.support.paths import ACCOUNTS, ENDPOINTS
from tests.support.refusals import assert_invalid, refused
from tests.support.waiting import eventually

TOKENS = "/v1/admin/tokens"
SECRETS_AND_KEYS = ("/postback-secret", "/keys", "/tokens")
SUPPORT_S_ACTIONS = ("/ping", "/retry", "/resend", "/replays", "/portal-links")


def may(role, method, path):
    """docs/access.md, written apart from the route table. A new route that changes something is closed to support."""
    return {
        "admin": True,
        "monitor": False,
        "seller": not path.startswith("/v1/admin/"),
        "publisher": method == "POST" and path in ("/v1/admin/events", "/v1/admin/events/batch"),
        "support": (method == "GET" and not path.endswith(SECRETS_AND_KEYS))
        or (method == "POST" and path.endswith(SUPPORT_S_ACTIONS)),
    }[role]


def with_ids(path):
    return re.sub(r"{\w+}", "x", path)


async def test_every_route_admits_just_its_roles(stack, seller):
    callers = {"seller": seller}
    for role in ("admin", "support", "publisher", "monitor"):
        callers[role] = await stack.operator(role, account=seller.account)
    for route in ROUTES:
        # An unknown parameter is refused after the caller has been admitted, and before anything is done.
        request = route.method, with_ids(route.path)
        assert (await refused(Caller(stack), *request, colour="red"))["status"] == 401, route
        for role, caller in callers.items():
            status = (await refused(caller, *request, colour="red"))["status"]
            assert status == (400 if may(role, route.method, route.path) else 403), (role, route)


def reader_may(route):
    return route.path == "/sign-out" or (route.method == "GET" and not route.path.endswith(("/new", "/edit")))


def support_may(route):
    if route.method == "POST":
        return route.path.endswith(("/sign-out", "/dashboard", "/ping", "/resend", "/replays/new", "/replays"))
    return route.path == "/replays/new" or not route.path.endswith(("/new", "/close", "/tokens"))


async def test_every_page_admits_just_its_roles(stack, seller):
    reader, owner = await Visitor.by_link(seller, read_only=True), await Visitor.by_key(seller)
    support, admin = [await Visitor.by_token(await stack.operator(role)) for role in ("support", "admin")]
    for site, full, limited, limited_may, stranger in [
        (dashboard, owner, reader, reader_may, admin),
        (console, admin, support, support_may, owner),
    ]:
        assert {route.path for route in site.ROUTES if route.roles is None} <= {"/sign-in", "/portal/{id}"}
        tokens = {each: await each.csrf() for each in (full, limited)}
        for route in sorted(site.ROUTES, key=lambda route: route.path == "/sign-out"):
            if route.roles is None or (route.method, route.path) == ("POST", "/notifications"):
                continue  # the latter needs live mode, and is tried in tests/mail/test_page.py
            path = full.root + with_ids(route.path)
            answer = await stranger.request(route.method, path)
            assert answer.headers["Location"].startswith(f"{full.root}/sign-in"), route
            for visitor, allowed in [(limited, limited_may(route)), (full, True)]:
                form = {"csrf": tokens[visitor]} if route.method == "POST" else None
                status = (await visitor.request(route.method, path, data=form)).status
                assert status in ((200, 303, 400, 404) if allowed else (403,)), route


async def test_a_cookie_of_one_site_is_no_good_at_the_other(stack, seller):
    owner, admin = await Visitor.by_key(seller), await Visitor.by_token(stack.admin)
    for visitor, name, root in [(owner, "reenvio_console", "/console"), (admin, "reenvio_session", "/dashboard")]:
        cookie = f"{name}={visitor.headers['Cookie'].partition('=')[2]}"
        assert (await Caller(stack).request("GET", root, headers={"Cookie": cookie})).status == 303


async def test_only_the_right_kind_of_token_signs_in(stack, seller):
    publisher = await stack.operator("publisher")
    for path, form, status in [
        ("/console/sign-in", {"token": publisher.token}, 403),
        ("/console/sign-in", {"token": (await stack.operator("monitor")).token}, 403),
        ("/console/sign-in", {"token": seller.token}, 403),
        ("/console/sign-in", {"token": ""}, 401),
        ("/dashboard/sign-in", {"key": stack.admin.token}, 401),
    ]:
        answer = await Caller(stack).request("POST", path, data=form)
        assert (answer.status, "Set-Cookie" in answer.headers) == (status, False), form


async def test_support_replays_for_one_seller_and_makes_only_read_only_links(stack, seller):
    support, window = await stack.operator("support"), {"from": "2020-01-01", "dry_run": True}
    await support.post("/v1/admin/replays", window | {"account": seller.account}, expect=200)
    await support.post("/v1/admin/replays", window, expect=403)
    for body in ({}, {"read_only": False}):
        await support.post(f"{ACCOUNTS}/{seller.account}/portal-links", body, expect=403)
    assert await (await Visitor.by_link(seller, support, read_only=True)).is_signed_in()

    in_console = await Visitor.by_token(support)
    assert (await in_console.submit("/replays", everybody="on", **{"from": "2020-01-01"})).status == 403


async def test_a_token_is_shown_once_stored_hashed_and_revoked_in_every_process(stack, seller, via_other_api, enter):
    admin = await enter(Client(stack.url, stack.admin.token))
    issued = await admin.issue_token(" Ana Conceição ", "publisher")
    here, there = Caller(stack, issued.token), via_other_api(Caller(stack, issued.token))
    await there.post("/v1/admin/events", seller.event(), expect=202)

    [listed] = [each async for each in admin.tokens() if each.id == issued.id]
    assert (listed.name, listed.role, listed.hint) == ("Ana Conceição", "publisher", issued.token[-4:])
    stored = b"".join([each.value or b"" for topic in ("tokens", "audit") for each in await stack.read(topic)])
    assert issued.id.encode() in stored
    assert issued.token[-20:].encode() not in stored + (await stack.admin.request("GET", TOKENS)).body

    await admin.revoke_token(issued.id)
    await here.post("/v1/admin/events", seller.event(), expect=401)
    await eventually(lambda: there.post("/v1/admin/events", {}, expect=401), timeout=5)
    await stack.admin.delete(f"{TOKENS}/{issued.id}", expect=404)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"name": " ", "role": "admin"}, "name"),
        ({"name": "a\0b", "role": "admin"}, "name"),
        ({"name": "x" * 129, "role": "admin"}, "name"),
        ({"name": "Ana", "role": "seller"}, "role"),
        ({"name": "Ana"}, "role"),
    ],
)
async def test_a_wrong_token_is_refused_by_its_field(stack, body, field):
    error = await refused(stack.admin, "POST", TOKENS, body)
    assert_invalid(error, f"`{field}`")
    assert error["field"] == field


async def test_fetching_a_portal_link_neither_spends_it_nor_signs_in(stack, seller):
    link = await stack.admin.post(f"{ACCOUNTS}/{seller.account}/portal-links", {})

    async def opened(method, **headers):
        answer = await Caller(stack).request(method, link["url"].removeprefix(stack.url), headers=headers)
        return answer.status, "Set-Cookie" in answer.headers

    assert [await opened(method) for method in ("GET", "HEAD", "GET")] == [(200, False)] * 3
    assert await opened("POST", Origin="https://other.example") == (403, False)
    assert [await opened(method) for method in ("POST", "POST", "GET")] == [(303, True), (401, False), (401, False)]


async def test_revoking_a_token_ends_its_sign_ins_and_its_links(stack, seller):
    admin = await stack.operator("admin")
    visitors = [await Visitor.by_token(admin), await Visitor.by_link(seller, admin)]
    unused = await admin.post(f"{ACCOUNTS}/{seller.account}/portal-links", {})
    others = await Visitor.by_link(seller)

    await stack.admin.delete(f"{TOKENS}/{admin.id}")

    assert [await each.is_signed_in() for each in (*visitors, others)] == [False, False, True]
    assert (await Caller(stack).request("GET", unused["url"].removeprefix(stack.url))).status == 401


async def test_revoking_a_key_ends_the_portal_sign_ins_of_its_mode(stack, seller, receiver):
    keys = f"{ACCOUNTS}/{seller.account}/keys"
    in_test, in_live = await Visitor.by_link(seller), await Visitor.by_link(seller.in_mode("live"))
    [old] = [key for key in await stack.admin.every(keys) if key["mode"] == "live"]
    await stack.admin.post(keys, {"mode": "live"})
    form = {"csrf": await in_live.csrf(), "url": receiver.url}

    await stack.admin.delete(f"{keys}/{old['id']}")

    answer = await in_live.request("POST", "/dashboard/endpoints/new", data=form)
    assert answer.headers["Location"] == "/dashboard/sign-in"
    assert await Caller(stack, stack.admin.token, {"account": seller.account}).every(ENDPOINTS) == []
    assert await in_test.is_signed_in()
    assert await (await Visitor.by_link(seller.in_mode("live"))).is_signed_in()

"""The console when somebody else, or another tab, has acted first."""

import asyncio
import html
import re

import pytest

from tests.support.api import Caller
from tests.support.pages import Visitor
from tests.support.paths import ACCOUNTS, ENDPOINTS, PAUSES
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

ASKED = "was sent again after you opened the page"


async def read(visitor, address):
    answer = await visitor.request("GET", address)
    assert answer.status == 200, address
    return html.unescape(answer.body.decode())


async def outcome(visitor, answer):
    """Return the page that a form's answer leads to, with its notice."""
    assert answer.status == 303
    cookies = [visitor.headers["Cookie"], *(each.partition(";")[0] for each in answer.headers.getall("Set-Cookie", ()))]
    return await read(Caller(visitor.stack, headers={"Cookie": "; ".join(cookies)}), answer.headers["Location"])


async def resend_button(visitor, address):
    """Open an attempt's page, and return a function that presses its button."""

    async def form():
        return re.search(r'(?s)action="([^"]+/(?:resend|retry))">(.*?)</form>', await read(visitor, address))

    action, inputs = (await eventually(form)).groups()
    fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', inputs))
    return lambda: visitor.request("POST", action, data=fields)


async def failed_attempt(seller, receiver, max_attempts=1):
    """Return the address of the console's page of a delivery's first attempt."""
    await seller.add_endpoint(receiver.url, max_attempts=max_attempts)
    await seller.publish()
    [first, *_] = await seller.attempts()
    return f"/console/sellers/{seller.account}/test/attempts/{first['id']}"


async def resends(seller):
    entries = await seller.stack.admin.every("/v1/admin/audit", account=seller.account)
    return [entry["action"] for entry in entries].count("delivery.resend")


@pytest.fixture
async def admin(stack):
    return await Visitor.by_token(await stack.operator("admin"))


@pytest.mark.parametrize("second_answer", [200, 500])
async def test_the_second_to_press_resend_is_asked_first(admin, seller, new_receiver, second_answer):
    page = await failed_attempt(seller, receiver := await new_receiver(500, second_answer))
    first, second = [await resend_button(admin, page) for _ in range(2)]
    await first()
    await seller.attempts(2)

    refused = await second()

    assert (await resends(seller), ASKED in await outcome(admin, refused)) == (1, True)
    confirm = await resend_button(admin, refused.headers["Location"])
    await confirm()
    await seller.attempts(3)
    assert ASKED in await outcome(admin, await confirm())
    assert (await resends(seller), len(receiver.requests)) == (2, 3)


async def test_of_presses_at_one_moment_in_two_processes_one_is_sent(admin, seller, new_receiver, via_other_api):
    page = await failed_attempt(seller, await new_receiver(500))
    presses = [await resend_button(agent, page) for agent in (admin, via_other_api(admin))] * 3

    answers = await asyncio.gather(*(press() for press in presses))

    assert await resends(seller) == 1
    assert sorted([ASKED in await outcome(admin, each) for each in answers]) == [False] + [True] * 5


async def test_an_automatic_retry_is_a_reason_to_ask_only_if_it_succeeded(admin, stack, new_receiver):
    for answer, sent in [(500, 1), (200, 0)]:
        seller = await stack.seller()
        page = await failed_attempt(seller, await new_receiver(500, answer), max_attempts=2)
        await seller.attempts(2)
        await admin.submit(page.removeprefix("/console") + "/resend")  # as the page was after the first attempt
        assert await resends(seller) == sent


async def test_the_dashboard_s_retry_sends_nothing_from_a_tab_that_another_has_overtaken(seller, new_receiver):
    attempt_id = (await failed_attempt(seller, await new_receiver(500))).rpartition("/")[2]
    visitor, page = await Visitor.by_key(seller), f"/dashboard/attempts/{attempt_id}"
    first, second = [await resend_button(visitor, page) for _ in range(2)]
    await first()
    await seller.attempts(2)

    assert "Nothing was sent" in await outcome(visitor, await second())
    assert "Nothing was sent" not in await outcome(visitor, await (await resend_button(visitor, page))())
    assert len(await seller.attempts(3)) == 3


async def open_dashboard(visitor, seller):
    """Return the path of the link that the console's button leads to."""
    return (await visitor.submit(f"/sellers/{seller.account}/test/dashboard")).headers["Location"].partition("?")[0]


@pytest.mark.parametrize("ending", ["sign out", "sign in again", "revoke"])
async def test_a_dashboard_ends_with_the_console_s_sign_in_that_opened_it(stack, seller, via_other_api, ending):
    operator = await stack.operator("admin")
    console, elsewhere = [await Visitor.by_token(operator) for _ in range(2)]
    ours, theirs = [
        await Visitor.signed_in(stack, "POST", await open_dashboard(each, seller)) for each in (console, elsewhere)
    ]
    unused = await open_dashboard(console, seller)
    assert await via_other_api(ours).is_signed_in()

    if ending == "revoke":
        await stack.admin.delete(f"/v1/admin/tokens/{operator.id}")
    else:
        await console.submit("/sign-out" if ending == "sign out" else "/sign-in", token=stack.admin.token)

    signed_in = [await each.is_signed_in() for each in (via_other_api(ours), ours, theirs)]
    assert signed_in == [False, False, ending != "revoke"]
    assert (await Caller(stack).request("POST", unused)).status == 401


async def test_resuming_and_revoking_again_say_that_it_was_done_already(admin, stack, seller):
    pause = await stack.admin.post(PAUSES, {"account": seller.account, "reason": "Upkeep"})
    token = await stack.operator("support")
    for path, done, again in [
        (f"/pauses/{pause['id']}/resume", "Resumed.", "That pause had already been ended"),
        (f"/tokens/{token.id}/revoke", "Token revoked.", "That token had already been revoked"),
    ]:
        assert done in await outcome(admin, await admin.submit(path))
        assert again in await outcome(admin, await admin.submit(path))


async def test_the_pause_form_names_all_its_mistakes_and_keeps_what_was_typed(admin):
    answer = await admin.submit("/pauses/new", account="nobody", reason=" ")
    assert re.findall(rb'id="(\w+)-mistake"', answer.body) == [b"account", b"reason"]
    assert (answer.status, b'value="nobody"' in answer.body) == (400, True)


async def test_a_ping_says_that_its_endpoint_was_deleted(admin, stack, seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url)
    await seller.delete(f"{ENDPOINTS}/{endpoint['id']}")
    answer = await admin.submit(f"/sellers/{seller.account}/test/endpoints/{endpoint['id']}/ping")
    assert "The seller has deleted that endpoint" in await outcome(admin, answer)


async def test_an_attempt_that_is_not_in_the_history_says_how_long_they_are_kept(admin, seller):
    page = f"/sellers/{seller.account}/test/attempts/att_1"
    for answer in (await admin.request("GET", f"/console{page}"), await admin.submit(f"{page}/resend")):
        assert (answer.status, b"which keeps attempts for 30 days" in answer.body) == (404, True)


async def test_every_page_of_a_closed_account_says_that_it_was_closed(admin, stack, seller, new_receiver):
    attempt = (await failed_attempt(seller, await new_receiver(500))).removeprefix("/console")
    own = f"/sellers/{seller.account}/test"
    erasure = await stack.admin.delete(f"{ACCOUNTS}/{seller.account}")

    for path in (attempt, own, f"{own}/close"):
        page = await read(admin, f"/console{path}")
        assert ("This account was closed on" in page, f"/console/erasures/{erasure['id']}" in page) == (True, True)
    for path in (f"{attempt}/resend", *(f"{own}/{each}" for each in ("dashboard", "suspend", "endpoints/we_1/ping"))):
        page = await outcome(admin, await admin.submit(path))
        assert ("This account was closed on" in page, "Nothing was done" in page) == (True, True)
    assert (await admin.request("GET", "/console/sellers/nobody/test")).status == 404

"""Ids and types of any printable ASCII in the pages, where a browser and nginx each resolve paths."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from reenvio.client import Client
from tests.browser.steps import button, follow, search
from tests.support.names import IDS, LIKE_A_URL, NAMES, TYPES, publish_all
from tests.support.nginx import Nginx

pytestmark = pytest.mark.slow

DEPLOYING = Path(__file__).parents[2] / "docs" / "deploying.md"
IN_PATHS = [".", "..", "../../../../x", "/", "%2F", "a?b#c", "{x}", "<b>", 'a"b\\c', "Q29i+/w==", LIKE_A_URL]


@pytest.fixture
async def site(new_stack, enter, tmp_path):
    """A stack, and the URL of nginx before it."""
    stack = await new_stack()
    await stack.serve()
    [locations] = re.findall(r"```nginx\n(.*?)```", DEPLOYING.read_text(), re.DOTALL)
    return stack, (await enter(Nginx(tmp_path, locations.replace("http://127.0.0.1:8080", stack.url)))).url


@pytest.fixture
async def tab(browser, enter):
    page = await (await enter(await browser.new_context())).new_page()
    errors = []
    page.on("pageerror", errors.append)
    yield page
    assert errors == []


async def test_each_event_is_found_and_opened_by_its_seller_and_by_support(site, tab, receiver):
    stack, url = site
    seller, support = await stack.seller(), await stack.operator("support")
    await seller.add_endpoint(receiver.url)
    await publish_all(seller)
    attempts = {each["event_id"]: each["id"] for each in await seller.attempts(len(IDS))}

    async def shows_event(id_):
        await expect(tab.get_by_role("heading", level=1)).to_have_text(NAMES[id_])
        await expect(tab.locator(".facts .id").first).to_have_text(id_)

    await tab.request.post(f"{url}/dashboard/sign-in", form={"key": seller.token})
    for id_ in IN_PATHS:
        await tab.goto(f"{url}/dashboard/attempts/{attempts[id_]}")
        await follow(tab.locator("a.id[href*='/events/']"))
        await shows_event(id_)
        await search(tab, id_)
        await follow(tab.locator("a.row-link[href*='/events/']"))
        await shows_event(id_)

    await tab.context.clear_cookies()
    await tab.request.post(f"{url}/console/sign-in", form={"token": support.token})
    for id_ in IN_PATHS:
        await tab.goto(f"{url}/console/sellers/{seller.account}/test/attempts/{attempts[id_]}")
        await follow(tab.locator("a.id[href*='/search']").first)
        async with tab.expect_navigation(url=re.compile("/dashboard/events/")):
            await tab.locator("form:has([name=event_id]) button").click()
        await shows_event(id_)


async def test_each_type_is_in_the_catalogue_and_its_example_is_sent(site, tab, receiver, enter):
    stack, url = site
    seller, operator = await stack.seller(), await enter(Client(url, stack.admin.token))
    for type_ in TYPES:
        assert (await operator.save_event_type(type_, "", {})).type == type_
    await seller.add_endpoint(receiver.url)
    await tab.request.post(f"{url}/dashboard/sign-in", form={"key": seller.token})

    for type_ in sorted(TYPES):
        await tab.goto(f"{url}/dashboard/event-types")
        await follow(button(tab.locator(".event-type").first, "Send example"))
        await operator.delete_event_type(type_)
    assert [each.headers["X-Event-Type"] for each in await receiver.received(len(TYPES))] == sorted(TYPES)

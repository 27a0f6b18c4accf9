"""An operator's steps with a marketplace and its sub-accounts."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.steps import button, field, follow, link, search, shows
from tests.support.api import unique
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
async def console(stack, new_page):
    page = await new_page()
    await page.goto("/console")
    await field(page, "Token").fill(stack.admin.token)
    await follow(button(page, "Sign in"))
    return page


async def test_an_admin_sets_and_removes_a_parent(console, stack):
    parent, child = await stack.seller(name="Feira"), await stack.seller(name="Banca")
    await search(console, child.account)
    await follow(link(console, "Banca"))
    await follow(link(console, "Set parent…"))
    await shows(console, "only on events published after it")
    await field(console, "Parent account").fill("Feira")
    await follow(button(console, "Set parent"))
    await expect(field(console, "Parent account")).to_be_focused()
    await expect(console.get_by_role("alert")).to_contain_text("No open account has that ID")
    await field(console, "Parent account").fill(f"\N{NO-BREAK SPACE}{parent.account} ")
    await follow(button(console, "Set parent"))

    await follow(link(console, "Feira"))
    await follow(link(console, "1 sub-account"))
    await follow(link(console, "Banca"))
    await follow(link(console, "Change parent…"))
    await follow(button(console, "Remove parent"))
    await shows(console, "Parent removed")
    assert await stack.admin.every("/v1/admin/accounts", parent=parent.account) == []


async def test_an_erasure_from_the_parent_s_copy_covers_the_child_s_own_event(console, stack, receiver):
    parent, order = await stack.seller(name="Feira"), unique("or")
    child = await stack.seller(name="Banca", parent=parent.account)
    await parent.add_endpoint(receiver.url, description="ERP", include_children=True)
    await child.publish(order_code=order)
    await parent.attempts()

    async def found():
        return await stack.admin.every("/v1/admin/events", order_code=order)

    await eventually(found, lambda events: len(events) == 2)
    copy = console.locator(".found", has_text="s copy")
    await search(console, order)
    await expect(copy).to_contain_text("An event of the sub-account Banca")
    await follow(link(copy, "ERP"))
    await expect(link(console, "Banca")).to_have_attribute("href", f"/console/sellers/{child.account}/test")
    await search(console, order)
    await expect(link(copy, "Cancel event…")).to_have_attribute("href", re.compile(f"account={child.account}&"))
    await follow(copy.get_by_role("link", name="Erase its buyer"))
    await expect(field(console, "Seller")).to_have_value(child.account)
    await follow(button(console, "Count"))
    await follow(button(console, "Erase their data"))

    assert [each["erased"] for each in await found()] == [True, True]

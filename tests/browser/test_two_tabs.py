"""Two tabs that show one delivery, and one browser with the console and a dashboard."""

import pytest
from playwright.async_api import expect

from tests.browser.steps import button, dead_attempt, follow, shows

pytestmark = pytest.mark.slow


@pytest.fixture
async def tabs(new_page, stack):
    """Two tabs of a browser that is signed in to the console."""
    first = await new_page()
    await first.request.post("/console/sign-in", form={"token": stack.admin.token}, max_redirects=0)
    return first, await first.context.new_page()


async def test_a_tab_that_has_refreshed_itself_still_asks_before_a_second_resend(tabs, seller, new_receiver):
    attempt = await dead_attempt(seller, receiver := await new_receiver(500, 503, 200))
    for tab in tabs:
        await tab.goto(f"/console/sellers/{seller.account}/test/attempts/{attempt['id']}")
    first, second = tabs
    await follow(button(first, "Resend"))
    await shows(first, "server answered HTTP 503")
    await second.evaluate("refresh()")
    await expect(second.locator(".timeline li")).to_have_count(2)

    await follow(button(second, "Resend"))

    await expect(second.get_by_role("alert")).to_contain_text("after you opened the page. Last attempt: HTTP 503")
    assert len(receiver.requests) == 2
    await follow(button(second, "Send again"))
    await shows(second, "This event has been delivered")


async def test_an_open_dashboard_leaves_once_the_console_is_signed_out(tabs, seller):
    console, dashboard = tabs
    for tab in tabs:
        await tab.goto(f"/console/sellers/{seller.account}/test")
    await follow(button(dashboard, "Open dashboard"))
    await expect(dashboard.get_by_role("note")).to_contain_text("You are acting for this seller")

    await follow(button(console, "Sign out"))
    await dashboard.dispatch_event("body", "visibilitychange")

    await expect(dashboard).to_have_url("/dashboard/sign-in")

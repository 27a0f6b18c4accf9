"""A page that stays open follows what happens to the deliveries that were held."""

import pytest
from playwright.async_api import expect

from tests.browser.steps import button, follow, rows
from tests.support.attempts import failed_once, finished
from tests.support.endpoints import change
from tests.support.paths import ATTEMPTS
from tests.support.receiver import Gate


@pytest.mark.slow
async def test_an_endpoint_s_page_stops_saying_failing_once_a_resumed_endpoint_has_got_its_events(
    page, seller, receiver
):
    endpoint, dead = await failed_once(seller, receiver)
    await change(seller, endpoint, paused=True)
    await seller.publish()
    receiver.answer(gate := Gate())
    await page.goto(f"/dashboard/endpoints/{endpoint['id']}")
    await follow(button(page, "Resume"))
    await expect(page.locator("h1 .badge")).to_have_text("Failing")

    gate.open()
    await finished(seller, await seller.post(f"{ATTEMPTS}/{dead['id']}/retry"))
    await expect(page.locator("h1 .badge")).to_have_text("Healthy")
    await expect(page.locator("#trouble, #backlog")).to_have_count(0)
    await expect(rows(page)).to_have_count(3)

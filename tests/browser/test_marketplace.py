"""A marketplace's employee, who looks for the webhook of one of its sellers."""

from playwright.async_api import expect

from tests.browser.steps import button, field, follow, link, rows, search, shows
from tests.support.marketplace import Marketplace


async def test_one_child_s_webhook_is_found_among_those_with_the_same_ids_and_sent_again(new_page, stack, new_receiver):
    market = await Marketplace.open(stack, await new_receiver(500, 500, 200), max_attempts=1, events=["charge.*"])
    child = market.child.account
    for each in (market.child, market.sibling):
        await each.publish(id="evt_1", order_code="or_1")
    await market.parent.attempts(2)
    page = await new_page(market.parent, viewport={"width": 700, "height": 800})

    await page.goto("/dashboard")
    await search(page, "or_1")
    await expect(rows(page)).to_have_count(2)
    await follow(link(rows(page), child))
    await page.get_by_text("Filters").click()
    await field(page, "Status").select_option("Gave up")
    await follow(button(page, "Apply"))
    await expect(page.locator(".chip")).to_contain_text([f"Sub-account: {child}"])
    await follow(link(rows(page), "charge.paid"))
    await follow(button(page, "Retry now"))

    await shows(page, "Your server accepted it")
    assert market.received()[2:] == [(child, "evt_1")]

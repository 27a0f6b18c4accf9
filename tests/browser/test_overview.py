"""The overview, and what a seller sees before anything has been sent."""

from playwright.async_api import expect

from tests.browser.steps import button, follow, link, rows, shows


async def test_what_is_failing_comes_first_and_is_three_clicks_from_a_resend(page, seller, new_receiver):
    healthy, broken = await new_receiver(200), await new_receiver(500, 200)
    await seller.add_endpoint(healthy.url, description="Shop")
    await seller.add_endpoint(broken.url, description="ERP", max_attempts=1)
    await seller.add_endpoint(healthy.url, description="Staging", enabled=False, events=["charge.refunded"])
    await seller.publish(postback_url=healthy.url)
    await seller.attempts(3)

    await page.goto("/dashboard")
    targets = page.locator("#targets tbody tr")
    await expect(targets.locator(".row-link")).to_have_text(["ERP", "Shop", "Staging", "Postbacks"])
    await expect(targets.locator(".badge")).to_have_text(["Failing", "Healthy", "Disabled", "Healthy"])
    await expect(targets.locator("[data-label='Success rate']")).to_have_text(["0%", "100%", "\N{EN DASH}", "100%"])
    await expect(targets.first.locator("[data-label='Average response']")).to_contain_text(" ms")
    await shows(page, "1 destination needs attention")

    chart = page.get_by_role("img", name="2 delivered, 1 failed")
    await expect(chart.locator("g")).to_have_count(24)
    await follow(link(page, "7 days"))
    await expect(chart.locator("g")).to_have_count(7)

    await follow(link(page, "See failures"))
    await follow(rows(page).get_by_role("link"))
    await follow(button(page, "Retry now"))
    await shows(page, "Your server accepted it")


async def test_the_overview_keeps_itself_current_and_keeps_the_focus(page, seller, new_receiver):
    await seller.add_endpoint((await new_receiver(500)).url, description="Shop", max_attempts=1)
    await page.clock.install()
    await page.goto("/dashboard")
    await link(page, "Shop").focus()

    await seller.publish()
    await seller.attempts()
    await page.clock.fast_forward(10_000)
    await shows(page, "1 destination needs attention")
    await expect(link(page, "Shop")).to_be_focused()


async def test_empty_pages_say_what_to_do_next(page):
    for path, advice in {
        "": "Add your first endpoint",
        "/attempts": "send it a test ping",
        "/attempts?status=dead": "Try a longer period or fewer filters",
        "/attempts?q=ch_unknown": "Check that the ID is complete",
        "/events": "Create a charge",
        "/postbacks": "Give a charge a postback URL",
    }.items():
        await page.goto(f"/dashboard{path}")
        await shows(page, advice)

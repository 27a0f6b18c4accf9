"""The overview, and what a seller sees before anything has been sent."""

import re
from collections import Counter
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from reenvio.model.times import HOUR
from reenvio.runtime.clock import now
from tests.browser.steps import attempts_at, button, follow, link, rows, shows
from tests.support.events import publish_many
from tests.support.paths import ENDPOINTS
from tests.support.replays import miss
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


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


async def test_health_follows_requests_and_what_is_undelivered_and_points_to_recover(page, seller, new_receiver):
    broken, fine = await new_receiver(500), await new_receiver()
    _, skipped = await miss(seller, 1, fine, description="Skipped", events=["charge.paid"])
    erp = await seller.add_endpoint(broken.url, description="ERP", max_attempts=1, events=["order.paid"])
    await publish_many(seller, 30, type="order.paid")
    await publish_many(seller, 10, type="other.paid", postback_url="not a URL")
    await seller.attempts(41)
    broken.answer(200)
    await seller.post(f"{ENDPOINTS}/{erp['id']}/ping")
    await seller.publish(type="other.paid", postback_url=fine.url)
    await seller.attempts(43)

    await page.goto("/dashboard")
    targets = page.locator("#targets tbody tr")
    await expect(targets.locator(".badge")).to_have_text(["Has undelivered"] * 3)
    await expect(targets).to_contain_text(["1 delivery is still", "30 deliveries are still", "10 deliveries are still"])
    await expect(targets.locator("[data-label='Success rate']")).to_have_text(["\N{EN DASH}", "3.2%", "9%"])

    for endpoint, count in [(skipped, "1 delivery"), (erp, "30 deliveries")]:
        await follow(page.locator(f"#recover-{endpoint['id']}"))
        await follow(button(page, f"Send {count}"))
        await shows(page, "Every delivery has had its attempt")
        await page.goto("/dashboard")
    await expect(targets.locator(".badge")).to_have_text(["Has undelivered", "Healthy", "Healthy"])


async def test_what_cannot_be_recovered_is_not_held_against_a_target(stack, page, seller, new_receiver):
    endpoint = await seller.add_endpoint((await new_receiver(500, 500, 200)).url, max_attempts=1)
    event = await seller.publish()
    for count in (1, 2, 3):
        await seller.attempts(count)
        if count < 3:
            await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping")
    await stack.admin.post(
        "/v1/admin/cancellations", {"account": seller.account, "event_ids": [event["id"]], "reason": "why"}
    )

    async def state():
        await page.goto(f"/dashboard/endpoints/{endpoint['id']}")
        return await page.locator("h1 .badge").inner_text()

    await eventually(state, lambda shown: shown == "Working again")


@pytest.mark.parametrize(("zone", "minutes_late"), [("America/Sao_Paulo", 0), ("Asia/Kolkata", 30)])
async def test_a_week_s_bars_agree_with_the_rows_and_say_where_days_are_cut(new_page, stack, zone, minutes_late):
    seller, times = await stack.seller("live"), range(now() - 5 * 24 * HOUR, now(), 2 * HOUR + 7 * 60_000)
    await attempts_at(seller, *times)
    page = await new_page(seller, timezone_id=zone)
    await page.goto("/dashboard?span=7d")

    local = (datetime.fromtimestamp(at / 1000, ZoneInfo(zone)) - timedelta(minutes=minutes_late) for at in times)
    days = Counter(f"{each:%b} {each.day}" for each in local)
    wanted = [re.compile(rf"^{day}(, \d+)?: {count} delivered, 0 failed$") for day, count in days.items()]
    await expect(page.locator(".chart .numbers").filter(has_not_text=": 0 delivered")).to_have_text(wanted)
    await expect(page.locator("#day-start")).to_contain_text(["starts at 00:30"] if minutes_late else [])
    await expect(page.locator("#day-start")).to_have_count(1 if minutes_late else 0)


async def test_a_page_that_cannot_be_updated_says_so_until_it_can(page):
    await page.clock.install()
    await page.goto("/dashboard")
    for is_offline in (True, False):
        await page.context.set_offline(is_offline)
        await page.clock.fast_forward(10_000)
        await expect(page.get_by_text("may be out of date")).to_be_visible(visible=is_offline)

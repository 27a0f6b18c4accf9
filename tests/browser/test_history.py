"""Finding things: the lists of attempts and events, their filters, the search box and an event's page."""

from datetime import UTC

from playwright.async_api import expect

from reenvio.model.times import parse_time
from tests.browser.steps import attempts_at, button, dead_attempt, field, follow, link, rows, search, shows
from tests.support.waiting import eventually


async def recorded(seller, **fields):
    """Publish an event, and wait until it is in the feed."""
    event = await seller.publish(**fields)
    return await eventually(lambda: seller.get(f"/v1/events/{event['id']}"))


async def test_filters_narrow_the_attempts_and_stay_in_the_address(page, seller, new_receiver):
    healthy, broken = await new_receiver(200), await new_receiver(500)
    await seller.add_endpoint(healthy.url, description="Shop")
    erp = await seller.add_endpoint(broken.url, description="ERP", max_attempts=1)
    await seller.publish(type="charge.paid")
    await seller.publish(type="charge.refunded", postback_url=healthy.url)
    await seller.attempts(5)

    await page.goto("/dashboard/attempts")
    await expect(rows(page)).to_have_count(5)
    await follow(link(page, "Still undelivered"))
    await expect(rows(page)).to_contain_text(["ERP", "ERP"])

    await page.get_by_text("Filters").click()
    await field(page, "Endpoint").select_option(label="ERP")
    await field(page, "Event type").fill("charge.refunded")
    await follow(button(page, "Apply"))
    filters = f"resolved=false&endpoint_id={erp['id']}&event_type=charge.refunded"
    await expect(page).to_have_url(f"/dashboard/attempts?{filters}")
    await expect(rows(page)).to_have_count(1)
    in_use = ["Event type: charge.refunded", "Endpoint: ERP", "Delivered by now: No"]
    await expect(page.locator(".chip")).to_have_text(in_use)

    for filters, count in {"status=SUCCESS": 3, "target=postback": 1, "to=2020-01-01": 0, "utm_source=mail": 5}.items():
        await page.goto(f"/dashboard/attempts?{filters}")
        await expect(rows(page)).to_have_count(count)

    assert (await page.goto("/dashboard/attempts?from=yesterday")).status == 400
    await shows(page, "Give a valid date and time")
    await follow(link(page, "Clear"))
    await expect(rows(page)).to_have_count(5)


async def test_paging_keeps_the_filters_and_shows_each_attempt_once(page, seller, receiver):
    await seller.add_endpoint(receiver.url)
    await seller.publish(type="charge.refunded")
    paid = [(await seller.publish())["id"] for _ in range(27)]
    await seller.attempts(28)

    await page.goto("/dashboard/attempts?event_type=charge.paid")
    newest = await rows(page).locator(".id").all_inner_texts()
    await follow(link(page, "Older"))
    older = await rows(page).locator(".id").all_inner_texts()
    assert (len(newest), sorted(newest + older)) == (25, sorted(paid))
    await expect(link(page, "Older")).to_have_count(0)
    await follow(link(page, "Newest"))
    await expect(rows(page).locator(".id")).to_have_text(newest)


async def test_one_box_finds_an_event_a_charge_an_order_a_delivery_or_an_attempt(page, seller, new_receiver):
    attempt = await dead_attempt(seller, await new_receiver(500), order_code="5/A b", data={"object": {"id": "pix9"}})
    await seller.publish()
    await seller.attempts(2)

    await page.goto("/dashboard")
    for sought in [attempt["event_id"], " pix9\N{ZERO WIDTH SPACE}", "5/A b", attempt["code"]]:
        await search(page, sought)
        await expect(rows(page).locator(".id")).to_have_text([attempt["event_id"]])
    await search(page, attempt["id"])
    await expect(page).to_have_url(f"/dashboard/attempts/{attempt['id']}")


async def test_an_event_shows_where_it_went(page, seller, new_receiver):
    healthy, broken = await new_receiver(200), await new_receiver(503)
    await seller.add_endpoint(broken.url, description="ERP", retry_schedule=["1h"])
    await seller.publish(postback_url=healthy.url)
    await seller.attempts(2)

    await page.goto("/dashboard/events?type=charge.paid")
    await follow(link(page, "charge.paid"))
    deliveries = page.locator("#deliveries tr")
    await expect(deliveries.locator(".badge")).to_have_text(["Retrying", "Delivered"])
    await expect(deliveries).to_contain_text(["Next retry", "Postback"])
    await follow(link(page, "ERP"))
    await shows(page, "Your server answered HTTP 503")


async def test_an_event_that_went_nowhere_says_why(page, seller, receiver):
    await recorded(seller, order_code="or_1")
    await page.goto("/dashboard/attempts?q=or_1")
    await shows(page, "There was no endpoint to send it to")
    await follow(link(page, "charge.paid"))
    await expect(link(page, "Add endpoint")).to_be_visible()

    await seller.add_endpoint(receiver.url, events=["charge.refunded"])
    for fields, reason in [({}, "No endpoint subscribed"), ({"deliver": False}, "Recorded without a webhook")]:
        event = await recorded(seller, **fields)
        await page.goto(f"/dashboard/events/{event['id']}")
        await shows(page, reason)


async def test_a_search_leads_to_every_event_of_a_charge_and_of_an_order_with_the_same_id(page, seller, receiver):
    await seller.add_endpoint(receiver.url)
    for _ in range(11):
        await seller.publish(data={"object": {"id": "77"}}, order_code="77")
    await seller.publish(order_code="77", type="order.paid")
    await seller.attempts(12)

    await page.goto("/dashboard")
    await search(page, "\N{NARROW NO-BREAK SPACE}77\N{NARROW NO-BREAK SPACE}")
    await expect(rows(page)).to_have_count(12)
    await expect(page.locator("#events tr")).to_have_count(10)
    await follow(link(page, "These are the latest 10. See all"))
    await expect(page.locator("#events .row-link")).to_have_text(["order.paid"] + ["charge.paid"] * 11)

    for sought in ("77", (await seller.attempts())[0]["code"]):
        await page.goto(f"/dashboard/attempts?q={sought}&status=dead")
        await expect(page.locator("#attempts h3")).to_have_text("Nothing matches")


async def filter_by_time(page, since, until):
    await page.locator(".filters").evaluate("filters => filters.open = true")
    await field(page, "From").fill(since)
    await field(page, "To").fill(until)
    await follow(button(page, "Apply"))


async def test_a_period_includes_its_last_second_and_the_boxes_follow_the_address(new_page, stack):
    seller, noon = await stack.seller("live"), parse_time("2026-03-01T12:00:07", UTC, name="")
    await attempts_at(seller, noon - 1, noon, noon + 999, noon + 1000)
    page = await new_page(seller)
    await page.goto("/dashboard/attempts")

    await filter_by_time(page, "2026-03-01T12:00:07", "2026-03-01T12:00:07")
    await expect(rows(page).locator(".id")).to_have_text(["evt_2", "evt_1"])

    await filter_by_time(page, "2026-03-02T12:00:07", "2026-03-01T12:00:07")
    await expect(page.get_by_role("alert")).to_have_text("The period ends before it begins.")
    await expect(field(page, "From")).to_have_value("2026-03-02T12:00:07")
    assert "Nothing matches" not in await page.content()

    await page.go_back()
    await expect(field(page, "From")).to_have_value("2026-03-01T12:00:07")
    await search(page, "evt_1")
    await page.go_back()
    await expect(page.get_by_role("searchbox")).to_have_value("")


async def test_the_hour_that_comes_twice_when_clocks_go_back_is_told_apart_and_found(new_page, stack):
    seller = await stack.seller("live")
    await attempts_at(seller, *(parse_time(f"2025-11-02T0{hour}:30:05", UTC, name="") for hour in (4, 5, 6, 7)))
    page = await new_page(seller, timezone_id="America/New_York")
    await page.goto("/dashboard")
    await follow(link(page, "Attempts"))
    shown = ["02:30:05", "01:30:05 UTC-05:00", "01:30:05 UTC-04:00", "00:30:05"]
    await expect(rows(page).locator("time")).to_have_text([f"Nov 2, 2025, {each}" for each in shown])

    await filter_by_time(page, "2025-11-02T01:30:05", "2025-11-02T01:30:05")
    await expect(rows(page).locator(".id")).to_have_text(["evt_2", "evt_1"])

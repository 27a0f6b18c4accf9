"""Finding things: the lists of attempts and events, their filters, the search box and an event's page."""

from playwright.async_api import expect

from tests.browser.steps import button, dead_attempt, field, follow, link, rows, search, shows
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

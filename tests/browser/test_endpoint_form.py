"""What the endpoint's form says of mistakes, and what saving it does and does not change."""

from datetime import datetime

from aiohttp import web
from playwright.async_api import expect

from tests.browser.steps import button, field, follow, shows
from tests.support.paths import ENDPOINTS


async def editing(page, seller, url, **fields):
    """The path of a new endpoint in the API. The page has its form."""
    endpoint = await seller.add_endpoint(url, **fields)
    await page.goto(f"/dashboard/endpoints/{endpoint['id']}/edit")
    return f"{ENDPOINTS}/{endpoint['id']}"


async def test_every_mistake_is_beside_its_field_and_the_first_is_on_screen(new_page, seller, receiver):
    page = await new_page(seller, viewport={"width": 375, "height": 600})
    await page.goto("/dashboard/endpoints/new")
    typed = {"URL": receiver.url, "Requests per second": ".5", "Maximum attempts": "06", "Custom headers": "no colon"}
    for label, text in typed.items():
        await field(page, label).fill(text)
    await follow(button(page, "Add endpoint"))
    await expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)

    await field(page, "Events").fill("charge paid")
    await field(page, "Requests at once").fill("0")
    await follow(button(page, "Add endpoint"))
    await expect(page.get_by_role("alert")).to_have_count(3)
    for label, message in {
        "Events": "has no spaces",
        "Requests at once": "from 1 to 2,000",
        "Custom headers": "Name: value",
    }.items():
        await expect(field(page, label).locator("+ [role=alert]")).to_contain_text(message)
        await field(page, label).clear()

    await follow(button(page, "Add endpoint"))
    [made] = await seller.every(ENDPOINTS)
    assert (made["rate_limit"], made["max_attempts"]) == (0.5, 6)


async def test_what_the_api_took_saves_unchanged(page, seller, receiver):
    odd = {"retry_schedule": ["30 s"], "description": " two\nlines ", "rate_limit": 1.125, "events": ["refund", "a."]}
    path = await editing(page, seller, receiver.url, **odd)
    before = await seller.get(path)
    await follow(button(page, "Save changes"))
    await shows(page, "Changes saved")
    assert await seller.get(path) == before


async def test_a_stale_form_keeps_other_changes_and_asks_before_replacing_one(page, seller, receiver):
    path = await editing(page, seller, receiver.url, description="First")
    meanwhile = await seller.patch(
        path, {"headers": {"X-Token": "1"}, "rate_limit": 5, "paused": True, "description": "Theirs"}
    )

    await field(page, "Description").fill("Mine")
    await field(page, "Maximum attempts").fill("3")
    await follow(button(page, "Save changes"))
    await expect(page.get_by_role("alert")).to_contain_text("somebody has changed this to “Theirs”")
    await expect(field(page, "Custom headers")).to_have_value("X-Token: ***")
    assert await seller.get(path) == meanwhile

    await seller.patch(path, {"max_concurrency": 7})
    await follow(button(page, "Save changes"))
    saved = await seller.get(path)
    assert saved == meanwhile | {
        "description": "Mine",
        "max_attempts": 3,
        "max_concurrency": 7,
        "updated_at": saved["updated_at"],
    }


async def test_a_waiting_retry_follows_a_change_just_as_the_page_says(page, seller, new_receiver):
    async def fail_and_pause(_request):  # so that the retry waits however slow the browser is
        await seller.patch(path, {"paused": True})
        return web.Response(status=500)

    old, new = await new_receiver(fail_and_pause), await new_receiver(500)
    path = await editing(page, seller, old.url, retry_schedule=["1s"])
    await seller.publish()
    await seller.attempts()

    await field(page, "URL").fill(new.url)
    await field(page, "Retry schedule").fill("2d")
    await follow(button(page, "Save changes"))
    await shows(page, "already waiting keeps its time, and uses the new URL")
    await follow(button(page, "Resume"))

    _, second = await seller.attempts(2)
    assert (len(old.requests), len(new.requests)) == (1, 1)
    began, due = (datetime.fromisoformat(second[name]) for name in ("created_at", "next_attempt_at"))
    assert (due - began).days == 2

"""An endpoint's life, lived through the dashboard."""

import hmac

from playwright.async_api import expect

from tests.browser.steps import button, csrf_token, dead_attempt, field, follow, link, rows, shows
from tests.support.events import in_the_feed
from tests.support.paths import ENDPOINTS


def signed_with(request, secret):
    moment, *signatures = request.headers["X-Signature"].split(",")
    digest = hmac.new(secret.encode(), f"{moment.removeprefix('t=')}.".encode() + request.body, "sha256")
    return f"v1={digest.hexdigest()}" in signatures


async def test_an_endpoint_is_added_with_its_controls_and_then_edited(page, seller, receiver):
    await page.goto("/dashboard")
    await follow(link(page, "Add your first endpoint"))
    for label, text in {
        "URL": receiver.url.replace("//", "//shop:hunter2@"),
        "Description": "ERP",
        "Events": "charge.paid, refund.*",
        "Maximum attempts": "3",
        "Retry schedule": "30s, 10m",
        "Requests per second": "2.5",
        "Requests at once": "4",
        "Custom headers": "X-Shop-Token: open: sesame",
    }.items():
        await field(page, label).fill(text)
    await field(page, "Disable automatically").check()
    await field(page, "ID in the body").select_option("delivery")
    await follow(button(page, "Add endpoint"))

    secret = await page.locator("#secret").inner_text()
    [made] = await seller.every(ENDPOINTS)
    assert made == made | {
        "description": "ERP",
        "events": ["charge.paid", "refund.*"],
        "max_attempts": 3,
        "retry_schedule": ["30s", "10m"],
        "rate_limit": 2.5,
        "max_concurrency": 4,
        "auto_disable": True,
        "body_id": "delivery",
    }
    await page.reload()
    assert secret not in await page.content()

    await follow(link(page, "Edit"))
    await expect(field(page, "Custom headers")).to_have_value("X-Shop-Token: ***")
    assert "hunter2" not in await page.content()
    await field(page, "Description").fill("Stock")
    await field(page, "Requests per second").clear()
    await follow(button(page, "Save changes"))
    await shows(page, "Changes saved")
    [edited] = await seller.every(ENDPOINTS)
    assert edited == made | {"description": "Stock", "rate_limit": None, "updated_at": edited["updated_at"]}

    await follow(button(page, "Send test ping"))
    await shows(page, "It answered HTTP 200")
    [ping] = receiver.requests
    assert signed_with(ping, secret)
    assert ping.headers["X-Shop-Token"] == "open: sesame"
    assert ping.headers["Authorization"] == "Basic c2hvcDpodW50ZXIy"
    assert "sesame" not in await page.content()


async def test_a_refused_form_keeps_what_was_typed_and_points_at_the_field(page, seller, receiver):
    await page.goto("/dashboard/endpoints/new")
    await field(page, "URL").fill(receiver.url)
    await field(page, "Retry schedule").fill("soon")
    await follow(button(page, "Add endpoint"))
    await expect(page.get_by_role("alert")).to_contain_text("waits like 30s")
    await expect(field(page, "Retry schedule")).to_be_focused()
    await expect(field(page, "URL")).to_have_value(receiver.url)

    form = {"csrf": await csrf_token(page), "url": receiver.url}
    for name, text, advice in [
        ("url", "shop", "That URL is not valid"),
        ("url", receiver.url.replace("//", "//shop:***@"), "real value in place of"),
        ("url", f"{receiver.url}0000", "The URL must look like"),
        ("events", "ping", "Leave ping out"),
        ("events", "charge*", "Give up to 100 event types"),
        ("description", "x" * 1001, "at most 1,000 characters"),
        ("max_attempts", "21", "whole number from 1 to 20"),
        ("rate_limit", "nan", "from 0.01 to 100000"),
        ("max_concurrency", "many", "whole number from 1 to 2,000"),
        ("headers", "no colon", "on its own line"),
        ("headers", "X-Signature: 1", "X-Signature is already set"),
        ("secret", "short", "A secret must have 16 to 256"),
    ]:
        answer = await page.request.post("/dashboard/endpoints/new", form=form | {name: text})
        html = await answer.text()
        assert (answer.status, advice in html, f'id="{name}-mistake"' in html) == (400, True, True), text
    assert await seller.every(ENDPOINTS) == []


async def test_an_endpoint_is_disabled_enabled_and_deleted_and_its_history_stays(page, seller, new_receiver):
    attempt = await dead_attempt(seller, await new_receiver(500))
    address, path = f"/dashboard/endpoints/{attempt['endpoint_id']}", f"{ENDPOINTS}/{attempt['endpoint_id']}"
    await page.goto(address)
    await expect(rows(page)).to_contain_text(["HTTP 500"])

    await follow(button(page, "Disable"))
    await shows(page, "This endpoint is disabled")
    assert (await seller.get(path))["enabled"] is False
    await follow(button(page, "Enable"))
    assert (await seller.get(path))["enabled"] is True

    await button(page, "Delete").click()
    await follow(button(page, "Delete endpoint"))
    await shows(page, "Endpoint deleted")
    await seller.get(path, expect=404)

    await page.goto(address)
    await follow(link(page, "See all attempts"))
    await expect(rows(page)).to_contain_text(["Deleted endpoint"])


async def test_rotating_shows_the_new_secret_and_keeps_the_old_for_the_chosen_grace(page, seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url)
    secrets = [endpoint["secret"]]
    await page.goto(f"/dashboard/endpoints/{endpoint['id']}")
    for grace in ["At once", "In 1 hour"]:
        await button(page, "Rotate secret").click()
        await field(page, "Earlier secrets stop signing").select_option(label=grace)
        await follow(button(page, "Rotate now"))
        secrets.append(await page.locator("#secret").inner_text())
        await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping")
        await receiver.received(len(secrets) - 1)

    signers = [[signed_with(ping, secret) for secret in secrets] for ping in receiver.requests]
    assert signers == [[False, True, False], [False, True, True]]
    await expect(page.get_by_text("An earlier secret")).to_contain_text(
        [f"ending in {secrets[1][-5:-1]}, also signs until"]
    )


async def test_the_postback_secret_is_shown_on_request_and_rotated(page, seller):
    old = (await seller.get("/v1/me/postback-secret"))["secret"]
    await page.goto("/dashboard/postbacks")
    assert old not in await page.content()
    await follow(button(page, "Show secret"))
    await expect(page.locator("#secret")).to_have_text(old)

    await button(page, "Rotate secret").click()
    await follow(button(page, "Rotate now"))
    new = (await seller.get("/v1/me/postback-secret"))["secret"]
    assert new != old
    await expect(page.locator("#secret")).to_have_text(new)


async def test_an_ordered_endpoint_is_paused_shows_what_waits_and_is_resumed(page, seller, receiver):
    await page.goto("/dashboard/endpoints/new")
    await field(page, "URL").fill(receiver.url)
    await page.get_by_label("events in order").check()
    await follow(button(page, "Add endpoint"))
    await follow(button(page, "Pause"))
    [endpoint] = await seller.every(ENDPOINTS)
    assert (endpoint["paused"], endpoint["ordered"]) == (True, True)

    event = await seller.publish()
    await shows(page, "1 delivery is waiting")
    await in_the_feed(seller, event)
    await page.goto(f"/dashboard/events/{event['id']}")
    await shows(page, "The endpoint is paused")

    await page.goto(f"/dashboard/endpoints/{endpoint['id']}")
    await follow(button(page, "Resume"))
    await receiver.received()
    await expect(page.locator("#backlog")).to_be_hidden()

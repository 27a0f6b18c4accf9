"""An attempt's page: what happened, and sending it again."""

import json

from playwright.async_api import expect

from tests.browser.steps import button, dead_attempt, follow, link, shows
from tests.support.paths import ENDPOINTS
from tests.support.receiver import reply


async def test_an_attempt_shows_its_cause_its_request_and_the_exact_bytes(new_page, stack, seller, new_receiver):
    receiver = await new_receiver(reply(404, text="No such route"))
    await seller.add_endpoint(receiver.url, max_attempts=1)
    data = '{"amount":  1.50,\r\n"id": 12345678901234567890, "name": "Jo\\u00e3o ação"}'
    await stack.produce(json.dumps(seller.event(data="DATA")).replace('"DATA"', data).encode())
    [attempt], [sent] = await seller.attempts(), receiver.requests

    page = await new_page(seller, permissions=["clipboard-read", "clipboard-write"])
    await page.goto(f"/dashboard/attempts/{attempt['id']}")
    await shows(page, "Your server answered HTTP 404 Check that the path in the URL exists")
    await expect(page.locator("#response pre")).to_have_text("No such route")
    await expect(page.locator("#headers")).to_contain_text(attempt["code"])
    assert sent.headers["X-Signature"].partition("v1=")[2] not in await page.content()
    assert '\n    "amount": 1.50,\n    "id": 12345678901234567890,\n' in await page.locator(".json").inner_text()

    await button(page, "Copy exact bytes").click()
    await expect(button(page, "Copied")).to_be_visible()
    assert await page.evaluate("navigator.clipboard.readText()") == sent.body.decode()
    download = await page.request.get(await link(page, "Download").get_attribute("href"))
    assert await download.body() == sent.body


async def test_a_form_is_shown_as_it_was_sent_and_a_format_s_failure_with_its_cause(page, stack, seller, receiver):
    await stack.admin.put("/v1/admin/formats/shown", {"body": "form", "url_suffix": "/{/to}", "headers": {}})
    await seller.add_endpoint(receiver.url, format="shown")
    for count, to in enumerate(["<b>", ".."], 1):
        await seller.publish(data={"to": to})
        attempts = await seller.attempts(count)
    await page.goto(f"/dashboard/attempts/{attempts[0]['id']}")
    await expect(page.locator("#payload pre")).to_have_text("to=%3Cb%3E")
    download = await page.request.get(await link(page, "Download").get_attribute("href"))
    assert await download.body() == receiver.requests[0].body
    await page.goto(f"/dashboard/attempts/{attempts[1]['id']}")
    await expect(page.locator("#outcome")).to_contain_text("The format shown could not make a request. A value")


async def test_a_retry_shows_its_outcome_and_joins_the_timeline(page, seller, new_receiver):
    receiver = await new_receiver(500, 401, 200)
    attempt = await dead_attempt(seller, receiver)
    await page.goto(f"/dashboard/attempts/{attempt['id']}")

    await follow(button(page, "Retry now"))
    await shows(page, "It refused access")
    await follow(button(page, "Retry now"))
    await shows(page, "Your server accepted it")
    await expect(page.locator(".timeline a")).to_have_text(
        ["Attempt 1", "Attempt 2 (sent again)", "Attempt 3 (sent again)"]
    )
    assert len(receiver.requests) == 3

    await follow(link(page, "Attempt 1"))
    await shows(page, "another attempt has delivered this event")
    await expect(button(page, "Retry now")).to_be_disabled()


async def test_one_click_sends_a_delivery_whose_retry_is_waiting(page, seller, new_receiver):
    await seller.add_endpoint((await new_receiver(500, 200)).url, retry_schedule=["1h"])
    event = await seller.publish()
    [attempt] = await seller.attempts()

    await page.goto(f"/dashboard/attempts/{attempt['id']}")
    await shows(page, "An automatic retry is scheduled")
    await expect(page.locator(".timeline .planned")).to_contain_text(attempt["next_attempt_at"][11:19])
    await follow(button(page, "Retry now"))
    await shows(page, "Your server accepted it")
    await expect(page.locator(".timeline .planned")).to_have_count(0)
    [delivery] = (await seller.get(f"/v1/events/{event['id']}"))["deliveries"]
    assert (delivery["status"], delivery["next_attempt_at"]) == ("success", None)


async def test_a_waiting_retry_follows_its_endpoint_being_disabled_or_deleted_everywhere(page, seller, new_receiver):
    endpoint = await seller.add_endpoint((await new_receiver(500)).url, retry_schedule=["1h"])
    event = await seller.publish(order_code="or_1")
    [attempt] = await seller.attempts()

    async def check(badge, on_attempt_page):
        for path, table in [(f"events/{event['id']}", "#deliveries"), ("attempts?q=or_1", "#events")]:
            await page.goto(f"/dashboard/{path}")
            await expect(page.locator(f"{table} .badge")).to_have_text(badge)
            assert "Next retry" not in await page.content()
        await page.goto(f"/dashboard/attempts/{attempt['id']}")
        await shows(page, on_attempt_page)
        assert "Next retry" not in await page.content()
        await expect(link(page.get_by_role("main"), "Recover")).to_have_count(0)
        [delivery] = (await seller.get(f"/v1/events/{event['id']}"))["deliveries"]
        return [delivery[name] for name in ("status", "endpoint_state", "error", "next_attempt_at")]

    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"enabled": False})
    in_api = await check("Endpoint disabled", "is made only if the endpoint is enabled by then")
    assert in_api == ["retrying", "disabled", "http_error", attempt["next_attempt_at"]]

    await seller.delete(f"{ENDPOINTS}/{endpoint['id']}")
    assert await check("Not delivered", "the endpoint was deleted") == [
        "undelivered",
        "deleted",
        "endpoint_deleted",
        None,
    ]
    assert (await seller.attempts())[0]["next_attempt_at"] is None


async def test_a_retry_says_why_it_cannot_be_made_even_from_a_stale_page(page, seller, new_receiver):
    receiver = await new_receiver(500)
    attempt = await dead_attempt(seller, receiver)
    endpoint = f"{ENDPOINTS}/{attempt['endpoint_id']}"
    await page.goto(f"/dashboard/attempts/{attempt['id']}")

    await seller.patch(endpoint, {"enabled": False})
    await follow(button(page, "Retry now"))
    await shows(page, "Nothing was sent: this delivery has changed")
    await expect(link(page, "Open endpoint")).to_be_visible()

    await seller.delete(endpoint)
    await page.reload()
    await shows(page, "It cannot be retried, because the endpoint was deleted")
    await expect(button(page, "Retry now")).to_be_disabled()
    assert len(receiver.requests) == 1


async def test_an_attempt_that_got_no_answer_says_what_to_check(page, seller):
    await seller.publish(postback_url="not a URL")
    [attempt] = await seller.attempts()
    await page.goto(f"/dashboard/attempts/{attempt['id']}")
    await shows(page, "Invalid URL No request can be made to this URL")
    await shows(page, attempt["error_detail"])
    await expect(page.locator("#response")).to_have_count(0)

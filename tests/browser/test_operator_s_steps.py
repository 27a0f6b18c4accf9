"""What a seller sees once the operator has paused, cancelled, erased or suspended."""

from playwright.async_api import expect

from tests.browser.steps import button, dead_attempt, follow, shows
from tests.support.paths import CANCELLATIONS, ERASURES, PAUSES


async def test_a_pause_is_shown_without_its_reason_until_it_ends(stack, page, seller, receiver):
    receiver.answer(500)
    attempt = await dead_attempt(seller, receiver)
    pause = await stack.admin.post(PAUSES, {"account": seller.account, "reason": "suspected fraud"})

    await page.goto("/dashboard/recover?from=2020-01-01")
    await follow(button(page, "Send 1 delivery"))
    await shows(page, "Try again when it has resumed them")
    await page.goto(f"/dashboard/attempts/{attempt['id']}")
    await expect(button(page, "Retry now")).to_be_disabled()
    await page.goto("/dashboard")
    await shows(page, "The platform has paused your webhooks")
    await expect(page.locator("#targets .badge")).to_have_text(["Paused", "Paused"])
    assert "fraud" not in await page.content()

    await stack.admin.delete(f"{PAUSES}/{pause['id']}")
    await page.evaluate("refresh()")
    await expect(page.locator("#platform-pause")).to_be_hidden()


async def test_cancelled_and_erased_events_and_a_suspension_are_shown_as_such(stack, page, seller, receiver):
    receiver.answer(500)
    attempt = await dead_attempt(seller, receiver, data={"object": {"id": "ch_1", "name": "Beatriz"}})
    named = {"account": seller.account, "mode": "test", "event_ids": [attempt["event_id"]]}

    await stack.admin.post(CANCELLATIONS, named | {"reason": "why"})
    await page.goto(f"/dashboard/events/{attempt['event_id']}")
    await shows(page, "The platform cancelled this event")
    await shows(page, "Beatriz")

    await stack.admin.post(ERASURES, named)
    await page.goto(f"/dashboard/attempts/{attempt['id']}")
    await shows(page, "An erased event cannot be retried")
    assert "Beatriz" not in await page.content()
    await page.goto("/dashboard/attempts")
    await expect(page.locator(".attempts .badge.erased")).to_have_count(1)

    await stack.admin.patch(f"/v1/admin/accounts/{seller.account}", {"suspended": True})
    await page.reload()
    await shows(page, "This account is suspended")

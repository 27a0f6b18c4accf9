"""Recover: the count first, then the progress."""

from playwright.async_api import expect

from tests.browser.steps import ENDPOINTS, button, field, follow, link, rows, shows


async def missed(seller, receiver, count, **controls):
    """An endpoint that was disabled for this many events, and is enabled again."""
    endpoint = await seller.add_endpoint(receiver.url, enabled=False, **controls)
    for _ in range(count):
        await seller.publish()
    await seller.attempts(count)
    return await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"enabled": True})


async def test_recover_counts_then_sends_and_shows_its_progress(page, seller, new_receiver):
    receiver = await new_receiver(500, 200)
    endpoint = await missed(seller, receiver, 3)
    await page.goto(f"/dashboard/endpoints/{endpoint['id']}")
    await follow(link(page.get_by_role("main"), "Recover"))
    await follow(button(page, "Count deliveries"))
    await shows(page, "3 deliveries to recover")
    assert receiver.requests == []

    await field(page, "Event type").fill("charge.paid")
    await expect(button(page, "Send 3 deliveries")).to_be_disabled()  # the count was of another choice
    await follow(button(page, "Count deliveries"))
    await follow(button(page, "Send 3 deliveries"))

    await shows(page, "Every delivery has had its attempt")
    await expect(page.get_by_role("progressbar", name="3 of 3 sent")).to_have_js_property("position", 1)
    await shows(page, "1 delivery failed again")
    assert len(receiver.requests) == 3
    await follow(link(page, "See failures"))
    await expect(rows(page)).to_contain_text(["HTTP 500"])

    await follow(link(page, "Recover"))
    await shows(page, "2 of 3 delivered")


async def test_a_recovery_under_way_can_be_cancelled(page, seller, receiver):
    await missed(seller, receiver, 4, rate_limit=0.01)
    await page.goto("/dashboard/recover?from=2020-01-01")
    await follow(button(page, "Send 4 deliveries"))
    await expect(page.get_by_role("progressbar", name="1 of 4 sent")).to_have_js_property("position", 0.25)

    await follow(button(page, "Cancel recovery"))
    await shows(page, "The rest were not sent")
    assert [replay["status"] for replay in await seller.every("/v1/replays")] == ["cancelled"]


async def test_recover_says_why_there_is_nothing_to_send(page, seller, receiver):
    disabled = await seller.add_endpoint(receiver.url, enabled=False)
    for choice, answer in {
        "from=2020-01-01": "Nothing to recover",
        "from=": "Give a valid date and time",
        "from=2020-01-02&to=2020-01-01": "The period ends before it begins",
        "from=2020-01-01&event_type=*.paid": "Give one event type",
        "from=2020-01-01&backfill=on": "Choose an endpoint to include",
        f"from=2020-01-01&endpoint_id={disabled['id']}": "That endpoint is disabled",
    }.items():
        assert answer in await (await page.request.get(f"/dashboard/recover?{choice}")).text(), choice

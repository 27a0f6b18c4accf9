"""Recover: the count first, then the progress."""

import pytest
from playwright.async_api import expect

from tests.browser.steps import button, field, follow, link, rows, shows
from tests.support.endpoints import change
from tests.support.receiver import Gate
from tests.support.replays import dry_run, miss, start
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


async def missed(seller, receiver, count, **controls):
    """An endpoint that was disabled for this many events, and is enabled again."""
    return (await miss(seller, count, receiver, **controls))[1]


async def figures(page, delivered, failed, not_sent):
    await expect(page.locator(".figures dd")).to_have_text([str(delivered), str(failed), str(not_sent)])


async def test_recover_counts_then_sends_and_shows_its_progress(page, seller, new_receiver):
    receiver = await new_receiver(500, 200)
    endpoint = await missed(seller, receiver, 3)
    await page.goto(f"/dashboard/endpoints/{endpoint['id']}")
    await follow(link(page.get_by_role("main"), "Recover"))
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
    await shows(page, "Nothing more is started")
    assert [replay["status"] for replay in await seller.every("/v1/replays")] == ["cancelled"]


async def test_recover_says_why_there_is_nothing_to_send(page, seller, receiver):
    disabled = await seller.add_endpoint(receiver.url, enabled=False)
    for choice, answer in {
        "from=2020-01-01": "Nothing to recover",
        "from=2020-01-01&event_type=charge": "No event has the type “charge”",
        "from=": "Give a valid date and time",
        "from=2020-01-02&to=2020-01-01": "The period ends before it begins",
        "from=2020-01-01&event_type=*.paid": "Give one event type",
        "from=2020-01-01&backfill=on": "Choose an endpoint to include",
        f"from=2020-01-01&endpoint_id={disabled['id']}": "That endpoint is disabled",
    }.items():
        assert answer in await (await page.request.get(f"/dashboard/recover?{choice}")).text(), choice


async def test_a_recovery_whose_endpoint_is_disabled_says_how_far_it_got_and_why(page, seller, new_receiver):
    receiver = await new_receiver(gate := Gate())
    endpoint = await missed(seller, receiver, 200)
    replay = await start(seller)
    await page.goto(f"/dashboard/recover/{replay['id']}")
    await gate.holding(16)

    await change(seller, endpoint, enabled=False)
    await seller.attempts(event_id=(await seller.publish())["id"])  # the dispatcher knows
    gate.open()

    await expect(page.locator("h1 .badge")).to_have_text("Stopped early")
    await shows(page, "16 of 200 sent An endpoint was disabled")
    await figures(page, len(receiver.requests), 0, 184)
    in_api = await seller.get(f"/v1/replays/{replay['id']}")
    assert (in_api["total"], in_api["not_sent"], in_api["stopped_by"]) == (200, 184, "endpoint_disabled")


async def test_cancelling_is_not_lost_to_a_refresh_and_settles_on_the_true_figures(page, seller, new_receiver):
    receiver = await new_receiver(gate := Gate())
    await missed(seller, receiver, 60)
    await page.goto(f"/dashboard/recover/{(await start(seller))['id']}")
    cancel = await button(page, "Cancel recovery").element_handle()
    await gate.holding(16)
    gate.let_through(2)
    await figures(page, 2, 0, 58)
    assert await cancel.evaluate("button => button.isConnected")

    await cancel.hover()
    await page.mouse.down()
    await page.evaluate("refresh()")
    async with page.expect_event("load"):
        await page.mouse.up()
    await shows(page, "Requests that are under way run to their end")
    gate.open()

    await shows(page, "The rest were not sent")
    assert len(receiver.requests) >= 18
    await figures(page, len(receiver.requests), 0, 60 - len(receiver.requests))


async def test_the_postbacks_button_recovers_only_postbacks(page, seller, new_receiver):
    of_endpoint = await new_receiver()
    await missed(seller, of_endpoint, 2, events=["charge.paid"])
    await seller.publish(type="order.paid", postback_url="not a URL")
    await seller.attempts(3)

    await page.goto("/dashboard/postbacks")
    await follow(link(page.get_by_role("main"), "Recover"))
    await expect(field(page, "Endpoint").locator(":checked")).to_have_text("Postbacks")
    await follow(button(page, "Send 1 delivery"))
    await shows(page, "Every delivery has had its attempt")
    await shows(page, "DestinationPostbacks")
    assert of_endpoint.requests == []
    assert await dry_run(seller, target="endpoint") == 2


async def test_recover_says_what_is_still_under_way_and_keeps_a_date_with_no_time(page, seller, receiver):
    receiver.answer(gate := Gate())
    await seller.add_endpoint(receiver.url, max_concurrency=2)
    for _ in range(3):
        await seller.publish()
    await eventually(lambda: seller.every("/v1/events"), lambda events: len(events) == 3)
    await gate.holding(2)

    await page.goto("/dashboard/recover?from=2020-01-01&to=2100-01-01")
    await shows(page, "At least 3 deliveries are not counted, because their first attempts are still under way")
    await expect(field(page, "From")).to_have_value("2020-01-01T00:00")
    await expect(field(page, "To")).to_have_value("2100-01-01T23:59:59")


async def test_earlier_recoveries_are_paged(page, seller):
    for _ in range(26):
        await seller.delete(f"/v1/replays/{(await start(seller))['id']}")
    await page.goto("/dashboard/recover")
    await expect(page.locator("#replays tr")).to_have_count(25)
    await follow(link(page, "Older"))
    await expect(page.locator("#replays tr")).to_have_count(1)

"""The operators' console."""

import json
import re

import pytest
from playwright.async_api import expect

from reenvio.model.times import format_time
from reenvio.runtime.clock import now
from tests.browser.steps import MARKUP, button, dead_attempt, field, follow, link, search, shows
from tests.support.api import unique
from tests.support.events import in_the_feed
from tests.support.paths import CANCELLATIONS, PAUSES
from tests.support.receiver import reply
from tests.support.stack import Stack
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
async def stack(brokers, postgres_url, tmp_path_factory):
    """This file's own, since its tests pause, cancel and replay for every seller. It has no scheduler."""
    async with Stack(brokers, postgres_url, tmp_path_factory.mktemp("console"), retry_schedule="1h") as own:
        await own.serve("api", "fanout", "dispatcher", "projector")
        yield own


@pytest.fixture
def console(stack, new_page):
    """`await console("support")`: the status page, signed in with a new token, which is its `operator`."""

    async def open_console(role, **options):
        page = await new_page(**options)
        page.operator = await stack.operator(role)
        await page.goto("/console")
        await field(page, "Token").fill(f" {page.operator.token} ")
        await follow(page.locator("button.primary"))
        return page

    return open_console


async def fill(page, **by_label):
    for label, text in by_label.items():
        await field(page, label).fill(text)


async def audited(page):
    entries = await page.operator.every("/v1/admin/audit", actor=page.operator.name)
    return [entry["action"] for entry in reversed(entries)]


async def test_support_gets_from_an_order_to_the_cause_and_a_resend_in_three_clicks(console, stack, new_receiver):
    seller, order = await stack.seller("live", name="Padaria"), unique("or")
    receiver = await new_receiver(reply(503, text="Down for upkeep"), 200)
    await seller.add_endpoint(receiver.url, description="ERP")
    await seller.publish(order_code=order)
    [attempt] = await seller.attempts()
    page = await console("support")

    await page.get_by_role("searchbox").fill(f"\N{NARROW NO-BREAK SPACE}{order}")
    await follow(button(page, "Search"))
    await shows(page, "Padaria")
    await follow(link(page, "ERP"))
    await shows(page, "server answered HTTP 503")
    await shows(page, "Down for upkeep")
    await follow(button(page, "Resend"))

    await shows(page, "This event has been delivered")
    assert len(receiver.requests) == 2
    [entry] = await stack.admin.every("/v1/admin/audit", actor=page.operator.name)
    assert (entry["action"], entry["account"], entry["target"]) == ("delivery.resend", seller.account, attempt["code"])


async def test_support_is_offered_only_its_own_steps_and_a_read_only_dashboard(console, stack, new_receiver):
    name = unique("Confecções São João")
    seller = await stack.seller("live", name=name)
    attempt = await dead_attempt(seller, await new_receiver(500, 200))
    page = await console("support")
    await expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(
        ["Status", "Failing", "Cancellations", "Replays", "Erasures", "Audit"]
    )

    await search(page, name.upper().replace("Ã", "A")[3:])
    await follow(link(page, name))
    await expect(page.locator("main .button")).to_have_text(["Audit", "Replay…", "Open dashboard", "Send test ping"])
    await follow(link(page, "Replay…"))
    await expect(field(page, "Every seller")).to_have_count(0)
    await fill(page, From="2020-01-01T00:00")
    await follow(button(page, "Count"))
    await follow(button(page, "Send 1 delivery"))
    await shows(page, "Every delivery has had its attempt")

    await search(page, attempt["event_id"])
    await follow(button(page, "Open dashboard"))
    event = await seller.get(f"/v1/events/{attempt['event_id']}")
    await expect(page).to_have_url(f"/dashboard/events/{attempt['event_id']}?variant={event['variant']}")
    await expect(page.get_by_role("note")).to_have_text(re.compile(f"Read-only.*{page.operator.name}", re.DOTALL))
    assert (await page.goto("/dashboard/endpoints/new")).status == 403
    await follow(link(page, "Back to the console"))
    await follow(button(page, "Send test ping"))
    await shows(page, "server answered HTTP 200")
    assert await audited(page) == ["replay.create", "portal_link.create", "endpoint.ping"]


async def test_an_admin_pauses_cancels_a_bad_deploy_and_resumes(console, stack, receiver):
    sellers = [await stack.seller("live") for _ in range(2)]
    page, deployed_at = await console("admin"), format_time(now())[:19]
    await sellers[0].publish(type="bad.paid", postback_url=receiver.url)
    await sellers[0].attempts()

    await follow(link(page, "Pause deliveries…"))
    await fill(page, Reason="Bad deploy")
    await follow(button(page, "Pause"))
    await expect(page.get_by_role("alert")).to_contain_text("or else tick Every seller")
    await field(page, "Every seller").check()
    await follow(button(page, "Pause"))
    await expect(page.locator("#pauses")).to_contain_text("Every sellerBad deploy")
    for seller in sellers:
        await in_the_feed(seller, await seller.publish(type="bad.paid", postback_url=receiver.url))
    good = await sellers[1].publish(postback_url=receiver.url)

    await follow(link(page, "Cancellations"))
    await follow(link(page, "Cancel events…"))
    await field(page, "Every seller").check()
    await fill(page, From=deployed_at.removesuffix(":00"), Reason="Wrong amounts", **{"Event type": "bad.*"})
    await follow(button(page, "Count"))
    await shows(page, "3 events match 1 of them has been delivered already")
    assert await stack.admin.every(CANCELLATIONS) == []
    after_the_count = await sellers[0].publish(type="bad.paid", postback_url=receiver.url)
    await follow(button(page, "Cancel these events"))
    await expect(page.locator(".figures dd")).to_have_text(["3", "1"])

    await follow(link(page, "Status"))
    await follow(button(page, "Resume"))
    await sellers[0].attempts(3)
    await sellers[1].attempts(2)
    assert {each.json["id"] for each in receiver.requests[1:]} == {good["id"], after_the_count["id"]}
    assert await audited(page) == ["pause.create", "cancellation.create", "pause.end"]


async def test_pausing_and_cancelling_work_while_postgres_is_down(console, stack, seller):
    async with stack.without_postgres():
        page = await console("admin")
        await search(page, seller.account)
        await shows(page, "The history is not answering")
        await follow(link(page, "Loja"))
        await follow(link(page, "Pause deliveries…"))
        await fill(page, Reason="No database")
        await follow(button(page, "Pause"))
        await expect(page.locator("#roles tbody tr")).to_have_count(4)

        await page.goto(f"/console/cancellations/new?account={seller.account}")
        await fill(page, Reason="No database", **{"Event IDs": "evt_1, evt_2\n evt_3\n"})
        await follow(button(page, "Count"))
        await shows(page, "cannot be counted now")
        await follow(button(page, "Cancel these events"))
        await shows(page, "Cancelled.")

    [pause] = await stack.admin.every(PAUSES)
    await stack.admin.delete(f"{PAUSES}/{pause['id']}")
    assert (await stack.admin.every(CANCELLATIONS))[0]["event_ids"] == ["evt_1", "evt_2", "evt_3"]
    assert await audited(page) == ["pause.create", "cancellation.create"]


async def test_the_status_names_what_is_stopped_held_and_rejected_and_failing_is_worst_first(
    console, stack, new_receiver
):
    broken = await new_receiver(500)
    for name, count in [("Few", 8), ("Many", 9)]:
        seller = await stack.seller(name=name)
        for _ in range(count):
            await seller.publish(postback_url=broken.url)
        await seller.attempts(count)
    await seller.add_endpoint(broken.url, paused=True, description="Held back")
    await seller.publish()
    await stack.produce(*[json.dumps(seller.event(account="loja_nova")).encode()] * 2, b"junk")

    page = await console("support")
    await expect(page.locator("#verdict")).to_contain_text("Not everything is flowing Scheduler: retries")
    await expect(page.locator("#roles tr").filter(has_text="Scheduler").locator(".badge")).to_have_text("Stopped")
    await expect(page.locator("#backlog tr").filter(has_text="Many")).to_contain_text("Held back 1 delivery is waiting")
    await expect(page.locator("#rejected tr")).to_contain_text(
        [re.compile("loja_nova.*2 records", re.DOTALL), "malformed"]
    )

    await follow(link(page, "Failing"))
    assert (await page.locator("main .row-link").all_inner_texts())[:2] == ["Many", "Few"]
    await follow(link(page, "Many"))
    await expect(page.locator("#targets tr").first).to_contain_text("Failing Postbacks")


async def test_an_admin_replays_for_everybody_erases_suspends_and_closes(console, stack, new_receiver):
    seller, event_type = await stack.seller("live", name="Leaving"), unique("type")
    await dead_attempt(seller, await new_receiver(500, 200), type=event_type, order_code="or 1,2", data={"name": "Bia"})
    page = await console("admin")

    await page.goto("/console/replays/new")
    await field(page, "Every seller").check()
    await fill(page, From="2020-01-01T00:00", **{"Event type": event_type})
    await follow(button(page, "Count"))
    await follow(button(page, "Send 1 delivery"))
    await shows(page, "1 of 1 sent")

    await page.goto(f"/console/sellers/{seller.account}/live")
    await follow(page.get_by_role("link", name="Erase a buyer"))
    await fill(page, Orders="or 1,2 ")
    await follow(button(page, "Count"))
    await shows(page, "1 event matches")
    await fill(page, Charges="ch_1")
    await expect(button(page, "Erase their data")).to_be_disabled()  # the count was of another choice
    await follow(button(page, "Count"))
    assert (await seller.every("/v1/events", type=event_type))[0]["data"] == {"name": "Bia"}
    await follow(button(page, "Erase their data"))
    await shows(page, "Postgres is clear: 1 event was erased")

    await page.goto(f"/console/sellers/{seller.account}/live")
    await button(page, "Suspend").click()
    await follow(button(page, "Suspend account"))
    await seller.get("/v1/events", expect=403)
    await follow(button(page, "Open dashboard"))
    await expect(page.get_by_role("note")).to_contain_text("You are acting for this seller")
    await page.goto("/dashboard/postbacks")
    await follow(button(page, "Show secret"))
    await follow(link(page, "Back to the console"))
    await follow(button(page, "Reinstate"))

    await follow(link(page, "Close account…"))
    await shows(page, "It has 2 events")  # with the notice of its dead delivery
    await seller.get("/v1/events")
    await follow(button(page, "Close and erase"))
    await seller.get("/v1/events", expect=401)
    assert await audited(page) == [
        *("replay.create", "erasure.create", "account.suspend", "portal_link.create", "postback_secret.read"),
        *("account.reinstate", "account.close"),
    ]


async def test_an_admin_issues_and_revokes_a_token_and_finds_both_in_the_audit(console, stack):
    page, name = await console("admin"), unique("Bia")
    await follow(link(page, "Tokens"))
    await fill(page, Name=name)
    await follow(button(page, "Issue token"))
    token = await page.locator("#secret").inner_text()
    headers = {"Authorization": f"Bearer {token}"}
    assert (await page.request.get(PAUSES, headers=headers)).status == 200

    await page.reload()
    assert token not in await page.content()
    await button(page.locator("tr").filter(has_text=name), "Revoke").click()
    await follow(button(page, "Revoke token"))
    assert (await page.request.get(PAUSES, headers=headers)).status == 401

    await follow(link(page, "Audit"))
    await follow(link(page, page.operator.name).first)
    await expect(page.locator("#audit .lead strong")).to_have_text(["Revoked a token", "Issued a token"])


async def test_strangers_text_stays_text_and_every_page_fits_a_small_phone(console, stack, new_receiver):
    text = MARKUP + "w" * (128 - len(MARKUP))
    seller = await stack.seller("live", name=text)
    attempt = await dead_attempt(seller, await new_receiver(reply(500, text=text)), description=text, order_code=text)
    await stack.operator("support", name=text)
    await stack.produce(json.dumps(seller.event(account=text)).encode())
    whose = {"account": seller.account, "reason": text}
    replay = await stack.admin.post("/v1/admin/replays", {"account": seller.account, "from": "2100-01-01"})
    pause = await stack.admin.post(PAUSES, whose)
    cancellation = await stack.admin.post(CANCELLATIONS, whose | {"event_ids": ["w" * 128]})
    page = await console("admin", viewport={"width": 320, "height": 640}, locale="pt-BR")
    await eventually(page.locator("#rejected tr").count)

    own = f"/sellers/{seller.account}/live"
    for path in [
        *("", "/failing", f"/search?q={attempt['event_id']}", "/search?q=planted", "/tokens", "/audit"),
        *(own, f"{own}/close", f"{own}/attempts/{attempt['id']}", "/pauses/new", "/erasures/new"),
        *("/cancellations", "/cancellations/new", f"/cancellations/{cancellation['id']}"),
        *("/replays", "/replays/new", f"/replays/{replay['id']}"),
    ]:
        answer = await page.goto(f"/console{path}")
        assert (answer.status, answer.headers["cache-control"]) == (200, "no-store"), path
        assert "default-src 'none'" in answer.headers["content-security-policy"]
        assert await page.evaluate("[document.documentElement.scrollWidth, !!window.planted]") == [320, False], path
    await stack.admin.delete(f"{PAUSES}/{pause['id']}")

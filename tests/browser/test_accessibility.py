"""Using the dashboard by keyboard, on a phone, and without JavaScript."""

import pytest
from playwright.async_api import expect

from tests.browser.steps import button, dead_attempt, follow, link, press_enter, rows, shows
from tests.support.api import unique
from tests.support.receiver import reply

pytestmark = pytest.mark.slow

LONG = "w" * 120


async def tab_to(control):
    for _ in range(40):
        await control.page.keyboard.press("Tab")
        if await control.evaluate("control => control.matches(':focus-visible')"):
            return
    raise AssertionError(f"The Tab key never reached {control}")


async def test_the_keyboard_alone_gets_from_an_order_to_its_resend(page, seller, new_receiver):
    await dead_attempt(seller, await new_receiver(500, 200), order_code="or_5")
    await page.goto("/dashboard")
    await page.keyboard.press("Tab")
    await expect(link(page, "Skip to content")).to_be_in_viewport()
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("main")).to_be_focused()

    await page.keyboard.type("/or_5")
    await press_enter(page)
    await tab_to(rows(page).get_by_role("link"))
    await press_enter(page)
    await tab_to(button(page, "Retry now"))
    await press_enter(page)
    await shows(page, "Your server accepted it")


async def test_a_dialog_opens_on_its_harmless_button_and_escape_closes_it(page, seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url)
    await page.goto(f"/dashboard/endpoints/{endpoint['id']}")
    await button(page, "Delete").press("Enter")
    await expect(button(page.get_by_role("dialog"), "Cancel")).to_be_focused()
    await page.keyboard.press("Escape")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await expect(button(page, "Delete")).to_be_focused()


async def test_no_page_scrolls_sideways_on_a_small_phone(new_page, stack, new_receiver):
    seller = await stack.seller(name=LONG)
    receiver = await new_receiver(reply(500, text=LONG))
    event = {"id": LONG, "type": LONG, "order_code": LONG, "data": {LONG: LONG}}
    attempt = await dead_attempt(seller, receiver, url=f"{receiver.url}/{LONG}", description=LONG, **event)
    endpoint_id = attempt["endpoint_id"]
    replay = await seller.post("/v1/replays", {"from": "2020-01-01", "to": "2020-01-02", "endpoint_id": endpoint_id})

    page = await new_page(seller, viewport={"width": 320, "height": 640}, locale="pt-BR")  # whose words are longer
    for path in [
        "",
        "/sign-in",
        f"/endpoints/{endpoint_id}",
        f"/endpoints/{endpoint_id}/edit",
        "/postbacks",
        f"/attempts?q={LONG}&endpoint_id={endpoint_id}",
        f"/attempts/{attempt['id']}",
        "/events",
        f"/events/{LONG}",
        "/recover?from=2020-01-01",
        f"/recover/{replay['id']}",
    ]:
        assert (await page.goto(f"/dashboard{path}")).ok
        assert await page.evaluate("document.documentElement.scrollWidth") == 320, path


@pytest.mark.parametrize("width", [320, 700])
async def test_a_marketplace_s_pages_fit_a_phone_and_a_frame_with_the_longest_ids(new_page, stack, receiver, width):
    parent = await stack.seller()
    child = await stack.seller(id=unique("w").ljust(128, "w"), parent=parent.account)
    endpoint = await parent.add_endpoint(receiver.url, include_children=True)
    await child.publish(id=LONG, order_code=LONG)
    [attempt] = await parent.attempts()
    replay = await parent.post("/v1/replays", {"from": "2020-01-01", "account": child.account})

    page = await new_page(parent, viewport={"width": width, "height": 640}, locale="pt-BR")
    for path in [
        "",
        f"/endpoints/{endpoint['id']}",
        f"/endpoints/{endpoint['id']}/edit",
        f"/attempts?q={LONG}&account={child.account}",
        f"/attempts/{attempt['id']}",
        f"/events?account={child.account}",
        f"/events?q={LONG}&account={child.account}",
        f"/events/{LONG}",
        f"/recover?account={child.account}",
        f"/recover/{replay['id']}",
    ]:
        assert (await page.goto(f"/dashboard{path}")).ok
        await expect(page.get_by_role("main")).to_contain_text("conta", ignore_case=True)
        assert await page.evaluate("document.documentElement.scrollWidth") == width, path
        # A card cuts off what is too wide for it, so the page would not scroll.
        assert await page.locator(".card").evaluate_all(
            "all => all.every(card => card.scrollWidth <= card.clientWidth)"
        ), path


async def test_a_retry_needs_no_javascript(new_page, seller, new_receiver):
    attempt = await dead_attempt(seller, await new_receiver(500, 200))
    page = await new_page(seller, java_script_enabled=False)
    await page.goto(f"/dashboard/attempts/{attempt['id']}")
    await follow(button(page, "Retry now"))
    await shows(page, "Your server accepted it")


async def test_on_a_phone_urls_differ_a_bar_gives_its_numbers_and_large_text_fits(new_page, seller, receiver):
    for end in "12":
        endpoint = await seller.add_endpoint(f"{receiver.url}/{LONG}/loja-{end}")
    await seller.publish()
    await seller.attempts(2)
    page = await new_page(seller, viewport={"width": 375, "height": 640}, locale="pt-BR", has_touch=True)
    await page.goto("/dashboard")

    names = page.locator("#targets .lead").filter(has_text="loja-")
    await expect(names).to_contain_text(["loja-1", "loja-2"])
    assert await names.evaluate_all("cells => cells.every(cell => cell.scrollWidth <= cell.clientWidth)")

    bar = page.locator(".chart g").filter(has_text="entregues 2")
    await expect(bar.locator(".numbers")).to_be_hidden()
    await bar.locator(".succeeded").tap()
    await expect(page.locator(".numbers:visible")).to_contain_text("entregues 2, falhas 0")

    for path in ["", f"/endpoints/{endpoint['id']}", "/endpoints/new", "/attempts", "/recover"]:
        await page.goto(f"/dashboard{path}")
        await page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert await page.evaluate("document.documentElement.scrollWidth") == 375, path

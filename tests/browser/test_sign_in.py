"""Getting in, by key or by link, and the ways that a sign-in ends."""

import re

from playwright.async_api import expect

from tests.browser.steps import button, dead_attempt, field, follow, link, portal_link, shows, sign_in_again
from tests.support.paths import ENDPOINTS


async def test_a_key_signs_in_to_its_mode_and_leads_to_the_page_that_was_wanted(new_page, seller):
    page = await new_page()
    await page.goto("/dashboard/attempts?status=dead")

    await field(page, "API key").fill("sk_live_of_nobody")
    await follow(button(page, "Sign in"))
    await expect(page.get_by_role("alert")).to_have_text("That API key is unknown or has been revoked.")
    assert "sk_live_of_nobody" not in await page.content()

    await field(page, "API key").fill(f" {seller.keys['live']} ")
    await follow(button(page, "Sign in"))
    await expect(page).to_have_url("/dashboard/attempts?status=dead")
    await expect(page.get_by_role("banner")).to_contain_text("Live mode")


async def test_a_portal_link_signs_in_once(new_page, seller):
    address, page = await portal_link(seller), await new_page()
    for fetch in (page.request.head, page.request.get):  # as a link checker or a chat's preview would
        assert (await fetch(address)).ok
    assert await page.context.cookies() == []

    await page.goto(address)
    await expect(page).to_have_url("/dashboard")
    await expect(page.get_by_role("banner")).to_contain_text("Test mode")

    latecomer = await new_page()
    assert (await latecomer.goto(address)).status == 401
    await shows(latecomer, "has already been used")
    assert "reenvio_session" not in [cookie["name"] for cookie in await latecomer.context.cookies()]


async def test_without_scripts_a_portal_link_has_a_button(new_page, seller):
    page = await new_page(java_script_enabled=False)
    await page.goto(await portal_link(seller) + "?next=/dashboard/events")
    await button(page, "Sign in").click()
    await expect(page).to_have_url("/dashboard/events")


async def test_signing_out_also_ends_a_copy_of_the_cookie(page):
    await page.goto("/dashboard")
    copied = await page.context.cookies()
    await follow(button(page, "Sign out"))
    await expect(page).to_have_url("/dashboard/sign-in")

    await page.context.add_cookies(copied)
    await page.goto("/dashboard")
    await expect(page).to_have_url("/dashboard/sign-in")


async def test_revoking_a_key_ends_its_sign_ins_and_no_others(page, new_page, stack, seller):
    by_other_key = await new_page(seller.in_mode("live"))
    await page.goto("/dashboard")
    await shows(page, "Overview")

    keys = f"/v1/admin/accounts/{seller.account}/keys"
    [key] = [each for each in await stack.admin.every(keys) if each["mode"] == "test"]
    await stack.admin.delete(f"{keys}/{key['id']}")

    await page.reload()
    await expect(page).to_have_url("/dashboard/sign-in")
    await by_other_key.goto("/dashboard")
    await shows(by_other_key, "Overview")


async def test_signing_in_never_leads_out_of_the_dashboard(stack, seller):
    for wanted in ["//shop.example", "https://shop.example/dashboard", "/dashboard.example", "/dashboard/\r\nX: 1"]:
        answer = await seller.request("POST", "/dashboard/sign-in", data={"key": seller.token, "next": wanted})
        assert (answer.status, answer.headers["Location"]) == (303, "/dashboard")


async def test_a_tab_notices_a_sign_in_in_another_tab(page, seller, receiver):
    await seller.in_mode("live").add_endpoint(receiver.url, description="Real shop")
    await page.clock.install()
    await page.goto("/dashboard")
    with_a_form = await page.context.new_page()
    await with_a_form.goto("/dashboard/endpoints/new")
    await field(with_a_form, "Description").fill("Half typed")
    await page.context.request.post(await portal_link(seller.in_mode("live")))

    await page.clock.fast_forward(10_000)
    await shows(page, "Real shop")
    assert "Live mode" in await page.get_by_role("banner").inner_text()

    await with_a_form.evaluate("dispatchEvent(new Event('focus'))")
    await expect(with_a_form.get_by_role("alert")).to_contain_text("another tab has replaced it")
    await expect(field(with_a_form, "Description")).to_have_value("Half typed")

    await follow(button(page, "Sign out"))
    await expect(page).to_have_url("/dashboard/sign-in")


async def test_a_form_sent_after_the_sign_in_has_ended_comes_back_filled_in(page, seller, receiver):
    async def send_too_late():
        await page.goto("/dashboard/endpoints/new")
        await field(page, "URL").fill(receiver.url)
        await field(page, "Paused").check()
        await page.context.clear_cookies(name="reenvio_session")
        await follow(button(page, "Add endpoint"))
        await shows(page, "Your sign-in had ended, so nothing was sent")

    await send_too_late()
    await page.goto(await portal_link(seller))
    await shows(page, "This is what you had typed")
    assert await seller.every(ENDPOINTS) == []
    await follow(button(page, "Add endpoint"))
    assert [(each["url"], each["paused"]) for each in await seller.every(ENDPOINTS)] == [(receiver.url, True)]

    await send_too_late()
    await sign_in_again(page, seller.keys["live"])
    await expect(page).to_have_url("/dashboard/endpoints/new")
    await expect(field(page, "URL")).to_have_value("")  # it was typed for the other mode


async def test_a_download_after_the_sign_in_has_ended_returns_to_its_page(page, seller, new_receiver):
    address = f"/dashboard/attempts/{(await dead_attempt(seller, await new_receiver(500)))['id']}"
    await page.goto(address)
    await page.context.clear_cookies(name="reenvio_session")

    await follow(link(page, "Download"))
    await shows(page, "nothing was sent or downloaded")
    await sign_in_again(page, seller.token)

    await expect(page).to_have_url(address)
    async with page.expect_download() as download:
        await link(page, "Download").click()
    assert (await download.value).suggested_filename.startswith("hook_")


async def test_a_read_only_sign_in_says_so_and_offers_nothing_that_changes(new_page, seller, new_receiver):
    attempt, page = await dead_attempt(seller, await new_receiver(500)), await new_page()
    await page.goto(await portal_link(seller, read_only=True, actor="Bia"))
    await expect(page).to_have_url("/dashboard")
    endpoint = f"/endpoints/{attempt['endpoint_id']}"
    for path in ["", endpoint, "/postbacks", f"/attempts/{attempt['id']}", "/recover?from=2020-01-01"]:
        assert (await page.goto(f"/dashboard{path}")).ok
        await expect(page.get_by_role("note")).to_have_text(re.compile(r"Read-only.*as Bia", re.DOTALL))
        assert (
            await page.locator("main :is(form[method=post] button, a[href$='/new'], a[href$='/edit'])").count() == 0
        ), path

"""Getting in, by key or by link, and the ways that a sign-in ends."""

from playwright.async_api import expect

from tests.browser.steps import button, field, follow, shows


async def portal_link(seller):
    path = f"/v1/admin/accounts/{seller.account}/portal-links"
    return (await seller.stack.admin.post(path, {"mode": seller.mode}))["url"]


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
    assert (await page.request.head(address)).ok  # as a link checker would

    await page.goto(address)
    await expect(page).to_have_url("/dashboard")
    await expect(page.get_by_role("banner")).to_contain_text("Test mode")

    latecomer = await new_page()
    assert (await latecomer.goto(address)).status == 401
    await shows(latecomer, "has already been used")
    assert "reenvio_session" not in [cookie["name"] for cookie in await latecomer.context.cookies()]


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

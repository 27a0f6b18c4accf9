"""The dashboard in a frame of the platform's panel, in a browser that blocks third-party cookies."""

from urllib.parse import urlsplit

import aiohttp
import msgspec
import pytest
from playwright.async_api import expect

from reenvio.directory.vault import Vault
from tests.browser.panel import Panel
from tests.browser.steps import button, csrf_token, dead_attempt, field, link, rows, shows, sign_in_again
from tests.support.exports import rows_of
from tests.support.paths import ENDPOINTS
from tests.support.receiver import reply
from tests.support.waiting import eventually

slow = pytest.mark.slow


@pytest.fixture(scope="module")
async def served(stack):
    """A panel, and one more API process, which allows it and a site that has no HTTPS."""
    async with Panel() as panel:
        api = await stack.serve("api", frame_ancestors=f"{panel.url.upper()}/ http://panel.test:{panel.port}")
        yield panel, api.url
        await api.stop()


@pytest.fixture
def panel(served, seller):
    panel, dashboard = served
    panel.reset(dashboard, seller)
    return panel


@pytest.fixture
def new_tab(new_page, panel):
    return lambda **options: new_page(origin=panel.dashboard, others=[panel.url], **options)


@pytest.fixture
async def tab(new_tab):
    return await new_tab()


async def framed(tab, panel):
    await tab.goto(panel.url)
    frame = tab.frames[1]
    await frame.wait_for_url(f"{panel.dashboard}/dashboard")
    return frame


async def go(control):
    """Click in the frame, and wait for its next page."""
    async with control.page.frames[1].expect_navigation():
        await control.click()


async def told(tab, *reasons):
    await eventually(lambda: tab.evaluate("reasons"), lambda heard: heard == list(reasons))


async def revoke_key(seller):
    keys = f"/v1/admin/accounts/{seller.account}/keys"
    [key] = [each for each in await seller.stack.admin.every(keys) if each["mode"] == "test"]
    await seller.stack.admin.delete(f"{keys}/{key['id']}")


async def test_this_browser_blocks_third_party_cookies(tab, panel):
    panel.other = f'<iframe src="http://127.0.0.1:{panel.port}/other?cookies&echo"></iframe>'
    await tab.goto(f"{panel.url}/other")
    await tab.reload()
    assert await tab.frames[1].inner_text("body") == "partitioned=1"


async def test_a_seller_finds_downloads_and_resends_a_webhook(new_tab, panel, seller, new_receiver):
    receiver = await new_receiver(500, 200)
    attempt = await dead_attempt(seller, receiver, order_code="or_5")
    tab = await new_tab(timezone_id="America/Sao_Paulo")
    frame = await framed(tab, panel)
    await frame.get_by_role("searchbox").fill("or_5")
    await frame.get_by_role("searchbox").press("Enter")
    await expect(rows(frame)).to_have_count(1)
    await expect(frame.get_by_role("contentinfo")).to_have_text("Time zone: America/Sao Paulo")

    async with tab.expect_download() as export:
        await link(frame, "Export").click()
    assert [each["id"] for each in rows_of((await (await export.value).path()).read_bytes())] == [attempt["id"]]
    await go(rows(frame).get_by_role("link"))
    async with tab.expect_download() as payload:
        await link(frame, "Download").click()
    assert (await (await payload.value).path()).read_bytes() == receiver.requests[0].body

    await go(button(frame, "Retry now"))
    await shows(frame, "Your server accepted it")
    assert (len(panel.links), await tab.evaluate("reasons")) == (1, [])


SANDBOX = "allow-scripts allow-same-origin allow-forms allow-downloads allow-popups allow-popups-to-escape-sandbox"


@pytest.mark.parametrize(
    "attribute",
    ["", pytest.param('allow="clipboard-write"', marks=slow), pytest.param(f'sandbox="{SANDBOX}"', marks=slow)],
)
async def test_a_new_secret_is_shown_once_and_can_be_copied(new_tab, panel, receiver, attribute):
    panel.code = panel.code.replace('allow="clipboard-write"', attribute)
    tab = await new_tab(permissions=["clipboard-read", "clipboard-write"])
    frame = await framed(tab, panel)
    await go(link(frame, "Add endpoint").first)
    await field(frame, "URL").fill(receiver.url)
    await go(button(frame, "Add endpoint"))

    secret = await frame.inner_text("#secret")
    await frame.click(".secret button")
    await expect(frame.locator(".secret button")).to_have_text("Copied")
    assert await tab.evaluate("navigator.clipboard.readText()") == secret
    await frame.goto(frame.url)
    assert secret not in await frame.content()


async def test_a_page_left_open_tells_the_panel_and_comes_back_as_it_was(tab, panel, seller):
    await tab.clock.install()
    frame = await framed(tab, panel)
    await go(link(frame, "Add endpoint").first)
    await field(frame, "Description").fill("Half typed")
    await revoke_key(seller)

    async def reasons_later():
        await tab.clock.fast_forward(10_000)
        return await tab.evaluate("reasons")

    assert await eventually(reasons_later) == ["revoked"]
    await shows(frame, "This is what you had typed")
    await expect(field(frame, "Description")).to_have_value("Half typed")


@slow
async def test_a_form_sent_after_the_sign_in_expired_comes_back_filled_in(tab, panel, stack, seller, receiver):
    await tab.clock.install()
    frame = await framed(tab, panel)
    await go(link(frame, "Add endpoint").first)
    await field(frame, "URL").fill(receiver.url)
    await tab.clock.pause_at("2100-01-01")  # so that only the form finds out
    [cookie] = [each for each in await tab.context.cookies() if each["name"] == "reenvio_session_framed"]
    vault = Vault(stack.parsed_settings)
    claims = msgspec.json.decode(vault.open(cookie["value"].strip('"'), "sign-in")) | {"expires_at": 1}
    await tab.context.add_cookies([cookie | {"value": vault.seal(msgspec.json.encode(claims).decode(), "sign-in")}])

    await button(frame, "Add endpoint").dispatch_event("click")
    await told(tab, "expired")
    await shows(frame, "nothing was sent or downloaded. You are signed in again")
    await expect(field(frame, "URL")).to_have_value(receiver.url)
    assert await seller.every(ENDPOINTS) == []


async def test_a_frame_and_a_tab_each_keep_their_sign_in(tab, panel, seller):
    own = await tab.context.new_page()
    await own.goto("/dashboard")
    await expect(own.locator("#panel a")).to_have_attribute("href", panel.url)
    await sign_in_again(own, seller.keys["live"])
    frame = await framed(tab, panel)
    await expect(frame.get_by_role("banner")).to_contain_text("Test mode")
    copied = await tab.context.cookies()

    await button(frame, "Sign out").click()
    await told(tab, "signed_out")
    await tab.context.add_cookies(copied)
    await frame.goto(f"{panel.dashboard}/dashboard")
    await told(tab, "signed_out", "signed_out")
    await expect(frame.locator("input")).to_have_count(0)
    assert len(panel.links) == 1
    await own.reload()
    await expect(own.get_by_role("banner")).to_contain_text("Live mode")

    await button(frame, "Sign in again").click()
    await expect(frame.get_by_role("banner")).to_contain_text("Test mode")


@slow
async def test_a_frame_does_not_turn_to_the_account_of_the_panel_s_other_tab(tab, panel, seller):
    frame = await framed(tab, panel)
    panel.seller = seller.in_mode("live")
    await framed(await tab.context.new_page(), panel)
    panel.seller = seller
    await frame.evaluate("dispatchEvent(new Event('focus'))")
    await told(tab, "replaced")
    await expect(frame.get_by_role("banner")).to_contain_text("Test mode")


@slow
async def test_the_panel_s_code_stops_asking_for_links_that_do_not_work(tab, panel):
    panel.fixed_link = f"{panel.dashboard}/dashboard/portal/none"
    await tab.goto(panel.url)
    await told(tab, *["bad_link"] * 4)
    await tab.evaluate("postMessage({ type: 'sign_in_ended', reason: 'requested' }, '*')")  # not from the frame
    await tab.wait_for_load_state("networkidle")
    assert len(panel.links) == 4

    panel.fixed_link = None
    await button(tab.frames[1], "Sign in again").click()
    await shows(tab.frames[1], "Overview")
    assert len(panel.links) == 5


@slow
async def test_a_link_opens_in_a_new_tab_with_the_frame_s_rights_and_ends_with_it(tab, panel):
    panel.options = {"read_only": True}
    frame = await framed(tab, panel)
    for how in ({"modifiers": ["ControlOrMeta"]}, {"button": "middle"}):
        async with tab.context.expect_page() as opening:
            await link(frame, "Events").click(**how)
        opened = await opening.value
        await expect(opened).to_have_url("/dashboard/events")
        await expect(opened.get_by_role("note")).to_contain_text("Read-only")
    assert (len(tab.context.pages), urlsplit(frame.url).path) == (3, "/dashboard")
    assert (await opened.request.get("/dashboard/new-tab", headers={"X-Refresh": "1"})).status == 404
    assert (await frame.goto(f"{panel.dashboard}/dashboard/new-tab")).status == 404

    await button(frame, "Sign out").click()
    await told(tab, "signed_out")
    await opened.reload()
    await expect(field(opened, "API key")).to_be_visible()


@slow
@pytest.mark.parametrize("cause", ["refused", "plain HTTP"])
async def test_without_cookies_the_frame_says_so_and_its_link_works_in_a_tab(new_page, panel, cause):
    address = panel.url
    if cause == "plain HTTP":
        address = f"http://panel.test:{panel.port}"
        panel.dashboard = panel.dashboard.replace("127.0.0.1", "webhooks.test")
    tab = await new_page(origin=panel.dashboard, others=[address])
    if cause == "refused":

        async def forget_cookies(route):
            await tab.context.clear_cookies()
            await route.continue_()

        await tab.route("**/pages.js*", forget_cookies)
    await tab.goto(address)
    frame = tab.frames[1]
    await shows(frame, "Your browser refuses the cookie")
    async with tab.context.expect_page() as opening:
        await link(frame, "Open in a new tab").click()
    await shows(await opening.value, "Overview")
    assert (len(panel.links), await tab.evaluate("reasons")) == (1, [])


@slow
async def test_a_frame_that_is_denied_storage_still_works(tab, panel, receiver):
    await tab.add_init_script("Object.defineProperty(window, 'sessionStorage', { get() { throw new Error('No') } })")
    frame = await framed(tab, panel)
    await go(link(frame, "Add endpoint").first)
    await field(frame, "URL").fill(receiver.url)
    await go(button(frame, "Add endpoint"))
    await expect(frame.locator("#secret")).to_be_visible()


async def test_only_the_panel_can_frame_it_and_nobody_the_console(browser, panel, stack):
    stranger, page = f"http://stranger.test:{panel.port}", f"{panel.dashboard}/dashboard/sign-in"
    async with await browser.new_context() as context:  # not watched, since these pages break the policy
        tab = await context.new_page()

        async def loads(top, *nested):
            inner = f'<iframe src="{nested[-1]}"></iframe>'
            panel.code, panel.other = inner, f'<iframe src="{nested[0]}"></iframe>'
            await tab.goto(f"{top}/other")
            assert len(tab.frames) == len(nested) + 1
            return await tab.frames[-1].locator("html[data-site]").count() == 1

        assert await loads(panel.url, page)
        assert await loads(panel.url, panel.url, page)
        assert not await loads(stranger, page)
        assert not await loads(f"http://127.0.0.1:{panel.port}", page)
        assert not await loads(stranger, panel.url, page)
        assert not await loads(panel.url, stranger, page)
        assert not await loads(panel.url, f"{panel.dashboard}/console/sign-in")
        assert not await loads(panel.url, f"{stack.url}/dashboard/sign-in")  # a process without the setting


@slow
async def test_no_other_origin_can_send_a_form_not_even_the_panel(tab, panel, seller, receiver, new_receiver):
    endpoint = await seller.add_endpoint(receiver.url)
    token, unused = await csrf_token(await framed(tab, panel)), await panel.new_link()
    paths = f"endpoints/{endpoint['id']}/delete", "sign-out", "sign-in"
    fields = f'<input name="csrf" value="{token}"><input name="key" value="{seller.token}"><button>Win</button>'
    panel.other = '<iframe name="frame"></iframe>' + "".join(
        f'<form method="post" target="frame" action="{address}">{fields}</form>'
        for address in (*(f"{panel.dashboard}/dashboard/{path}" for path in paths), unused)
    )
    neighbour = await new_receiver(reply(text=panel.other, content_type="text/html"))
    async with await tab.context.new_page() as forger:
        await forger.goto(f"{panel.url}/other")
        for each in await button(forger, "Win").all():
            async with forger.expect_response(lambda response: response.request.method == "POST") as answer:
                await each.click()
            assert (await answer.value).status == 403
        await forger.goto(neighbour.url.replace("127.0.0.1", "localhost"))  # it shares the panel's cookie partition
        await forger.evaluate("document.forms[0].target = ''")
        await button(forger, "Win").first.click()
        await shows(forger, "That form was refused")

    assert len(await seller.every(ENDPOINTS)) == 1
    await tab.frames[1].goto(f"{panel.dashboard}/dashboard/events")
    assert await csrf_token(tab.frames[1]) == token
    await tab.goto(unused)
    await shows(tab, "Overview")


async def test_outside_a_frame_or_without_the_setting_the_cookie_is_an_ordinary_one(panel, stack, seller):
    for origin, headers in [(panel.dashboard, {}), (stack.url, {"Sec-Fetch-Dest": "iframe"})]:
        async with aiohttp.ClientSession(origin, headers=headers, cookie_jar=aiohttp.CookieJar(unsafe=True)) as client:
            answer = await client.post(urlsplit(await panel.new_link()).path)
            assert (answer.status, answer.url.path) == (200, "/dashboard")
            [cookie] = client.cookie_jar
            assert (cookie.key, cookie["samesite"], cookie["secure"]) == ("reenvio_session", "Lax", "")

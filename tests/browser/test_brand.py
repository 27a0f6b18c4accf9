"""The dashboard under a platform's own name, logo and colour."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.axe import violations
from tests.browser.steps import button, dead_attempt, portal_link, sign_in
from tests.support.logos import bitmap
from tests.support.pages import text_of

NAME = "Pagou</title><b id=planted>&amp; {{7*7}}"
SCRIPTED = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 60" onload="console.log('ran onload')">
<style>rect { fill: rgb(1, 2, 3) }</style><rect width="300" height="60"/><script>console.log("ran script")</script>
<foreignObject width="300" height="60">
<img xmlns="http://www.w3.org/1999/xhtml" src="data:," onerror="console.log('ran html')"/>
</foreignObject></svg>"""


@pytest.fixture
async def branded(stack, seller, new_page, tmp_path):
    """`await branded(logo, name=…)`: a signed-in page of one more API process, which has that brand."""
    started = []

    async def start(logo=None, **brand):
        if logo:
            brand["logo_file"] = tmp_path / "logo.png"
            brand["logo_file"].write_bytes(logo)
        started.append(await stack.serve("api", **{f"brand_{name}": value for name, value in brand.items()}))
        page = await new_page(origin=started[-1].url)
        page.origin = started[-1].url
        await sign_in(page.context, seller.token)
        return page

    yield start
    for each in started:
        await each.kill()


def pages_of(attempt):
    endpoint = f"/endpoints/{attempt['endpoint_id']}"
    lists = (
        "/attempts?status=dead",
        "/events",
        "/event-types",
        "/notifications",
        "/postbacks",
        "/recover?from=2020-01-01",
    )
    details = endpoint, f"{endpoint}/edit", f"/attempts/{attempt['id']}", f"/events/{attempt['event_id']}"
    return [f"/dashboard{path}" for path in ("", *lists, *details, "/sign-in", "/portal/none", "/nowhere")]


async def test_a_seller_sees_the_platform_s_brand_and_an_operator_reenvio_s(branded, stack, seller, new_receiver):
    attempt = await dead_attempt(seller, await new_receiver(500))
    page = await branded(SCRIPTED.encode(), name=NAME, color="0A5F3C")
    for path in [*pages_of(attempt), (await portal_link(seller)).removeprefix(stack.url)]:
        html = await (await page.request.get(path)).text()
        assert re.findall(r"(?i)reenvio(?![-/])", text_of(html)) == [], path  # but for the names in a request's headers

    await page.goto("/dashboard")
    await expect(page).to_have_title(f"Overview · {NAME}")
    await expect(page.locator(".brand")).to_have_text(NAME)
    await expect(page.locator(".button.primary").first).to_have_css("background-color", "rgb(10, 95, 60)")
    box = await page.locator(".brand img").bounding_box()
    assert box["width"] / box["height"] == 5
    assert (await page.locator(".brand span").bounding_box())["width"] == 1  # a wide logo stands for the name
    for name, selector in (("src", ".brand img"), ("href", "link[rel=icon]")):
        assert await (await page.request.get(await page.get_attribute(selector, name))).text() == SCRIPTED

    styles = await page.get_attribute("link[rel=stylesheet]", "href")
    assert "immutable" in (await page.request.get(styles)).headers["cache-control"]
    assert (await page.request.get(stack.url + styles)).headers["cache-control"] == "no-store"

    await page.goto("/console")
    await expect(page.locator(".brand")).to_have_text("Reenvio")
    await expect(button(page, "Sign in")).to_have_css("background-color", "rgb(79, 70, 229)")
    assert "#4f46e5" in await (await page.request.get(await page.get_attribute(".brand img", "src"))).text()

    async with await page.context.browser.new_context() as context:  # not watched, since the logo breaks its policy
        tab, said = await context.new_page(), []
        tab.on("console", lambda message: said.append(message.text))
        await tab.goto(f"{page.origin}/dashboard/static/logo")
        assert await tab.evaluate("getComputedStyle(document.querySelector('rect')).fill") == "rgb(1, 2, 3)"
        assert [each for each in said if each.startswith("ran")] == []
        await tab.route("**/unguarded", lambda route: route.fulfill(body=SCRIPTED, content_type="image/svg+xml"))
        await tab.goto(f"{page.origin}/unguarded")
        assert {"ran onload", "ran script", "ran html"} <= set(said)


@pytest.mark.slow
async def test_a_name_without_a_logo_has_its_initial_as_the_icon(branded):
    page = await branded(name="¡ótimo! " + "W" * 52)
    for width in (320, 700):
        await page.set_viewport_size({"width": width, "height": 640})
        await page.goto("/dashboard")
        assert await page.evaluate("document.documentElement.scrollWidth") == width
    icon = await (await page.request.get(await page.get_attribute("link[rel=icon]", "href"))).text()
    assert (">Ó</text>" in icon, "<path" in icon) == (True, False)
    assert await page.locator(".brand img").evaluate("image => image.decode().then(() => image.width)") == 26


@pytest.mark.slow
@pytest.mark.parametrize(("color", "kind"), [("#ff0", "PNG"), ("#fff", "JPEG"), ("#000", "GIF"), ("#777", "WEBP")])
async def test_every_page_is_readable_in_an_extreme_colour_and_fits_a_wide_logo(
    branded, seller, new_receiver, color, kind
):
    attempt = await dead_attempt(seller, await new_receiver(500))
    page = await branded(bitmap(kind, (1200, 60)), name="W" * 60, color=color)
    for path in pages_of(attempt):
        await page.goto(path)
        for scheme, width in (("light", 1280), ("dark", 700)):
            await page.emulate_media(color_scheme=scheme)
            await page.set_viewport_size({"width": width, "height": 800})
            assert await violations(page) == [], (path, scheme)
        await page.set_viewport_size({"width": 320, "height": 640})
        assert await page.evaluate("document.documentElement.scrollWidth") == 320, path
    assert await page.locator(".brand img").evaluate("image => image.naturalWidth") == 1200

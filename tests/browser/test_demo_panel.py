"""The panel of `reenvio dev`, as a newcomer opens it."""

import re

import aiohttp
import pytest
from playwright.async_api import expect

from tests.browser.steps import button, link, rows, shows
from tests.support.dev_command import dev
from tests.support.panel_code import PANEL_CODE
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


async def test_a_child_s_webhook_is_resent_inside_the_demo_s_frame(new_page, tmp_path):
    async with dev(tmp_path / "data", "--port", "0", until="/v1/webhook-deliveries") as (printed, settings):
        panel, dashboard = re.search(r"Panel +(http://localhost:\d+)", printed)[1], settings["REENVIO_URL"]
        page = await new_page(origin=dashboard, others=[panel])
        assert PANEL_CODE in await (await page.goto(panel)).text()
        frame = page.frames[1]
        await expect(frame.get_by_role("banner")).to_contain_text("Feira Demo")

        async def dead():
            await frame.goto(f"{dashboard}/dashboard/attempts?status=dead")
            return await rows(frame).count()

        await eventually(dead, lambda count: count == 5, timeout=60)
        await rows(frame).first.get_by_role("link").first.click()
        await button(frame, "Retry now").click()
        await shows(frame, "Your server accepted it")
        await expect(frame.locator("#payload")).to_contain_text('"account": "')

        await link(page, "Single seller").click()
        await expect(page.frame_locator("iframe").get_by_role("banner")).to_contain_text("Loja Demo")
        await page.close()

        own = {"Referer": f"{panel}/"}
        for headers, status in [(own, 200), ({}, 403), ({"Referer": dashboard}, 403), (own | {"Host": "a.test"}, 403)]:
            async with aiohttp.request("POST", f"{panel}/webhooks-link", headers=headers) as answer:
                assert answer.status == status

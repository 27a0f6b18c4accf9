"""A refused form opens at its first mistake, and keeps what was typed."""

import asyncio
import re

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from playwright.async_api import expect

from tests.browser.steps import button, field, follow

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 600}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


async def opens_at(page, label):
    await expect(field(page, label)).to_be_focused()
    await expect(field(page, label).locator("+ [role=alert]")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("has_script", [True, False])
@pytest.mark.usefixtures("catalogue")
async def test_a_form_opens_at_its_first_mistake_whatever_the_fragment(new_page, seller, receiver, has_script):
    page = await new_page(seller, viewport=PHONE, java_script_enabled=has_script)
    await page.goto("/dashboard/endpoints/new#headers")
    await follow(button(page, "Add endpoint"))
    await opens_at(page, "URL")

    await follow(button(page, "Check against the examples"))
    await expect(page.locator("#checked")).to_be_in_viewport()
    await field(page, "URL").fill("shop")
    await field(page, "Requests at once").fill("0")
    await follow(button(page, "Add endpoint"))
    await opens_at(page, "URL")

    await field(page, "Events").fill("charge paid")
    await follow(button(page, "Check against the examples"))
    await opens_at(page, "Events")


@pytest.mark.usefixtures("catalogue")
async def test_a_form_that_arrives_slowly_opens_at_its_first_mistake(new_page, seller):
    async def pause_after_the_mistaken_field(request):
        answer = await page.request.fetch(
            seller.stack.url + request.path, method=request.method, data=await request.read() or None, headers=FORM
        )
        start, *rest = re.split(rb'(?=<small class="mistake")', await answer.body())
        response = web.StreamResponse(headers={"Content-Type": answer.headers["content-type"]})
        await response.prepare(request)
        await response.write(start)
        if rest:
            await asyncio.sleep(1)
            await response.write(b"".join(rest))
        return response

    async with RawTestServer(pause_after_the_mistaken_field) as slow_network:
        origin = str(slow_network.make_url("")).rstrip("/")
        page = await new_page(seller, others=[origin], viewport=PHONE)
        await page.goto(f"{origin}/dashboard/endpoints/new")
        await field(page, "Events").fill("charge paid")
        await follow(button(page, "Check against the examples"))
        await opens_at(page, "Events")


async def test_times_that_cannot_be_read_are_both_refused_and_kept(page):
    await page.goto("/dashboard/attempts?from=ontem&to=20266-01-01T00:00")
    await expect(page.get_by_role("alert")).to_have_count(2)
    await expect(field(page, "From")).to_be_focused()
    await expect(field(page, "From")).to_have_value("ontem")
    await expect(field(page, "To")).to_have_value("20266-01-01T00:00")

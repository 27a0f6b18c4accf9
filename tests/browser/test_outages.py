"""The dashboard while a part of the service is away."""

import pytest

from tests.browser.steps import button, field, follow, link, shows

pytestmark = pytest.mark.slow


@pytest.fixture
async def lone_api(new_stack):
    stack = await new_stack()
    await stack.serve("api")
    return stack


async def test_a_ping_is_shown_as_under_way_until_it_has_been_sent(new_page, lone_api, receiver):
    seller = await lone_api.seller()
    endpoint = await seller.add_endpoint(receiver.url)
    page = await new_page(seller)
    await page.goto(f"/dashboard/endpoints/{endpoint['id']}")
    await follow(button(page, "Send test ping"))
    await shows(page, "Waiting for your server")

    await lone_api.serve("dispatcher", "projector")
    await shows(page, "Your server accepted it")


async def test_endpoints_can_be_managed_without_postgres(new_page, lone_api, receiver, enter):
    seller = await lone_api.seller()
    await enter(lone_api.without_postgres())

    page = await new_page(seller)
    await page.goto("/dashboard")
    await shows(page, "The history is unavailable for now")
    await follow(link(page, "Add endpoint"))
    await field(page, "URL").fill(receiver.url)
    await follow(button(page, "Add endpoint"))
    await shows(page, "Endpoint added")

    assert (await page.goto("/dashboard/attempts")).status == 503
    await shows(page, "No webhook is lost")

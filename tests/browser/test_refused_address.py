"""An address with a mistake in its query opens at that mistake."""

import pytest
from playwright.async_api import expect

from tests.browser.steps import field

pytestmark = pytest.mark.slow


async def test_the_first_mistake_comes_before_the_address_s_fragment(new_page, seller):
    page = await new_page(seller, viewport={"width": 390, "height": 300})
    await page.goto("/dashboard/recover?from=ontem#zone")
    await expect(field(page, "From")).to_be_focused()
    await expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)

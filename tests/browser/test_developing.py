"""Event types, their examples, filters and the export, as a seller's developer uses them."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.steps import MARKUP, button, dead_attempt, field, follow, link, press_enter, rows, shows
from tests.support.exports import rows_of
from tests.support.paths import ENDPOINTS

LARGE = '{"data.object.amount": {"gte": 20000.00}}'


async def test_an_example_is_read_and_sent_both_ways_but_not_in_live_mode(new_page, stack, seller, receiver, catalogue):
    await stack.admin.put(f"/v1/admin/event-types/{'w' * 120}", {"description": MARKUP, "example": {MARKUP: MARKUP}})
    await seller.add_endpoint(receiver.url, description="Shop")
    page = await new_page(seller, viewport={"width": 320, "height": 640})
    await page.goto("/dashboard")
    await follow(link(page, "Event types"))
    paid = page.locator("[id='charge.paid']")
    await expect(paid.locator("pre")).to_contain_text('"amount": 14990')
    await shows(page, MARKUP)
    assert await page.evaluate("document.documentElement.scrollWidth") == 320

    await follow(button(paid, "Send example"))
    await shows(page, "Your server accepted it")
    await page.goto("/dashboard/event-types")
    await paid.get_by_role("combobox").select_option(label="As a test event")
    await follow(button(paid, "Send example"))
    await shows(page, "Example published")
    assert [each.json["data"] for each in await receiver.received(2)] == [catalogue["charge.paid"]] * 2
    assert [each["trigger"] for each in await seller.attempts(2)] == ["ping", "automatic"]

    live = await new_page(seller.in_mode("live"), locale="pt-BR")
    await live.goto("/dashboard/event-types")
    await shows(live, "Só é possível enviar exemplos no modo de teste")
    await expect(live.get_by_role("main").locator("form")).to_have_count(0)


async def test_types_are_ticked_and_a_filter_is_checked_before_it_is_saved(page, seller, receiver, catalogue):
    await page.goto("/dashboard/endpoints/new")
    await field(page, "URL").fill(receiver.url)
    for name in ("charge.paid", "charge.refunded"):
        await field(page, name).check()
    for text, message in [("amount > 5", "as a JSON object"), ('{"data.x": {"over": 5}}', "condition on data.x")]:
        await field(page, "Filter").fill(text)
        await follow(button(page, "Check against the examples"))
        await expect(page.get_by_role("alert")).to_contain_text(message)

    await field(page, "Filter").fill(LARGE)
    await follow(button(page, "Check against the examples"))
    verdicts = [r"Left out\s+charge.paid\s*Not met: data.object.amount", r"Passes\s+charge.refunded"]
    await expect(page.locator("#checked tr")).to_have_text(list(map(re.compile, verdicts)))
    await expect(page.locator("#checked")).to_be_in_viewport()
    assert await seller.every(ENDPOINTS) == []

    await field(page, "Events").fill("payout.piad")
    await press_enter(page)
    await shows(page, "No known event type matches payout.piad")
    await shows(page, '{"data.object.amount":{"gte":20000.00}}')
    [made] = await seller.every(ENDPOINTS)
    assert made["events"] == ["charge.paid", "charge.refunded", "payout.piad"]


async def test_editing_shows_the_choice_and_saves_only_a_change(page, seller, receiver, catalogue):
    odd = {"events": ["order.*", "payout.paid", "charge.paid"], "filter": {"data.a": MARKUP, "data.b": {"in": [1.5]}}}
    endpoint_id = (await seller.add_endpoint(receiver.url, **odd))["id"]
    path, edit = f"{ENDPOINTS}/{endpoint_id}", f"/dashboard/endpoints/{endpoint_id}/edit"
    before = await seller.get(path)
    await page.goto(edit)
    await expect(field(page, "Events")).to_have_value("order.*")
    await follow(button(page, "Check against the examples"))
    await follow(button(page, "Save changes"))
    assert await seller.get(path) == before

    await page.goto(edit)
    for name in ("charge.paid", "payout.paid"):
        await field(page, name).uncheck()
    for name in ("Events", "Filter"):
        await field(page, name).clear()
    await follow(button(page, "Save changes"))
    assert [(await seller.get(path))[name] for name in ("events", "filter")] == [["*"], None]

    await page.goto(edit)
    await field(page, "charge.refunded").check()
    await follow(button(page, "Save changes"))
    assert (await seller.get(path))["events"] == ["charge.refunded"]


@pytest.mark.usefixtures("catalogue")
async def test_a_filter_s_check_says_how_many_types_it_left_out(page, stack):
    for number in range(24):
        await stack.admin.put(f"/v1/admin/event-types/other.t{number}", {"description": "Other", "example": {}})
    await page.goto("/dashboard/endpoints/new")
    await follow(button(page, "Check against the examples"))
    await expect(page.locator("#checked tr")).to_have_count(25)
    await shows(page, "2 more types were not checked")


async def test_the_export_has_what_the_list_shows(new_page, seller, new_receiver):
    receiver = await new_receiver(500, 200)
    dead = await dead_attempt(seller, receiver, order_code="pedido-ação")
    await seller.publish()
    await seller.attempts(2)
    page = await new_page(seller, timezone_id="America/Sao_Paulo")
    for query in ("status=dead", "q=pedido-ação", f"q={dead['code']}"):
        await page.goto(f"/dashboard/attempts?{query}")
        await expect(rows(page)).to_contain_text([f"pedido-ação · {dead['charge_code']}"])
        async with page.expect_download() as started:
            await link(page, "Export").click()
        [row] = rows_of((await (await started.value).path()).read_bytes())
        assert (row["id"], row["order_code"]) == (dead["id"], "pedido-ação")
    assert (int(row["local_time"][11:13]) + 3) % 24 == int(dead["created_at"][11:13])

"""Parents and their children in the console."""

import html
import re

import pytest

from tests.support.marketplace import Marketplace
from tests.support.pages import Visitor, text_of
from tests.support.paths import ACCOUNTS


@pytest.fixture
async def market(stack, receiver):
    market = await Marketplace.open(stack, receiver)
    for seller, name in ((market.parent, "Feira <i>"), (market.child, "Banca")):
        await stack.admin.patch(f"{ACCOUNTS}/{seller.account}", {"name": name})
    return market


@pytest.fixture
async def admin(stack):
    return await Visitor.by_token(stack.admin)


async def markup(visitor, path, **options):
    answer = await visitor.request("GET", path if path.startswith("/console") else f"/console{path}", **options)
    assert answer.status == 200, path
    return answer.body.decode()


def with_id(page, name):
    found = re.search(rf'(?s)id="{name}"[^>]*>(.*?)</(?:p|small)>', page)
    return found and text_of(found[1])


async def test_each_refusal_is_shown_at_the_field(stack, market, admin):
    single, parent = (await stack.seller()).account, market.parent.account
    for account, typed, cause in [
        (single, " ", "Give the marketplace"),
        (single, "nobody", "No open account"),
        (single, single, "its own parent"),
        (single, market.child.account, "is a sub-account"),
        (parent, single, "has sub-accounts"),
    ]:
        answer = await admin.submit(f"/sellers/{account}/live/parent/new", parent=typed)
        assert answer.status == 400
        assert cause in with_id(answer.body.decode(), "parent-mistake")


async def test_support_only_looks(stack, market):
    support, page = await Visitor.by_token(await stack.operator("support")), f"/sellers/{market.child.account}/test"
    shown = await markup(support, page)
    assert with_id(shown, "relatives") == "Sub-account of Feira <i>"
    assert f"{page}/parent" not in shown
    assert (await support.submit(f"{page}/parent/remove")).status == 403
    assert market.sibling.account in await markup(support, f"/children/{market.parent.account}")


async def test_a_closed_parent_leads_to_her_children_in_pages(stack, market, admin):
    parent = market.parent.account
    children = [market.child, market.sibling, *[await stack.seller(parent=parent) for _ in range(24)]]
    await stack.admin.delete(f"{ACCOUNTS}/{parent}")

    assert "Account closed" in with_id(await markup(admin, f"/sellers/{market.child.account}/live"), "relatives")
    assert with_id(await markup(admin, f"/sellers/{parent}/live"), "relatives") == "26 sub-accounts"
    first = await markup(admin, f"/children/{parent}")
    second = await markup(admin, html.unescape(re.search(r'rel="next" href="([^"]+)', first)[1]))
    listed = [re.findall(r'row-link" href="/console/sellers/([^/]+)', page) for page in (first, second)]
    assert list(map(len, listed)) == [25, 1]
    assert {*listed[0], *listed[1]} == {each.account for each in children}


@pytest.mark.parametrize(
    "path",
    ["/pauses/new?account={}", "/cancellations/new?account={}", "/erasures/new?account={}", "/sellers/{}/test/close"],
)
async def test_a_form_says_what_it_covers_in_a_marketplace(stack, market, admin, path):
    sellers = market.parent, market.child, await stack.seller()
    of_parent, of_child, of_other = [
        with_id(await markup(admin, path.format(each.account)), "covers") for each in sellers
    ]
    assert of_parent.startswith("Feira <i> has 2 sub-accounts.")
    assert of_child.startswith("Banca is a sub-account.")
    assert "its parent, Feira <i>," in of_child
    assert of_other is None


async def test_the_count_says_that_erasing_at_the_parent_leaves_the_child_s_event(market, admin):
    counted = await admin.submit("/erasures/new", account=market.parent.account, mode="test", order_codes="or_1")
    assert "leaves the data in their own events" in with_id(counted.body.decode(), "covers")

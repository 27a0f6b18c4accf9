"""What the dashboard shows a marketplace, and does not show anybody else."""

import html
import re
from contextlib import AsyncExitStack
from urllib.parse import urlencode

import pytest

from reenvio.query.web.ui.language import LANGUAGES
from tests.support.forms import FormPage
from tests.support.pages import Visitor, text_of
from tests.support.paths import ACCOUNTS, ENDPOINTS, PAUSES
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
async def visitor(market):
    return await Visitor.by_key(market.parent)


async def markup(visitor, address):
    answer = await visitor.request("GET", address if address.startswith(visitor.root) else visitor.root + address)
    assert answer.status == 200, address
    return answer.body.decode()


async def words(visitor, address):
    return text_of(await markup(visitor, address))


def addresses(page, attribute):
    """Return where the links that have this attribute lead."""
    links = [each for each in re.findall("<a [^>]*>", page) if attribute in each]
    return [html.unescape(re.search('href="([^"]*)', each)[1]) for each in links]


def children_in(page):
    """Return the child of each row of a page's tables, or None."""
    rows = re.findall(r'<td class="lead">(.*?)</td>', page, re.DOTALL)
    return [found[1] if (found := re.search(r"Sub-account (\S+)", text_of(row))) else None for row in rows]


async def publish_all(market, **fields):
    """Publish one event of the child, of the sibling and of the parent, which all have the same id and codes."""
    event = market.child.event(id="evt_1", order_code="or_1", **fields)
    for count, each in enumerate((market.child, market.sibling, market.parent), 1):
        await each.publish(**event | {"account": each.account})
        attempts = await market.parent.attempts(count)
    return attempts


async def remove_children(stack, market):
    for each in (market.child, market.sibling):
        await stack.admin.patch(f"{ACCOUNTS}/{each.account}", {"parent": None})


async def test_every_row_names_its_child_and_opens_her_event_also_once_she_has_left(stack, market, visitor):
    attempts = await publish_all(market)
    newest_first = [None, market.sibling.account, market.child.account]
    await remove_children(stack, market)

    for address in ("/attempts", "/events", "/events?q=or_1", f"/endpoints/{market.endpoint['id']}"):
        page = await markup(visitor, address)
        assert children_in(page) == newest_first, address
        for child, row in zip(newest_first, addresses(page, "row-link"), strict=True):
            assert re.findall(r"Sub-account (\S+)", await words(visitor, row)) == ([child] if child else []), row
        assert children_in(await markup(visitor, addresses(page, "title=")[0])) == [market.sibling.account], address

    of_sibling = addresses(await markup(visitor, f"/attempts/{attempts[1]['id']}"), 'class="id"')
    [event], searches = (
        [each for each in of_sibling if "/events/" in each],
        [each for each in of_sibling if "q=" in each],
    )
    assert f"Sub-account {market.sibling.account}" in await words(visitor, event)
    assert [children_in(await markup(visitor, each)) for each in searches] == 2 * [2 * [market.sibling.account]]
    assert "3 accounts have an event with this ID" in await words(visitor, "/events/evt_1")
    found = await visitor.request("GET", "/dashboard/attempts", params={"q": market.child.account})
    assert found.headers["Location"] == f"/dashboard/attempts?account={market.child.account}"


async def test_the_filter_by_account_lasts_through_pages_other_filters_and_the_export(market, visitor):
    await publish_all(market)
    child = market.child.account
    await market.child.publish(order_code="or_1")
    codes = {each["code"] for each in await market.parent.attempts(2, account=child)}

    for name in ("/attempts?", "/events?", "/events?q=or_1&"):
        first = await markup(visitor, f"{name}account=%20{child}%E2%80%8B&limit=1")
        second = await markup(visitor, *addresses(first, 'rel="next"'))
        assert (children_in(first), children_in(second), addresses(second, 'rel="next"')) == ([child], [child], [])
        everybody, own, _ = addresses(re.search('id="whose".*?</nav>', second, re.DOTALL)[0], "href")
        assert children_in(await markup(visitor, own)) == [None]
        assert "account" not in everybody

    for query in (f"account={child}", f"account={child}&q=or_1&status=success"):
        page = await markup(visitor, f"/attempts?{query}")
        assert set(children_in(page)) == {child}
        assert set(re.findall(r"hook_\w+", await markup(visitor, *addresses(page, 'id="export"')))) == codes
        assert (await FormPage.open(visitor, f"/attempts?{query}")).values["account"] == child


async def test_a_search_for_a_child_leads_to_her_attempts_and_an_empty_list_says_why(market, visitor, seller):
    child = market.child.account
    found = await visitor.request("GET", "/dashboard/attempts", params={"q": f" {child} "})
    assert "No attempts for this sub-account" in await words(visitor, found.headers["Location"])
    assert "No events of this sub-account" in await words(visitor, f"/events?account={child}")
    assert "Nothing of your own yet" in await words(visitor, f"/events?account={market.parent.account}")
    assert "Nothing matches" in await words(visitor, f"/attempts?account={child}&status=dead")
    assert "Nothing found for that ID" in await words(visitor, f"/attempts?q={seller.account}")

    await market.sibling.publish(order_code=child)
    await market.parent.attempts()
    page = await markup(visitor, f"/attempts?q={child}")
    assert children_in(page) == 2 * [market.sibling.account]
    assert "also the ID of a sub-account" in text_of(page)


async def test_an_odd_account_in_an_address_stays_text_and_finds_nothing(market, visitor):
    await market.child.publish(order_code="or_1")
    await market.parent.attempts()
    for name in ("/attempts?", "/attempts?q=or_1&", "/events?", "/events?q=or_1&"):
        for account in ("%22%3E%3Cimg%20id=planted%3E", "a%00b%FF", "w" * 4000):
            page = await markup(visitor, f"{name}account={account}")
            assert (children_in(page), "<img id=planted" in page) == ([], False)


async def test_the_overview_counts_only_what_was_sent_to_her_and_a_child_sees_nothing_of_it(
    market, visitor, seller, new_receiver
):
    failing, pages = await new_receiver(500), {}
    for each in (market.child, seller):
        endpoint = await each.add_endpoint(failing.url, max_attempts=1)
        event = await each.publish()
        [attempt] = await each.attempts()
        of_endpoint = f"/endpoints/{endpoint['id']}"
        pages[each] = ["", "/attempts", "/events", f"/events/{event['id']}", f"/attempts/{attempt['id']}"]
        pages[each] += [of_endpoint, f"{of_endpoint}/edit", "/endpoints/new", "/recover", f"/attempts?q={event['id']}"]
    await market.sibling.publish()
    await market.parent.attempts(2)

    overview = await eventually(lambda: words(visitor, ""), lambda text: "Delivered 2" in text)
    assert "Delivered 2 Failed 0" in overview
    assert ("Also gets sub-accounts" in overview, "No endpoint gets" in overview) == (True, False)
    assert "events Yes" in await words(visitor, f"/endpoints/{market.endpoint['id']}")
    await market.change_endpoint(include_children=False)
    overview = await words(visitor, "")
    assert ("Also gets sub-accounts" in overview, "No endpoint gets" in overview) == (False, True)

    hidden = f'(?i)sub-account|children|name="account"|whose|{market.parent.account}|{market.endpoint["id"]}'
    for each, paths in pages.items():
        other = await Visitor.by_key(each)
        assert "Delivered 0 Failed 1" in await words(other, "")
        for path in paths:
            assert re.findall(hidden, await markup(other, path)) == [], path


async def test_the_form_changes_the_switch_only_when_it_is_edited(stack, market, visitor):
    parent, path = market.parent, f"{ENDPOINTS}/{market.endpoint['id']}"
    address = f"/endpoints/{market.endpoint['id']}/edit"

    async def saved(form, typed):
        assert (await form.send(typed)).status == 303
        return (await parent.get(path))["include_children"]

    added = await (await FormPage.open(visitor, "/endpoints/new")).send(
        {"url": market.receiver.url, "include_children": "on"}
    )
    assert (await parent.get(f"{ENDPOINTS}/{added.location.rpartition('/')[2]}"))["include_children"]

    await remove_children(stack, market)
    first, second = [await FormPage.open(visitor, address) for _ in range(2)]
    assert await saved(first, {"description": "a"}) is True
    assert await saved(first, {"include_children": None}) is False
    assert await saved(second, {"max_attempts": "3"}) is False

    assert "include_children" not in await markup(visitor, address)
    without_switch = await FormPage.open(visitor, address)
    await market.change_endpoint(include_children=True)
    refused = await without_switch.send({"max_attempts": "0"})
    assert refused.status == 400
    assert await saved(refused, {"max_attempts": "4"}) is True
    assert await saved(without_switch, {"description": "b"}) is True


async def test_an_endpoint_that_included_children_only_later_does_not_blame_its_filter(market, visitor):
    later = await market.parent.add_endpoint(market.receiver.url)
    event = await market.child.publish()
    await market.parent.attempts()
    assert "skipped" not in await words(visitor, f"/attempts?q={event['id']}")
    await market.parent.patch(f"{ENDPOINTS}/{later['id']}", {"include_children": True})
    assert "settings left the event out" in await words(visitor, f"/events/{event['id']}")


async def test_one_child_s_deliveries_are_recovered_from_her_list(market, visitor, seller):
    child = market.child.account
    market.receiver.answer(500)
    await market.change_endpoint(max_attempts=1, events=["charge.*"])
    await publish_all(market)
    market.receiver.answer(200)
    [form] = addresses(await markup(visitor, f"/attempts?account={child}"), 'id="recover-child"')
    typed = (await FormPage.open(visitor, form.removeprefix(visitor.root))).values

    refused = await FormPage.open(visitor, "/recover?" + urlencode(typed | {"account": seller.account}))
    assert refused.mistakes == {"account": ["None of your sub-accounts has that ID."]}
    counted = await markup(visitor, "/recover?" + urlencode(typed))
    confirmation = re.search('<form [^>]*id="count".*?</form>', counted, re.DOTALL)[0]
    confirmed = dict(re.findall(r'name="(\w+)" value="([^"]*)', confirmation))
    assert confirmed["counted"] == "1"
    progress = (await visitor.submit("/recover", **confirmed)).headers["Location"]

    await market.parent.attempts(4)
    assert market.received()[3:] == [(child, "evt_1")]
    assert f"Account {child}" in await words(visitor, progress)
    assert f"· {child}" in await words(visitor, "/recover")


@pytest.mark.parametrize("how", ["pause", "suspension"])
async def test_a_hold_of_the_child_is_not_put_down_to_the_parent(stack, market, visitor, enter, how):
    market.receiver.answer(500)
    await market.change_endpoint(max_attempts=1)
    await market.child.publish()
    [dead] = await market.parent.attempts()
    if how == "pause":
        pause = await stack.admin.post(PAUSES, {"account": market.child.account, "reason": "Review"})
        (await enter(AsyncExitStack())).push_async_callback(stack.admin.delete, f"{PAUSES}/{pause['id']}")
    else:
        await stack.admin.patch(f"{ACCOUNTS}/{market.child.account}", {"suspended": True})
    held = await market.child.publish()
    await eventually(lambda: market.parent.every("/v1/events", type="charge.paid"), lambda events: len(events) == 2)

    replay = await market.parent.post("/v1/replays", {"from": "2020-01-01"})
    hold = LANGUAGES["en"].text("hold.child_pause")
    for address, told in [
        (f"/attempts/{dead['id']}", "The platform has paused this sub-account"),
        (f"/recover/{replay['id']}", f"{market.child.account} · {hold}"),
        (f"/events/{held['id']}", hold),
        (f"/attempts?q={held['id']}", hold),
        (f"/endpoints/{market.endpoint['id']}", "Those of a sub-account that the platform has paused wait"),
    ]:
        text = await eventually(lambda address=address: words(visitor, address), lambda text, told=told: told in text)
        assert re.findall(r"(?i)your webhooks|suspended|has paused sending\.", text) == [], address

"""A parent's lists and exports say which child an event is about, and filter by it."""

from types import SimpleNamespace

import pytest

from reenvio.client import Client
from tests.support.api import walk
from tests.support.exports import rows_of
from tests.support.marketplace import Marketplace
from tests.support.paths import ACCOUNTS, ATTEMPTS, DELIVERIES, EVENTS, EXPORT
from tests.support.receiver import Receiver, reply
from tests.support.waiting import eventually

CODES = [{"charge_code": "ch_1"}, {"order_code": "or_2"}]
WINDOW = {"from": "2020-01-01", "to": "2999-01-01"}
OF_ATTEMPTS = [
    *CODES,
    WINDOW,
    {"status": "dead"},
    {"outcome": "success"},
    {"event_type": "charge.*"},
    {"event_id": "evt_1"},
    {"target": "endpoint"},
    {"resolved": "false"},
]
OF_DELIVERIES = [*CODES, {"success": "true"}, {"event": "charge.paid,payout."}, {"updated_since": "2020-01-01"}]
OF_EVENTS = [*CODES, WINDOW, {"type": "charge."}, {"include_cancelled": "true"}]


@pytest.fixture(scope="module")
async def busy(stack):
    """A marketplace whose accounts have the same three events, for one endpoint that answers and one that fails.

    The sibling has left since.
    """
    async with Receiver() as receiver, Receiver(reply(500)) as failing:
        market = await Marketplace.open(stack, receiver)
        parent, sellers = market.parent, (market.parent, market.child, market.sibling)
        await parent.add_endpoint(failing.url, include_children=True, max_attempts=1)
        for number, type in enumerate(("charge.paid", "charge.refunded", "payout.paid")):
            for each in sellers:
                await each.publish(id=f"evt_{number}", type=type, charge_code=f"ch_{number}", order_code=f"or_{number}")
        await parent.attempts(18)
        await eventually(lambda: parent.every(EVENTS, type="webhook.delivery_dead"))
        await stack.admin.patch(f"{ACCOUNTS}/{market.sibling.account}", {"parent": None})
        yield SimpleNamespace(**vars(market), accounts=[each.account for each in sellers])


async def by_cursor(caller, path, **filters):
    return [row for page in await walk(caller, path, limit=2, **filters) for row in page]


async def by_after(caller, path, **filters):
    pages = [await caller.get(path, per_page=2, **filters)]
    while pages[-1]["has_more"]:
        pages.append(await caller.get(path, per_page=2, after=pages[-1]["data"][-1]["code"], **filters))
    assert [await caller.get(path, per_page=2, page=len(pages), **filters)] == [pages[-1] | {"page": len(pages)}]
    return [row for page in pages for row in page["data"]]


async def exported(caller, path, **filters):
    return rows_of((await caller.request("GET", path, params=filters)).body)


@pytest.mark.parametrize(
    ("path", "read", "all_filters"),
    [
        (ATTEMPTS, by_cursor, OF_ATTEMPTS),
        (EXPORT, exported, OF_ATTEMPTS),
        (DELIVERIES, by_after, OF_DELIVERIES),
        (EVENTS, by_cursor, OF_EVENTS),
    ],
    ids=["attempts", "export", "deliveries", "events"],
)
async def test_account_narrows_what_any_other_filter_finds(busy, seller, path, read, all_filters):
    parent = busy.parent
    of_target = {ATTEMPTS: [{"endpoint_id": busy.endpoint["id"]}], DELIVERIES: [{"url": busy.receiver.url}]}
    for filters in [{}, *all_filters, *of_target.get(path, ())]:
        everything = await read(parent, path, **filters)
        for account in busy.accounts:
            expected = [row for row in everything if (row.get("account") or parent.account) == account]
            assert expected, filters
            assert await read(parent, path, account=f" {account} ", **filters) == expected, filters
        assert parent.account not in [row.get("account") for row in everything]
    for account in (seller.account, "nobody"):
        assert await read(parent, path, account=account) == []


async def test_a_code_finds_nothing_under_another_account(busy):
    attempt, *_ = await busy.parent.every(ATTEMPTS, account=busy.child.account)
    found = [await busy.parent.every(ATTEMPTS, code=attempt["code"], account=each) for each in busy.accounts]
    assert found == [[], [attempt], []]
    assert (await busy.parent.get(f"{ATTEMPTS}/{attempt['id']}"))["account"] == busy.child.account


async def test_the_client_reads_and_filters_by_account(stack, busy, enter):
    client, child = await enter(Client(stack.url, busy.parent.token)), busy.child.account
    assert [each.account async for each in client.attempts(account=child)] == [child] * 6
    assert [each.account async for each in client.deliveries(account=child)] == [child] * 6
    assert [each.account async for each in client.deliveries(account=busy.parent.account)] == [None] * 6
    assert [each.include_children async for each in client.endpoints()] == [True, True]

    operator = await enter(Client(stack.url, stack.admin.token))
    children = [(each.id, each.parent) async for each in operator.accounts(parent=busy.parent.account)]
    assert children == [(child, busy.parent.account)]


async def test_the_notice_of_a_dead_delivery_names_the_child(market):
    market.receiver.answer(500)
    await market.change_endpoint(max_attempts=1)
    await market.child.publish()
    [notice] = await eventually(lambda: market.parent.every(EVENTS, type="webhook.delivery_dead"))
    assert (notice["data"]["object"]["account"], "account" in notice) == (market.child.account, False)

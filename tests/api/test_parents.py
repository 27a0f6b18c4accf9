"""Giving an account a parent and listing children, through the operator's API."""

import asyncio

import pytest

from tests.support.api import unique, walk
from tests.support.marketplace import Marketplace
from tests.support.paths import ACCOUNTS
from tests.support.waiting import eventually


@pytest.fixture
async def market(stack, receiver):
    return await Marketplace.open(stack, receiver)


async def opened(stack, **fields):
    return (await stack.admin.post(ACCOUNTS, {"name": "Loja", **fields}))["id"]


async def children(stack, parent):
    return [each["id"] for each in await stack.admin.every(ACCOUNTS, parent=parent)]


async def audited(stack, account):
    entries = await stack.admin.every("/v1/admin/audit", account=account)
    return sorted((each["action"], each["detail"]) for each in entries if "parent" in (each["detail"] or ""))


async def test_children_are_listed_in_pages_by_any_process(stack, via_other_api):
    parent, other = await opened(stack), await opened(stack)
    ids = [await opened(stack, id=f"{parent}.{number}", parent=parent) for number in range(6)]
    await stack.admin.patch(f"{ACCOUNTS}/{ids[1]}", {"parent": other})
    await stack.admin.patch(f"{ACCOUNTS}/{ids[2]}", {"parent": None})
    await stack.admin.delete(f"{ACCOUNTS}/{ids[3]}")

    pages = await walk(via_other_api(stack.admin), ACCOUNTS, parent=f" {parent} ", limit=2)
    assert [[each["id"] for each in page] for page in pages] == [[ids[5], ids[4]], [ids[0]]]
    assert await children(stack, other) == [ids[1]]
    assert await children(stack, ids[0]) == []
    refusal = await stack.admin.get(ACCOUNTS, parent="nobody", expect=400)
    assert refusal["error"]["message"] == "`parent` is no account: 'nobody'"


async def test_each_wrong_parent_is_refused_with_its_cause(stack):
    parent, single, closed, new = await opened(stack), await opened(stack), await opened(stack), unique("loja")
    child = await opened(stack, parent=parent)
    await stack.admin.delete(f"{ACCOUNTS}/{closed}")
    wrong = {"nobody": "no open", closed: "no open", child: "has a parent", "": "empty", " ": "empty", 7: "`str"}
    for given, cause in (wrong | {new: "its own parent"}).items():
        refusal = await stack.admin.post(ACCOUNTS, {"id": new, "name": "Loja", "parent": given}, expect=400)
        assert cause in refusal["error"]["message"]
    for given, cause in (wrong | {single: "its own parent"}).items():
        refusal = await stack.admin.patch(f"{ACCOUNTS}/{single}", {"name": "Outra", "parent": given}, expect=400)
        assert cause in refusal["error"]["message"]
    refusal = await stack.admin.patch(f"{ACCOUNTS}/{parent}", {"parent": single}, expect=400)
    assert "has children" in refusal["error"]["message"]

    await stack.admin.get(f"{ACCOUNTS}/{new}", expect=404)
    assert (await stack.admin.get(f"{ACCOUNTS}/{single}"))["name"] == "Loja"
    assert await audited(stack, single) == []
    await stack.admin.delete(f"{ACCOUNTS}/{child}")
    assert (await stack.admin.patch(f"{ACCOUNTS}/{parent}", {"parent": f" {single}\n"}))["parent"] == single


@pytest.mark.parametrize("shape", ["cycle", "chain"])
async def test_of_two_changes_that_exclude_each_other_one_wins(stack, via_other_api, shape):
    callers = stack.admin, via_other_api(stack.admin)
    for _ in range(3):
        first, second, third = [await opened(stack) for _ in range(3)]
        wanted = {first: second, second: first if shape == "cycle" else third}
        answers = await asyncio.gather(
            *(
                caller.request("PATCH", f"{ACCOUNTS}/{child}", json={"parent": parent})
                for caller, (child, parent) in zip(callers, wanted.items(), strict=True)
            )
        )
        assert sorted(answer.status for answer in answers) == [200, 400]
        for answer, (child, parent) in zip(answers, wanted.items(), strict=True):
            step = f'parent: null -> "{parent}"'
            details = [detail for _, detail in await audited(stack, child)]
            assert await children(stack, parent) == ([child] if answer.status == 200 else [])
            assert details in ([[step]] if answer.status == 200 else [[], [step, f"{step} (not applied)"]])


async def test_the_audit_names_each_parent(stack):
    first, second = await opened(stack), await opened(stack)
    child = await opened(stack, parent=first)
    for parent in (second, second, None):
        await stack.admin.patch(f"{ACCOUNTS}/{child}", {"name": "Outra", "parent": parent})
    assert await audited(stack, child) == sorted(
        [
            ("account.create", f'parent: null -> "{first}"'),
            ("account.update", f'parent: "{first}" -> "{second}"'),
            ("account.update", f'parent: "{second}" -> null'),
        ]
    )


async def test_only_an_admin_s_parent_field_changes_the_parent(stack, market):
    child, path = market.child.in_mode("live"), f"{ACCOUNTS}/{market.child.account}"
    await child.patch("/v1/me/notifications", {"language": "pt-BR"})
    await child.patch("/v1/me/notifications", {"parent": None}, expect=400)
    await child.patch(path, {"parent": None}, expect=403)
    await market.parent.get(ACCOUNTS, parent=market.parent.account, expect=403)
    for fields in ({"name": "Outra"}, {"suspended": True}, {"suspended": False}):
        changed = await stack.admin.patch(path, fields)
    assert (changed["parent"], changed["language"]) == (market.parent.account, "pt-BR")


async def test_the_children_of_a_closed_parent_go_on_and_can_be_moved(stack, market, receiver):
    child, closed = market.child, market.parent.account
    await child.add_endpoint(receiver.url)
    await stack.admin.delete(f"{ACCOUNTS}/{closed}")
    await stack.admin.patch(f"{ACCOUNTS}/{child.account}", {"name": "Outra"})
    assert set(await children(stack, closed)) == {child.account, market.sibling.account}
    before = await child.publish()
    assert [each["status"] for each in await child.attempts(status="success")] == ["success"]

    heir = await stack.seller()
    await heir.add_endpoint(receiver.url, include_children=True)
    await stack.admin.patch(f"{ACCOUNTS}/{child.account}", {"parent": heir.account})
    after = await child.publish()
    await eventually(lambda: len(receiver.requests) >= 3)
    assert [event_id for _, event_id in market.received()] == [before["id"], after["id"], after["id"]]
    assert await children(stack, closed) == [market.sibling.account]


@pytest.mark.slow
async def test_a_change_acts_on_later_events_even_if_the_fan_out_is_behind(new_stack, receiver):
    stack = await new_stack(partitions=1)
    await stack.serve("api", "projector")
    parent, child = await stack.seller(), await stack.seller()
    await parent.add_endpoint(receiver.url, include_children=True)
    events = [await child.publish()]
    for given in (parent.account, None):
        await stack.admin.patch(f"{ACCOUNTS}/{child.account}", {"parent": given})
        events.append(await child.publish())
    last = await parent.publish()

    await stack.serve("fanout")

    listed = await eventually(lambda: parent.every("/v1/events"), lambda found: last["id"] in str(found))
    assert {each["id"] for each in listed} == {events[1]["id"], last["id"]}

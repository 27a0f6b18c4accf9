"""Records that share an id: which are different events, which are repeats, and who is told."""

import json

from tests.support.endpoints import change
from tests.support.pages import Visitor
from tests.support.paths import ATTEMPTS, DELIVERIES, EVENTS
from tests.support.replays import recover
from tests.support.waiting import eventually

CONFLICTS = "reenvio_conflicting_repeats_total"


def of_charge(seller, charge, type="charge.paid", status="paid", **fields):
    return seller.event(id="3003", type=type, data={"object": {"id": charge, "status": status}}, **fields)


async def produce(stack, *events, partition=0):
    await stack.produce(*(json.dumps(event).encode() for event in events), partition=partition)


async def conflicts_since(stack, before, count):
    process = stack.processes[0]
    await eventually(lambda: process.metric(CONFLICTS), lambda seen: seen == before + count)


async def in_the_console(stack):
    page = await (await Visitor.by_token(stack.admin)).request("GET", "/console")
    return page.body.decode().partition('id="conflicts"')[2]


async def test_charges_that_share_an_id_are_each_retried_and_listed(stack, seller, new_receiver):
    receiver, before = await new_receiver(*[503] * 8, 200), await stack.processes[0].metric(CONFLICTS)
    await seller.add_endpoint(receiver.url)
    charges = [f"ch_{number}" for number in range(8)]
    events = [of_charge(seller, charge, created_at="2026-03-01T12:00:00Z") for charge in charges]
    await produce(stack, *events[:4])
    await produce(stack, *events[4:], partition=1)

    successes = await seller.attempts(8, status="success")

    assert sorted(each["charge_code"] for each in successes) == charges
    assert len({each["code"] for each in successes}) == 8
    assert {request.json["id"] for request in receiver.requests} == {"3003"}
    assert await seller.every(ATTEMPTS, resolved="false") == []
    listed, page = [], {"next_cursor": "", "has_more": True}
    while page["has_more"]:  # they also share their time, so a page ends among them
        page = await seller.get(EVENTS, limit=3, cursor=page["next_cursor"])
        listed += [each["data"]["object"]["id"] for each in page["data"]]
    assert sorted(listed) == charges
    assert {each["charge_code"] for each in await seller.every(ATTEMPTS, charge_code="ch_5")} == {"ch_5"}
    assert [each["charge_code"] for each in (await seller.get(DELIVERIES, charge_code="ch_5"))["data"]] == ["ch_5"]
    await conflicts_since(stack, before, 7)
    assert "Another event has this id" in await in_the_console(stack)


async def test_a_charge_s_events_may_all_have_its_id(stack, seller, receiver):
    await seller.add_endpoint(receiver.url, ordered=True)
    await produce(stack, of_charge(seller, "ch_1", "charge.created", "pending"), of_charge(seller, "ch_1"))

    attempts = await seller.attempts(2)

    assert [request.json["type"] for request in receiver.requests] == ["charge.created", "charge.paid"]
    assert (await seller.get("/v1/charges/ch_1"))["status"] == "paid"
    shown = await seller.get(f"{EVENTS}/3003")
    assert (shown["type"], shown["events_with_id"]) == ("charge.created", 2)
    assert [each["code"] for each in shown["deliveries"]] == [each["code"] for each in attempts]
    found = [
        each
        for each in await stack.admin.every("/v1/admin/events", event_id="3003")
        if each["account"] == seller.account
    ]
    [paid] = [each for each in found if each["type"] == "charge.paid"]
    assert (len(found), [each["code"] for each in paid["deliveries"]]) == (2, [attempts[1]["code"]])
    whose = {"account": seller.account, "child": None}
    assert await seller.get(f"{EVENTS}/3003", variant=paid["variant"]) | whose == paid
    visitor = await Visitor.by_key(seller)
    for path in ("/dashboard/events", f"/dashboard/attempts/{attempts[1]['id']}"):
        assert f"/dashboard/events/3003?variant={paid['variant']}" in (await visitor.request("GET", path)).body.decode()
    assert b"2 events have this id" in (await visitor.request("GET", "/dashboard/events/3003")).body


async def test_each_is_replayed_and_backfilled_by_itself_and_a_rule_by_id_covers_all(stack, seller, new_receiver):
    missing, added = await new_receiver(), await new_receiver()
    endpoint = await seller.add_endpoint(missing.url, enabled=False)
    orders = ["or_1", "or_2", "or_3"]
    await produce(
        stack, *(of_charge(seller, "ch_1", order_code=each, created_at="2026-03-01T12:00:00Z") for each in orders)
    )
    await seller.attempts(3)
    await change(seller, endpoint, enabled=True)
    later = await seller.add_endpoint(added.url, max_concurrency=1)

    assert await recover(seller, endpoint_id=endpoint["id"]) == (3, 3, 0)
    assert await recover(seller, endpoint_id=later["id"], backfill=True) == (3, 3, 0)

    assert len({each["code"] for each in await seller.attempts(6, status="success")}) == 6
    selection = {"account": seller.account, "mode": "test", "event_ids": ["3003"]}
    counted = await stack.admin.post("/v1/admin/cancellations", selection | {"reason": "wrong", "dry_run": True})
    assert (counted["events"], counted["already_delivered"]) == (3, 3)
    await stack.admin.post("/v1/admin/erasures", selection)
    assert [each["data"] for each in await seller.every(EVENTS)] == [{}] * 3


async def test_a_repeat_with_other_data_is_rejected_and_no_redrive_sends_it(new_stack, receiver):
    stack = await new_stack()
    await stack.serve()
    seller = await stack.seller()
    await seller.add_endpoint(receiver.url)
    first, other = of_charge(seller, "ch_1"), of_charge(seller, "ch_1", status="failed")
    elsewhere = first | {"postback_url": receiver.url}
    await produce(stack, first, other, first | {"created_at": "2026-03-01T12:00:00Z"}, elsewhere)

    rejected = await eventually(lambda: stack.read("rejected"), lambda records: len(records) == 2)

    assert sorted((json.loads(record.value) for record in rejected), key=len) == [other, elsewhere]
    assert all(b"other data" in dict(record.headers)["reason"] for record in rejected)
    await conflicts_since(stack, 0, 2)
    await eventually(lambda: in_the_console(stack), lambda text: "rejected, and not sent" in text)
    assert "Published 0 rejected record(s) again. Left 2" in (await stack.cli("redrive")).stdout
    assert [each["status"] for each in await seller.attempts()] == ["success"]
    assert len(receiver.requests) == 1


async def test_other_data_in_another_partition_is_reported_and_the_same_data_is_not(stack, seller):
    before = await stack.processes[0].metric(CONFLICTS)
    await produce(stack, of_charge(seller, "ch_1", created_at="2026-03-01T12:00:00Z"))
    await eventually(lambda: seller.every(EVENTS))
    await produce(stack, of_charge(seller, "ch_1", created_at="2026-03-01T12:00:01Z"), partition=1)
    await produce(stack, marker := seller.event(), partition=1)
    await eventually(lambda: seller.get(f"{EVENTS}/{marker['id']}"))
    await produce(stack, of_charge(seller, "ch_2") | {"id": "7"})
    await produce(stack, of_charge(seller, "ch_2", status="failed") | {"id": "7"}, partition=1)

    await conflicts_since(stack, before, 1)

    assert (await in_the_console(stack)).count("in another partition") == 1
    assert len(await seller.every(EVENTS)) == 3

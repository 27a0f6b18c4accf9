"""A parent's replays and the operator's, with her children's deliveries."""

import pytest

from reenvio.query.operations.recovery.lanes import MOST_CHILD_LANES
from tests.support.child_pauses import hold_of, paused, suspended
from tests.support.events import produce_in_order, publish_many
from tests.support.paths import ACCOUNTS
from tests.support.receiver import event_ids
from tests.support.replays import EVER, done, dry_run, reaches, recover, start
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


async def miss(market, *counts):
    """Let the endpoint miss that many events of each (seller, count). Return each one's ids, the oldest first."""
    await market.change_endpoint(enabled=False)
    ids = [await publish_many(seller, count) for seller, count in counts]
    await market.parent.attempts(sum(map(len, ids)))
    await market.change_endpoint(enabled=True)
    return ids


def received_of(market, seller):
    return [event_id for account, event_id in market.received() if account == seller.account]


async def test_a_parent_s_replay_covers_her_children_or_one_account_and_a_child_s_covers_none(stack, market):
    parent, child, sibling = market.parent, market.child, market.sibling
    own, of_child, of_sibling = await miss(market, (parent, 1), (child, 2), (sibling, 4))
    assert await recover(child) == (0, 0, 0)
    assert await dry_run(parent) == await dry_run(parent, endpoint_id=market.endpoint["id"]) == 7
    assert [await dry_run(parent, event_type=each) for each in ("charge.*", "payout.*")] == [7, 0]
    assert [await dry_run(parent, account=each.account) for each in (parent, child, sibling)] == [1, 2, 4]

    stranger = await stack.seller()
    asked = [(parent, stranger.account), (parent, "nobody"), (child, sibling.account), (child, parent.account)]
    [refusal, *others] = [await by.post("/v1/replays", EVER | {"account": to}, expect=400) for by, to in asked]
    assert "`account`" in refusal["error"]["message"]
    assert {each["error"]["message"] for each in others} == {refusal["error"]["message"]}

    await stack.admin.patch(f"{ACCOUNTS}/{child.account}", {"parent": None})
    of_one = await start(parent, account=f" {child.account}")
    assert (of_one["account"], await done(parent, of_one)) == (child.account, (2, 2, 0))
    assert sorted(event_ids(market.receiver)) == sorted(of_child)
    assert await recover(parent) == (5, 5, 0)
    assert sorted(event_ids(market.receiver)) == sorted(own + of_child + of_sibling)


async def test_a_backfill_has_the_children_s_events_only_for_an_endpoint_that_includes_them(market, new_receiver):
    parent, plain, whole = market.parent, await new_receiver(), await new_receiver()
    own, of_child, of_sibling = [await each.publish() for each in (parent, market.child, market.sibling)]
    await parent.attempts(3)
    to_plain = {"endpoint_id": (await parent.add_endpoint(plain.url))["id"], "backfill": True}
    to_whole = {"endpoint_id": (await parent.add_endpoint(whole.url, include_children=True))["id"], "backfill": True}
    assert await dry_run(parent, account=market.child.account, **to_whole) == 1
    assert await recover(parent, **to_plain) == (1, 1, 0)
    assert event_ids(plain) == [own["id"]]

    async with paused(market.child):
        replay = await start(parent, **to_whole)
        await reaches(parent, replay, status="running", succeeded=2, waiting=True, held_by=[hold_of(market.child)])
        assert set(event_ids(whole)) == {own["id"], of_sibling["id"]}
    assert await done(parent, replay) == (3, 3, 0)
    assert whole.requests[2].json["account"] == market.child.account
    assert event_ids(whole)[2:] == [of_child["id"]]


async def test_a_suspended_child_stalls_no_replay_and_its_charge_follows_in_order(market):
    parent, child, sibling = market.parent, market.child, market.sibling
    await market.change_endpoint(enabled=False, ordered=True)
    # The same charge code, and each step dated before the last.
    steps = {
        seller: [
            seller.event(data={"object": {"id": "ch_1"}}, created_at=f"2026-03-0{day}T12:00:{59 - step:02}Z")
            for step in range(count)
        ]
        for seller, day, count in ((child, 1, 50), (sibling, 2, 3))
    }
    for seller, events in steps.items():
        await produce_in_order(seller, *events)
    await parent.attempts(53)
    await market.change_endpoint(enabled=True)

    async with suspended(child):
        first = await start(parent)
        await reaches(parent, first, status="running", succeeded=3, waiting=True, held_by=[hold_of(child)])
        assert received_of(market, child) == []
        [attempt, *_] = await parent.attempts(account=child.account)
        refusal = await parent.post(f"/v1/webhook-events/{attempt['code']}/resend", expect=409)
        assert refusal["error"]["reason"] == "paused"
        assert child.account in refusal["error"]["message"]
        second = await start(parent)
        await reaches(parent, second, waiting=True)
        await parent.delete(f"/v1/replays/{first['id']}")
    assert await done(parent, second) == (50, 50, 0)
    for seller, events in steps.items():
        assert received_of(market, seller) == [each["id"] for each in events]


async def test_attempts_that_were_requested_before_the_pause_fill_no_window_and_block_no_other_replay(market):
    parent, child, sibling = market.parent, market.child, market.sibling
    [of_child] = await miss(market, (child, 12))
    await market.change_endpoint(enabled=False)
    of_sibling = await sibling.publish()
    await parent.attempts(13)
    await market.change_endpoint(enabled=True, paused=True, max_concurrency=1, max_attempts=1)  # a window of two
    first = await start(parent)
    await eventually(
        lambda: parent.get(f"/v1/me/webhook-endpoints/{market.endpoint['id']}"), lambda seen: seen["backlog"]["count"]
    )

    async with paused(child):
        await market.change_endpoint(paused=False)
        await reaches(parent, first, status="running", succeeded=1, waiting=True, held_by=[hold_of(child)])
        [delivery] = (await parent.get(f"/v1/events/{of_child[0]}"))["deliveries"]
        assert (delivery["waiting_for"], delivery["outlook"]["held_by"]) == ("pause", ["child_pause"])
        market.receiver.answer(500, 200)
        later = await sibling.publish()
        await parent.attempts(event_id=later["id"])
        second = await start(parent)
        await reaches(parent, second, status="running", succeeded=1, waiting=True)
    assert (await done(parent, first))[2] == (await done(parent, second))[2] == 0
    assert sorted(event_ids(market.receiver)) == sorted([*of_child, of_sibling["id"], later["id"], later["id"]])


async def test_a_replay_stops_waiting_for_a_suspended_child_whose_events_are_cancelled(stack, market):
    [ids] = await miss(market, (market.child, 2))
    async with suspended(market.child):
        replay = await start(market.parent)
        await reaches(market.parent, replay, status="running", waiting=True)
        whose = {"account": market.child.account, "mode": "test"}
        await stack.admin.post("/v1/admin/cancellations", whose | {"event_ids": ids, "reason": "wrong"})
        assert await done(market.parent, replay) == (0, 0, 0)
    assert market.received() == []


async def test_more_suspended_children_than_a_replay_has_lanes_for_are_all_sent_in_the_end(stack, market):
    children = [await stack.seller(parent=market.parent.account) for _ in range(MOST_CHILD_LANES + 20)]
    await market.change_endpoint(max_concurrency=1, rate_limit=2)  # so that its pages are small
    await miss(market, *((each, 1) for each in children), (market.sibling, 2))
    for each in children:
        await stack.admin.patch(f"{ACCOUNTS}/{each.account}", {"suspended": True})
    replay = await start(market.parent)
    shown = await reaches(market.parent, replay, status="running", succeeded=2, waiting=True)
    await market.change_endpoint(rate_limit=None)
    assert len(shown["held_by"]) == 20
    for each in children:
        await stack.admin.patch(f"{ACCOUNTS}/{each.account}", {"suspended": False})
    assert await done(market.parent, replay) == (len(children) + 2, len(children) + 2, 0)
    assert len(set(market.received())) == len(market.received())


async def test_the_operator_s_replay_of_a_child_has_its_own_deliveries_and_that_of_the_parent_her_copies(
    stack, market, new_receiver
):
    child, own = market.child, await new_receiver(500, 200)
    await child.add_endpoint(own.url, max_attempts=1, events=["charge.*"])
    of_child, of_sibling = await miss(market, (child, 1), (market.sibling, 1))
    await child.attempts()

    async def replay_of(seller):
        return await stack.admin.post("/v1/admin/replays", EVER | {"account": seller.account, "mode": "test"})

    async def shows(replay, **wanted):
        path = f"/v1/admin/replays/{replay['id']}"
        await eventually(lambda: stack.admin.get(path), lambda seen: wanted.items() <= seen.items())

    await shows(await replay_of(child), status="done", total=1, account=child.account)
    assert (event_ids(own), market.received()) == (of_child * 2, [])
    async with paused(child):
        replay = await replay_of(market.parent)
        await shows(replay, status="running", succeeded=1, waiting=True, held_by=[hold_of(child)])
    await shows(replay, status="done", total=2)
    assert event_ids(market.receiver) == of_sibling + of_child
    assert len(own.requests) == 2

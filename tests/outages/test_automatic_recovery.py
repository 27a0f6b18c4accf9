"""Deliveries that died in an outage are sent when the server is back, with no call by anybody."""

import json
from collections import Counter

import pytest

from tests.support.endpoints import change
from tests.support.outages import Shop, at_rest, let_die, looked_at, probes
from tests.support.paths import ENDPOINTS
from tests.support.receiver import event_ids
from tests.support.replays import reaches
from tests.support.tables import empty_database
from tests.support.waiting import eventually, this_moment

pytestmark = pytest.mark.slow


def counts(replays):
    return [(each["automatic"], each["status"], each["succeeded"], each["failed"]) for each in replays]


async def succeeds(seller):
    await seller.attempts(event_id=(await seller.publish())["id"], status="success")


async def test_dead_deliveries_are_probed_in_turn_and_one_replay_sends_the_rest(seller, shop, endpoint):
    ids = await let_die(seller, 12)
    first, second = (await probes(seller, 3))[1:3]
    assert first["event_id"] != second["event_id"]
    assert (first["status"], first["attempt"], first["next_attempt_at"]) == ("failed", 2, None)
    assert await seller.every("/v1/replays") == []

    shop.come_back()
    await shop.has(ids)
    [replay] = await at_rest(seller)
    assert counts([replay]) == [(True, "done", 11, 0)]
    assert (replay["total"], replay["endpoint_id"]) == (11, endpoint["id"])
    assert sorted(shop.taken) == sorted(ids)


async def test_the_default_follows_the_setting_and_null_brings_it_back(seller, endpoint):
    assert endpoint["auto_recover"] is True
    assert (await change(seller, endpoint, auto_recover=False))["auto_recover"] is False
    assert (await change(seller, endpoint, auto_recover=None))["auto_recover"] is True
    refusal = await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"auto_recover": "yes"}, expect=400)
    assert "auto_recover" in refusal["error"]["message"]


async def test_turning_it_on_recovers_the_present_outage_and_no_earlier_one(seller, shop, receiver, endpoint):
    await change(seller, endpoint, auto_recover=False)
    earlier = await let_die(seller, 3)
    shop.come_back(1)
    await succeeds(seller)
    assert await at_rest(seller) == []
    present = await let_die(seller, 4)
    await looked_at(seller)
    assert len(receiver.requests) == 3 + 1 + 4

    await change(seller, endpoint, auto_recover=True)
    await probes(seller, 2)
    shop.come_back()
    await shop.has(present)
    assert counts(await at_rest(seller)) == [(True, "done", 3, 0)]
    assert [Counter(event_ids(receiver))[each] for each in earlier] == [1, 1, 1]


async def test_a_ping_s_success_starts_the_replay_and_a_pause_holds_it_and_the_probes(seller, shop, receiver, endpoint):
    await change(seller, endpoint, auto_recover=False)
    ids = await let_die(seller, 4)
    await change(seller, endpoint, auto_recover=True, paused=True)
    shop.come_back()
    await looked_at(seller)
    assert len(receiver.requests) == 4

    await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping")
    [replay] = await eventually(lambda: seller.every("/v1/replays"))
    await eventually(lambda: seller.get(f"{ENDPOINTS}/{endpoint['id']}"), lambda seen: seen["backlog"]["count"] == 4)
    assert len(shop.taken) == 1
    await change(seller, endpoint, paused=False)
    await reaches(seller, replay, status="done", succeeded=4)
    assert sorted(shop.taken[1:]) == sorted(ids)


async def test_a_paused_seller_and_a_disabled_endpoint_are_probed_only_afterwards(seller, shop, receiver, endpoint):
    await change(seller, endpoint, auto_recover=False)
    ids = await let_die(seller, 2)
    await change(seller, endpoint, auto_recover=True, enabled=False)
    shop.come_back()
    await looked_at(seller)
    await seller.stack.admin.post("/v1/admin/pauses", {"account": seller.account, "reason": "A test"})
    await change(seller, endpoint, enabled=True)
    await looked_at(seller)
    assert len(await seller.every("/v1/webhook-deliveries")) == len(receiver.requests) == 2
    assert await seller.stack.sql("select from requests where scope = $1", f"test:{seller.account}") == []

    [pause] = [each for each in await seller.stack.admin.every("/v1/admin/pauses") if each["account"] == seller.account]
    await seller.stack.admin.delete(f"/v1/admin/pauses/{pause['id']}")
    await shop.has(ids)


@pytest.mark.parametrize("place", [0, 3, 7])
async def test_a_delivery_that_fails_while_others_succeed_is_not_tried_again(seller, shop, receiver, endpoint, place):
    ids = await let_die(seller, 8)
    shop.refused = {refused := ids.pop(place)}
    shop.come_back()
    await shop.has(ids)
    assert counts(await at_rest(seller)) == [(True, "done", 6, 1)]
    tries = event_ids(receiver).count(refused)

    shop.capacity = 0
    later = await let_die(seller, 3)
    shop.come_back()
    await shop.has(later)
    assert counts(await at_rest(seller))[1:] == [(True, "done", 2, 0)]
    assert event_ids(receiver).count(refused) == tries


async def test_what_a_healthy_server_refuses_gets_one_replay_at_most(seller, shop, receiver, endpoint):
    await change(seller, endpoint, auto_recover=False)
    shop.refused = set(await let_die(seller, 1))
    await change(seller, endpoint, auto_recover=True)
    shop.come_back()
    for _ in range(2):
        await succeeds(seller)
        assert counts(await at_rest(seller)) == [(True, "done", 0, 1)]


@pytest.mark.parametrize("count", [30, 400])
async def test_a_server_that_goes_down_again_during_the_replay_still_gets_everything(seller, shop, endpoint, count):
    ids = await let_die(seller, count)
    shop.come_back(11)
    [first] = await eventually(lambda: seller.every("/v1/replays"), timeout=90)
    first = await reaches(seller, first, status="done")
    assert first["succeeded"] == 10
    assert first["failed"] < 300  # it stopped
    await probes(seller, len(await probes(seller)) + 1)

    shop.come_back()
    await shop.has(ids)
    assert counts(await at_rest(seller))[1:] == [(True, "done", count - 12, 0)]
    assert sorted(shop.taken) == sorted(ids)


async def test_cancelled_and_erased_events_are_neither_probed_nor_replayed(seller, shop, receiver, endpoint):
    await change(seller, endpoint, auto_recover=False)
    since, cancelled, until = await this_moment(), await let_die(seller, 2), await this_moment()
    erased, *kept = await let_die(seller, 4)
    admin, whose = seller.stack.admin, {"account": seller.account, "mode": seller.mode}
    await admin.post("/v1/admin/cancellations", whose | {"from": since, "to": until, "reason": "A test"})
    await admin.post("/v1/admin/erasures", whose | {"event_ids": [erased]})
    await change(seller, endpoint, auto_recover=True)
    shop.come_back()

    await shop.has(kept)
    await at_rest(seller)
    assert sorted(event_ids(receiver)) == sorted([*cancelled, erased, *kept, *kept])


async def test_a_cancelled_replay_is_not_started_again(seller, shop, endpoint):
    await change(seller, endpoint, auto_recover=False)
    await let_die(seller, 4)
    await change(seller, endpoint, auto_recover=True, paused=True)
    shop.come_back()
    await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping")
    [replay] = await eventually(lambda: seller.every("/v1/replays"))
    await seller.delete(f"/v1/replays/{replay['id']}")
    await change(seller, endpoint, paused=False)

    await succeeds(seller)
    assert counts(await at_rest(seller)) == [(True, "cancelled", 0, 0)]
    assert len(shop.taken) == 2


async def test_an_ordered_endpoint_gets_each_charge_s_events_in_order_whichever_probe_succeeds(seller, shop, endpoint):
    await change(seller, endpoint, ordered=True)
    charges = [{"object": {"id": f"ch_{number % 2}"}} for number in range(10)]
    times = [f"2026-03-06T18:00:0{second}Z" for second in (0, 9, 1, 5, 2, 7, 3, 7, 4, 6)]  # ch_1's are misdated
    events = [seller.event(data=data, created_at=time) for data, time in zip(charges, times, strict=True)]
    await seller.stack.produce(*(json.dumps(each).encode() for each in events), key=b"one")
    ids = [each["id"] for each in events]
    await seller.attempts(10, status="dead")
    assert {each["event_id"] for each in await probes(seller, 4)} <= set(ids[:2])

    shop.come_back()
    await shop.has(ids)
    for of_charge in ids[::2], ids[1::2]:
        assert [each for each in shop.taken if each in of_charge] == of_charge


async def test_postbacks_are_recovered_by_host(seller, shop, receiver, new_receiver):
    other = await new_receiver(still_down := Shop(), host="::1")
    other_url = f"http://[::1]:{other.port}"
    ids = [
        *await let_die(seller, 3, postback_url=receiver.url),
        *await let_die(seller, 2, postback_url=receiver.url + "/b"),
    ]
    others = await let_die(seller, 3, postback_url=other_url)

    shop.come_back()
    await shop.has(ids)
    [replay] = await seller.every("/v1/replays")
    await reaches(seller, replay, status="done", target="postback", automatic=True, succeeded=4, failed=0)
    still_down.come_back()
    await still_down.has(others)
    assert counts(await at_rest(seller))[1:] == [(True, "done", 2, 0)]


async def test_a_rebuild_starts_no_replay_again_and_goes_on_with_an_outage(seller, shop, receiver, endpoint):
    shop.refused = set((first := await let_die(seller, 6))[2:3])
    shop.come_back()
    await shop.has(set(first) - shop.refused)
    await at_rest(seller)
    shop.capacity, tries = 0, event_ids(receiver).count(first[2])
    second = await let_die(seller, 3)

    await empty_database(seller.stack)
    await seller.stack.cli("rebuild")
    shop.come_back()
    await shop.has(second)
    assert counts(await at_rest(seller)) == [(True, "done", 4, 1), (True, "done", 2, 0)]
    assert event_ids(receiver).count(first[2]) == tries

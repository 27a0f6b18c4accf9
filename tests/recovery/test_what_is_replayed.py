"""Which deliveries a replay makes an attempt of, and what that attempt is."""

import pytest

from tests.support.endpoints import change
from tests.support.events import publish_many
from tests.support.receiver import event_ids
from tests.support.replays import EVER, done, dry_run, miss, recover, start
from tests.support.waiting import eventually


async def in_the_feed(seller, count):
    await eventually(lambda: seller.every("/v1/events"), lambda events: len(events) >= count)


async def test_dead_waiting_and_skipped_deliveries_each_get_one_manual_attempt(seller, new_receiver):
    receiver = await new_receiver(200, 500)
    endpoint = await seller.add_endpoint(receiver.url, retry_schedule=["1h"])
    events = []
    for fields in ({}, {"max_attempts": 1}, {"max_attempts": 6}, {"enabled": False}):
        await change(seller, endpoint, **fields)
        events.append(await seller.publish())
        before = await seller.attempts(len(events))
    assert [row["status"] for row in before] == ["success", "dead", "failed", "failed"]
    await change(seller, endpoint, enabled=True)
    receiver.answer(200)

    assert await dry_run(seller) == 3
    assert await seller.every("/v1/replays") == []
    assert await recover(seller) == (3, 3, 0)

    made = (await seller.attempts(7))[4:]
    assert {(row["trigger"], row["attempt"], row["status"]) for row in made} == {("manual", 2, "success")}
    assert sorted(event_ids(receiver)[3:]) == sorted(event["id"] for event in events[1:])
    assert {request.body for request in receiver.requests[1:3]} < {request.body for request in receiver.requests[3:]}
    assert await dry_run(seller) == 0
    assert await recover(seller) == (0, 0, 0)


async def test_a_failed_attempt_is_never_dead_and_is_left_for_the_next_replay(seller, new_receiver):
    receiver = await new_receiver(500, 200)
    await miss(seller, 2, receiver, max_attempts=1)

    assert await recover(seller) == (2, 1, 1)
    [failure] = [row for row in await seller.attempts(4) if row["error"] == "http_error"]
    assert (failure["status"], failure["next_attempt_at"]) == ("failed", None)
    assert await recover(seller) == (1, 1, 0)
    assert receiver.requests[-1].headers["X-Attempt"] == "3"


async def test_the_window_the_type_and_the_endpoint_narrow_a_replay(seller, new_receiver):
    chosen, other = await new_receiver(), await new_receiver()
    endpoints = [await seller.add_endpoint(each.url, enabled=False) for each in (chosen, other)]
    times = ["06T23:59:59.999", "07T00:00:00", "08T23:59:59.999", "09T00:00:00"]
    paid = [await seller.publish(created_at=f"2026-03-{time}Z") for time in times]
    await seller.publish(created_at="2026-03-07T12:00:00Z", type="charge.refunded")
    await seller.attempts(10)
    for endpoint in endpoints:
        await change(seller, endpoint, enabled=True)
    weekend = {"from": "2026-03-07", "to": "2026-03-08"}

    assert await dry_run(seller) == 10
    assert await dry_run(seller, **weekend) == 6
    assert await dry_run(seller, **{"from": "2026-03-08T21:00:00-03:00", "to": "2026-03-09T00:00:00Z"}) == 2
    assert await dry_run(seller, event_type="charge.refunded") == 2
    assert await dry_run(seller.in_mode("live")) == 0
    assert await recover(seller, **weekend, event_type="charge.paid", endpoint_id=endpoints[0]["id"]) == (2, 2, 0)
    assert sorted(event_ids(chosen)) == sorted(event["id"] for event in paid[1:3])
    assert other.requests == []


async def test_postbacks_are_replayed_unless_an_endpoint_is_named(new_stack, new_receiver):
    stack, receiver = await new_stack(retry_schedule="1d"), await new_receiver(500, 200)
    await stack.serve()
    seller = await stack.seller()
    await seller.publish(postback_url=f"{receiver.url}/pix?order=5")
    await seller.publish(postback_url="http://a..b/")
    await seller.attempts(2)
    endpoint = await seller.add_endpoint(receiver.url)

    assert await dry_run(seller, endpoint_id=endpoint["id"]) == 0
    assert await recover(seller) == (2, 1, 1)
    assert [request.path for request in receiver.requests] == ["/pix?order=5"] * 2


async def test_disabled_and_deleted_endpoints_are_left_out_and_naming_one_is_a_conflict(seller, new_receiver):
    working, gone = await new_receiver(), await new_receiver()
    ids, _, disabled, deleted = await miss(seller, 1, working, gone, gone)
    await change(seller, disabled, enabled=False)
    await seller.delete(f"/v1/me/webhook-endpoints/{deleted['id']}")

    for endpoint, reason in ((disabled, "endpoint_disabled"), (deleted, "endpoint_deleted")):
        for dry in (True, False):
            body = EVER | {"endpoint_id": endpoint["id"], "dry_run": dry}
            error = (await seller.post("/v1/replays", body, expect=409))["error"]
            assert (error["code"], error["reason"]) == ("invalid_state", reason)
    assert await dry_run(seller) == 1
    assert await recover(seller) == (1, 1, 0)
    assert (event_ids(working), gone.requests) == (ids, [])


async def test_pings_and_events_not_to_be_delivered_are_never_replayed(seller, new_receiver):
    receiver = await new_receiver(500)
    endpoint = await seller.add_endpoint(receiver.url)
    await seller.publish(deliver=False, postback_url=receiver.url)
    await seller.post(f"/v1/me/webhook-endpoints/{endpoint['id']}/ping")
    await seller.attempts(1)
    await in_the_feed(seller, 1)

    assert await recover(seller) == (0, 0, 0)
    assert [request.json["type"] for request in receiver.requests] == ["ping"]


async def test_a_backfill_adds_the_subscribed_events_from_before_the_endpoint(seller, new_receiver):
    receiver = await new_receiver(500, 200)
    earlier = await publish_many(seller, 3)
    await seller.publish(deliver=False)
    await seller.publish(type="payout.paid")
    await seller.publish(created_at="2019-12-31T23:59:59Z")
    await in_the_feed(seller, 6)
    endpoint = await seller.add_endpoint(
        receiver.url, events=["charge.*"], enabled=False, max_concurrency=1, body_id="delivery"
    )
    skipped = await seller.publish()
    await seller.attempts(1)
    await change(seller, endpoint, enabled=True)
    backfill = {"endpoint_id": endpoint["id"], "backfill": True}

    assert await dry_run(seller, endpoint_id=endpoint["id"]) == 1
    assert await dry_run(seller, **backfill, event_type="charge.refunded") == 0
    assert await dry_run(seller, **backfill) == 4
    assert await recover(seller, **backfill) == (4, 3, 1)
    assert event_ids(receiver) == [*earlier, skipped["id"]]
    first = receiver.requests[0]
    assert (first.headers["X-Attempt"], first.json["id"]) == ("1", first.headers["X-Hook-Id"])

    assert await recover(seller, **backfill) == (1, 1, 0)
    assert receiver.requests[-1].body == first.body
    [delivery] = (await seller.get(f"/v1/events/{earlier[0]}"))["deliveries"]
    assert (delivery["endpoint_id"], delivery["status"]) == (endpoint["id"], "success")


async def test_a_backfill_reads_past_pages_that_hold_nothing_for_it(seller, receiver):
    await publish_many(seller, 600, type="payout.paid")
    wanted = await publish_many(seller, 250)
    wanted.append((await seller.publish())["id"])
    await in_the_feed(seller, 851)
    endpoint = await seller.add_endpoint(receiver.url, events=["charge.paid"])

    replay = await start(seller, endpoint_id=endpoint["id"], backfill=True)
    assert replay["total"] == 251
    assert await done(seller, replay) == (251, 251, 0)
    assert sorted(event_ids(receiver)) == sorted(wanted)


async def test_a_success_calls_off_the_waiting_retry_and_a_failure_leaves_it(seller, new_receiver):
    mended, broken = await new_receiver(500, 200), await new_receiver(500)
    await seller.add_endpoint(mended.url, retry_schedule=["5s"])
    await seller.add_endpoint(broken.url, retry_schedule=["6s"], max_attempts=2)
    await seller.publish()
    await seller.attempts(2)

    await recover(seller)
    await seller.attempts(status="dead")  # by now the other retry, due a second sooner, has had its turn
    assert (len(mended.requests), len(broken.requests)) == (2, 3)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({}, 400, "from"),
        ({"from": ""}, 400, "from"),
        ({"from": "last friday"}, 400, "from"),
        ({"from": "2026-03-08", "to": "2026-03-07"}, 400, "`to` is before `from`"),
        (EVER | {"backfill": True}, 400, "endpoint_id"),
        (EVER | {"event_type": "*.paid"}, 400, "event_type"),
        (EVER | {"until": "2026-03-07"}, 400, "until"),
        (EVER | {"endpoint_id": "we_unknown"}, 404, "endpoint"),
    ],
)
async def test_a_bad_request_names_its_cause(seller, body, status, cause):
    assert cause in (await seller.post("/v1/replays", body, expect=status))["error"]["message"]


async def test_replays_are_listed_newest_first_and_only_in_their_scope(stack, seller):
    made = [await start(seller, to=f"2026-03-0{day}", event_type="charge.paid") for day in (1, 2, 3)]

    first = await seller.get("/v1/replays", limit=2)
    rest = await seller.get("/v1/replays", limit=2, cursor=first["next_cursor"])
    assert [each["id"] for each in first["data"] + rest["data"]] == [each["id"] for each in reversed(made)]
    assert (first["has_more"], rest["has_more"]) == (True, False)
    asked = {"from": "2020-01-01T00:00:00.000Z", "to": "2026-03-01T23:59:59.999Z", "event_type": "charge.paid"}
    assert asked.items() <= rest["data"][0].items()
    for stranger in (seller.in_mode("live"), await stack.seller()):
        assert await stranger.every("/v1/replays") == []
        await stranger.get(f"/v1/replays/{made[0]['id']}", expect=404)
        await stranger.delete(f"/v1/replays/{made[0]['id']}", expect=404)

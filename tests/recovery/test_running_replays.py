"""A replay under way: its pace, its progress, and what may befall it."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from tests.support.endpoints import change
from tests.support.events import publish_many
from tests.support.receiver import Gate, event_ids, reply
from tests.support.replays import done, dry_run, miss, reaches, recover, start
from tests.support.tables import connected, table_names
from tests.support.waiting import eventually


async def test_the_oldest_event_goes_first_even_to_a_receiver_too_slow_for_a_page(seller, new_receiver):
    receiver = await new_receiver(reply(after=0.5), reply(after=0.01))
    ids, _ = await miss(seller, 80, receiver, max_concurrency=1)

    assert await recover(seller) == (80, 80, 0)
    assert event_ids(receiver) == ids


async def test_sixteen_go_at_once_and_hold_up_neither_fresh_events_nor_pings(seller, new_receiver):
    gate = Gate()
    receiver = await new_receiver(200, gate)
    ids, endpoint = await miss(seller, 60, receiver)
    replay = await start(seller)
    await gate.holding(16)

    receiver.answer(200)
    fresh = await seller.publish()
    await seller.post(f"/v1/me/webhook-endpoints/{endpoint['id']}/ping")
    await seller.attempts(event_id=fresh["id"], status="success")
    await seller.attempts(event_type="ping", status="success")
    assert len(receiver.requests) == 1 + 16 + 2

    gate.open()
    assert await done(seller, replay) == (60, 60, 0)
    assert sorted(each for each in event_ids(receiver) if each in ids) == sorted(ids)


async def test_a_hanging_endpoint_holds_up_no_other_lane_and_progress_shows_it(seller, new_receiver):
    gate = Gate(500)
    hanging, healthy = await new_receiver(gate), await new_receiver()
    await miss(seller, 100, hanging, healthy)

    replay = await start(seller)
    assert (replay["status"], replay["total"], replay["succeeded"], replay["failed"]) == ("running", 200, 0, 0)
    await reaches(seller, replay, status="running", total=200, succeeded=100, failed=0)
    gate.let_through(99)
    await reaches(seller, replay, status="running", total=200, succeeded=100, failed=99)
    gate.open()
    assert await done(seller, replay) == (200, 100, 100)
    assert gate.most_at_once == 16


async def test_a_cancelled_replay_sends_nothing_more(seller, new_receiver):
    gate = Gate()
    receiver = await new_receiver(gate)
    _, endpoint = await miss(seller, 60, receiver)
    replay = await start(seller)
    await gate.holding(16)

    assert (await seller.delete(f"/v1/replays/{replay['id']}"))["status"] == "cancelled"
    await seller.post(f"/v1/me/webhook-endpoints/{endpoint['id']}/ping")
    await gate.holding(17)  # so the dispatcher has heard what was written after the cancellation
    gate.open()
    await reaches(seller, replay, status="cancelled", total=60, succeeded=16)
    await nothing_pending(seller.stack)
    assert len(receiver.requests) == 17
    assert await dry_run(seller) == 44


async def test_cancelling_a_replay_that_is_done_leaves_it_done(seller):
    replay = await reaches(seller, await start(seller), status="done")

    assert await seller.delete(f"/v1/replays/{replay['id']}") == replay


async def test_a_replay_ends_when_its_endpoint_is_disabled(seller, new_receiver):
    gate = Gate()
    receiver = await new_receiver(gate)
    _, endpoint = await miss(seller, 60, receiver)
    replay = await start(seller)
    await gate.holding(16)

    await change(seller, endpoint, enabled=False)
    await seller.attempts(event_id=(await seller.publish())["id"])  # the dispatcher knows
    gate.open()
    _, succeeded, _ = await done(seller, replay)
    assert succeeded == len(receiver.requests) == 16


@pytest.mark.parametrize(("status", "attempts_of_each"), [(200, 1), (500, 2)])
async def test_two_that_overlap_never_send_a_delivery_twice_at_once(seller, new_receiver, status, attempts_of_each):
    gate = Gate(status)
    receiver = await new_receiver(gate)
    ids, _ = await miss(seller, 10, receiver)
    replays = [await start(seller), await start(seller)]
    await gate.holding(10)
    await recover(seller, event_type="none.such")  # so both have had their turn

    assert sorted(event_ids(receiver)) == sorted(ids)
    gate.open()
    assert sum([(await done(seller, replay))[0] for replay in replays]) == 10 * attempts_of_each
    assert sorted(event_ids(receiver)) == sorted(ids * attempts_of_each)


@pytest.mark.parametrize("backfill", [False, True])
async def test_what_a_cancelled_replay_drops_is_sent_by_one_that_overlaps_it(seller, new_receiver, backfill):
    gate = Gate()
    receiver = await new_receiver(gate)
    if backfill:
        ids = await publish_many(seller, 40)
        await eventually(lambda: seller.every("/v1/events"), lambda events: len(events) == 40)
        endpoint = await seller.add_endpoint(receiver.url)
    else:
        ids, endpoint = await miss(seller, 40, receiver)
    first = await start(seller, endpoint_id=endpoint["id"], backfill=backfill)
    await gate.holding(16)
    second = await start(seller, endpoint_id=endpoint["id"], backfill=backfill)
    await recover(seller, event_type="none.such")  # so the second has had its turn

    await seller.delete(f"/v1/replays/{first['id']}")
    gate.open()
    await done(seller, second)
    await nothing_pending(seller.stack)
    assert sorted(event_ids(receiver)) == sorted(ids)


# The receivers below refuse everything, so that a replay which began again would have it all to send.


async def test_an_emptied_database_causes_no_post(stack, seller, new_receiver):
    gate = Gate(500)
    receiver = await new_receiver(gate)
    ids, _ = await miss(seller, 100, receiver)
    replay = await start(seller)
    gate.let_through(40)
    await reaches(seller, replay, failed=40)

    await empty(stack)
    await reaches(seller, replay, status="running", failed=40)
    gate.open()
    ended = await reaches(seller, replay, status="done", total=100, failed=100)
    await empty(stack)
    await reaches(seller, replay, **ended)
    await recover(seller, event_type="none.such")
    await nothing_pending(stack)
    assert sorted(event_ids(receiver)) == sorted(ids)


async def test_a_replay_goes_on_where_it_was_after_a_kill_and_a_restore(stack, seller, new_receiver):
    gate = Gate(500)
    receiver = await new_receiver(gate)
    ids, _ = await miss(seller, 100, receiver)
    replay = await start(seller)
    await gate.holding(16)
    async with between_steps(stack) as (database, tables):
        await database.execute("create schema backup")
        for table in tables:
            await database.execute(f"create table backup.{table} as table {table}")
    gate.let_through(40)
    await reaches(seller, replay, failed=40)

    # Until the group misses the killed, the new projector's replayer has only the backup to look at.
    async with between_steps(stack) as (database, tables):
        await asyncio.gather(*(each.kill() for each in stack.processes if "projector" in each.roles))
        for table in tables:
            await database.execute(
                f"delete from {table}; insert into {table} overriding system value table backup.{table}"
            )
    gate.open()
    await stack.serve("projector")
    assert await done(seller, replay) == (100, 0, 100)
    assert sorted(event_ids(receiver)) == sorted(ids)


async def nothing_pending(stack):
    await eventually(lambda: stack.sql("select id from requests where not done"), lambda rows: not rows)


async def empty(stack):
    async with between_steps(stack) as (database, tables):
        for table in tables:
            await database.execute(f"delete from {table}")


@asynccontextmanager
async def between_steps(stack):
    """A transaction during which no projector is in the middle of anything, and the tables' names."""
    async with connected(stack.database_url) as database, database.transaction():
        await database.execute("lock table positions")
        yield database, await table_names(database)

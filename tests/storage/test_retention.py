"""What expires goes from every table and topic, and takes nothing else with it."""

import asyncpg
import pytest

from reenvio.controls.records import Cancellation, Erasure
from reenvio.controls.rules import Rules
from reenvio.history.writing.purge import BATCH
from reenvio.model.records import AttemptRequested, Replay
from reenvio.model.times import DAY, HOUR, MINUTE, SECOND
from reenvio.runtime.jobs import Postponed
from tests.storage.history_tables import dump, purge
from tests.support.facts import ENDPOINTS, SCOPE, accepted, finished, store
from tests.support.topics import topic_configs
from tests.support.waiting import eventually

KEPT = 30 * DAY
NOW = 1000 * DAY
OLD, RECENT = NOW - KEPT - 4 * DAY, NOW - DAY
_ORPHANS = """
select count(*) from (
    select event_id, scope, digest from attempt_view union all select event_id, scope, digest from delivery_view
) as referring (id, scope, digest) left join event_view using (id, scope, digest) where body is null
"""


async def purge_all(database, moment=NOW):
    while await purge(database, moment, KEPT):
        assert (await database.fetch(_ORPHANS))[0][0] == 0


_PARTITIONS = "select from pg_tables where tablename ~ '_rows_'"
_FILES = "select count(*) from pg_class where relispartition"


async def test_what_has_expired_goes_with_its_files_and_streams(database):
    old = [accepted(f"evt_{n}", OLD - n * 200_000, account="other") for n in range(BATCH + 500)]
    recent = accepted("evt_recent", RECENT)
    still_wanted = [recent, finished(recent, ENDPOINTS[0], RECENT)]
    await store(database, still_wanted)
    expected = await dump(database), await database.fetch(_FILES), await database.fetch("table streams")
    await store(database, [*old, *(finished(event, to, event.accepted_at) for event in old for to in ENDPOINTS)])

    await purge_all(database)

    assert (await dump(database), await database.fetch(_FILES), await database.fetch("table streams")) == expected


async def test_an_event_is_kept_for_the_retention_and_at_most_a_tenth_longer(database):
    ages = range(0, 40 * DAY, 5 * HOUR)
    await purge_all(database)
    await store(database, [accepted(f"evt_{age}", NOW - age) for age in ages])
    for moment in range(NOW, NOW + 4 * DAY, 7 * HOUR):
        await purge_all(database, moment)
        kept = {moment - at for (at,) in await database.fetch("select accepted_at from event_view")}
        assert {age + moment - NOW for age in ages if age + moment - NOW <= KEPT} <= kept
        assert max(kept) <= KEPT * 1.1 + MINUTE


async def test_a_shortened_retention_does_not_wait_for_the_end_of_a_long_period(database):
    await store(database, [accepted("evt_1", NOW)])
    await purge(database, NOW + SECOND, MINUTE)
    await store(database, [accepted("evt_2", NOW + 10 * MINUTE)])
    await purge(database, NOW + 11 * MINUTE, MINUTE)
    assert [row["id"] for row in await database.fetch("table event_view")] == ["evt_2"]


async def test_an_event_that_arrives_expired_gets_no_row_but_its_charge_is_kept(database):
    events = {name: accepted(name, OLD, charge=f"ch_{name}") for name in ("plain", "cancelled", "erased")}
    rules = Rules()
    rules.add(Cancellation("can", NOW, "why", "loja", event_ids=("cancelled",)), 0)
    rules.add(Erasure("era", NOW, 0, "loja", event_ids=("erased",)), 1)
    await store(database, list(events.values()), rules, horizon=NOW - KEPT)
    kept = await database.fetch("select event_id, erased from old_charges")
    assert (dict(kept), await database.fetch("table event_view")) == ({"plain": False, "erased": True}, [])


async def test_a_fresh_attempt_goes_with_its_old_event(database):
    event = accepted("evt_old", OLD)
    fresh = finished(event, ENDPOINTS[0], NOW, trigger="manual")
    asked = AttemptRequested(fresh.delivery, "att_pending", 2, "manual", fresh.url, fresh.host, NOW)
    await store(database, [event, fresh, asked, Replay(*SCOPE, "rpl_1", OLD, 0, None, 0, {}, status="done")])

    await purge_all(database)
    await store(database, [finished(event, ENDPOINTS[1], NOW)], horizon=NOW - KEPT)

    assert {table for table, rows in (await dump(database)).items() if rows} == {"activity", "destinations"}


async def test_a_drop_gives_way_to_a_long_query_and_is_made_later(database):
    old, recent = accepted("evt_old", OLD), accepted("evt_recent", RECENT)
    await store(database, [old, finished(old, ENDPOINTS[0], OLD)])

    async with database.transaction() as busy:
        await busy.execute("table attempt_view")
        with pytest.raises(Postponed, match=f"pid {busy.get_server_pid()}"):
            await purge_all(database)
        await store(database, [recent, finished(recent, ENDPOINTS[0], RECENT)])
    await purge_all(database)

    assert [row["id"] for row in await database.fetch("table event_view")] == ["evt_recent"]
    assert len(await database.fetch(_PARTITIONS)) == 3


async def test_an_interrupted_drop_waits_only_briefly_for_its_lock_and_is_finished_first(database):
    await store(database, [accepted("evt_old", OLD), accepted("evt_older", OLD - 9 * DAY)])
    [(period,)] = await database.fetch("select max(ends_at) from periods")
    async with database.transaction() as busy, database.connection() as purger:
        await busy.execute("table event_view")
        await purger.execute("set lock_timeout = 50")
        with pytest.raises(asyncpg.LockNotAvailableError):
            await purger.execute(f"alter table event_rows detach partition event_rows_{period} concurrently")
        await purger.execute("reset lock_timeout; update periods set closing = true")

    async with database.connection() as other, other.transaction(isolation="repeatable_read"):
        await other.execute("table positions")  # finishing a detach waits for every older snapshot
        with pytest.raises(Postponed, match="holds a lock"):
            await purge_all(database)
    await purge_all(database)

    assert await database.fetch(_PARTITIONS) == []


async def test_a_running_installation_purges_by_itself(new_stack, receiver):
    stack = await new_stack(retention="4s")
    await stack.serve()
    seller = await stack.seller()
    event = await seller.publish(postback_url=receiver.url)
    [attempt] = await seller.attempts()

    await eventually(lambda: seller.every("/v1/events"), lambda feed: not feed, timeout=60)

    await seller.get(f"/v1/webhook-deliveries/{attempt['id']}", expect=404)
    assert (await seller.get("/v1/webhook-events"))["data"] == []
    assert await seller.get(f"/v1/charges/{event['data']['object']['id']}") == event["data"]["object"]


async def test_topics_follow_the_retention(new_stack):
    stack = await new_stack(retention="10d")
    await stack.cli("migrate", retention="90d")

    async def days(topic):
        return int((await topic_configs(stack.brokers, stack.topic(topic)))["retention.ms"]) / DAY

    assert [await days(topic) for topic in ("history", "rejected", "deliveries", "delay.12h")] == [
        97,
        90,
        7,
        7 + 13 / 24,
    ]
    assert await days("directory") == -1 / DAY  # for ever

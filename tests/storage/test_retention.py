"""What expires goes from every table and topic, and takes nothing else with it."""

import asyncio
import json

from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from reenvio.model.bodies import charge_state
from reenvio.model.records import AttemptRequested, Replay
from reenvio.model.times import DAY
from reenvio.model.urls import Url
from reenvio.postgres import charges, retention
from reenvio.query.projector.purger import purge
from tests.storage.facts import ENDPOINTS, SCOPE, accepted, dump, finished, store
from tests.support.topics import kafka_admin
from tests.support.waiting import eventually

KEPT = 30 * DAY
NOW = 1000 * DAY
OLD, RECENT = NOW - KEPT - DAY, NOW - DAY
_ORPHANS = """
select count(*) from (
    select event_id, scope, digest from attempts union all select event_id, scope, digest from deliveries
) as referring (id, scope, digest) left join events using (id, scope, digest) where body is null
"""


async def purge_all(database, moment=NOW):
    while await purge(database, moment, KEPT):
        assert (await database.fetch(_ORPHANS))[0][0] == 0


async def test_a_large_backlog_goes_in_batches_that_leave_no_orphans(database):
    old = [accepted(f"evt_{n}", OLD + n) for n in range(retention.BATCH + 500)]
    recent = accepted("evt_recent", RECENT)
    still_wanted = [recent, finished(recent, ENDPOINTS[0], RECENT)]
    await store(database, still_wanted)
    expected = await dump(database)
    await store(database, [*old, *(finished(event, to, event.accepted_at) for event in old for to in ENDPOINTS)])

    await purge_all(database)

    assert await dump(database) == expected


async def test_a_fresh_attempt_goes_with_its_old_event(database):
    event = accepted("evt_old", OLD)
    fresh = finished(event, ENDPOINTS[0], NOW, trigger="manual")
    asked = AttemptRequested(fresh.delivery, "att_pending", 2, "manual", fresh.url, fresh.host, NOW)
    await store(database, [event, fresh, asked, Replay(*SCOPE, "rpl_1", OLD, 0, None, 0, {}, status="done")])

    await purge_all(database)
    await store(database, [finished(event, ENDPOINTS[1], NOW)], horizon=NOW - KEPT)

    assert [table for table, rows in (await dump(database)).items() if rows] == ["activity"]


async def test_a_purge_waits_for_no_lock_and_keeps_the_payload_of_what_it_skipped(database):
    event = accepted("evt_old", OLD)
    await store(database, [event, finished(event, ENDPOINTS[0], OLD)])

    async with database.transaction() as busy:
        await busy.execute("select from attempts for update")
        await asyncio.wait_for(purge_all(database), 10)
        assert {table for table, rows in (await dump(database)).items() if rows} == {"events", "attempts"}
    await purge_all(database)

    assert not any((await dump(database)).values())


async def test_a_charge_stays_400_days_after_its_last_event(database):
    postback = Url("https://example.com/pix")
    await store(
        database, [accepted("evt_1", OLD - 2, charge="ch_1", status="pending", order="or_1", postback=postback)]
    )
    await store(database, [accepted("evt_2", OLD, charge="ch_1", status="paid")])
    await purge_all(database)
    await store(database, [accepted("evt_late", OLD - 1, charge="ch_1", status="processing")])

    async def known(moment):
        await purge_all(database, moment)
        async with database.connection() as connection:
            return await charges.history(connection, SCOPE, "ch_1")

    [charge] = await known(OLD + 400 * DAY)
    assert json.loads(bytes(charge_state(charge["body"])))["status"] == "paid"
    assert (charge["order_code"], json.loads(charge["postback"])) == ("or_1", {"shown": postback.shown})
    assert await known(OLD + 401 * DAY) == []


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
        async with kafka_admin(stack.brokers) as admin:
            [answer] = await admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, stack.topic(topic))])
        return next(int(value) for name, value, *_ in answer.resources[0][4] if name == "retention.ms") / DAY

    await eventually(lambda: days("history"), lambda kept: kept == 97)
    assert [await days(topic) for topic in ("rejected", "deliveries", "delay.12h")] == [90, 7, 7.5]
    assert await days("directory") == -1 / DAY  # for ever

"""What the history keeps for automatic recovery, and how the job's checks meet facts that arrive meanwhile."""

import random

from msgspec.structs import replace

from reenvio.history.migrations.schema import migrations
from reenvio.history.rows import DestinationKey, StoredDestination
from reenvio.model.records import AttemptFinished, Recovery, Replay
from reenvio.model.times import HOUR, LAST_TIME, MINUTE
from reenvio.model.types import POSTBACK
from reenvio.query.operations.recovery.outages import find_outage
from tests.storage.history_tables import dump
from tests.support.facts import ENDPOINTS, SCOPE, accepted, finished, history, store

ENDPOINT = ENDPOINTS[0]
KEY = DestinationKey(SCOPE, ENDPOINT.target)


def outcome(name, at, status, *, to=ENDPOINT, **changes):
    event = accepted(name, at)
    return [event, replace(finished(event, to, at, status), **changes)]


async def stored(database, key=KEY):
    async with database.session() as session:
        return await session.destinations.get(key)


async def due(database, moment):
    async with database.session() as session:
        return await session.destinations.due(moment, 10)


async def check_again(database, seen, moment):
    async with database.session() as session:
        await session.checks.again_at(seen, moment)


async def awaiting(database, key=KEY):
    async with database.session() as session:
        outage = await find_outage(session, await session.destinations.get(key), HOUR)
    return outage and [each.unsent.event.id for each in outage.oldest]


async def test_only_deaths_that_a_server_may_cause_count_and_each_host_has_its_own(database):
    await store(database, outcome("evt_1", HOUR, "dead", to=None, host="a.test"))
    await store(database, outcome("evt_2", 2 * HOUR, "dead", to=None, host="a.test", error="format_failed"))
    await store(database, outcome("evt_3", 3 * HOUR, "failed", to=None, host="a.test", error="endpoint_disabled"))
    await store(database, outcome("evt_4", 4 * HOUR, "success", to=None, host="b.test"))
    key = DestinationKey(SCOPE, POSTBACK, "a.test")
    assert await stored(database, key) == StoredDestination(key, died_at=HOUR, deaths=1, check_at=HOUR + 1000)
    assert await awaiting(database, key) == ["evt_1"]
    assert await due(database, LAST_TIME) == [key]


async def test_a_success_with_recovery_off_dismisses_earlier_deaths_in_whichever_order_they_arrive(database):
    await store(database, outcome("evt_2", 2 * HOUR, "success"))
    await store(database, outcome("evt_1", HOUR, "dead"))
    assert (await awaiting(database), await due(database, LAST_TIME)) == (None, [])
    await store(database, outcome("evt_3", 3 * HOUR, "dead") + outcome("evt_4", 4 * HOUR, "success", recovers=True))
    assert (await awaiting(database), await due(database, LAST_TIME)) == (["evt_3"], [KEY])


async def test_a_death_that_is_recorded_after_its_outage_s_replay_gets_another(database):
    event, death = outcome("evt_refused", HOUR, "dead")
    replay = Replay(*SCOPE, "rpl_1", 2 * HOUR, 0, HOUR, 1, {}, ENDPOINT.id, status="done", recovery=Recovery(""))
    refusal = replace(finished(event, ENDPOINT, 2 * HOUR, "failed", number=2, trigger="manual"), replay_id=replay.id)
    await store(database, [event, death, refusal, replay])
    assert await awaiting(database) is None
    await store(database, outcome("evt_late", HOUR - MINUTE, "dead"))
    assert await awaiting(database) == ["evt_late"]


async def test_a_check_does_not_sleep_through_a_fact_that_came_during_it(database):
    await store(database, outcome("evt_1", 2 * HOUR, "dead"))
    seen = await stored(database)
    await store(database, outcome("evt_2", HOUR, "dead"))
    await check_again(database, seen, None)
    assert await due(database, 3 * HOUR) == [KEY]

    await check_again(database, seen, 9 * HOUR)
    await store(database, outcome("evt_3", 3 * HOUR, "dead"))
    assert (await due(database, 8 * HOUR), await due(database, 9 * HOUR)) == ([], [KEY])

    await store(database, outcome("evt_4", 4 * HOUR, "success", recovers=True))
    await check_again(database, seen, 9 * HOUR)
    assert await due(database, 0) == [KEY]

    await check_again(database, await stored(database), None)
    await store(database, outcome("evt_5", 5 * HOUR, "success", recovers=True))
    assert await due(database, LAST_TIME) == []


async def test_the_migration_finds_what_the_projection_would_have_written(database):
    facts = history(random.Random(1), 90)
    assert any(isinstance(each, AttemptFinished) and each.status == "dead" for each in facts)
    await store(database, facts)
    projected = await dump(database)
    async with database.connection() as connection:
        await connection.execute("update delivery_rows set dead_host = null; truncate destinations")
        for statement in migrations()["0012_outages"].split(";\n"):
            if statement.strip().startswith(("update", "insert")):
                await connection.execute(statement)
    assert await dump(database) == projected

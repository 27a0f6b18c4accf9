"""The fold gives the same rows for any order, any batching and any repetition of facts."""

import random

import pytest

from reenvio.postgres import deliveries
from tests.storage.facts import ENDPOINTS, SCOPE, accepted, dump, finished, history, store


@pytest.mark.parametrize("seed", range(5))
async def test_shuffled_and_repeated_facts_give_the_same_rows(database, seed):
    chance = random.Random(seed)
    facts = history(chance, 30)
    await store(database, facts)
    in_order = await dump(database)
    assert all(in_order[table] for table in ("events", "attempts", "deliveries", "activity"))
    async with database.connection() as connection:
        await connection.execute(f"truncate {', '.join(in_order)}")

    disordered = facts + chance.choices(facts, k=len(facts))
    chance.shuffle(disordered)
    while disordered:
        size = chance.choice([1, 7, 60])
        await store(database, disordered[:size])
        del disordered[:size]

    assert await dump(database) == in_order


async def test_a_delivery_that_has_succeeded_stays_successful(database):
    event, endpoint = accepted("evt_1", 1000), ENDPOINTS[0]
    success = finished(event, endpoint, 2000)
    await store(database, [event, success])
    await store(database, [finished(event, endpoint, 3000, "failed", retry_at=9000)])

    async with database.connection() as connection:
        delivery = await deliveries.get(connection, SCOPE, success.delivery.code)
        resolved = await connection.fetch("select resolved from attempts")
    assert (delivery["succeeded"], delivery["status_code"], delivery["scheduled_at"]) == (True, 500, None)
    assert [row["resolved"] for row in resolved] == [True, True]

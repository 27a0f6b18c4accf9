"""Calls that must wait for their account's turn, here because the test holds it as another process would."""

import asyncio
from contextlib import asynccontextmanager

import asyncpg

from reenvio.history.sql.columns import packed_code
from reenvio.model.types import Scope
from tests.support.attempts import failed_once, finished
from tests.support.histories import session_on
from tests.support.paths import ATTEMPTS, DELIVERIES, ENDPOINTS
from tests.support.waiting import eventually

WAITING = """
select from pg_locks
where locktype = 'advisory' and not granted and database = (select oid from pg_database where datname = $1)
"""


@asynccontextmanager
async def turn_of(seller):
    connection = await asyncpg.connect(seller.stack.database_url)
    try:
        async with connection.transaction():
            await session_on(connection).lock(Scope(seller.account, seller.mode))
            yield connection
    finally:
        await connection.close()


async def somebody_waits(stack):
    await eventually(lambda: stack.sql(WAITING, stack.prefix))


async def test_one_seller_s_queue_does_not_hold_up_another(stack, seller, receiver):
    other = await stack.seller()
    mine, theirs = await seller.add_endpoint(receiver.url), await other.add_endpoint(receiver.url)
    async with turn_of(seller):
        queue = asyncio.gather(*(seller.post(f"{ENDPOINTS}/{mine['id']}/ping") for _ in range(8)))
        await somebody_waits(stack)
        await finished(other, await other.post(f"{ENDPOINTS}/{theirs['id']}/ping"))
        assert len(receiver.requests) == 1
    for accepted in await queue:
        await finished(seller, accepted)


async def test_a_simultaneous_retry_loses_even_if_the_winner_s_attempt_has_ended_by_its_turn(stack, seller, receiver):
    _, dead = await failed_once(seller, receiver)
    async with turn_of(seller) as winner:
        loser = asyncio.create_task(seller.post(f"{ATTEMPTS}/{dead['id']}/retry", expect=409))
        await somebody_waits(stack)
        await winner.execute(
            "update delivery_rows set attempts = 2, last_number = 2 where packed_code = $1", packed_code(dead["code"])
        )
    assert (await loser)["error"]["reason"] == "attempt_scheduled"


async def test_one_seller_s_slow_queries_take_two_connections_and_leave_the_rest(new_stack):
    stack = await new_stack()
    await stack.serve("api")
    seller, other = await stack.seller(), await stack.seller()
    blocked = "select from pg_stat_activity where wait_event_type = 'Lock' and datname = $1"
    async with turn_of(seller) as connection:
        await connection.execute("lock table delivery_rows")
        slow = asyncio.gather(
            *(each.get(DELIVERIES, page=999) for each in (seller, seller.in_mode("live")) * 10),
            *(seller.post("/v1/replays", {"from": "2020-01-01", "dry_run": True}) for _ in range(20)),
        )
        await eventually(lambda: stack.sql(blocked, stack.prefix), lambda waiting: len(waiting) >= 2)
        for _ in range(20):
            assert await other.every(ATTEMPTS) == []
        assert len(await stack.sql(blocked, stack.prefix)) == 2
    assert len(await slow) == 40

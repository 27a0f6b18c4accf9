"""The indexes by child exist only where there is a marketplace."""

import asyncpg
import pytest

from reenvio.model.times import DAY
from tests.support.facts import accepted, store, with_copy
from tests.support.histories import index_by_child

_BUILT = """
select indisvalid, count(*) from pg_index where indexrelid::regclass::text ~ '_rows_[0-9]+_child_' group by 1
"""
IN_A_PERIOD = 9


async def are_missing(database):
    async with database.session() as session:
        return await session.child_indexes.are_missing()


async def test_they_are_built_after_the_first_copy_for_every_period_and_then_with_each_new_one(database):
    await store(database, [accepted("evt_1", DAY), accepted("evt_2", 10 * DAY)])
    assert (await are_missing(database), await database.fetch(_BUILT)) == (False, [])

    await store(database, with_copy("evt_3", 10 * DAY, "ana"))
    assert await are_missing(database)
    async with database.connection() as connection:
        await index_by_child(connection)
    assert await database.fetch(_BUILT) == [(True, 2 * IN_A_PERIOD)]

    await store(database, [accepted("evt_4", 20 * DAY)])
    assert (await are_missing(database), await database.fetch(_BUILT)) == (False, [(True, 3 * IN_A_PERIOD)])


async def test_a_build_that_was_interrupted_is_made_again(database):
    await store(database, with_copy("evt_1", DAY, "ana"))
    async with database.connection() as builder:
        async with database.transaction() as writer:
            await writer.execute("lock event_rows, attempt_rows, delivery_rows in row exclusive mode")
            await builder.execute("set lock_timeout = 100")
            with pytest.raises(asyncpg.LockNotAvailableError):
                await index_by_child(builder)
            await builder.execute("reset lock_timeout")
        assert await database.fetch(_BUILT) == [(False, 1)]
        await index_by_child(builder)
    assert await database.fetch(_BUILT) == [(True, IN_A_PERIOD)]


@pytest.mark.parametrize(
    ("begin", "end"),
    [
        ("alter index streams_by_type_bundle rename to gone", "alter index gone rename to streams_by_type_bundle"),
        ("create index unattached on only attempt_rows (digest)", "drop index unattached"),
    ],
    ids=["dropping", "creating"],
)
async def test_none_is_built_during_a_restore(database, begin, end):
    await store(database, with_copy("evt_1", DAY, "ana"))
    async with database.connection() as connection:
        for step, built in (begin, []), (end, [(True, IN_A_PERIOD)]):
            await connection.execute(step)
            await index_by_child(connection)
            assert await database.fetch(_BUILT) == built

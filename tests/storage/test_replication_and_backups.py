"""The history goes on while Postgres publishes it for logical replication, and while it is being dumped."""

import asyncio
from asyncio.subprocess import PIPE

import pytest
from msgspec.structs import replace

from reenvio.history.sql.columns import key_of_fact
from reenvio.history.writing import periods, stopped_events
from reenvio.model.times import DAY
from reenvio.runtime.jobs import Postponed
from tests.storage.history_tables import purge
from tests.support.facts import ENDPOINTS, accepted, finished, store
from tests.support.format_samples import SAMPLES
from tests.support.histories import opened_database
from tests.support.tables import connected

KEPT = 30 * DAY
# `full` would make each update log its whole row, and a subscriber search the whole table for it.
_WITHOUT_KEY = """
select relname from pg_class where relnamespace = 'public'::regnamespace and relkind in ('r', 'p') and not exists (
    select from pg_index where indrelid = oid and (indisreplident or indisprimary and relreplident = 'd')
) and (relname, relreplident) <> ('expiry', 'f')
"""


@pytest.fixture
async def settings(new_database):
    return await new_database()


@pytest.fixture
async def database(settings, enter):
    return await enter(opened_database(settings, size=3, timeout=30))


def delivered(event):
    return [
        event,
        *(finished(event, ENDPOINTS[0], event.accepted_at + n, how) for n, how in enumerate(["failed", "success"])),
    ]


@pytest.mark.parametrize("sample", [None, "0.2.0"])
async def test_every_table_and_partition_has_a_key_as_its_replica_identity(settings, database, sample):
    if sample:
        async with connected(settings.database_url) as connection:
            await connection.execute((SAMPLES / sample / "postgres.sql").read_text(encoding="utf-8"))
    await database.schema.migrate()
    await store(database, delivered(accepted("evt_1", DAY)))
    assert len(await database.fetch("table periods")) == (2 if sample else 1)
    assert await database.fetch(_WITHOUT_KEY) == []


@pytest.mark.parametrize("via_root", [False, True])
async def test_rows_are_updated_moved_erased_and_purged_under_a_publication(database, via_root):
    await database.fetch(f"create publication everything for all tables with (publish_via_partition_root = {via_root})")
    await database.schema.migrate()
    old, moved = accepted("evt_old", DAY, charge="ch_1"), accepted("evt_moved", DAY)
    await store(database, [*delivered(old), *delivered(moved)])
    await store(database, [replace(moved, accepted_at=20 * DAY)])
    async with database.connection() as connection:
        await stopped_events.erase(connection, [key_of_fact(moved)])
    while await purge(database, 40 * DAY, KEPT):
        pass
    assert await database.fetch("select id, erased from event_view") == [("evt_moved", True)]
    assert await database.fetch("select event_id, resolved from attempt_view") == [("evt_moved", True)] * 2
    assert await database.fetch("select code from old_charges") == [("ch_1",)]


@pytest.mark.parametrize("streams", [1, 3])
async def test_the_history_goes_on_at_a_subscriber_whose_sequences_were_not_replicated(database, streams):
    await database.schema.migrate()
    await store(database, [accepted(f"evt_{n}", DAY, type=f"type.n{n}") for n in range(streams)])
    assert await database.fetch("select setval(oid, 1, false) from pg_class where relkind = 'S'")
    await store(database, [accepted("evt_new", DAY)])
    assert len(await database.fetch("table event_view")) == streams + 1


async def test_a_period_is_added_while_a_dump_keeps_an_expired_one_from_being_dropped(settings, database):
    await database.schema.migrate()
    await store(database, delivered(accepted("evt_old", DAY)))
    await database.fetch("create table padding as select repeat('x', 1000000)")  # more than a pipe holds
    [(programs,)] = await database.fetch("select setting from pg_config where name = 'BINDIR'")
    dump = await asyncio.create_subprocess_exec(f"{programs}/pg_dump", settings.database_url, stdout=PIPE)
    try:
        await dump.stdout.readline()  # it has its locks by now, and stalls until the rest is read
        with pytest.raises(Postponed, match="backup"):
            await purge(database, 40 * DAY, KEPT)
        purging = asyncio.create_task(purge(database, 40 * DAY, KEPT))  # a detach's second try takes a stronger lock
        day = 40
        while not purging.done():
            async with database.transaction() as connection:
                await connection.execute("set local lock_timeout = 1")
                await periods.create(connection, (day := day + 1) * DAY)
            await asyncio.sleep(0.1)
        await store(database, delivered(accepted("evt_new", 400 * DAY)))
        with pytest.raises(Postponed, match="backup"):
            await purging
        assert dump.returncode is None
    finally:
        await dump.communicate()

    assert dump.returncode == 0
    await purge(database, 40 * DAY, KEPT)
    assert await database.fetch("select id from event_view") == [("evt_new",)]

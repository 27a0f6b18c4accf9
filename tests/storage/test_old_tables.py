"""`migrate` copies the tables of release 0.1.0, from wherever an upgrade had got to, and then drops them."""

import asyncio
import random

import pytest
from msgspec.structs import replace

from reenvio.history.migrations import old_tables
from reenvio.history.sql.bodies import body_of, load_dictionaries
from reenvio.history.sql.columns import key_of_fact
from reenvio.history.writing import stopped_events
from reenvio.model.records import AttemptRequested, EventAccepted
from reenvio.model.times import DAY
from reenvio.runtime.errors import Fatal
from tests.storage.history_tables import VIEWS, purge
from tests.support.facts import ENDPOINTS, accepted, finished, history, store, with_buyers_data
from tests.support.histories import opened_database
from tests.support.tables import apply_migrations, connected, table_names

_COLUMNS = "select attname from pg_attribute where attrelid = $1::regclass and attnum > 0 and attname <> 'url_key'"


class OldDatabase:
    """It starts with the tables of release 0.1.0. `model` is a current database, which gives them their rows."""

    def __init__(self, connection, database, model):
        self.connection, self.database, self.model = connection, database, model
        self._columns = {}

    async def store(self, facts):
        await store(self.model, facts)
        await self.take_rows()

    async def take_rows(self):
        for table in VIEWS:
            names = self._columns[table] = [name for (name,) in await self.connection.fetch(_COLUMNS, table)]
            rows = await self._rows(self.model, table)
            if table == "deliveries":
                names, rows = [*names, "url_key"], [(*row, 0) for row in rows]
            places, excluded = [f"${n}" for n in range(1, len(names) + 1)], [f"excluded.{name}" for name in names]
            await self.connection.executemany(
                f"insert into {table} as old ({', '.join(names)}) values ({', '.join(places)})"
                f" on conflict on constraint {table}_pkey do update set ({', '.join(names)}) = ({', '.join(excluded)})"
                " where old is distinct from excluded",
                rows,
            )

    async def migrate(self, report=lambda *_: None):
        await self.database.schema.migrate()
        async with self.database.connection() as connection:
            return await old_tables.copy_and_drop(connection, report)

    async def assert_is_upgraded(self):
        await self.database.schema.check()
        assert not await table_names(self.connection) & {*VIEWS, "changed_events", "copy_progress"}
        for table in VIEWS:
            copied, expected = [await self._rows(each, table) for each in (self.database, self.model)]
            assert sorted(map(repr, copied)) == sorted(map(repr, expected))

    async def _rows(self, database, table):
        async with database.connection() as connection:
            rows = await connection.fetch(f"table {VIEWS[table]}")
            if table == "events":
                rows = [{**row, "body": body_of(row)} for row in await load_dictionaries(connection, rows)]
        return [tuple(row[name] for name in self._columns[table]) for row in rows]


@pytest.fixture
async def old(new_database, database, enter):
    settings = await new_database()
    connection = await enter(connected(settings.database_url))
    await apply_migrations(connection, before="0007")
    return OldDatabase(connection, await enter(opened_database(settings, size=2, timeout=30)), database)


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(old_tables, "BATCH", 10)


def some_history(seed):
    facts = history(random.Random(seed), 45)
    return [with_buyers_data(fact) for fact in facts if not isinstance(fact, AttemptRequested)]


def interrupt_after(batches, reports):
    def report(done, total):
        reports.append((done, total))
        if len(reports) == batches:
            raise ZeroDivisionError

    return report


async def test_an_interrupted_copy_goes_on_where_it_was_and_no_role_starts_meanwhile(old):
    without_event = finished(accepted("evt_rejected", 7), None, 8)
    await old.store(facts := [*some_history(5), without_event])

    with pytest.raises(ZeroDivisionError):
        await old.migrate(interrupt_after(2, reports := []))
    with pytest.raises(Fatal, match="run `reenvio migrate`"):
        await old.database.schema.check()

    assert reports[-1][1] == len(facts)
    assert await old.migrate() == len(facts) - reports[-1][0]
    await old.assert_is_upgraded()
    assert await old.migrate() == 0


@pytest.mark.parametrize("batches", [1, 5, 11])
async def test_what_the_first_release_wrote_after_the_copy_began_is_copied_too(old, batches):
    facts = some_history(batches)
    await old.store(facts[:100])
    with pytest.raises(ZeroDivisionError):
        await old.migrate(interrupt_after(min(batches, 7), []))
    if batches > 7:  # as release 0.2.0 left it until `migrate --finish`
        async with old.database.transaction() as connection:
            while await old_tables.copy_next(connection):
                pass
    await old.store([*facts[100:], accepted("evt_before_all", 5)])
    assert await old.connection.fetchval("select count(*) from changed_events") > old_tables.BATCH

    await old.migrate()
    await old.assert_is_upgraded()


async def test_two_may_run_at_once(old):
    await old.store(some_history(3))
    await asyncio.gather(old.migrate(), old.migrate())
    await old.assert_is_upgraded()


async def test_a_delivery_still_counts_the_attempts_that_had_expired(old):
    first = accepted("evt_1", 1000)
    again = replace(first, accepted_at=DAY)
    await old.store([first, finished(first, ENDPOINTS[0], 2000, number=3)])
    await old.store([again, finished(again, ENDPOINTS[0], DAY, "failed")])
    await old.connection.execute("delete from attempts where accepted_at = 1000")
    await old.model.fetch("delete from attempt_rows where accepted_at = 1000")
    await old.migrate()
    await old.assert_is_upgraded()


async def test_erasures_and_cancellations_are_kept(old):
    await store(old.model, facts := some_history(6))
    keys = [key_of_fact(fact) for fact in facts if isinstance(fact, EventAccepted)]
    async with old.model.connection() as connection:
        await stopped_events.cancel(connection, keys[:10])
        await stopped_events.erase(connection, keys[5:40])
    await old.take_rows()
    await old.migrate()
    await old.assert_is_upgraded()
    assert await old.database.fetch("select sum(cancelled::int), sum(erased::int) from event_rows") == [(10, 35)]


async def test_the_charges_that_the_old_purge_had_not_reached_are_kept_later(old):
    await old.store([accepted("evt_1", 60 * DAY, charge="ch_1")])
    await old.database.schema.migrate()
    await old.connection.execute("insert into expiry values ($1, $2)", 3 * DAY, 70 * DAY)
    await old.migrate()
    await purge(old.database, 100 * DAY, 30 * DAY)
    assert await old.database.fetch("select code from old_charges") == [("ch_1",)]


async def test_a_view_of_the_operator_s_on_an_old_table_is_named_and_kept(old):
    await old.store(some_history(1))
    await old.connection.execute("create view report as select count(*) from attempts")
    with pytest.raises(Fatal, match="view report depends on table attempts"):
        await old.migrate()
    await old.connection.execute("drop view report")
    await old.migrate()
    await old.assert_is_upgraded()

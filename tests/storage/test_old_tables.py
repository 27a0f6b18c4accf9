"""While an upgrade lasts, the old and the new tables each have everything, whichever release's projector wrote it."""

import random

import pytest
from msgspec.structs import replace

from reenvio.model.records import AttemptFinished, AttemptRequested, EventAccepted
from reenvio.model.times import DAY
from reenvio.postgres import schema, stopped_events, totals
from reenvio.postgres.database import open_database
from reenvio.postgres.events import key_of_fact
from reenvio.postgres.history_rows import latest_routings
from reenvio.postgres.old_tables import copying, removal, writing
from reenvio.query.projector.purger import purge
from reenvio.runtime.errors import Fatal
from tests.storage.facts import ENDPOINTS, accepted, dump, finished, history, store, with_buyers_data
from tests.support.tables import apply_old_migrations, connected

_OLD_AND_NEW = {"events": "event_view", "attempts": "attempt_view", "deliveries": "delivery_view"}


@pytest.fixture
async def old(new_stack, enter):
    """A connection as an old process has, to a database from before the new tables."""
    stack = await new_stack(migrate=False)
    connection = await enter(connected(stack.database_url))
    await apply_old_migrations(connection)
    return stack, connection


@pytest.fixture
async def upgrading(old, enter):
    return await enter(open_database(old[0].parsed_settings, size=2, timeout=30))


async def store_as_old(connection, facts):
    events = latest_routings(fact for fact in facts if isinstance(fact, EventAccepted))
    attempts = [fact for fact in facts if isinstance(fact, AttemptFinished)]
    await totals.add(connection, await writing.write(connection, events, attempts))


async def migrate(database, report=lambda *_: None):
    await schema.migrate_tables(database)
    async with database.connection() as connection:
        return await copying.copy_all(connection, report)


async def finish(database):
    async with database.connection() as connection:
        await removal.drop(connection)


async def assert_same_in_both(database):
    for table, view in _OLD_AND_NEW.items():
        old_rows, new_rows = await database.fetch(f"table {table}"), await database.fetch(f"table {view}")
        columns = sorted(set(old_rows[0].keys()) - {"url_key", "body"})
        old_rows, new_rows = ([repr([row[name] for name in columns]) for row in rows] for rows in (old_rows, new_rows))
        assert sorted(old_rows) == sorted(new_rows)


def some_history(chance):
    return [with_buyers_data(fact) for fact in history(chance, 45) if not isinstance(fact, AttemptRequested)]


@pytest.mark.parametrize("seed", range(3))
async def test_old_and_new_projectors_take_turns(old, upgrading, database, seed):
    chance = random.Random(seed)
    facts = some_history(chance)
    await store_as_old(old[1], facts[:60])
    await migrate(upgrading)
    for start in range(60, len(facts), 9):
        repeated = facts[start - 4 : start + 9]
        await (store(upgrading, repeated) if chance.random() < 0.5 else store_as_old(old[1], repeated))
        if chance.random() < 0.3:
            await migrate(upgrading)
    await migrate(upgrading)
    await assert_same_in_both(upgrading)

    await store_as_old(old[1], [last := accepted("evt_last", 5000)])
    await finish(upgrading)
    await store(database, [*facts, last])
    # `store_as_old` writes no requests.
    assert await dump(upgrading) | {"requests": []} == await dump(database) | {"requests": []}


async def test_an_interrupted_copy_goes_on_where_it_was_and_no_role_starts_meanwhile(old, upgrading, monkeypatch):
    monkeypatch.setattr(copying, "BATCH", 10)
    without_event = finished(accepted("evt_rejected", 7), None, 8)
    await store_as_old(old[1], facts := [*some_history(random.Random(5)), without_event])
    reports = []

    def interrupt(done, total):
        reports.append((done, total))
        if len(reports) == 2:
            raise InterruptedError

    with pytest.raises(Exception, match="not available"):
        await migrate(upgrading, interrupt)
    with pytest.raises(Fatal, match="run `reenvio migrate`"):
        await schema.check_tables(upgrading)

    assert reports[-1][1] == len(facts)
    assert await migrate(upgrading) == len(facts) - reports[-1][0]
    await schema.check_tables(upgrading)
    await assert_same_in_both(upgrading)


async def test_a_delivery_still_counts_the_attempts_that_had_expired(old, upgrading):
    first = accepted("evt_1", 1000)
    again = replace(first, accepted_at=DAY)
    await store_as_old(old[1], [first, finished(first, ENDPOINTS[0], 2000, number=3)])
    await store_as_old(old[1], [again, finished(again, ENDPOINTS[0], DAY, "failed")])
    await old[1].execute("delete from attempts where accepted_at = 1000")
    await migrate(upgrading)
    await assert_same_in_both(upgrading)


async def test_erasures_and_cancellations_reach_both(old, upgrading):
    await store_as_old(old[1], facts := some_history(random.Random(6)))
    keys = [key_of_fact(fact) for fact in facts if isinstance(fact, EventAccepted)]
    await old[1].execute("update events set cancelled = true where id = 'evt_44'")
    await migrate(upgrading)
    async with upgrading.connection() as connection:
        await stopped_events.cancel(connection, keys[:10])
        await stopped_events.erase(connection, keys[5:40])
    await assert_same_in_both(upgrading)
    rows = await old[1].fetch("select cancelled, body from events")
    assert (sum(cancelled for cancelled, _ in rows), sum(b"status" not in body for _, body in rows)) == (11, 35)


async def test_both_expire_and_an_old_process_can_read_the_charges_that_are_kept(old, upgrading):
    await migrate(upgrading)
    events = [accepted(f"evt_{age}", (100 - age) * DAY, charge=f"ch_{age}") for age in (40, 25)]
    await store(upgrading, [*events, *(finished(each, None, each.accepted_at) for each in events)])
    while await purge(upgrading, 100 * DAY, 30 * DAY):
        pass
    await assert_same_in_both(upgrading)
    assert await old[1].fetch("select body from old_charges") == [(bytes(events[0].body),)]

    await finish(upgrading)
    await purge(upgrading, 110 * DAY, 30 * DAY)
    assert sorted(map(tuple, await old[1].fetch("select code from old_charges"))) == [("ch_25",), ("ch_40",)]

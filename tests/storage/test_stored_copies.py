"""A parent's copies have rows of their own, share the child's body and period, and are no charges or conflicts."""

import random

import pytest
from msgspec.structs import replace

from reenvio.controls.records import Cancellation, Erasure
from reenvio.history.rows import Codes, EventKey
from reenvio.history.sql.dictionary import SAMPLE
from reenvio.history.sql.lookups import copies_of
from reenvio.history.writing import history_rows, periods, streams
from reenvio.model.times import DAY, HOUR
from reenvio.model.types import Scope
from tests.storage.history_tables import dump, purge, start_again
from tests.support.facts import SCOPE, accepted, marketplace_history, store, with_copy
from tests.support.format_samples import SAMPLES
from tests.support.histories import opened_database, session_on
from tests.support.tables import connected

_ROWS_READ = "select sum(idx_tup_fetch + seq_tup_read) from pg_stat_xact_user_tables where relname ~ '_rows_'"


@pytest.mark.parametrize("seed", range(3))
async def test_shuffled_and_repeated_facts_of_copies_give_the_same_rows_and_no_conflict(database, monkeypatch, seed):
    chance = random.Random(seed)
    await store(database, facts := marketplace_history(chance, 8))
    in_order = await dump(database)
    await start_again(database)

    monkeypatch.setattr(history_rows, "MANY", 1 + seed)
    disordered = facts + chance.choices(facts, k=len(facts))
    chance.shuffle(disordered)
    while disordered:
        await store(database, disordered[: (size := chance.choice([1, 7, 60]))])
        del disordered[:size]

    assert await dump(database) == in_order
    assert in_order["conflicts"] == []


@pytest.mark.parametrize("at_once", [1, 100])
async def test_an_id_that_one_account_uses_twice_is_its_own_conflict(database, at_once):
    facts = [
        *with_copy("1", 1000, charge="ch_1"),
        *with_copy("1", 1001, charge="ch_2"),
        *with_copy("1", 1002, "bia", charge="ch_1"),
        *with_copy("1", 1003, "bia", charge="ch_1", status="refused"),
        accepted("1", 1004, charge="ch_3"),
        accepted("1", 1005, charge="ch_4"),
    ]
    for start in range(0, len(facts), at_once):
        await store(database, facts[start : start + at_once])
    assert await database.fetch("select scope, noticed_at, kind from conflicts order by 2") == [
        ("live:ana", 1001, "shared_id"),
        ("live:bia", 1003, "other_data_sent"),
        ("live:loja", 1005, "shared_id"),
    ]


@pytest.mark.parametrize("horizon", [0, 70 * DAY])
async def test_a_copy_is_no_charge_of_the_parent_before_or_after_it_expires(database, horizon):
    own = accepted("evt_0", DAY, charge="ch_1", status="own")
    copies = [fact for n in (1, 2) for fact in with_copy(f"evt_{n}", DAY + n, charge=f"ch_{n}", order="or_1")]
    await store(database, [own, *copies], horizon=horizon)
    for _ in ("stored", "purged"):
        async with database.session() as session:
            charge = await session.charges.get(SCOPE, "ch_1")
            assert (b"own" in bytes(charge.state), charge.order_code) == (True, None)
            assert await session.charges.get(SCOPE, "ch_2") is None
            assert await session.charges.get(Scope("ana", "live"), "ch_2")
        while await purge(database, 100 * DAY, 30 * DAY):
            pass
    kept = await database.fetch("select scope, code from old_charges order by 1, 2")
    assert kept == [("live:ana", "ch_1"), ("live:ana", "ch_2"), ("live:loja", "ch_1")]


async def test_a_copy_is_in_its_body_s_period_though_the_retention_changes_between_their_facts(database):
    event, *of_copy = with_copy("evt_1", HOUR)
    for retention, facts in (DAY, [event]), (300 * DAY, of_copy[:1]), (30 * DAY, of_copy[1:]):
        async with database.connection() as connection:
            await periods.set_length(connection, retention)
        await store(database, facts)
    homes = await database.fetch("select period from event_view union all select period from attempt_view")
    assert homes == [(DAY // 10,)] * 3


@pytest.mark.parametrize(("is_copied_again", "left"), [(True, 2), (False, 1)])
async def test_a_copy_follows_its_event_to_a_later_period_only_if_it_is_copied_again(database, is_copied_again, left):
    await store(database, first := with_copy("evt_1", DAY))
    await store(database, [replace(fact, accepted_at=20 * DAY) for fact in first[: 1 + is_copied_again]])
    while await purge(database, 40 * DAY, 30 * DAY):
        pass
    async with database.session() as session:
        copy = await session.events.get(EventKey.of(first[2].delivery))
    assert len(await database.fetch("table event_view")) == left
    assert bool(copy) == bool(await database.fetch("table attempt_view")) == is_copied_again


async def test_the_feed_goes_on_past_copies_that_have_no_body(database):
    facts = [with_copy(f"evt_{n}", 1000 + n) for n in range(9)]
    await store(database, [fact for n, its in enumerate(facts) for fact in (its if n in (0, 8) else its[1:])])
    listed, after = [], None
    async with database.session() as session:
        for _ in range(5):
            page, after = await session.events.feed(SCOPE, None, Codes(), window=(None, None), after=after, limit=2)
            listed += [each.id for each in page]
    assert (listed, after) == (["evt_8", "evt_0"], None)


async def test_a_dictionary_is_learned_from_small_batches_in_which_every_event_has_a_copy(database):
    facts = [fact for n in range(SAMPLE + 20) for fact in with_copy(f"evt_{n}", 1000 + n)[:2]]
    for start in range(0, len(facts), 40):
        await store(database, facts[start : start + 40])
    assert len(await database.fetch("table dictionaries")) == 1
    assert await database.fetch("select distinct body from event_rows where child is not null") == [(b"{}",)]


async def test_a_stream_that_was_stored_before_there_were_copies_is_found_again(new_database):
    settings = await new_database()
    async with connected(settings.database_url) as connection:
        await connection.execute((SAMPLES / "0.3.0-outages" / "postgres.sql").read_text(encoding="utf-8"))
    async with opened_database(settings, size=1, timeout=30) as database:
        await database.schema.migrate()
        rows = await database.fetch(f"select id, {streams._COLUMNS} from streams")
        async with database.transaction() as connection:
            found = await streams.numbers_of(connection, [(tuple(row)[1:], 0) for row in rows])
    assert [each.stream for each in found] == [row["id"] for row in rows] != []


def of_child(number):
    return with_copy("0", 1000 + number, f"child_{number}")


async def rows_read_for_one_more(database, number):
    child = f"child_{number}"
    async with database.transaction() as connection:
        before, session = await connection.fetchval(_ROWS_READ), session_on(connection)
        await session.projection.add(of_child(number))
        cancellation = Cancellation("can", DAY, "why", child, event_ids=("0",))
        assert await session.incidents.count_cancelled(cancellation) == (1, 1)
        assert await session.incidents.has_copies()
        for pages in (
            session.sweeps.cancel(cancellation),
            session.sweeps.erase([Erasure("era", DAY, 0, child, event_ids=("0",))]),
            session.sweeps.erase([Erasure("era", DAY, 0, child, whole_account=True)]),
        ):
            assert sum([page.counts.total() async for page in pages]) == 1
        return await connection.fetchval(_ROWS_READ) - before


async def test_writing_and_sweeping_a_child_s_event_reads_no_more_rows_when_many_children_share_its_id(database):
    await store(database, [fact for number in range(20) for fact in of_child(number)])
    among_few = await rows_read_for_one_more(database, 20)
    await store(database, [fact for number in range(21, 600) for fact in of_child(number)])
    assert 0 < await rows_read_for_one_more(database, 600) <= among_few + 5
    plan = await database.fetch(f"""explain select * from {copies_of("'live:child_1'", "'0'", "1")} as copies""")
    assert "Index Cond: (hashtextextended(child, child_digest)" in "".join(line for (line,) in plan)


async def test_a_parent_s_erasure_reads_a_few_rows_for_each_child_that_shares_its_order_and_charge(database):
    children, codes = [f"child_{number}" for number in range(150)], {"charge": "ch_1", "order": "or_1"}
    await store(database, [fact for child in children for fact in with_copy("0", 1000, child, **codes)])
    erasures = [Erasure("era", DAY, 0, "loja", order_codes=("or_1",))]
    erasures += [Erasure(f"era_{each}", DAY, 0, "loja", charge_codes=("ch_1",), only_of=each) for each in children]
    async with database.transaction() as connection:
        before = await connection.fetchval(_ROWS_READ)
        assert sum([page.counts["era"] async for page in session_on(connection).sweeps.erase(erasures)]) == 150
        assert await connection.fetchval(_ROWS_READ) - before < 40 * len(children)

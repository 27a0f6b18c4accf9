"""The fold gives the same rows for any order, any batching and any repetition of facts."""

import asyncio
import random
from functools import partial

import pytest
from msgspec.structs import replace

from reenvio.history.session import Unstorable
from reenvio.history.sql.columns import packed
from reenvio.history.writing import history_rows, periods
from reenvio.model.records import AttemptFinished, EventAccepted
from reenvio.model.times import DAY, MINUTE
from reenvio.runtime.clock import new_id
from tests.storage.history_tables import dump, start_again
from tests.support.facts import ENDPOINTS, SCOPE, accepted, finished, history, store
from tests.support.histories import session_on
from tests.support.waiting import eventually

_WAITING = "select from pg_stat_activity where datname = current_database() and wait_event = 'transactionid'"
_HOMES = """
select period, max(accepted_at) from (
    select scope, id, period, accepted_at from event_view
    union all select scope, event_id, period, accepted_at from attempt_view
    union all select scope, event_id, period, accepted_at from delivery_view
) as rows group by scope, id, period
"""


@pytest.mark.parametrize("seed", range(5))
async def test_shuffled_and_repeated_facts_give_the_same_rows(database, monkeypatch, seed):
    chance = random.Random(seed)
    facts = history(chance, 30)
    await store(database, facts)
    in_order = await dump(database)
    assert all(in_order[table] for table in ("events", "attempts", "deliveries", "activity"))
    await start_again(database)

    monkeypatch.setattr(history_rows, "MANY", 1 + seed)  # so that these batches count as large
    disordered = facts + chance.choices(facts, k=len(facts))
    chance.shuffle(disordered)
    while disordered:
        size = chance.choice([1, 7, 60])
        await store(database, disordered[:size])
        del disordered[:size]

    assert await dump(database) == in_order


@pytest.mark.parametrize("bad", [{"sequence": 2**63}, {"order_code": "a\0"}, {"charge_pointer": "\ud83d"}])
async def test_a_value_that_cannot_be_stored_is_refused_in_a_large_batch_too(database, bad):
    events = [accepted(f"evt_{n}", 1000) for n in range(history_rows.MANY)]
    with pytest.raises(Unstorable):
        await store(database, [*events, replace(accepted("evt_bad", 1000), **bad)])
    await store(database, events)
    assert len(await database.fetch("table event_view")) == len(events)


async def test_a_large_batch_waits_for_an_event_that_another_transaction_is_writing(database):
    events = [accepted(f"evt_{n}", 1000) for n in range(history_rows.MANY + 1)]
    await store(database, events[:1])
    async with database.transaction() as connection:
        await session_on(connection).projection.add(events[-1:])
        storing = asyncio.create_task(store(database, events[1:]))
        await eventually(partial(database.fetch, _WAITING))
    await storing
    assert len(await database.fetch("table event_view")) == len(events)


async def test_a_delivery_that_has_succeeded_stays_successful(database):
    event, endpoint = accepted("evt_1", 1000), ENDPOINTS[0]
    success = finished(event, endpoint, 2000)
    await store(database, [event, success])
    await store(database, [finished(event, endpoint, 3000, "failed", retry_at=9000)])

    async with database.session() as session:
        delivery = await session.deliveries.get(SCOPE, success.delivery.code)
    resolved = await database.fetch("select resolved from attempt_view")
    assert (delivery.succeeded, delivery.status_code, delivery.retry_at) == (True, 500, None)
    assert [row["resolved"] for row in resolved] == [True, True]


def accepted_again(facts, later):
    """The same events routed again after a while, with attempts of their own."""
    for fact in facts:
        if isinstance(fact, EventAccepted):
            yield replace(fact, accepted_at=fact.accepted_at + later)
        elif isinstance(fact, AttemptFinished):
            delivery = replace(fact.delivery, accepted_at=fact.delivery.accepted_at + later)
            yield replace(fact, delivery=delivery, id=f"{fact.id}_{later}", started_at=fact.started_at + later)


@pytest.mark.parametrize("seed", range(4))
async def test_periods_change_no_row_however_often_an_event_is_accepted(database, seed):
    chance = random.Random(seed)
    first = history(chance, 30)
    some = {fact.id for fact in first if isinstance(fact, EventAccepted) and chance.random() < 0.5}
    again = [fact for fact in first if (fact.id if isinstance(fact, EventAccepted) else fact.delivery.event_id) in some]
    facts = [*first, *accepted_again(again, 10 * DAY), *first, *accepted_again(again, 4 * DAY), *first]

    async def rows_with(retentions):
        await start_again(database)
        start = 0
        while start < len(facts):
            async with database.connection() as connection:
                await periods.set_length(connection, chance.choice(retentions))
            await store(database, facts[start : (start := start + chance.choice([1, 7, 60]))])
        rows = await dump(database, but={"period"})
        homes = await database.fetch(_HOMES)
        assert len(homes) == 30
        assert all(ends_at > accepted_at for ends_at, accepted_at in homes)
        return len(rows.pop("periods")), rows

    one, expected = await rows_with([1000 * DAY])
    many, found = await rows_with([30 * DAY, 20 * MINUTE, 70 * DAY])
    assert (one, found) == (1, expected)
    assert many > 3


async def test_sellers_with_the_same_event_id_do_not_prolong_each_other_s_rows(database):
    await store(database, [accepted("1", 1000, account="a")])
    await store(database, [accepted("1", 10 * DAY, account="b")])
    assert dict(await database.fetch("select scope, period from event_view")) == {"live:a": 3 * DAY, "live:b": 12 * DAY}


async def test_any_id_is_unpacked_as_it_was_given(database):
    chance = random.Random(3)
    ids = [
        chance.choice(["att_", "att_", "hook_", ""]) + "".join(chance.choices(letters, k=chance.randrange(27)))
        for letters in ("0123456789abcdef", "01", "0aF \n", "é_0")
        for _ in range(200)
    ]
    sql = "select unpacked('att_', each) from unnest($1::bytea[]) as each"
    assert [text for (text,) in await database.fetch(sql, [packed("att_", each) for each in ids])] == ids
    assert len(packed("att_", new_id("att"))) == 13


@pytest.mark.parametrize("trigger", ["manual", "probe"])
@pytest.mark.parametrize("is_one_batch", [True, False])
@pytest.mark.parametrize(
    ("outcomes", "listed"),
    [
        (["failed", "success"], ["failed", "success"]),
        (["failed", "failed", "success", "success"], ["failed", "success"]),
        (["success", "failed"], ["success"]),
    ],
)
async def test_a_requested_attempt_that_a_crash_repeats_keeps_its_success(
    database, outcomes, listed, is_one_batch, trigger
):
    event = accepted("evt_1", 1000)
    made = [finished(event, ENDPOINTS[0], 2000 + at, status, trigger=trigger) for at, status in enumerate(outcomes)]
    facts = [event, *(replace(each, id="att_1") for each in made)]
    for batch in 2 * ([facts] if is_one_batch else [[each] for each in facts]):
        await store(database, batch)
    rows = await database.fetch("select id, status from attempt_view order by created_at")
    assert (rows[0]["id"], [row["status"] for row in rows]) == ("att_1", listed)
    assert await database.fetch("select succeeded, attempts from delivery_view") == [(True, len(listed))]

"""Events that share an id have rows of their own, and cost no more however many they are."""

import pytest

from reenvio.history.rows import AttemptFilter, Codes
from reenvio.history.sql.columns import key_of_fact
from reenvio.history.writing import conflicts, stopped_events
from reenvio.model.records import Replay, Sellers
from reenvio.model.times import DAY
from reenvio.model.types import BY_ID_ALONE
from tests.support.facts import ENDPOINTS, SCOPE, accepted, finished, store
from tests.support.histories import session_on

_ROWS_READ = "select sum(idx_tup_fetch + seq_tup_read) from pg_stat_xact_user_tables where relname ~ '_rows_'"


def retried(number):
    event = accepted("0", 1000 + number, charge=f"ch_{number}")
    failure = finished(event, ENDPOINTS[0], 5000, "failed", retry_at=6000)
    return [event, failure, finished(event, ENDPOINTS[0], 6000, number=2)]


async def rows_read_for_one_more(database, number):
    facts = retried(number)
    async with database.transaction() as connection:
        before = await connection.fetchval(_ROWS_READ)
        session, page = session_on(connection), {"window": (None, None), "after": None, "limit": 5}
        await session.projection.add(facts)
        listed, _ = await session.events.feed(SCOPE, None, Codes(), **page)
        by_charge, _ = await session.attempts.find(
            SCOPE, AttemptFilter(resolved=True), Codes(charge=f"ch_{number}"), **page
        )
        by_code, _ = await session.attempts.find(SCOPE, AttemptFilter(code=facts[1].delivery.code), Codes(), **page)
        await stopped_events.erase(connection, [key_of_fact(facts[0])])
        assert (len(listed), len(by_charge), by_code) == (5, 2, by_charge)
        return await connection.fetchval(_ROWS_READ) - before


async def test_writing_listing_and_erasing_one_reads_no_more_rows_among_many(database):
    await store(database, [fact for number in range(20) for fact in retried(number)])
    among_few = await rows_read_for_one_more(database, 20)
    await store(database, [fact for number in range(21, 600) for fact in retried(number)])
    assert 0 < await rows_read_for_one_more(database, 600) <= among_few + 5
    assert len(await database.fetch("table conflicts")) == conflicts.KEPT


@pytest.mark.parametrize(("variant", "periods"), [(None, [3 * DAY, 12 * DAY, 12 * DAY]), (BY_ID_ALONE, [12 * DAY] * 3)])
async def test_only_an_event_s_own_rows_follow_it_to_a_later_period(database, variant, periods):
    other, first, again = (
        accepted("0", at, charge=charge, variant=variant) for at, charge in ((0, "a"), (1, "b"), (10 * DAY, "b"))
    )
    await store(database, [other, first, finished(first, None, 2, "failed")])
    await store(database, [again, finished(again, None, 10 * DAY)])

    assert [
        row["period"] for row in await database.fetch("select period from event_view order by created_at")
    ] == periods
    assert [tuple(row) for row in await database.fetch("select period, attempts from delivery_view")] == [(12 * DAY, 2)]
    assert [tuple(row) for row in await database.fetch("select period, resolved from attempt_view")] == [
        (12 * DAY, True)
    ] * 2


async def test_a_scan_of_too_old_events_does_not_end_among_those_with_one_id_and_time(database):
    await store(database, [accepted("0", 1000, charge=f"ch_{n}", not_sent_reason="too_old") for n in range(5)])
    replay = Replay("", "live", "rpl", 2000, 0, None, 0, {}, sellers=Sellers("live"))
    async with database.session() as session:
        assert len((await session.unsent.scan_too_old(replay, None, 2)).items) == 5

"""Which event holds a charge's state, before and after its events are purged."""

import json
import random
from itertools import pairwise

import pytest
from msgspec.structs import replace

from reenvio.history.writing import purge as purging
from reenvio.model.times import DAY, FIRST_PLAUSIBLE_TIME, SECOND
from tests.storage.history_tables import purge
from tests.support.facts import SCOPE, accepted, store

T = FIRST_PLAUSIBLE_TIME + 9000 * DAY
FUTURE, YEAR_ONE = T + 13_000 * DAY, -62_135_596_800_000


def record(sequence, created_at, *, published_at=T, input=1, charge="ch_1"):
    """Its status is its sequence. Ids and times of acceptance say nothing of the order."""
    chance = random.Random(f"{charge} {sequence}")
    event = accepted(f"evt_{chance.random()}", T + chance.randrange(99), charge=charge, status=sequence)
    return replace(event, created_at=created_at, published_at=published_at, sequence=sequence, input=input)


async def state(database, charge="ch_1"):
    async with database.session() as session:
        return json.loads(bytes((await session.charges.get(SCOPE, charge)).state))["status"]


CASES = {
    "equal times": ([record(1, T), record(2, T), record(3, T)], 3),
    "equal times, and the producers' clocks disagree": ([record(1, T), record(2, T, published_at=T - 50)], 2),
    "equal times in two partitions": ([record(9, T, published_at=T - 1), record(2, T, input=2)], 2),
    "a late event": ([record(1, T), record(2, T - SECOND)], 1),
    "a first event from the future": ([record(1, FUTURE), record(2, T)], 2),
    "a last event from the future": ([record(1, T), record(2, FUTURE)], 2),
    "a last event from the year 1": ([record(1, T), record(2, YEAR_ONE)], 2),
    "only such events": ([record(1, FUTURE), record(2, YEAR_ONE), record(3, 0)], 3),
    "a late event after one": ([record(1, T), record(2, FUTURE), record(3, T - SECOND)], 2),
    "a timestamp in seconds": ([record(1, T, published_at=T - 1), record(2, T, published_at=T // 1000, input=2)], 2),
}


@pytest.mark.parametrize("case", CASES)
async def test_the_newest_plausible_time_wins_and_then_the_later_record(database, case):
    facts, expected = CASES[case]
    await store(database, facts)
    assert await state(database) == expected
    await purge(database, T + 31 * DAY, 30 * DAY)
    assert (await state(database), await database.fetch("select from event_view")) == (expected, [])


async def test_a_source_s_pointer_to_the_state_outlives_the_event(database):
    await store(database, [replace(record(1, T), charge_pointer="/object/status")])
    await purge(database, T + 31 * DAY, 30 * DAY)
    async with database.session() as session:
        kept = await session.charges.get(SCOPE, "ch_1")
    assert (bytes(kept.state), await database.fetch("select from event_view")) == (b"1", [])


async def test_purging_a_few_events_at_a_time_changes_no_state(database, monkeypatch):
    chance, codes = random.Random(13), [f"ch_{number}" for number in range(30)]
    facts = [
        replace(record(n, chance.choice([T, T, T - SECOND, FUTURE, YEAR_ONE]), charge=code), accepted_at=T + n)
        for code in codes
        for n in range(5)
    ]
    await store(database, facts)
    monkeypatch.setattr(purging, "BATCH", 37)
    states = [[await state(database, code) for code in codes]]
    while await purge(database, T + 31 * DAY, 30 * DAY):
        states.append([await state(database, code) for code in codes])
    assert len(states) == 4
    assert all(before == after for before, after in pairwise(states))

"""The SQL of cancellations and erasures agrees with the rules, and clearing rows is the same as never writing them."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from reenvio.controls.records import Cancellation, Erasure
from reenvio.controls.rules import Rules
from reenvio.controls.stopping import charges_of_orders, closing_fact, erasures_of_charges, subject_of_event
from reenvio.history.sql import covered_events
from reenvio.history.sql.bodies import body_of
from reenvio.model.deliveries import delivery_to
from reenvio.model.records import AttemptRequested, EventAccepted
from reenvio.model.times import DAY, HOUR
from reenvio.model.urls import Url
from tests.storage.history_tables import dump, purge, start_again
from tests.support.facts import ENDPOINTS, POSTBACK, accepted, finished, history, store, with_buyers_data
from tests.support.histories import session_on
from tests.support.values import account


def any_control(chance):
    def some(prefix, below):
        return tuple(f"{prefix}_{chance.randrange(below)}" for _ in range(chance.randrange(3)))

    at, account = 1_000_000 + chance.randrange(20) * 20_000, chance.choice(["loja", "other", "l_ja"])
    wrong = Cancellation(
        "can", at, "why", account, chance.choice([None, "live", "test"]), (), chance.choice([None, "charge."])
    )
    return chance.choice(
        [
            Erasure("era", at, at, account, "live", some("ch", 8), some("or", 8), some("evt", 60)),
            Erasure("era", at, at, account, "live", some("ch", 8), some("or", 8), some("evt", 60)),
            Erasure("era", at, at, account, whole_account=True),
            replace(wrong, account=chance.choice([account, None]), since=at - 100_000, until=at),
            replace(wrong, event_ids=("evt_1", *some("evt", 60))),
        ]
    )


def add_with_charges(rules, control, offset, events):
    rules.add(control, offset)
    for erasure in erasures_of_charges(rules, charges_of_orders(rules, map(subject_of_event, events))):
        rules.add(erasure, offset)


async def sweep(connection, control):
    """Sweep one rule, and return the ids of its events."""
    session, is_erasure = session_on(connection), isinstance(control, Erasure)
    query = covered_events.erased_by([control]) if is_erasure else covered_events.cancelled_by(control)
    ids = [row["id"] async for page in covered_events.pages(connection, query) for row in page]
    pages = session.sweeps.erase([control]) if is_erasure else session.sweeps.cancel(control)
    assert sum([page.counts[control.id] async for page in pages]) == len(ids)
    if is_erasure:
        assert await session.incidents.count_erased(control) == len(ids)
        assert await session.incidents.count_erased(control, most=2) == min(len(ids), 2)
    else:
        assert (await session.incidents.count_cancelled(control))[0] == len(ids)
    return ids


@pytest.mark.parametrize("seed", range(8))
async def test_sweeping_gives_the_rows_that_projecting_under_the_rules_does(database, seed, monkeypatch):
    monkeypatch.setattr(covered_events, "PAGE", 7)
    chance, rules = random.Random(seed), Rules()
    facts = list(map(with_buyers_data, history(chance, 60)))
    events = [each for each in facts if isinstance(each, EventAccepted)]
    facts += [
        AttemptRequested(
            delivery_to(account(), None, each), f"att_{each.id}", 9, "manual", POSTBACK.shown, "example.com", 0
        )
        for each in events
    ]
    await store(database, facts)
    untouched = await dump(database)
    async with database.connection() as connection:
        for offset in range(10):
            control, alone = any_control(chance), Rules()
            add_with_charges(rules, control, offset, events)
            add_with_charges(alone, control, 0, events)
            covered = [each.id for each in events if alone.stop_reason(subject_of_event(each))]
            assert sorted(await sweep(connection, control)) == sorted(covered)
        swept = await dump(database)
        await start_again(database)
        for start in range(0, len(facts), 17):
            await store(database, facts[start : start + 17], rules)
    assert await dump(database) == swept != untouched


@pytest.mark.parametrize("seed", range(6))
async def test_cancellations_that_share_a_sweep_mark_what_each_would(database, seed):
    chance, rules = random.Random(seed), Rules()
    await store(database, facts := history(chance, 60))
    drawn = [each for each in (any_control(chance) for _ in range(12)) if isinstance(each, Cancellation)]
    shared = [replace(each, id=f"can_{n}", since=each.since and each.until - 30_000) for n, each in enumerate(drawn)]
    for offset, cancellation in enumerate(shared):
        rules.add(cancellation, offset)
    async with database.connection() as connection:
        async for _ in session_on(connection).sweeps.cancel(*shared):
            pass
        marked = await connection.fetch("select id from event_view where cancelled")
    covered = [
        each.id for each in facts if isinstance(each, EventAccepted) and rules.is_cancelled(subject_of_event(each))
    ]
    assert sorted(id_ for (id_,) in marked) == sorted(covered)


@pytest.mark.parametrize("named", [{"charge_codes": ("ch_1",)}, {"order_codes": ("or_1",)}, {"event_ids": ("evt_1",)}])
async def test_a_charge_whose_events_have_been_purged_is_erased_too(database, named):
    old = [
        accepted(
            f"evt_{n}",
            900 * DAY,
            charge=f"ch_{n}",
            order=f"or_{n}",
            status=name,
            postback=Url(f"https://a.test/{name}"),
        )
        for n, name in ((1, "Beatriz"), (11, "Carla"))
    ]
    await store(database, old)
    await purge(database, 1000 * DAY, 30 * DAY)
    async with database.connection() as connection:
        assert await sweep(connection, Erasure("era", 1000 * DAY, 0, "loja", **named)) == []
        [erased] = await connection.fetch("select erased from old_charges where code = 'ch_1'")
    everything = str(await dump(database))
    assert (erased["erased"], everything.count("Beatriz"), everything.count("Carla")) == (True, 0, 2)


async def test_a_cancelled_event_does_not_become_its_charge_s_state_when_it_is_purged(database):
    await store(database, [accepted(f"evt_{n}", 900 * DAY + n, charge="ch_1", status=f"state {n}") for n in (1, 2)])
    async with database.connection() as connection:
        await sweep(connection, Cancellation("can", 901 * DAY, "why", "loja", event_ids=("evt_2",)))
        await purge(database, 1000 * DAY, 30 * DAY)
        [kept] = await connection.fetch("table old_charges")
    assert (kept["event_id"], b"state 1" in body_of(kept)) == ("evt_1", True)


async def test_a_delivery_that_has_succeeded_gets_no_closing_row(database):
    event = accepted("evt_1", 1000)
    ends = [
        closing_fact(delivery_to(account(), to, event), "erased", number=1, url="", host="", now=3000)
        for to in ENDPOINTS[:2]
    ]
    await store(database, [event, finished(event, ENDPOINTS[0], 2000), *ends])
    rows = await database.fetch("select endpoint_id, error from attempt_view order by 1")
    assert list(map(tuple, rows)) == [("we_0", None), ("we_1", "erased")]
    assert list(map(tuple, await database.fetch("select sum(succeeded), sum(failed) from activity"))) == [(1, 0)]


@pytest.mark.parametrize("since", [0, HOUR, HOUR + 1, 2 * HOUR - 7000, 3 * HOUR])
async def test_failing_targets_are_counted_exactly_from_any_moment(database, since):
    chance, facts = random.Random(since), []
    for number in range(200):
        at, to = chance.randrange(3 * HOUR), chance.choice([*ENDPOINTS, None])
        event = accepted(f"evt_{number}", at, account=chance.choice("ab"), type=chance.choice(["a.b", "c.d"]))
        fact = finished(event, to, at, chance.choice(["success", "failed", "dead"]))
        facts.append(replace(fact, error=fact.error and chance.choice(["timeout", "dns_error", "cancelled"])))
    await store(database, facts)
    counted = [each for each in sorted(facts, key=lambda each: each.started_at) if each.started_at >= since]
    target = {each.id: f"live:{each.delivery.account} {each.delivery.endpoint_id or ''}" for each in counted}
    failures = [each for each in counted if each.error not in (None, "cancelled")]
    successes = Counter(target[each.id] for each in counted if not each.error)
    last = {target[each.id]: each.error for each in failures}
    is_still_failing = {target[each.id]: bool(each.error) for each in counted if each.error != "cancelled"}
    expected = [(n, key, successes[key], last[key]) for key, n in Counter(target[each.id] for each in failures).items()]

    async with database.session() as session:
        found, after = await session.totals.failing(since, after=None, limit=3)
        found += (await session.totals.failing(since, after=after, limit=9)).items if after else []
    assert [
        (each.failed, f"live:{each.scope.account} {each.target.endpoint_id or ''}", each.succeeded, each.last_error)
        for each in found
    ] == sorted(expected, key=lambda each: (is_still_failing[each[1]], each))[::-1]


async def test_an_erasure_by_id_or_by_order_reaches_old_charges_through_newer_events_and_the_reverse(database):
    await store(database, [accepted("0", 900 * DAY, charge=f"ch_{n}", order=f"or_{n}") for n in (1, 2)])
    await purge(database, 999 * DAY, 30 * DAY)
    await store(database, [accepted("0", 999 * DAY, charge="ch_3"), accepted("later", 999 * DAY, charge="ch_2")])
    erased = "select code from old_charges where erased order by code"

    async with database.connection() as connection:
        assert await sweep(connection, Erasure("era", 1000 * DAY, 0, "loja", order_codes=("or_2",))) == ["later"]
        assert [code for (code,) in await connection.fetch(erased)] == ["ch_2"]
        assert await sweep(connection, Erasure("era", 1000 * DAY, 0, "loja", event_ids=("0",))) == ["0"]
        assert [code for (code,) in await connection.fetch(erased)] == ["ch_1", "ch_2"]


@pytest.mark.parametrize("purge_first", [True, False])
@pytest.mark.parametrize("event_id", ['a"b\\c', "\\" * 128, "Q29i+/w=="])
async def test_an_old_charge_keeps_its_event_s_id_when_it_is_erased(database, event_id, purge_first):
    erasure = Erasure("era", 1000 * DAY, 0, "loja", event_ids=(event_id,))
    await store(database, [accepted(event_id, 900 * DAY, charge="ch_1", status="Beatriz")])
    if purge_first:
        await purge(database, 999 * DAY, 30 * DAY)
    async with database.connection() as connection:
        await sweep(connection, erasure)
    await purge(database, 1000 * DAY, 30 * DAY)
    async with database.session() as session:
        assert await session.incidents.unmatched(erasure) == []
    [kept] = await database.fetch("table old_charges")
    assert (kept["erased"], b"Beatriz" in body_of(kept)) == (True, False)

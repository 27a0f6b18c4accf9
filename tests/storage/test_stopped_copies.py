"""Sweeps and counts agree with the rules on parents' copies, among children who use the same ids and codes."""

import random
from collections import defaultdict

import pytest
from msgspec.structs import replace

from reenvio.controls.records import Cancellation, Erasure
from reenvio.controls.rules import Rules
from reenvio.controls.stopping import charges_of_orders, erasures_of_charges, subject_of_event
from reenvio.history.rows import EventKey
from reenvio.history.sql import covered_events
from reenvio.model.records import AttemptFinished, EventAccepted
from reenvio.model.times import DAY
from reenvio.model.types import Scope
from reenvio.runtime.clock import now
from tests.storage.history_tables import dump, start_again
from tests.support.facts import ENDPOINTS, accepted, copy_of, finished, marketplace_history, store, with_buyers_data

BY_EACH_KIND = [{"charge_codes": ("ch_1",)}, {"order_codes": ("or_1",)}, {"event_ids": ("evt_1",)}]


def any_control(chance, number):
    def some(prefix, below):
        return tuple(f"{prefix}_{chance.randrange(below)}" for _ in range(chance.randrange(3)))

    at, account = 1_000_000 + chance.randrange(20) * 20_000, chance.choice(["loja", "ana", "bia", "a_a"])
    wrong = Cancellation(f"can_{number}", at, "why", account, event_type=chance.choice([None, "charge."]))
    erasure = Erasure(f"era_{number}", at, at, account, "live", some("ch", 8), some("or", 8), some("evt", 15))
    window = replace(wrong, account=chance.choice([account, account, None]), since=at - 60_000, until=at)
    closing = Erasure(f"era_{number}", at, at, account, whole_account=True)
    by_id = replace(wrong, event_ids=("evt_1", *some("evt", 15)))
    return chance.choices([erasure, window, by_id, closing], [4, 3, 1, 1])[0]


def rules_of(controls, events=()):
    rules = Rules()
    for offset, control in enumerate(controls):
        rules.add(control, offset)
    for erasure in erasures_of_charges(rules, charges_of_orders(rules, map(subject_of_event, events))):
        rules.add(erasure, len(controls))
    return rules


async def sweep(database, *controls):
    """Apply rules of one kind, and return what is left to do for each page."""
    async with database.session() as session:
        sweeps = session.sweeps
        pages = sweeps.erase(controls) if isinstance(controls[0], Erasure) else sweeps.cancel(*controls)
        return [page async for page in pages]


@pytest.mark.parametrize("seed", range(5))
async def test_sweeping_copies_gives_the_rows_that_projecting_under_the_rules_does(database, seed, monkeypatch):
    monkeypatch.setattr(covered_events, "PAGE", 7)
    chance = random.Random(seed)
    facts = list(map(with_buyers_data, marketplace_history(chance, 15)))
    controls = [any_control(chance, number) for number in range(8)]
    await store(database, facts)
    untouched = await dump(database)
    for erasure in (each for each in controls if isinstance(each, Erasure)):
        await sweep(database, erasure)
    await sweep(database, *(each for each in controls if isinstance(each, Cancellation)))
    swept = await dump(database)

    await start_again(database)
    rules = rules_of(controls, [each for each in facts if isinstance(each, EventAccepted)])
    for start in range(0, len(facts), 17):
        await store(database, facts[start : start + 17], rules)
    assert await dump(database) == swept != untouched


@pytest.mark.parametrize("seed", range(2))
async def test_an_event_and_its_copy_count_once_and_as_delivered_if_either_was(database, seed):
    chance = random.Random(seed)
    await store(database, facts := marketplace_history(chance, 15))
    events = [each for each in facts if isinstance(each, EventAccepted)]
    successes = [each.delivery for each in facts if isinstance(each, AttemptFinished) and not each.error]
    delivered = {(each.account, each.digest) for each in successes}
    async with database.session() as session:
        for control in (any_control(chance, number) for number in range(25)):
            rules, by_event = rules_of([control], events), defaultdict(bool)
            covered = [each for each in events if rules.stop_reason(subject_of_event(each))]
            for each in covered:
                by_event[each.child or each.account, each.id] |= (each.account, each.digest) in delivered
            if isinstance(control, Cancellation):
                assert await session.incidents.count_cancelled(control) == (len(by_event), sum(by_event.values()))
            else:
                assert await session.incidents.count_erased(control) == len(by_event)
            missing = set(control.event_ids) - {each.id for each in covered}
            assert {each for each in await session.incidents.unmatched(control) if "evt" in each} == missing


def published(at, parent, account="ana"):
    """Return a child's event and its copy, whose receiver has echoed the buyer's name and waits for a retry."""
    event = accepted("evt_1", 1000, account=account, charge="ch_1", order="or_1", status="Beatriz")
    copy = copy_of(event := replace(event, published_at=at, accepted_at=at), parent)
    failure = finished(copy, ENDPOINTS[0], at, "failed", retry_at=now() + DAY)
    return [event, copy, replace(failure, excerpt="Beatriz")]


@pytest.mark.parametrize(
    "control",
    [
        *(Erasure("era", 2000, 0, "ana", **named) for named in BY_EACH_KIND),
        Cancellation("can", 2000, "why", "ana", since=0, until=2000),
        Cancellation("can", 2000, "why", since=0, until=2000),
        Cancellation("can", 2000, "why", "ana", event_ids=("evt_1",), since=0, until=2000),
    ],
)
async def test_a_former_parent_s_copy_is_swept_though_the_event_was_published_again_after_the_rule(database, control):
    await store(database, [*published(1000, "former"), *published(3000, "loja")])
    [page] = await sweep(database, control)
    assert [each.delivery.account for each in page.waiting_retries] == ["former"]
    assert await database.fetch("select scope from event_view where cancelled or erased") == [("live:former",)]
    cleared = await database.fetch("select scope from attempt_view where excerpt = ''")
    assert cleared == [("live:former",)] * isinstance(control, Erasure)


async def test_a_window_with_only_the_later_publishing_leaves_the_former_parent_s_copy(database):
    await store(database, [*published(1000, "former"), *published(3000, "loja")])
    await sweep(database, Cancellation("can", 4000, "why", "ana", since=2000, until=4000))
    assert await database.fetch("select scope from event_view where not cancelled") == [("live:former",)]


async def test_a_later_copy_of_an_erased_body_is_erased_so_that_no_empty_body_is_resent(database):
    rules = rules_of([Erasure("era", 2000, 0, "ana", charge_codes=("ch_1",))])
    await store(database, published(1000, "former"), rules)
    await store(database, again := published(3000, "loja"), rules)
    async with database.session(rules) as session:
        delivery = await session.deliveries.get(Scope("loja", "live"), again[2].delivery.code)
        copy = await session.events.get(EventKey.of(again[2].delivery))
    assert (delivery.stop_reason, copy.erased, b"Beatriz" in copy.body) == ("erased", True, False)


@pytest.mark.parametrize("named", BY_EACH_KIND)
async def test_the_children_that_keep_what_a_parent_s_erasure_clears_are_named_until_theirs_is_erased(database, named):
    await store(database, [fact for child in ("ana", "bia", "cida") for fact in published(1000, "loja", child)])
    await store(database, published(1000, "other", "dora"))
    erasure = Erasure("era", 2000, 0, "loja", **named)
    await sweep(database, erasure)
    async with database.session() as session:
        assert await session.incidents.kept_by_children(erasure, 2) == (["ana", "bia"], 3)
        assert await session.incidents.kept_by_children(replace(erasure, account="bia"), 2) == ([], 0)
        await sweep(database, replace(erasure, account="ana"))
        assert await session.incidents.kept_by_children(erasure, 2) == (["bia", "cida"], 2)

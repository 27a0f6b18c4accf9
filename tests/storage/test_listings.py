"""Every mix of filters, paged to the end, against the same filters applied in Python."""

import random
from functools import partial

import pytest

from reenvio.history.rows import AttemptFilter, Codes
from reenvio.history.writing import streams
from reenvio.model.records import AttemptFinished, EventAccepted
from tests.support.facts import ENDPOINTS, POSTBACK, SCOPE, TYPES, accepted, history, store

MIXES = 60


@pytest.fixture(params=[streams.MOST_UNBUNDLED, 10], ids=["few streams", "many streams"])
def database(database, monkeypatch, request):
    monkeypatch.setattr(streams, "MOST_UNBUNDLED", request.param)
    return database


async def paged(find, size):
    found, after = await find(after=None, limit=size)
    while after:
        page, after = await find(after=after, limit=size)
        assert page
        found += page
    return found


async def stored_history(database, chance):
    facts = history(chance, 60)
    await store(database, facts)
    ours = {fact.id: fact for fact in facts if isinstance(fact, EventAccepted) and fact.account == SCOPE.account}
    return ours, [fact for fact in facts if isinstance(fact, AttemptFinished) and fact.delivery.event_id in ours]


def some_filters(chance, choices):
    return {name: chance.choice(values) for name, values in choices.items() if chance.random() < 0.2}


def of(kind, filters):
    return kind(**{name: value for name, value in filters.items() if name in kind._fields})


def some_window(chance):
    return tuple(chance.choice([None, 1_000_000 + chance.randrange(30) * 20_000]) for _ in range(2))


def within(moment, window):
    return (window[0] or moment) <= moment <= (window[1] or moment)


async def test_attempts(database):
    chance = random.Random(1)
    our_events, made = await stored_history(database, chance)
    succeeded = {fact.delivery.code for fact in made if fact.status == "success"}
    described = [
        {
            "status": fact.status,
            "event_type": fact.delivery.event_type,
            "event_id": fact.delivery.event_id,
            "endpoint_id": fact.delivery.endpoint_id or "",
            "code": fact.delivery.code,
            "kind": "endpoint" if fact.delivery.endpoint_id else "postback",
            "order": our_events[fact.delivery.event_id].order_code,
            "charge": our_events[fact.delivery.event_id].charge_code,
            "resolved": fact.delivery.code in succeeded,
        }
        for fact in made
    ]
    matched = 0
    async with database.session() as session:
        for _ in range(MIXES):
            like = chance.choice(described)
            filters, window = some_filters(chance, {name: [value] for name, value in like.items()}), some_window(chance)
            expected = sorted(
                (fact.started_at, fact.id)
                for fact, fields in zip(made, described, strict=True)
                if filters.items() <= fields.items() and within(fact.started_at, window)
            )

            def find(filters=filters, window=window, **page):
                return session.attempts.find(
                    SCOPE, of(AttemptFilter, filters), of(Codes, filters), window=window, **page
                )

            assert [each.id for each in await paged(find, 7)] == [id_ for _, id_ in reversed(expected)], (
                filters,
                window,
            )
            matched += bool(expected)
    assert matched > MIXES / 2


async def test_deliveries(database):
    chance = random.Random(2)
    our_events, made = await stored_history(database, chance)
    latest = {fact.delivery.code: fact for fact in sorted(made, key=lambda fact: fact.started_at)}
    succeeded = {fact.delivery.code for fact in made if fact.status == "success"}
    choices = {
        "succeeded": [True, False],
        "url": [POSTBACK.shown, *(endpoint.url.shown for endpoint in ENDPOINTS)],
        "order": ["or_1", "or_2"],
        "charge": ["ch_1", "ch_2"],
    }
    matched = 0
    async with database.session() as session:
        for _ in range(MIXES):
            filters, window = some_filters(chance, choices), some_window(chance)
            types, prefixes = chance.choice([([], []), (TYPES[1:], []), ([], ["charge."]), (TYPES[:1], ["order."])])
            expected = []
            for code, fact in latest.items():
                event = our_events[fact.delivery.event_id]
                fields = dict(
                    zip(choices, (code in succeeded, fact.url, event.order_code, event.charge_code), strict=True)
                )
                of_type = not (types or prefixes) or event.type in types or event.type.startswith(tuple(prefixes))
                if filters.items() <= fields.items() and of_type and within(fact.started_at, window):
                    expected.append((event.published_at, code))
            given = dict.fromkeys(choices) | filters | {"types": types + prefixes, "updated": window}
            given["urls"] = [url] if (url := given.pop("url")) else []

            given["codes"] = Codes(charge=given.pop("charge"), order=given.pop("order"))

            def find(given=given, skip=0, **page):
                return session.deliveries.find(SCOPE, **given, skip=skip, **page)

            codes = [code for _, code in sorted(expected)]
            assert [each.record.code for each in await paged(find, 7)] == codes, given
            assert [each.record.code for each in (await find(after=None, skip=5, limit=5)).items] == codes[5:10], given
            matched += bool(expected)
    assert matched > MIXES / 3


async def test_events(database, monkeypatch):
    monkeypatch.setattr(streams, "MOST_UNBUNDLED", streams.MOST_UNBUNDLED // 10)  # events have three streams
    chance = random.Random(3)
    our_events, _ = await stored_history(database, chance)
    async with database.session() as session:
        for type in (None, "charge.", *TYPES):
            for window in ((None, None), some_window(chance)):
                expected = sorted(
                    (event.created_at, event.id)
                    for event in our_events.values()
                    if event.type.startswith(type or "") and within(event.created_at, window)
                )
                found = await paged(partial(session.events.feed, SCOPE, type, Codes(), window=window), 7)
                assert [each.id for each in found] == [id_ for _, id_ in reversed(expected)], (type, window)


async def test_the_feed_shows_an_id_once_however_many_bodies_it_was_published_with(database):
    await store(database, [accepted("evt_1", 1000, order="or_1"), accepted("evt_1", 2000, order="or_1", status="x")])
    async with database.session() as session:
        for order_code in (None, "or_1"):
            codes = Codes(order=order_code)
            found, _ = await session.events.feed(SCOPE, None, codes, window=(None, None), after=None, limit=10)
            assert [(each.id, each.created_at) for each in found] == [("evt_1", 1000)]

"""Every mix of filters, paged to the end, against the same filters applied in Python."""

import random

from reenvio.model.records import AttemptFinished, EventAccepted
from reenvio.postgres import attempts, deliveries, events
from tests.support.facts import ENDPOINTS, SCOPE, TYPES, accepted, history, store

MIXES = 60


async def paged(find, id_column, size):
    found, after = [], None
    while page := await find(after=after, limit=size):
        found += [row[id_column] for row in page]
        after = page[-1]["created_at"], page[-1][id_column]
    return found


async def stored_history(database, chance):
    facts = history(chance, 60)
    await store(database, facts)
    ours = {fact.id: fact for fact in facts if isinstance(fact, EventAccepted) and fact.account == SCOPE.account}
    return ours, [fact for fact in facts if isinstance(fact, AttemptFinished) and fact.delivery.event_id in ours]


def some_filters(chance, choices):
    return {name: chance.choice(values) for name, values in choices.items() if chance.random() < 0.2}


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
            "target": "endpoint" if fact.delivery.endpoint_id else "postback",
            "order_code": our_events[fact.delivery.event_id].order_code,
            "charge_code": our_events[fact.delivery.event_id].charge_code,
            "resolved": fact.delivery.code in succeeded,
        }
        for fact in made
    ]
    matched = 0
    async with database.connection() as connection:
        for _ in range(MIXES):
            like = chance.choice(described)
            filters, window = some_filters(chance, {name: [value] for name, value in like.items()}), some_window(chance)
            expected = sorted(
                (fact.started_at, fact.id)
                for fact, fields in zip(made, described, strict=True)
                if filters.items() <= fields.items() and within(fact.started_at, window)
            )

            def find(filters=filters, window=window, **page):
                return attempts.find(connection, SCOPE, **filters, window=window, **page)

            assert await paged(find, "id", 7) == [id_ for _, id_ in reversed(expected)], (filters, window)
            matched += bool(expected)
    assert matched > MIXES / 2


async def test_deliveries(database):
    chance = random.Random(2)
    our_events, made = await stored_history(database, chance)
    latest = {fact.delivery.code: fact for fact in sorted(made, key=lambda fact: fact.started_at)}
    succeeded = {fact.delivery.code for fact in made if fact.status == "success"}
    choices = {
        "succeeded": [True, False],
        "url": [endpoint.url.shown for endpoint in ENDPOINTS],
        "order_code": ["or_1", "or_2"],
        "charge_code": ["ch_1", "ch_2"],
    }
    matched = 0
    async with database.connection() as connection:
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

            def find(given=given, skip=0, **page):
                return deliveries.find(connection, SCOPE, **given, skip=skip, **page)

            codes = [code for _, code in sorted(expected)]
            assert await paged(find, "code", 7) == codes, given
            assert [row["code"] for row in await find(after=None, skip=5, limit=5)] == codes[5:10], given
            matched += bool(expected)
    assert matched > MIXES / 3


async def test_the_feed_shows_an_id_once_however_many_bodies_it_was_published_with(database):
    await store(database, [accepted("evt_1", 1000, order="or_1"), accepted("evt_1", 2000, order="or_1", status="x")])
    async with database.connection() as connection:
        for order_code in (None, "or_1"):
            filters = {"type": None, "charge_code": None, "order_code": order_code, "window": (None, None)}
            found = await events.feed(connection, SCOPE, **filters, after=None, limit=10)
            assert [(row["id"], row["created_at"]) for row in found] == [("evt_1", 1000)]

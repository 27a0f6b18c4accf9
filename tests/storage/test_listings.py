"""Every mix of filters, paged to the end, against the same filters applied in Python."""

import random
from functools import partial
from itertools import product

import pytest
from msgspec.structs import replace

from reenvio.history.rows import AttemptFilter, Codes
from reenvio.history.writing import streams
from reenvio.model.marketplaces import copy_for
from reenvio.model.records import AttemptFinished, EventAccepted
from tests.support.facts import ENDPOINTS, POSTBACK, SCOPE, TYPES, accepted, finished, history, store
from tests.support.histories import index_by_child, session_on
from tests.support.values import account

MIXES = 60
PARENT = account(*(replace(each, include_children=True) for each in ENDPOINTS))
OTHER_PARENT = replace(PARENT, id="other")
CHILDREN = ["ana", "bia"]
_ENTRIES_READ = "select sum(pg_stat_get_xact_tuples_returned(oid)) from pg_class where relname ~ '_rows_'"


@pytest.fixture(params=[streams.MOST_UNBUNDLED, 10], ids=["few streams", "many streams"])
def database(database, monkeypatch, request):
    monkeypatch.setattr(streams, "MOST_UNBUNDLED", request.param)
    return database


async def index(database):
    async with database.connection() as connection:
        await index_by_child(connection)


async def paged(find, size):
    found, after = await find(after=None, limit=size)
    while after:
        page, after = await find(after=after, limit=size)
        assert page
        found += page
    return found


def history_of_child(chance, child):
    """Yield a child's events, with their copies and the attempts of both. Its ids and codes are also its parent's."""
    for number in range(15):
        at, codes = (
            1_000_000 + chance.randrange(20) * 20_000,
            {"charge": f"ch_{number % 4}", "order": f"or_{number % 3}"},
        )
        event = accepted(f"evt_{number}", at, account=child, type=chance.choice(TYPES), **codes)
        copy, endpoints = copy_for(PARENT if number % 5 else OTHER_PARENT, event, None)
        yield from (event, finished(event, ENDPOINTS[0], at), copy)
        for endpoint in chance.sample(endpoints, 2):
            statuses = chance.choice([["success"], ["failed"], ["failed", "success"], ["failed", "dead"]])
            for before, status in enumerate(statuses):
                yield finished(copy, endpoint, at + before * 90_000, status, number=before + 1)


async def stored_history(database, chance):
    """Return our events by id and digest, and their attempts."""
    facts = history(chance, 60) + [fact for child in CHILDREN for fact in history_of_child(chance, child)]
    await store(database, facts)
    await index(database)
    events = [fact for fact in facts if isinstance(fact, EventAccepted) and fact.account == SCOPE.account]
    made = [fact for fact in facts if isinstance(fact, AttemptFinished) and fact.delivery.account == SCOPE.account]
    return {(event.id, event.digest): event for event in events}, made


def event_of(fact, events):
    return events[fact.delivery.event_id, fact.delivery.digest]


def about(event):
    return event.child or event.account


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
            "order": event_of(fact, our_events).order_code,
            "charge": event_of(fact, our_events).charge_code,
            "resolved": fact.delivery.code in succeeded,
            "account": about(fact.delivery),
        }
        for fact in made
    ]
    matched = 0
    async with database.session() as session:
        for _ in range(MIXES):
            like = chance.choice(described)
            filters, window = some_filters(chance, {name: [value] for name, value in like.items()}), some_window(chance)
            filters |= chance.choice([{}, {"account": like["account"]}])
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
            wanted, expected = chance.choice([None, None, SCOPE.account, *CHILDREN]), []
            for code, fact in latest.items():
                event = event_of(fact, our_events)
                fields = dict(
                    zip(choices, (code in succeeded, fact.url, event.order_code, event.charge_code), strict=True)
                )
                of_type = not (types or prefixes) or event.type in types or event.type.startswith(tuple(prefixes))
                is_wanted = filters.items() <= fields.items() and wanted in (None, about(event))
                if is_wanted and of_type and within(fact.started_at, window):
                    expected.append((event.published_at, code))
            given = dict.fromkeys(choices) | filters | {"types": types + prefixes, "updated": window, "account": wanted}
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
        for type, wanted in product((None, "charge.", *TYPES), (None, SCOPE.account, *CHILDREN)):
            for window in ((None, None), some_window(chance)):
                expected = sorted(
                    (event.created_at, event.id, str(event.digest))
                    for event in our_events.values()
                    if event.type.startswith(type or "") and within(event.created_at, window)
                    if wanted in (None, about(event))
                )
                feed = partial(session.events.feed, SCOPE, type, Codes(), window=window, account=wanted)
                found = [(each.created_at, each.id, str(each.digest)) for each in await paged(feed, 7)]
                assert found == expected[::-1], (type, wanted, window)


async def test_an_id_or_a_code_that_children_share_finds_only_the_account_that_is_asked_for(database):
    our_events, made = await stored_history(database, random.Random(4))
    searches = {
        "evt_1": Codes(event_id="evt_1"),
        "evt_5": Codes(event_id="evt_5"),  # its copies are another parent's
        "evt_2": Codes(any="evt_2"),
        "ch_1": Codes(charge="ch_1"),
        "or_1": Codes(any="or_1"),
    }
    page = {"window": (None, None), "after": None, "limit": 100}
    async with database.session() as session:
        for (code, codes), wanted in product(searches.items(), (None, SCOPE.account, "nobody", *CHILDREN)):
            expected = {
                key
                for key, event in our_events.items()
                if code in (event.id, event.charge_code, event.order_code) and wanted in (None, about(event))
            }
            assert expected or wanted not in CHILDREN or code == "evt_5"
            events, _ = await session.events.feed(SCOPE, None, codes, account=wanted, **page)
            assert {(each.id, each.digest) for each in events} == expected, (code, wanted)
            attempts, _ = await session.attempts.find(SCOPE, AttemptFilter(account=wanted), codes, **page)
            their_ids = {fact.id for fact in made if (fact.delivery.event_id, fact.delivery.digest) in expected}
            assert {each.id for each in attempts} == their_ids, (code, wanted)


async def test_the_feed_shows_an_id_once_however_many_bodies_it_was_published_with(database):
    await store(database, [accepted("evt_1", 1000, order="or_1"), accepted("evt_1", 2000, order="or_1", status="x")])
    async with database.session() as session:
        for order_code in (None, "or_1"):
            codes = Codes(order=order_code)
            found, _ = await session.events.feed(SCOPE, None, codes, window=(None, None), after=None, limit=10)
            assert [(each.id, each.created_at) for each in found] == [("evt_1", 1000)]


def copied(child, number, event_id):
    event = accepted(event_id, 1000 + number, account=child, type=TYPES[number % 3])
    copy, endpoints = copy_for(PARENT, event, None)
    return [event, copy, *(finished(copy, each, 1000 + number, "failed") for each in endpoints)]


async def entries_read_to_list(database, wanted):
    async with database.transaction() as connection:
        session, page = session_on(connection), {"after": None, "limit": 5, "account": wanted}
        before, ever = await connection.fetchval(_ENTRIES_READ), (None, None)
        for codes in (Codes(), Codes(event_id="evt_1")) if wanted != SCOPE.account else [Codes()]:
            found = [
                await session.events.feed(SCOPE, None, codes, window=ever, **page),
                await session.attempts.find(
                    SCOPE, AttemptFilter(account=wanted), codes, window=ever, after=None, limit=5
                ),
                await session.deliveries.find(
                    SCOPE, codes, types=[], succeeded=None, urls=[], updated=ever, skip=0, **page
                ),
            ]
            assert [len(each.items) for each in found] == [1, 3, 3]
        return await connection.fetchval(_ENTRIES_READ) - before


async def test_listing_one_account_reads_no_row_of_the_other_children(database):
    own = accepted("evt_1", 1100)
    await store(database, [fact for number in range(12) for fact in copied("bia", number, f"evt_{number}")])
    await store(database, [*copied("ana", 100, "evt_1"), own, *(finished(own, each, 1100) for each in ENDPOINTS)])
    assert await entries_read_to_list(database, "ana")  # the answer is the same before the indexes are built
    await index(database)
    before = {each: await entries_read_to_list(database, each) for each in ("ana", SCOPE.account)}
    await store(database, [fact for number in range(200) for fact in copied(f"child_{number}", number, "evt_1")])
    for wanted, read in before.items():
        assert 0 < await entries_read_to_list(database, wanted) < read + 100

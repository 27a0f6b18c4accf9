"""Streams never run out of numbers, and a listing reads little however many streams its seller has."""

from functools import partial

import pytest
from msgspec.structs import replace

from reenvio.history.rows import AttemptFilter, Codes
from reenvio.history.writing.streams import MOST_UNBUNDLED
from reenvio.model.times import DAY
from reenvio.model.urls import Url
from tests.storage.history_tables import purge
from tests.support.facts import ENDPOINTS, SCOPE, accepted, finished, store
from tests.support.format_samples import SAMPLES
from tests.support.histories import opened_database, session_on
from tests.support.tables import connected

LAST_NUMBER = 2**31 - 1
EVER = None, None
_COUNTER = "select last_value from streams_id_seq"
_INDEX_READS = """
select sum(pg_stat_get_xact_numscans(oid) + pg_stat_get_xact_tuples_returned(oid)) from pg_class where relkind = 'i'
"""
# The samples have few streams, so these take the places of each scope's unbundled ones.
_EARLIER_STREAMS = f"""
insert into streams (id, fingerprint, last_period, scope, event_type) overriding system value
select -row_number() over (), convert_to(scope || n, 'utf8'), 0, scope, 'a' || n
from (select distinct scope from streams) as scopes, generate_series(1, {MOST_UNBUNDLED}) as n
"""


def of_types(names, at=DAY):
    return [accepted(f"evt_{name}_{at}", at, type=f"type.{name}") for name in names]


async def stored_types(database):
    return sorted(type for (type,) in await database.fetch("select type from event_view where scope = 'live:loja'"))


async def test_neither_a_new_period_nor_a_new_postback_url_takes_a_number(database):
    async def deliver(day):
        [event] = of_types("a", day * DAY)
        await store(database, [event, replace(finished(event, None, day * DAY), url=f"https://example.com/{day}")])
        return await database.fetch(_COUNTER)

    assert await deliver(1) == await deliver(10) == await deliver(20)


async def test_the_numbers_of_expired_streams_are_used_again_and_no_others(database):
    await database.fetch("select setval('streams_id_seq', $1)", LAST_NUMBER)
    await store(database, of_types("ab") + of_types("cd", 40 * DAY))
    expired = await database.fetch("select stream from event_rows where created_at = $1 order by 1", DAY)
    while await purge(database, 41 * DAY, 30 * DAY):
        pass

    await database.fetch("select setval('streams_id_seq', $1)", LAST_NUMBER)
    await store(database, of_types("efg", 41 * DAY))

    assert await stored_types(database) == [f"type.{name}" for name in "cdefg"]
    assert (await database.fetch("select stream from event_rows order by 1"))[:2] == expired


@pytest.mark.parametrize("sample", ["0.2.0", "0.3.0-variants"])
async def test_a_database_with_many_streams_and_one_number_left_is_migrated(new_database, enter, sample):
    settings = await new_database()
    async with connected(settings.database_url) as connection:
        await connection.execute((SAMPLES / sample / "postgres.sql").read_text(encoding="utf-8"))
        await connection.execute(f"{_EARLIER_STREAMS}; select setval('streams_id_seq', {LAST_NUMBER - 1})")
        before = await connection.fetch("select scope, id from attempt_view order by created_at desc, id desc")
    database = await enter(opened_database(settings, size=1, timeout=30))

    await database.schema.migrate()
    await store(database, of_types("abc"))

    assert await stored_types(database) == ["type.a", "type.b", "type.c"]
    for view in ("event_view", "attempt_view", "delivery_view"):
        assert not await database.fetch(f"select from {view} where (endpoint_bundle is null) <> (scope = 'live:loja')")
    mode, account = before[0]["scope"].split(":")
    async with database.session() as session:
        for wanted in (AttemptFilter(), AttemptFilter(event_type="*")):
            scope = SCOPE._replace(account=account, mode=mode)
            found, _ = await session.attempts.find(scope, wanted, Codes(), window=EVER, after=None, limit=100)
            assert [each.id for each in found] == [id_ for of, id_ in before if of == before[0]["scope"]]


def listings(session):
    def attempts(**wanted):
        return partial(session.attempts.find, SCOPE, AttemptFilter(**wanted), Codes(), window=EVER)

    def deliveries(**wanted):
        given = {"types": (), "succeeded": None, "urls": (), "updated": EVER, "skip": 0} | wanted
        return partial(session.deliveries.find, SCOPE, Codes(), **given)

    return [
        attempts(),
        attempts(status="success", resolved=True, kind="endpoint"),
        attempts(event_type="type."),
        attempts(event_type="type.7"),
        attempts(endpoint_id="we_7"),
        attempts(endpoint_id="we_7", event_type="type."),
        deliveries(),
        deliveries(types=["type."], updated=(DAY, None)),
        deliveries(urls=["https://example.com/7"]),
        deliveries(urls=["https://example.com/7"], types=["type."]),
    ]


async def test_a_listing_reads_fewer_index_entries_than_its_seller_has_streams(database):
    endpoints = [replace(ENDPOINTS[0], id=f"we_{n}", url=Url(f"https://example.com/{n}")) for n in range(100)]
    events = [event for n in range(200) for event in of_types([n], DAY + n * 1_500_000)]
    attempts = [finished(event, to, event.accepted_at + n) for event in events for n, to in enumerate(endpoints)]
    await store(database, events + attempts)

    async with database.transaction() as connection:
        for find in listings(session_on(connection)):
            after = None
            for _ in range(2):
                before = await connection.fetchval(_INDEX_READS)
                page, after = await find(after=after, limit=50)
                assert len(page) == 50
                assert await connection.fetchval(_INDEX_READS) - before < len(attempts), find

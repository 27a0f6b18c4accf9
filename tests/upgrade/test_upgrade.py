"""What real runs of each release stored opens whole, with the same delivery codes, and what they owed is sent once.

The upgrade follows the changelog's steps, with a Reenvio that is installed outside the checkout.
"""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from reenvio.cli.local.process import Process
from reenvio.history.writing import periods
from reenvio.model.times import HOUR, format_time
from reenvio.runtime.clock import now
from tests.support.events import produce_in_order
from tests.support.format_samples import holds
from tests.support.paths import DELIVERIES, EVENTS, REPLAYS
from tests.support.receiver import Receiver, event_ids
from tests.support.refusals import one_line
from tests.support.release import COMMITS, install_release
from tests.support.replays import EVER, recover
from tests.support.stack import Stack, environment, run
from tests.support.tables import connected, contents, empty_database
from tests.support.topics import create_topic
from tests.support.waiting import eventually
from tests.upgrade import stored
from tests.upgrade.databases import comparable_rows, copy_of_database, dictionaries_in_use
from tests.upgrade.stored import BUYER, OWN_TOPIC, History, Owed, Undelivered, assert_has_its_codes

pytestmark = pytest.mark.slow

HALF_WAY = "0.1.0 beside the tables of 0.2.0"
INSTALLED_FROM = {"0.1.0": "git", "0.2.0": "wheel", HALF_WAY: "wheel"}
TRAINED_FROM = 300  # bodies. Those that were stored before there were so many have no dictionary.
_WAITING = "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"


@pytest.fixture(scope="module", params=[*COMMITS, HALF_WAY])
async def old(request, brokers, postgres_url, packages, tmp_path_factory):
    """What a release stored with all roles but the scheduler, after an upgrade whose first `migrate` was killed."""
    release = await install_release(request.param.split()[0])
    new = await packages.installed(INSTALLED_FROM[request.param])
    settings = {"partitions": 4, "delivery_timeout": "30s", "deliver_from": format_time(now() - HOUR)}
    async with AsyncExitStack() as opened:
        folder = tmp_path_factory.mktemp("upgrade")
        stack = await opened.enter_async_context(
            Stack(brokers, postgres_url, folder, program=release.program, **settings)
        )
        await create_topic(brokers, stack.topic(OWN_TOPIC))
        stack.settings["event_topics"] = stack.topic(OWN_TOPIC)
        processes = await asyncio.gather(stack.serve("api"), stack.serve("fanout", "dispatcher", "projector"))
        old = await store(stack, release, lambda: opened.enter_async_context(Receiver()), request.param == HALF_WAY)
        assert await asyncio.gather(*(each.stop() for each in processes)) == [0, 0]
        assert all(each.unsent for each in (old.retries, old.held, old.replay))
        old.dictionaries = await dictionaries_in_use(stack, old.many) if release.version != "0.1.0" else None
        twin = await opened.enter_async_context(copy_of_database(stack, postgres_url))

        stack.program = new.program
        old.published_meanwhile = await old.meanwhile.produce()
        await kill_a_migrate(stack, has_copy=release.version == "0.1.0")
        await stack.serve("fanout")  # it needs no database, and may start early without being taken for an old one
        await stack.cli("migrate")
        await stack.cli("migrate", database_url=twin)
        old.after_kill, old.without_kill = await comparable_rows(stack.database_url), await comparable_rows(twin)
        old.dictionaries_after = await dictionaries_in_use(stack, old.many)
        await stack.serve("api", "dispatcher", "scheduler", "projector")
        if release.version == "0.1.0":
            await stack.cli("reseal")
        yield old


async def store(stack, release, new_receiver, is_half_way):
    old = SimpleNamespace(stack=stack, release=release, history=await History.store(stack, await new_receiver()))
    if is_half_way:
        later = await install_release("0.2.0")
        await run(*later.program, "migrate", env=environment(**stack.settings))
    old.meanwhile, old.meanwhile_receiver = await stack.seller(), await new_receiver()
    await old.meanwhile.add_endpoint(old.meanwhile_receiver.url)
    old.many = await stored.store_many(stack)
    old.undelivered = await Undelivered.store(stack, await new_receiver())
    old.erased = await stored.erase_one(stack, await new_receiver()) if release.version != "0.1.0" else None
    old.retries = await Owed.waiting_retries(stack, await new_receiver())
    old.answers = await answers(old)
    old.replay = await Owed.running_replay(stack, await new_receiver())
    old.held = await (Owed.parked_work if release.version == "0.1.0" else Owed.held_work)(stack, await new_receiver())
    return old


async def answers(old):
    feeds = {seller.account: await seller.every(EVENTS) for seller in (old.many, old.erased) if seller}
    return await old.history.answers() | feeds


async def kill_a_migrate(stack, *, has_copy):
    """Kill it after the first step of its copy or, if it has none, in the middle of its SQL."""
    async with connected(stack.database_url) as first, connected(stack.database_url) as second:
        await first.execute("begin")
        await (periods.exclude_writers(first) if has_copy else first.execute("table attempt_rows"))
        command, env = [*stack.program, "migrate"], environment(**stack.settings)
        migrate = Process("migrate", command, log=stack.folder / "migrate.log", env=env)
        try:
            await eventually(lambda: stack.sql(_WAITING), timeout=60)
            if has_copy:
                await second.execute("begin")
                next_in_line = asyncio.create_task(periods.exclude_writers(second))
                await eventually(lambda: stack.sql(_WAITING), lambda waiting: len(waiting) == 2)
                await first.execute("rollback")
                await next_in_line
                [(copied, total)] = await stack.sql("select count(*), (select count(*) from events) from event_rows")
                assert 500 < copied < total
        finally:
            await migrate.kill()


async def assert_same_answers(old):
    now = await answers(old)
    assert now.keys() == old.answers.keys()
    for path, then in old.answers.items():
        assert holds(now[path], then), (path, now[path], then)
    async with connected(old.stack.database_url) as connection:
        tables = await contents(connection)
    assert "events" not in tables
    assert BUYER not in str(tables)


async def test_the_api_gives_the_same_answers(old):
    await assert_same_answers(old)


async def test_a_killed_migrate_ends_with_the_same_rows_as_one_that_was_not(old):
    assert len(old.without_kill["event_rows"]) > stored.MANY
    assert old.after_kill.keys() == old.without_kill.keys()
    for table, rows in old.without_kill.items():
        assert old.after_kill[table] == rows, table


async def test_bodies_that_were_compressed_with_a_trained_dictionary_are_read(old):
    if old.release.version != "0.1.0":  # which compressed nothing: its bodies get a dictionary as they are copied
        assert old.dictionaries_after == old.dictionaries
    assert stored.MANY - TRAINED_FROM < old.dictionaries_after.total() <= stored.MANY
    before, after = old.answers[old.many.account], await old.many.every(EVENTS)
    assert [event["data"] for event in after] == [event["data"] for event in before]
    assert len({event["data"]["object"]["id"] for event in after}) == stored.MANY


async def test_waiting_retries_held_work_and_a_running_replay_are_sent_once(old):
    await asyncio.gather(
        old.retries.assert_all_arrives(old.release, attempt=2),
        old.held.assert_all_arrives(old.release, attempt=1),
        old.replay.assert_all_arrives(old.release, attempt=2),
    )


async def test_an_event_that_was_published_while_nothing_ran_is_sent(old):
    await old.meanwhile.attempts()
    assert event_ids(old.meanwhile_receiver) == [old.published_meanwhile["id"]]


async def test_a_resend_a_replay_and_a_backfill_keep_the_codes(old, receiver):
    it, seller = old.undelivered, old.undelivered.seller
    first, _ = await seller.attempts(2)
    await seller.post(f"{DELIVERIES}/{first['code']}/resend")
    assert await recover(seller) == (1, 1, 0)
    await old.stack.admin.post(REPLAYS, EVER | {"account": seller.account, "mode": "test", "include_too_old": True})
    await seller.attempts(5)
    assert sorted(event_ids(it.receiver)) == sorted(event["id"] for event in (*it.dead, it.too_old))
    await assert_has_its_codes(old.release, seller, it.endpoint, it.receiver.requests)
    assert [each["success"] for each in (await seller.get(DELIVERIES))["data"]] == [True] * 3

    added = await seller.add_endpoint(receiver.url, events=["charge.*"])
    await recover(seller, endpoint_id=added["id"], backfill=True)
    assert {event["id"] for event in it.dead} <= set(event_ids(receiver))
    await assert_has_its_codes(old.release, seller, added, receiver.requests)
    await seller.delete(f"/v1/me/webhook-endpoints/{added['id']}")


async def test_an_event_that_the_release_routed_is_a_repeat_and_one_that_it_dropped_is_sent(old):
    it, seller = old.undelivered, old.undelivered.seller
    before = len(it.receiver.requests)
    await produce_in_order(seller, *it.dead, it.dropped, last := seller.event())
    sent = (await it.receiver.received(before + 2))[before:]
    assert {(each.json["id"], each.json["type"]) for each in sent} == {
        (each["id"], each["type"]) for each in (it.dropped, last)
    }
    assert len(await seller.every(EVENTS, type="charge.paid")) == 4
    assert await old.stack.read("rejected") == []


async def test_a_rebuild_gives_the_same_answers_and_codes(old, receiver):
    await empty_database(old.stack)
    await old.stack.cli("rebuild")
    await assert_same_answers(old)

    seller = old.retries.seller
    added = await seller.add_endpoint(receiver.url)
    assert await recover(seller, endpoint_id=added["id"], backfill=True) == (stored.RETRIES, stored.RETRIES, 0)
    await assert_has_its_codes(old.release, seller, added, receiver.requests)


async def test_secrets_and_a_program_with_the_release_s_client_still_work(old):
    stack, python = old.stack, old.release.python
    await old.history.assert_secrets_still_work()
    seller = await stack.seller()
    arguments = stack.url, stack.admin.token, seller.account, seller.token, stack.brokers, stack.topic("events")
    client = await run(python, "-I", Path(__file__).with_name("old_client.py"), *arguments)
    assert Path(client.stdout.strip()).is_relative_to(Path(python).parents[1])


@pytest.mark.parametrize("version", COMMITS)
async def test_migrate_refuses_while_the_release_runs_and_then_lists_shared_urls(version, packages, new_stack):
    new = await packages.installed(INSTALLED_FROM[version])
    stack = await new_stack(program=(await install_release(version)).program, kafka_session_timeout="6s")
    with_database, dispatcher = await asyncio.gather(stack.serve("api", "projector"), stack.serve("dispatcher"))
    sellers = [await stack.seller("live") for _ in range(2)]
    endpoints = [await seller.add_endpoint("https://127.0.0.1/pix", enabled=False) for seller in sellers]
    stack.program, applied = new.program, await stack.sql("table migrations")

    assert "connection(s) to the database" in one_line(await stack.cli("migrate", check=False))
    await with_database.stop()
    assert f"1 member(s) of the group {stack.topic('dispatcher')}" in one_line(await stack.cli("migrate", check=False))
    assert await stack.sql("table migrations") == applied

    await dispatcher.kill()
    [line] = [line for line in (await stack.cli("migrate")).stdout.splitlines() if "https://127.0.0.1/pix" in line]
    assert all(f"{seller.account} ({its['id']})" in line for seller, its in zip(sellers, endpoints, strict=True))

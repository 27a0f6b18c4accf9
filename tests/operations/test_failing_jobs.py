"""A background job that fails says so, and one replay, rule or table does not hold up the others."""

import json
from contextlib import asynccontextmanager

import pytest

from reenvio.model.types import Scope
from tests.support.events import in_the_feed
from tests.support.histories import session_on
from tests.support.paths import CANCELLATIONS, ERASURES
from tests.support.prometheus import prometheus, shipped_rules
from tests.support.receiver import Gate
from tests.support.replays import done, miss, start
from tests.support.stack import Stack
from tests.support.tables import connected
from tests.support.waiting import eventually

_WAITING = "from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"
_FAIL = """
create function fail() returns trigger language plpgsql as $$
begin raise 'made to fail' using errcode = 'undefined_table'; end
$$
"""


@pytest.fixture(scope="module")
async def own(brokers, postgres_url, tmp_path_factory):
    async with Stack(brokers, postgres_url, tmp_path_factory.mktemp("jobs")) as stack:
        await stack.sql(_FAIL)
        await stack.serve()
        yield stack


@asynccontextmanager
async def failing(stack, change, table, condition):
    """Make Postgres refuse a change, with an error that an outage can also give."""
    await stack.sql(
        f"create trigger fail before {change} on {table} for each row when ({condition}) execute function fail()"
    )
    yield
    await stack.sql(f"drop trigger fail on {table}")


async def reported(stack, job, cause="made to fail", **fields):
    """Wait until the failure has been logged and counted."""
    [process] = stack.processes
    wanted = {"event": "a background job failed", "job": job, **fields}.items()

    def lines():
        logged = [json.loads(line) for line in process.output().splitlines() if cause in line]
        return [line for line in logged if wanted <= line.items()]

    await eventually(lines)
    async with stack.http.get(f"{process.url}/metrics", headers=stack.admin.headers) as answer:
        [line] = [each for each in (await answer.text()).splitlines() if f'failures_total{{name="{job}"}}' in each]
    assert float(line.split()[-1]) >= 1


async def erase(seller, event):
    body = {"account": seller.account, "mode": "test", "event_ids": [event["id"]]}
    return f"{ERASURES}/{(await seller.stack.admin.post(ERASURES, body, expect=202))['id']}"


async def is_done(stack, erasure):
    return (await stack.admin.get(erasure))["status"] == "done"


async def test_a_replay_whose_query_hangs_and_times_out_does_not_stop_later_ones(own, receiver, new_receiver):
    unlucky, other, gate = await own.seller(), await own.seller(), Gate()
    await miss(unlucky, 3, await new_receiver(gate))
    await miss(other, 3, receiver)
    stuck = await start(unlucky)
    await gate.holding(3)
    async with connected(own.database_url) as database, database.transaction():
        await session_on(database).lock(Scope(unlucky.account, "test"))
        gate.open()
        await eventually(lambda: own.sql(f"select {_WAITING}"))
        assert await done(other, await start(other)) == (3, 3, 0)
        await eventually(lambda: own.sql(f"select pg_cancel_backend(pid) {_WAITING}"))  # as its time limit would
        await reported(own, "replays", "canceling statement", part=stuck["id"])
    assert await done(unlucky, stuck) == (3, 3, 0)


async def test_an_erasure_that_fails_stays_running_and_those_beside_and_after_it_are_done(own):
    seller = await own.seller()
    unlucky, beside, later = [await in_the_feed(seller, await seller.publish()) for _ in range(3)]
    async with failing(own, "update", "event_rows", f"new.id = '{unlucky['id']}'"):
        async with connected(own.database_url) as database, database.transaction():
            await database.execute("lock table positions")  # so that the two are swept together
            stuck, second = await erase(seller, unlucky), await erase(seller, beside)
        await reported(own, "sweep")
        await eventually(lambda: is_done(own, second))
        third = await erase(seller, later)
        await eventually(lambda: is_done(own, third))
        assert not await is_done(own, stuck)
    await eventually(lambda: is_done(own, stuck))


async def test_an_erasure_does_not_wait_for_one_that_hangs(own):
    seller = await own.seller()
    unlucky, later = [await in_the_feed(seller, await seller.publish()) for _ in range(2)]
    async with connected(own.database_url) as database, database.transaction():
        await database.execute("select from event_rows where id = $1 for update", unlucky["id"])
        stuck = await erase(seller, unlucky)
        await eventually(lambda: own.sql(f"select {_WAITING}"))
        second = await erase(seller, later)
        await eventually(lambda: is_done(own, second))
        assert not await is_done(own, stuck)
    await eventually(lambda: is_done(own, stuck))


async def test_an_erasure_does_not_wait_for_other_kinds_of_sweep_that_hang(own):
    seller, *closing = [await own.seller() for _ in range(3)]
    events = [await in_the_feed(each, await each.publish()) for each in (*closing, seller, seller, seller)]
    *unlucky, later = events
    async with connected(own.database_url) as database, database.transaction():
        await database.execute("select from event_rows where id = any($1) for update", [each["id"] for each in unlucky])
        for each in closing:
            await own.admin.delete(f"/v1/admin/accounts/{each.account}", expect=202)
        for hanging, event in enumerate(unlucky[2:], 3):
            body = {"reason": "wrong", "account": seller.account, "event_ids": [event["id"]]}
            await own.admin.post(CANCELLATIONS, body, expect=201)
            await eventually(lambda: own.sql(f"select {_WAITING}"), lambda rows, count=hanging: len(rows) == count)
        erasure = await erase(seller, later)
        await eventually(lambda: is_done(own, erasure))
    await eventually(lambda: own.sql("select from sweeps"), lambda rows: not rows)


@pytest.mark.slow
async def test_the_audit_s_copy_and_one_table_s_purge_fail_aloud_while_the_other_tables_are_purged(own):
    async with failing(own, "delete", "requests", "true"), failing(own, "insert", "audit", "true"):
        await own.seller()
        await own.sql("insert into requests values (0, true, 'att_old', 'live:loja', 'hook_old', '')")
        await own.sql("insert into activity values (0, 1, 0, 0, 0, 0, 0, 'live:loja', '')")
        await reported(own, "purge", part="requests")
        await reported(own, "audit")
        await eventually(lambda: own.sql("select from activity where hour = 0"), lambda rows: not rows)
    await eventually(lambda: own.sql("select from requests where id = 'att_old'"), lambda rows: not rows, timeout=60)


@pytest.mark.slow
async def test_a_job_that_keeps_failing_fires_an_alert(new_stack, tmp_path, enter):
    stack = await new_stack()
    await stack.sql(_FAIL)
    await stack.serve()
    alerts = await enter(prometheus(stack, shipped_rules(), tmp_path))
    await alerts.until_firing()
    async with failing(stack, "insert", "audit", "true"):
        await stack.seller()
        await alerts.until_firing(("ReenvioJobFailing", None))

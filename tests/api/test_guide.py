"""The examples of docs/sellers.md, run as they are printed. Its receivers have a file of their own."""

import json
import os
import re
import runpy
import sqlite3
import sys
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path

import pytest

from reenvio.cli.local.ports import free_port
from reenvio.cli.local.process import Process
from tests.support.attempts import finished
from tests.support.events import produce_in_order
from tests.support.exports import rows_of
from tests.support.guide import SELLERS_EXAMPLES
from tests.support.marketplace import Marketplace
from tests.support.paths import ATTEMPTS, ENDPOINTS
from tests.support.programs import program
from tests.support.stack import run


@pytest.fixture
def examples(tmp_path):
    for name, code in SELLERS_EXAMPLES.items():
        (tmp_path / name).write_text(code, encoding="utf-8")
    return tmp_path


@pytest.fixture
async def env(seller, receiver, examples, monkeypatch):
    monkeypatch.chdir(examples)
    folders = [str(Path(each).parent) for each in (sys.executable, await program("curl"))]
    given = {"REENVIO_URL": seller.stack.url, "REENVIO_API_KEY": seller.token, "WEBHOOK_URL": receiver.url}
    return os.environ | given | {"PATH": os.pathsep.join([*folders, os.environ["PATH"]]), "TZ": "UTC"}


def command(name):
    return ["sh" if name.endswith(".sh") else sys.executable, name]


@pytest.fixture
def run_example(env):
    async def output_of(name, **more):
        return (await run(*command(name), env=env | more)).stdout

    return output_of


async def die(seller, receiver, count):
    receiver.answer(500)
    await seller.add_endpoint(receiver.url, max_attempts=1)
    ids = [(await seller.publish())["id"] for _ in range(count)]
    await seller.attempts(count)
    receiver.requests.clear()
    return ids


def test_every_example_is_run():
    tests = Path(__file__).read_text() + Path(__file__).with_name("test_guide_receivers.py").read_text()
    assert [name for name in SELLERS_EXAMPLES if f'"{name}"' not in tests] == []


async def test_the_five_minute_path(seller, catalogue, env, run_example, examples, enter):
    async def start(name, **more):
        process = Process(name, command(name), log=examples / f"{name}.log", env=env | {"PORT": port} | more)
        stopping.push_async_callback(process.kill)
        return process

    stopping, port = await enter(AsyncExitStack()), str(free_port())
    assert list(SELLERS_EXAMPLES)[:4] == ["types.sh", "forward.sh", "example.sh", "register.sh"]
    assert {each["type"]: each["example"] for each in json.loads(await run_example("types.sh"))["data"]} == catalogue

    listen = await start("forward.sh")
    await listen.wait_until_logged("whsec_")
    server = await start("receiver.py", WEBHOOK_SECRET=re.search(r"whsec_\S+", listen.output())[0])
    await server.wait_until_logged("Listening")
    event_id = json.loads(await run_example("example.sh"))["id"]
    await listen.wait_until_logged(f"charge.paid {event_id} -> 204")
    assert f"got charge.paid {event_id}" in server.output()

    live, registering = seller.in_mode("live"), {"WEBHOOK_URL": f"http://127.0.0.1:{port}/webhooks"}
    made, again = [
        json.loads(await run_example("register.sh", REENVIO_API_KEY=live.token, **registering)) for _ in "12"
    ]
    assert (again, "warnings" in made, len(await live.every(ENDPOINTS))) == (made, False, 1)
    assert (await finished(live, await live.post(f"{ENDPOINTS}/{made['id']}/ping")))["status_code"] == 400
    await server.kill()
    server = await start("receiver.py", WEBHOOK_SECRET=made["secret"])
    await server.wait_until_logged("Listening")
    await live.publish()
    await live.attempts(status="success", event_type="charge.paid")


async def test_the_filter_lets_only_large_pix_payments_through(seller, receiver, run_example):
    await run_example("filter.sh")
    charges = [("pix", 9999), ("boleto", 10000), ("pix", 10000)]
    events = [seller.event(data={"object": {"method": method, "amount": amount}}) for method, amount in charges]
    await produce_in_order(seller, *events)
    assert [attempt["event_id"] for attempt in await seller.attempts()] == [events[2]["id"]]


async def test_the_export_has_the_day_s_failures(seller, receiver, run_example, examples):
    await die(seller, receiver, 2)
    began_today = await seller.every(ATTEMPTS, **{"from": time.strftime("%F", time.gmtime())})
    await run_example("export.sh")
    assert [row["id"] for row in rows_of((examples / "failures.csv").read_bytes())] == [
        row["id"] for row in began_today
    ]


async def test_a_webhook_that_comes_twice_ships_once(seller, receiver, examples):
    await seller.add_endpoint(receiver.url)
    event = await seller.publish()
    [attempt] = await seller.attempts()
    await seller.post(f"/v1/webhook-events/{attempt['code']}/resend")
    db = sqlite3.connect(":memory:")
    db.executescript("create table seen (id primary key); create table shipments (charge)")

    for request in await receiver.received(2):
        runpy.run_path(examples / "handle.py")["handle"](db, request.json)

    assert db.execute("select * from shipments").fetchall() == [(event["data"]["object"]["id"],)]
    db.close()


async def test_children_that_share_ids_each_ship(stack, receiver, examples):
    market = await Marketplace.open(stack, receiver)
    for each in (market.child, market.sibling):
        await each.publish(id="evt_1", data={"object": {"id": "ch_1"}})
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("create table seen (id primary key); create table shipments (charge)")
        for request in await receiver.received(2):
            runpy.run_path(examples / "handle.py")["handle"](db, request.json)
        assert db.execute("select * from shipments").fetchall() == [("ch_1",)] * 2


async def test_the_replay_sends_what_died(seller, receiver, run_example):
    ids = await die(seller, receiver, 3)
    receiver.answer(200)
    assert await run_example("replay.py") == "3 to send\n3 delivered, 0 failed\n"
    assert sorted(request.json["id"] for request in receiver.requests) == sorted(ids)


async def test_the_sweep_resends_each_once_across_pages(seller, receiver, run_example):
    ids = await die(seller, receiver, 12)
    receiver.answer(200, 503, 200)
    assert re.fullmatch(r"hook_\w+ The receiver answered 503.\n", await run_example("sweep.py"))
    assert sorted(request.json["id"] for request in receiver.requests) == sorted(ids)


async def test_the_rehearsal_pays_a_charge_in_silence(seller, receiver, run_example):
    await seller.add_endpoint(receiver.url)
    assert (await run_example("rehearse.sh")).endswith('{"id":"ch_1","status":"paid"}')
    [event] = await seller.every("/v1/events")
    assert (await seller.get(f"/v1/events/{event['id']}"))["not_sent_reason"] == "deliver_false"

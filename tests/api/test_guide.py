"""The examples of docs/sellers.md, run as they are printed."""

import json
import os
import re
import runpy
import sqlite3
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from reenvio.cli.local.ports import free_port, is_free
from reenvio.cli.local.process import Process
from reenvio.model.signing import signature
from tests.support.attempts import finished
from tests.support.events import produce_in_order
from tests.support.exports import rows_of
from tests.support.paths import ATTEMPTS, ENDPOINTS
from tests.support.programs import program
from tests.support.stack import run
from tests.support.waiting import eventually

GUIDE = (Path(__file__).parents[2] / "docs" / "sellers.md").read_text(encoding="utf-8")
EXAMPLES = {name: code for code, name in re.findall(r"```(?:sh|python|js)\n((?:#|//) (\S+)\n.*?)```", GUIDE, re.DOTALL)}


@pytest.fixture
def examples(tmp_path):
    for name, code in EXAMPLES.items():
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


def test_every_example_is_run_here():
    assert len(EXAMPLES) == len(re.findall(r"```(?:sh|python|js)\n", GUIDE))
    assert [name for name in EXAMPLES if f'"{name}"' not in Path(__file__).read_text()] == []


async def test_the_five_minute_path(seller, catalogue, env, run_example, examples, enter):
    async def start(name, **more):
        process = Process(name, command(name), log=examples / f"{name}.log", env=env | {"PORT": port} | more)
        stopping.push_async_callback(process.kill)
        return process

    stopping, port = await enter(AsyncExitStack()), str(free_port())
    assert list(EXAMPLES)[:5] == ["types.sh", "forward.sh", "receiver.py", "example.sh", "register.sh"]
    types = {each["type"]: each["example"] for each in json.loads(await run_example("types.sh"))["data"]}

    listen = await start("forward.sh")
    await listen.wait_until_logged("whsec_")
    server = await start("receiver.py", WEBHOOK_SECRET=re.search(r"whsec_\S+", listen.output())[0])
    event_id = json.loads(await run_example("example.sh"))["id"]
    await listen.wait_until_logged(f"charge.paid {event_id} -> 200")
    assert f"got charge.paid {types['charge.paid']}" in server.output()

    live, registering = seller.in_mode("live"), {"WEBHOOK_URL": f"http://127.0.0.1:{port}/webhooks"}
    made, again = [
        json.loads(await run_example("register.sh", REENVIO_API_KEY=live.token, **registering)) for _ in "12"
    ]
    assert (again, "warnings" in made, len(await live.every(ENDPOINTS))) == (made, False, 1)
    assert (await finished(live, await live.post(f"{ENDPOINTS}/{made['id']}/ping")))["status_code"] == 400
    await server.kill()
    await start("receiver.py", WEBHOOK_SECRET=made["secret"])
    await eventually(lambda: not is_free(int(port)), what="the live server to listen")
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


async def test_python_and_node_accept_what_was_sent_and_nothing_else(seller, receiver, examples, run_example):
    endpoint = json.loads(await run_example("register.sh"))
    old, new = endpoint["secret"], (await seller.post(f"{ENDPOINTS}/{endpoint['id']}/rotate-secret"))["secret"]
    await seller.publish(data={"object": {"id": "ch_1", "name": "Conceição"}})
    [request] = await receiver.received()
    body, header, stale = request.body.decode(), request.headers["X-Signature"], int(time.time()) - 400
    genuine = [(body, header, old), (body, header, new)]
    forged = [
        (f"{body} ", header, new),
        (body, header, "another secret"),
        (body, f"t={stale},v1={signature(new.encode(), stale, request.body)}", new),
        *((body, junk, new) for junk in ("", "t=1", "t=x,v1=zz", "t=ç,v1=ç,,")),
    ]
    cases, expected = genuine + forged, [True] * len(genuine) + [False] * len(forged)

    is_genuine = runpy.run_path(examples / "verify.py")["is_genuine"]
    assert [is_genuine(text.encode(), *rest) for text, *rest in cases] == expected
    driver = f"""
        const {{ isGenuine }} = await import({json.dumps((examples / "verify.mjs").as_uri())});
        console.log(JSON.stringify({json.dumps(cases)}.map(([text, ...rest]) => isGenuine(Buffer.from(text), ...rest))))
    """
    assert (
        json.loads((await run(await program("node"), "--input-type=module", stdin=driver.encode())).stdout) == expected
    )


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

"""Each page of the console, with 200,000 sellers and 5 million attempts."""

import json
import statistics
import time

import asyncpg

from reenvio.model.times import HOUR, format_time
from reenvio.runtime.clock import now
from tests.benchmarks import history
from tests.support.pages import Visitor
from tests.support.waiting import eventually

SELLERS, ATTEMPTS, REPEATS, MOST_MS = 200_000, 5_000_000, 21, 200


async def measure(rig):
    async with rig.stack() as stack:
        dead = await _fill(rig, stack)
        await stack.serve()
        await eventually(lambda: stack.admin.get("/v1/admin/audit"), timeout=600)
        pages = await _pages(stack, dead)
        began, admin = time.perf_counter(), await Visitor.by_token(stack.admin)
        await eventually(lambda: admin.request("GET", "/console"), lambda page: b'id="roles"' in page.body)
        rig.report("from signing in until the status has its figures", f"{time.perf_counter() - began:.1f} s")
        csrf = await admin.csrf()
        for name, (path, form) in pages.items():
            times = [await _milliseconds(admin, path, form and form | {"csrf": csrf}) for _ in range(REPEATS)]
            median = statistics.median(times)
            figure = f"{median:.0f} ms; the first took {times[0]:.0f} and the slowest {max(times):.0f}"
            rig.report(name, figure, target=f"{MOST_MS} ms", met=median < MOST_MS)


async def _fill(rig, stack):
    """Returns a dead delivery of the seller who has half of the history."""
    count, file = rig.sized(SELLERS), rig.folder / "sellers.jsonl"
    endpoints = [{"id": f"we_{number}", "mode": "live", "url": rig.nginx.url} for number in range(5)]
    with file.open("w") as lines:
        print(json.dumps({"id": "big", "name": "Grande Magazine", "endpoints": endpoints}), file=lines)
        for number in range(count):
            seller = {"id": f"loja_{number}", "name": f"Comércio {number} Ltda", "endpoints": endpoints[:1]}
            print(json.dumps(seller), file=lines)
    await stack.cli("import", file, timeout=900)
    database = await asyncpg.connect(stack.database_url)
    try:
        await history.fill(database, rig.sized(ATTEMPTS), end=now(), sellers=count)
        return await database.fetchrow("select * from delivery_view where scope = 'live:big' and not succeeded limit 1")
    finally:
        await database.close()


async def _pages(stack, dead):
    """By name: a path, and the form if it is posted."""
    admin, hour = stack.admin, {"from": format_time(now() - HOUR), "to": format_time(now())}
    await stack.produce(*(b"junk %d" % number for number in range(1000)))
    for number in range(30):
        await admin.post("/v1/admin/pauses", {"account": f"loja_{number + 10}", "reason": "why"})
        await stack.operator("support")
    cancellation = await admin.post("/v1/admin/cancellations", hour | {"reason": "why", "event_type": "order.paid"})
    replay = await admin.post("/v1/admin/replays", hour | {"account": "loja_1"})
    erasure = await admin.post("/v1/admin/erasures", {"account": "big", "order_codes": ["or_2"]})
    await eventually(lambda: admin.get(f"/v1/admin/erasures/{erasure['id']}"), lambda now: now["events"])
    shown = {
        "status": "",
        "who is failing": "/failing",
        "search for an order": f"/search?q=or_{dead['digest']}",
        "search for a seller's id": "/search?q=loja_7",
        "search for a name that all have": "/search?q=comercio",
        "search for nothing that exists": "/search?q=nothing",
        "the largest seller": "/sellers/big/live",
        "a small seller": "/sellers/loja_1/live",
        "an attempt": f"/sellers/big/live/attempts/{dead['last_attempt_id']}",
        "a cancellation": f"/cancellations/{cancellation['id']}",
        "a replay": f"/replays/{replay['id']}",
        "an erasure": f"/erasures/{erasure['id']}",
        **{name: f"/{name}" for name in ("cancellations", "replays", "tokens", "audit")},
        **{f"the form for {name}": f"/{name}/new" for name in ("pauses", "cancellations", "replays", "erasures")},
        "the audit of one seller": "/audit?account=loja_7",
        "the audit of one actor": "/audit?actor=admin",
        "the count to close a small seller": "/sellers/loja_1/live/close",
        "the count to close the largest seller": "/sellers/big/live/close",
    }
    everybody = hour | {"everybody": "on"}
    return {name: (path, None) for name, path in shown.items()} | {
        "the count to cancel everybody's last hour": ("/cancellations/new", everybody | {"reason": "why"}),
        "the count to erase an order": ("/erasures/new", {"account": "big", "order_codes": "or_4"}),
        "the count to replay the largest seller's last hour": ("/replays/new", hour | {"account": "big"}),
        "the count to replay everybody's last hour": ("/replays/new", everybody),
    }


async def _milliseconds(visitor, path, form):
    began = time.perf_counter()
    answer = await visitor.request("POST" if form else "GET", f"/console{path}", data=form)
    assert answer.status == 200, (path, answer)
    assert b"is not answering" not in answer.body, path
    return (time.perf_counter() - began) * 1000

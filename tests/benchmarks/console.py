"""Each page of the console, with 200,000 sellers and 5 million attempts."""

import statistics
import time

from reenvio.model.times import HOUR, format_time
from tests.benchmarks import shared
from tests.support.pages import Visitor
from tests.support.stack import query
from tests.support.waiting import eventually

REPEATS, MOST_MS = 21, 200
_DEAD = "select * from delivery_view where scope = 'live:big' and not succeeded limit 1"


async def measure(rig):
    stack, url = await rig.shared(shared.many_sellers), (await rig.shared(shared.long_history)).database_url
    await shared.import_big(rig, stack)
    await stack.serve(database_url=url)
    await eventually(lambda: stack.admin.get("/v1/admin/audit"), timeout=600)
    [dead], [[end]] = await query(url, _DEAD), await query(url, "select max(accepted_at) from event_rows")
    pages = await _pages(stack, dead, end)
    began, admin = time.perf_counter(), await Visitor.by_token(stack.admin)
    await eventually(lambda: admin.request("GET", "/console"), lambda page: b'id="roles"' in page.body)
    rig.report.figure("from signing in until the status has its figures", f"{time.perf_counter() - began:.1f} s")

    csrf, times = await admin.csrf(), {}
    for name, (path, form) in pages.items():
        times[name] = [await _milliseconds(admin, path, form and form | {"csrf": csrf}) for _ in range(REPEATS)]
        rig.report.note(name, f"{statistics.median(times[name]):.0f} ms; the first took {times[name][0]:.0f}")
    counts = [name for name in pages if name.startswith("the count")]
    shown = [name for name in pages if name not in counts]
    for what, names in {f"{len(shown)} pages and searches": shown, **{name: [name] for name in counts}}.items():
        medians = sorted(statistics.median(times[name]) for name in names)
        span = f"{medians[0]:.0f} to " * (len(names) > 1) + f"{medians[-1]:.0f} ms"
        figure = f"{span}; the slowest request took {max(max(times[name]) for name in names):.0f}"
        rig.report.figure(what, figure, target=f"{MOST_MS} ms", met=medians[-1] < MOST_MS)


async def _pages(stack, dead, end):
    """By name: a path, and the form if it is posted. The last hour is that before `end`."""
    admin, hour = stack.admin, {"from": format_time(end - HOUR), "to": format_time(end)}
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
        "search for a name that all have": "/search?q=loja",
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

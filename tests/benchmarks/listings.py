"""Each listing through the API, at 5 million attempts against 500,000."""

import statistics
import time
from contextlib import AsyncExitStack

import asyncpg

from reenvio.history.rows import Listed
from reenvio.model.times import DAY, format_time
from reenvio.query.operations.paging import page_of
from reenvio.runtime.clock import now
from tests.benchmarks import history
from tests.support.api import Caller
from tests.support.pages import Visitor
from tests.support.release import install_release

SIZES = (500_000, 5_000_000)
REPEATS = 21
ATTEMPTS, DELIVERIES, FEED = "/v1/webhook-deliveries", "/v1/webhook-events", "/v1/events"


def _queries(middle):
    """By name: a path and its parameters. `middle` is a delivery from the middle of the history."""
    at, day_before = format_time(middle["created_at"]), format_time(middle["created_at"] - DAY)
    order, charge = {"order_code": f"or_{middle['digest']}"}, {"charge_code": f"ch_{middle['digest']}"}
    of_attempts = {
        "unfiltered": {},
        **{f"status={status}": {"status": status} for status in ("success", "failed", "dead")},
        "a common type": {"event_type": "charge.paid"},
        "a rare type": {"event_type": "charge.rare"},
        "a common endpoint": {"endpoint_id": "we_1"},
        "a rare endpoint": {"endpoint_id": "we_rare"},
        "postbacks": {"target": "postback"},
        "unresolved": {"resolved": "false"},
        "a mix that matches nothing": {"endpoint_id": "we_rare", "event_type": "charge.paid", "status": "dead"},
        "a day": {"from": day_before, "to": at},
    }
    of_deliveries = {
        "unfiltered": {},
        "unsuccessful": {"success": "false"},
        "a prefix": {"event": "charge."},
        "a rare type": {"event": "charge.rare"},
        "a common URL": {"url": "https://example.com/we_1"},
        "a rare URL": {"url": "https://example.com/we_rare"},
        "updated since": {"updated_since": at},
        "updated until": {"updated_until": at},
    }
    of_feed = {"unfiltered": {}, "a rare type": {"type": "charge.rare"}, "a day": {"from": day_before, "to": at}}
    cursor = page_of(Listed([], (middle["created_at"], "z")), dict).next_cursor
    queries = {}
    for label, path, filters, deep in (
        ("attempts", ATTEMPTS, of_attempts, {"cursor": cursor}),
        ("deliveries", DELIVERIES, of_deliveries, {"after": middle["code"]}),
        ("feed", FEED, of_feed, {"cursor": cursor}),
    ):
        for name, given in filters.items():
            queries[f"{label}, {name}"] = path, given
            queries[f"{label}, {name}, deep page"] = path, given | deep
        queries |= {f"{label}, an order": (path, order), f"{label}, a charge": (path, charge)}
    return queries | {
        "attempts, an event": (ATTEMPTS, {"event_id": middle["event_id"]}),
        "attempts, a delivery": (ATTEMPTS, {"code": middle["code"]}),
        "an attempt": (f"{ATTEMPTS}/{middle['last_attempt_id']}", {}),
        "an event": (f"{FEED}/{middle['event_id']}", {}),
        "a charge": (f"/v1/charges/{charge['charge_code']}", {}),
        "the operator's search": ("/v1/admin/events", order),
        "the dashboard's overview": ("/dashboard", {}),
    }


async def _prepare(stack, attempts):
    database = await asyncpg.connect(stack.database_url)
    try:
        events = await history.fill(database, attempts, end=now())
        middle = await database.fetchrow("select * from delivery_view where digest = $1", events // 4 * 2 + 2)
    finally:
        await database.close()
    await stack.serve("api")
    visitor = await Visitor.by_link(await stack.seller("live", id="big"))
    return Caller(stack, stack.admin.token, {"account": "big", **visitor.headers}), _queries(middle)


async def _milliseconds(caller, path, parameters):
    began = time.perf_counter()
    answer = await caller.request("GET", path, params=parameters)
    assert answer.status == 200, (path, parameters, answer)
    return (time.perf_counter() - began) * 1000


async def _medians(sides):
    """Yield each listing's name, and its median time on each side."""
    for name in sides[0][1]:
        rounds = [[await _milliseconds(caller, *queries[name]) for caller, queries in sides] for _ in range(REPEATS)]
        yield name, *map(statistics.median, zip(*rounds, strict=True))


async def measure(rig):
    async with AsyncExitStack() as opened:
        sides = [await _prepare(await opened.enter_async_context(rig.stack()), rig.sized(size)) for size in SIZES]
        async for name, small, large in _medians(sides):
            figure = f"{small:.1f} ms, then {large:.1f} ms ({large / small:.2f})"
            rig.report(name, figure, target="1.5 times, 50 ms", met=large <= 1.5 * small and large < 50)


async def against_release(rig):
    """Time the same listings in turn on another release's API and on this one."""
    program = (await install_release(rig.against)).program
    async with rig.stack(program=program) as released, rig.stack() as current:
        sides = [await _prepare(stack, rig.sized(SIZES[0])) for stack in (released, current)]
        speeds = sorted([(before / after, name) async for name, before, after in _medians(sides)])
    for speed, name in speeds[:5]:
        rig.report(f"  {name}", f"{speed:.2f}")
    middle = statistics.median(speed for speed, _ in speeds)
    figure = f"{middle:.2f}; single ones from {speeds[0][0]:.2f} to {speeds[-1][0]:.2f}"
    rig.report(f"the speed of {len(speeds)} listings, of {rig.against}", figure, target=0.95, met=middle >= 0.95)

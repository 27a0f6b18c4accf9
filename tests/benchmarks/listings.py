"""Each listing through the API: as the history grows, for a seller with many streams, and beside a release."""

import statistics
import time
from functools import partial

from reenvio.history.rows import Listed
from reenvio.model.times import DAY, format_time
from reenvio.query.operations.paging import page_of
from reenvio.runtime.clock import now
from tests.benchmarks import history, shared
from tests.benchmarks.comparing import alternate
from tests.support.api import Caller
from tests.support.pages import Visitor
from tests.support.ratios import ratio
from tests.support.release import install_release
from tests.support.stack import query

SHORT = 500_000  # attempts
WIDE = {"endpoints": 100, "types": 200}
REPEATS, MOST_MS = 21, 50
ATTEMPTS, DELIVERIES, FEED = "/v1/webhook-deliveries", "/v1/webhook-events", "/v1/events"
_MIDDLE = "select * from delivery_view where digest = (select max(digest) / 4 * 2 + 2 from event_rows)"


def usual_queries(middle):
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


async def _listings(rig, stack, endpoints=history.ENDPOINTS):
    """Start the API on a filled database. Return by name a function that times each listing."""
    [middle] = await query(stack.settings["database_url"], _MIDDLE)
    await shared.import_big(rig, stack, endpoints)
    await stack.serve("api")
    return timers(await caller_for_big(stack), usual_queries(middle))


async def caller_for_big(stack):
    """Return a caller of the seller's routes, of her dashboard and of the operator's routes."""
    visitor = await Visitor.by_key(Caller(stack, shared.KEYS_OF_BIG["live"]))
    return Caller(stack, stack.admin.token, {"account": "big", **visitor.headers})


def timers(caller, queries):
    return {name: partial(_milliseconds, caller, *request) for name, request in queries.items()}


async def _milliseconds(caller, path, parameters):
    began = time.perf_counter()
    answer = await caller.request("GET", path, params=parameters)
    assert answer.status == 200, (path, parameters, answer)
    return (time.perf_counter() - began) * 1000


async def _times(*sides):
    """Return by name each listing's times on each side."""
    times = {}
    for name in sides[0]:
        turns = {number: side[name] for number, side in enumerate(sides)}
        times[name] = list((await alternate(turns, rounds=REPEATS)).values())
    return times


def _report_slowest(rig, what, times):
    medians = {name: statistics.median(each) for name, each in times.items()}
    name, over = max(medians, key=medians.get), sum(each >= MOST_MS for each in medians.values())
    figure = f"at most {medians[name]:.0f} ms ({name}), median {statistics.median(medians.values()):.0f}"
    figure += f"; {over} take too long" if over else ""
    rig.report.figure(f"{len(times)} listings {what}", figure, target=f"{MOST_MS} ms", met=not over)


async def report_each(rig, what, listings):
    times = {name: own for name, [own] in (await _times(listings)).items()}
    for name, own in times.items():
        rig.report.note(name, f"{statistics.median(own):.1f} ms")
    _report_slowest(rig, what, times)


async def as_history_grows(rig):
    url = (await rig.shared(shared.long_history)).database_url
    async with rig.stack() as short, rig.stack(database_url=url) as long:
        await shared.long_history(rig, short, SHORT)
        times = await _times(await _listings(rig, short), await _listings(rig, long))
    growth = {name: ratio(large, small) for name, (small, large) in times.items()}
    for name, (small, large) in times.items():
        rig.report.note(name, f"{statistics.median(small):.1f} ms, then {statistics.median(large):.1f}: {growth[name]}")
    _report_slowest(rig, f"at {rig.sized(shared.ATTEMPTS):,} attempts", {name: each[1] for name, each in times.items()})
    name = max(growth, key=growth.get)
    what, figure = f"their time, of that at {rig.sized(SHORT):,}", f"at most {growth[name]} ({name})"
    rig.report.figure(what, figure, target=1.5, met=growth[name].estimate <= 1.5)


async def of_a_wide_seller(rig):
    async with rig.stack() as stack:
        await history.fill(stack.database_url, rig.sized(SHORT), end=now(), **WIDE)
        await history.bundle(stack.database_url)
        what = "with {endpoints} endpoints and {types} event types".format(**WIDE)
        await report_each(rig, what, await _listings(rig, stack, WIDE["endpoints"]))


async def against_release(rig):
    program = (await install_release(rig.against)).program
    async with rig.stack(program=program) as released, rig.stack() as current:
        for stack in (released, current):
            await history.fill(stack.database_url, rig.sized(SHORT), end=now())
        times = await _times(await _listings(rig, released), await _listings(rig, current))
    speeds = {name: ratio(*each) for name, each in times.items()}
    for name in sorted(speeds, key=speeds.get)[:5]:
        rig.report.note(name, speeds[name])
    estimates = sorted(each.estimate for each in speeds.values())
    middle = statistics.median(estimates)
    figure = f"{middle:.2f} for the median one; single ones from {estimates[0]:.2f} to {estimates[-1]:.2f}"
    rig.report.figure(f"the speed of {len(speeds)} listings, of {rig.against}", figure, target=0.95, met=middle >= 0.95)

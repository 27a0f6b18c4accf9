"""A lost weekend, recovered in one call; then a backlog under a rate limit.

`python -m tests.recovery.weekend` runs it at full size, prints what it measured, and exits with 1 on a
miss. test_weekend.py runs it small, and judges only counts and order, which hold on a busy machine too.
"""

import asyncio
import re
import sys
import tempfile
import time
from bisect import bisect_left
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from tests.support.endpoints import change
from tests.support.events import publish_many
from tests.support.receiver import Gate, Receiver, event_ids
from tests.support.replays import dry_run, start
from tests.support.servers import choose_kafka, choose_postgres
from tests.support.stack import Stack
from tests.support.waiting import eventually

MAX_CONCURRENCY = 12  # of the endpoint that is replayed to
PACE_SLACK = 0.04  # seconds of unused rate that a destination may make up for
BACKLOG_RATE = 20
MEMORY_GROWTH = 50  # MiB
PATIENCE = 600  # seconds for any one step


class Finding(NamedTuple):
    what: str
    value: object
    met: bool


async def weekend(stack, *, missed, rate_limit, backlog):
    """Returns two lists of findings: of counts and order, and of speed. `stack` has nothing running yet."""
    roles = ["projector"], ["api", "fanout", "scheduler"], ["dispatcher"], ["dispatcher"]
    projector, *_ = await asyncio.gather(*(stack.serve(*each) for each in roles))
    counts, speeds = await _recover(stack, projector, missed, rate_limit)
    backlog_counts, backlog_speeds = await _work_off(stack, backlog)
    return counts + backlog_counts, speeds + backlog_speeds


async def _recover(stack, projector, missed, rate_limit):
    seller, gate = await stack.seller(), Gate(after=0.002)
    async with Receiver(500) as receiver:
        endpoint = await seller.add_endpoint(receiver.url)
        ids = await _miss(seller, endpoint, missed)
        await change(seller, endpoint, enabled=True, max_concurrency=MAX_CONCURRENCY, rate_limit=rate_limit)
        receiver.requests.clear()
        receiver.answer(gate)

        def fresh_event():
            return _delay(receiver, seller.publish(type="payout.paid"), "payout.paid")

        def ping():
            return _delay(receiver, seller.post(f"/v1/webhook-endpoints/{endpoint['id']}/ping"), "ping")

        counted, memory, began = await dry_run(seller), [_memory(projector)], time.time()
        replay = await start(seller)
        # The replay's first POSTs are held, so anything that waits behind the replay arrives only once they time out.
        await gate.holding(MAX_CONCURRENCY - 1)
        fresh, pings = [await fresh_event()], [await ping()]
        ended_first, held, opened_at = gate.ended, len(receiver.requests), time.time()
        gate.open()
        while replay["status"] == "running" and time.time() < began + PATIENCE:
            fresh.append(await fresh_event())
            pings.append(await ping())
            memory.append(_memory(projector))
            await asyncio.sleep(0.1)
            replay = await seller.get(f"/v1/replays/{replay['id']}")
        took, left = time.time() - began, await dry_run(seller)

    copies = Counter(event_ids(receiver))
    once = sum(copies[each] == 1 for each in ids)
    outcome = [replay[name] for name in ("status", "total", "succeeded", "failed")]
    busiest = max(_per(1, [request.time for request in receiver.requests]), default=len(receiver.requests))
    replayed = [each.time for each in receiver.requests[held:] if each.headers["X-Event-Type"] == "charge.paid"]
    early = _ahead_of_limit(replayed, opened_at - PACE_SLACK, rate_limit)
    counts = [
        Finding("first dry run", counted, counted == missed),
        Finding("status, total, succeeded, failed", outcome, outcome == ["done", missed, missed, 0]),
        Finding("delivered exactly once", f"{once}, in {took:.1f} s ({once / took:.0f} a second)", once == missed),
        Finding("POSTs that a fresh event and a ping waited for", ended_first, ended_first == 0),
        # A ping does not wait for a slot.
        Finding("most POSTs at once", gate.most_at_once, gate.most_at_once == MAX_CONCURRENCY + 1),
        Finding(f"POSTs ahead of a limit of {rate_limit}", early, early == 0),
        Finding(
            "projector's memory, before and at most",
            f"{memory[0]} MiB, {max(memory)} MiB",
            max(memory) - memory[0] < MEMORY_GROWTH,
        ),
        Finding("second dry run", left, left == 0),
    ]
    speeds = [
        Finding(f"busiest second, at a limit of {rate_limit}", busiest, busiest <= 1.1 * rate_limit),
        Finding(f"slowest of {len(fresh)} fresh events", f"{max(fresh):.2f} s", max(fresh) < 1),
        Finding(f"slowest of {len(pings)} pings", f"{max(pings):.2f} s", max(pings) < 1),
    ]
    return counts, speeds


async def _miss(seller, endpoint, count):
    """A third of the events die, a third wait for a retry, and the rest find the endpoint disabled."""
    third, ids = count // 3, []
    for share, fields, state in (
        (third, {"max_attempts": 1}, "status = 'dead'"),
        (third, {"max_attempts": 6, "retry_schedule": ["2h"]}, "next_attempt_at is not null"),
        (count - 2 * third, {"enabled": False}, "error = 'endpoint_disabled'"),
    ):
        await change(seller, endpoint, **fields)
        ids += await publish_many(seller, share)
        await _rows(seller.stack, endpoint, share, state)
    return ids


async def _work_off(stack, backlog):
    seller = await stack.seller()
    async with Receiver() as receiver:
        endpoint = await seller.add_endpoint(receiver.url, rate_limit=BACKLOG_RATE)
        published = time.time()
        await publish_many(seller, backlog)
        await receiver.received(backlog, timeout=PATIENCE)
        rows = await _rows(stack, endpoint, backlog)

    times = [request.time for request in receiver.requests]
    rate, rates = (backlog - 1) / (times[-1] - times[0]), [count / 5 for count in _per(5, times)]
    early = _ahead_of_limit(times, published, BACKLOG_RATE)
    spent = {request.headers["X-Attempt"] for request in receiver.requests}
    held = sum(record.value is not None for record in await stack.read("backlog") if endpoint["id"] in str(record.key))
    counts = [
        Finding(f"backlog of {backlog}: POSTs ahead of the limit", early, early == 0),
        Finding("records that holding it took", held, 0 < held < backlog),
        Finding("attempts that it took", rows, rows == len(times) == backlog and spent == {"1"}),
    ]
    speed = Finding(
        f"a second at a limit of {BACKLOG_RATE}, overall and in any 5 s",
        f"{rate:.2f}, {min(rates)} to {max(rates)}",
        all(abs(each - BACKLOG_RATE) <= BACKLOG_RATE / 10 for each in [rate, *rates]),
    )
    return counts, [speed]


def _ahead_of_limit(times, began, rate_limit):
    """How many POSTs came sooner than the limit allows. A busy machine can only make them later."""
    return sum(moment < began + turn / rate_limit for turn, moment in enumerate(times))


async def _rows(stack, endpoint, count, state="true"):
    """The number of the endpoint's attempts in that state, once it is at least `count`."""
    sql = f"select count(*) from attempt_view where endpoint_id = $1 and {state}"
    [(found,)] = await eventually(
        lambda: stack.sql(sql, endpoint["id"]), lambda rows: rows[0][0] >= count, timeout=PATIENCE
    )
    return found


async def _delay(receiver, sending, event_type):
    """Seconds from the start of `sending` until the receiver has an event of that type."""
    seen, began = len(receiver.requests), time.time()
    await sending
    [arrived] = await eventually(
        lambda: [each.time for each in receiver.requests[seen:] if each.headers["X-Event-Type"] == event_type],
        timeout=60,
        what=f"a {event_type} event to overtake the replay",
    )
    return arrived - began


def _per(seconds, times):
    """How many of the times fall in each whole stretch of that length that begins at one of them."""
    return [bisect_left(times, at + seconds) - index for index, at in enumerate(times) if at + seconds <= times[-1]]


def _memory(process):
    """Resident, in MiB."""
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) // 1024


async def _main(folder):
    async with (
        choose_kafka()(folder / "kafka") as brokers,
        choose_postgres()(folder / "postgres") as postgres_url,
        Stack(brokers, postgres_url, folder / "stack", delivery_timeout="30s") as stack,
    ):
        counts, speeds = await weekend(stack, missed=40_000, rate_limit=2000, backlog=800)
    findings = counts + speeds
    for finding in findings:
        print(f"{'ok' if finding.met else 'MISS':5} {finding.what}: {finding.value}")
    return all(finding.met for finding in findings)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if asyncio.run(_main(Path(scratch))) else 1)
